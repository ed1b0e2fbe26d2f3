#pragma once

#include "kernels/scalar/field.h"

namespace pairlane::fields {

struct Portable {
  template <class Shape>
  using For = scalar::Field<scalar::PortableRows, Shape>;
};

#ifdef __x86_64__
struct Adx {
  template <class Shape>
  using For = scalar::Field<scalar::AdxRows, Shape>;
};
#endif

}  // namespace pairlane::fields
