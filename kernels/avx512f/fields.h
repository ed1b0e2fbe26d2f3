#pragma once

#include "kernels/avx512f/lanes.h"
#include "kernels/common/fma_field.h"

namespace pairlane::fields {

struct Avx512f {
  static constexpr int most_bits(int limbs) { return 48 * limbs - 6; }

  template <class Shape>
  using For = FmaField<avx512f::Lanes, Shape>;
};

// For tests, which compile it outside a region.
struct Avx512fSimde : Avx512f {};

}  // namespace pairlane::fields
