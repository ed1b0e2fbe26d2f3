// Scalars in base 4 over Z[lambda], where three multiples of a point and its units give every
// digit.
#pragma once

#include <cstdint>
#include <span>

#include "engine/numbers/split_scalar.h"

namespace pairlane {

// Zero, or lambda^turns times 1, 2 or 1 - lambda, or the negative of that.
struct UnitDigit {
  enum Base : uint8_t { kOne, kTwo, kOneLessLambda, kBases, kZero = kBases };

  Base base = kZero;
  uint8_t turns = 0;
  bool negative = false;
};

// The last takes the carries.
inline size_t unit_digits_for(int bit_length) { return (bit_length + 1) / 2 + 1; }

// Least significant first. There must be room for all.
void write_unit_digits(const SplitScalar& scalar, std::span<UnitDigit> digits);

}  // namespace pairlane
