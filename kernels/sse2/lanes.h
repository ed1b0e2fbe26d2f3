// Two lanes of doubles, on any x86-64 CPU.
#pragma once

#include <emmintrin.h>

#include "kernels/common/columns.h"
#include "kernels/common/double_lanes.h"
#include "kernels/common/x86_rounding.h"

namespace pairlane::sse2 {

struct Register {
  using Doubles [[gnu::vector_size(16)]] = double;
  using Words [[gnu::vector_size(16)]] = uint64_t;
  using Environment = NearestRounding;
  static constexpr bool kHasFma = false;

  // With two roundings. But if a has at most 28 bits and b is a limb, both products are exact, and
  // so is a result that nearly cancels.
  static Doubles multiply_add(Doubles a, Doubles b, Doubles c) {
    const Doubles upper = (b + kMiddleOffset) - kMiddleOffset;
    return (c + a * upper) + a * (b - upper);
  }
  static Mask zero(Doubles a) { return _mm_movemask_pd(Doubles(a == 0)); }
};

using Lanes = DoubleLanes<Register>;

}  // namespace pairlane::sse2
