// The terms of a multi-scalar product, and the short scalars by which a batch weighs its equations.
#pragma once

#include <cstdint>

#include "engine/numbers/native.h"
#include "engine/numbers/split_scalar.h"

namespace pairlane {

// The scalar low + high lambda, or its negative. No two weights but +0 and -0 are congruent mod r:
// see docs/internals/soundness.md.
struct Weight {
  static constexpr int kHalfBits = 32;
  uint32_t low = 0;
  uint32_t high = 0;
  bool negative = false;

  static Weight from_bits(uint64_t bits) {
    return {static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> kHalfBits)};
  }

  operator SplitScalar() const {  // NOLINT(google-explicit-constructor): the same number.
    return {{{low}, negative}, {{high}, negative}};
  }
};

// The point is on the curve, or infinity. Outside its subgroup, lambda stands for the automorphism
// (x, y) -> (omega x, y) that multiplies the subgroup by it.
template <size_t Degree>
struct Multiple {
  const NativePoint<Degree>* point = nullptr;
  SplitScalar scalar;
};

}  // namespace pairlane
