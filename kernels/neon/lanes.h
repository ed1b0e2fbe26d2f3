// Two lanes of doubles, on AArch64. Elsewhere SIMDe stands in, for tests.
#pragma once

#ifdef __aarch64__
#include <arm_neon.h>
#else
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/arm/neon.h>
#endif

#include <cmath>

#include "engine/field/rounding.h"
#include "kernels/common/double_lanes.h"

namespace pairlane::neon {

struct Register {
  using Doubles = float64x2_t;
  using Words [[gnu::vector_size(16)]] = uint64_t;
  using Environment = DefaultRounding;
  static constexpr bool kHasFma = true;

  static Doubles multiply_add(Doubles a, Doubles b, Doubles c) {
#ifdef __aarch64__
    return vfmaq_f64(c, a, b);
#else
    // SIMDe's vfmaq_f64 rounds twice.
    return Doubles{std::fma(a[0], b[0], c[0]), std::fma(a[1], b[1], c[1])};
#endif
  }

  static Mask zero(Doubles a) {
    const uint64x2_t equal = vceqq_f64(a, vdupq_n_f64(0));
    return static_cast<Mask>((vgetq_lane_u64(equal, 0) & 1) | (vgetq_lane_u64(equal, 1) & 2));
  }
};

using Lanes = DoubleLanes<Register>;

}  // namespace pairlane::neon
