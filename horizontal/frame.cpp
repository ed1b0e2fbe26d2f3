#include "horizontal/frame.h"

#include <stdexcept>
#include <utility>

#include "engine/big_integer.h"

namespace pairlane::horizontal {

Offset FrameLayout::allocate(size_t bytes) {
  if (bytes_ + bytes > kMostBytes) throw std::length_error("a step does not fit its frame");
  return static_cast<Offset>(std::exchange(bytes_, bytes_ + bytes));
}

Offset FrameLayout::add_input(Place place) {
  return inputs_.emplace_back(Move{place, allocate(number_bytes_)}).offset;
}

Offset FrameLayout::add_constant(const Integer& residue) {
  Slot number{};
  machine_->load(number, to_integer(to_mpz(residue) * to_mpz(machine_->radix()) % to_mpz(p_)));
  return add_number(number);
}

Offset FrameLayout::add_number(const Slot& number) {
  return constants_.emplace_back(Constant{number, allocate(number_bytes_)}).offset;
}

}  // namespace pairlane::horizontal
