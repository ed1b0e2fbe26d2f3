#pragma once

#include "kernels/avx2/lanes.h"
#include "kernels/common/fma_field.h"

namespace pairlane::fields {

struct Avx2 {
  static constexpr int most_bits(int limbs) { return 48 * limbs - 6; }

  template <class Shape>
  using For = FmaField<avx2::Lanes, Shape>;
};

}  // namespace pairlane::fields
