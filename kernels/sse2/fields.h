#pragma once

#include "kernels/common/fma_field.h"
#include "kernels/sse2/lanes.h"

namespace pairlane::fields {

struct Sse2 {
  static constexpr int most_bits(int limbs) { return 48 * limbs - 6; }

  template <class Shape>
  using For = FmaField<sse2::Lanes, Shape>;
};

}  // namespace pairlane::fields
