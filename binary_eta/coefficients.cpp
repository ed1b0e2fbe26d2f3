#include "binary_eta/coefficients.h"

#include <gmp.h>

#include <cassert>

namespace pairlane::eta {
namespace {

// For GMP's low-level functions, which do not allocate at these sizes. The others would end the
// process if memory ran out.
using Number = std::array<mp_limb_t, kMostParts>;
using Digits = std::array<unsigned char, 64 * kMostParts>;

}  // namespace

Coefficients Coefficients::constant(int value) {
  Coefficients element;
  element.set(0, value);
  return element;
}

int Coefficients::at(int i) const {
  return static_cast<int>((planes[0][i / 64] >> (i % 64) & 1) +
                          (planes[1][i / 64] >> (i % 64) & 1));
}

void Coefficients::set(int i, int value) {
  planes[0][i / 64] |= static_cast<uint64_t>(value != 0) << (i % 64);
  planes[1][i / 64] |= static_cast<uint64_t>(value == 2) << (i % 64);
}

std::optional<Coefficients> from_big_endian(const FieldShape& shape,
                                            std::span<const uint8_t> bytes) {
  assert(bytes.size() == shape.bytes && shape.degree < 64 * kMostParts);
  Number number{};
  for (size_t i = 0; i < bytes.size(); ++i) {
    number[i / 8] |= uint64_t{bytes[bytes.size() - 1 - i]} << (i % 8 * 8);
  }
  if (shape.characteristic == 2) {
    if (number[shape.degree / 64] >> (shape.degree % 64) != 0) return std::nullopt;
    return Coefficients{{number}};
  }

  Coefficients element;
  mp_size_t size = kMostParts;
  while (size > 0 && number[size - 1] == 0) --size;
  if (size == 0) return element;
  Digits digits;
  const size_t count = mpn_get_str(digits.data(), 3, number.data(), size);
  const auto digit = [&](size_t i) { return digits[count - 1 - i]; };
  // The range has a loop of its own, since a branch on random digits would be mispredicted.
  for (size_t i = shape.degree; i < count; ++i) {
    if (digit(i) != 0) return std::nullopt;
  }
  for (size_t i = 0; i < count; ++i) element.set(i, digit(i));
  return element;
}

void to_big_endian(const FieldShape& shape, const Coefficients& element, std::span<uint8_t> bytes) {
  assert(bytes.size() == shape.bytes);
  Number number{};
  if (shape.characteristic == 2) {
    number = element.planes[0];
  } else {
    Digits digits;
    for (int i = 0; i < shape.degree; ++i) digits[shape.degree - 1 - i] = element.at(i);
    mpn_set_str(number.data(), digits.data(), shape.degree, 3);
  }
  for (size_t i = 0; i < bytes.size(); ++i) {
    bytes[bytes.size() - 1 - i] = static_cast<uint8_t>(number[i / 8] >> (i % 8 * 8));
  }
}

}  // namespace pairlane::eta
