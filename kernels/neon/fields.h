#pragma once

#include "kernels/common/fma_field.h"
#include "kernels/neon/lanes.h"

namespace pairlane::fields {

struct Neon {
  static constexpr int most_bits(int limbs) { return 48 * limbs - 6; }

  template <class Shape>
  using For = FmaField<neon::Lanes, Shape>;
};

}  // namespace pairlane::fields
