#pragma once

#include "kernels/scalar/field.h"

namespace pairlane::fields {

struct Scalar {
  static constexpr int most_bits(int limbs) { return 64 * limbs - 2; }

  template <class Shape>
  using For = scalar::Field<Shape>;
};

// For tests: what Scalar does on a CPU without ADX.
struct PortableScalar {
  static constexpr int most_bits(int limbs) { return 64 * limbs - 2; }

  template <class Shape>
  using For = scalar::Field<Shape, scalar::Instructions::kPortable>;
};

}  // namespace pairlane::fields
