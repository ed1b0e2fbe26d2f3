// Inversion of one integer modulo a prime, in variable time. It is the binary GCD, with
// its steps taken on approximations, as in Pornin (ePrint 2020/972). GMP's mpn_gcdext is slower.
#pragma once

#include <array>
#include <cstdint>

#include "engine/numbers/plain.h"

namespace pairlane {

class Inverter {
 public:
  explicit Inverter(const Integer& p);

  // For x below p. Zero gives zero.
  [[nodiscard]] Integer invert(const Integer& x) const;

  // Radix 2^62. The top limb in use carries the sign, and the others are not negative.
  using Limbs = std::array<int64_t, 11>;

 private:
  int length_;
  Limbs p_;
  uint64_t negated_inverse_;
};

}  // namespace pairlane
