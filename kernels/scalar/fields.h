#pragma once

#include "kernels/scalar/field.h"

namespace pairlane::fields {

struct Scalar {
  template <class Shape>
  using For = scalar::Field<Shape>;
};

// For tests: what Scalar does on a CPU without ADX.
struct PortableScalar {
  template <class Shape>
  using For = scalar::Field<Shape, scalar::Instructions::kPortable>;
};

}  // namespace pairlane::fields
