// Four lanes of doubles. Needs AVX2 and FMA.
#pragma once

#include <immintrin.h>

#include "kernels/common/double_lanes.h"
#include "kernels/common/x86_rounding.h"

namespace pairlane::avx2 {

struct Register {
  using Doubles [[gnu::vector_size(32)]] = double;
  using Words [[gnu::vector_size(32)]] = uint64_t;
  static constexpr bool kHasFma = true;

  struct Environment : NearestRounding {
    ~Environment() { _mm256_zeroupper(); }
  };

  static Doubles multiply_add(Doubles a, Doubles b, Doubles c) { return _mm256_fmadd_pd(a, b, c); }
  static Mask zero(Doubles a) { return _mm256_movemask_pd(Doubles(a == 0)); }
};

using Lanes = DoubleLanes<Register>;
static_assert(kCompletedHere<Lanes>);

}  // namespace pairlane::avx2
