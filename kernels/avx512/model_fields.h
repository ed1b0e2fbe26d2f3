#pragma once

#include "kernels/avx512/field.h"
#include "kernels/avx512/model.h"

namespace pairlane::fields {

struct Avx512Model {
  static constexpr int most_bits(int limbs) { return 52 * limbs - 6; }

  template <class Shape>
  using For = avx512::Field<avx512::ModelLanes, Shape>;
};

}  // namespace pairlane::fields
