// Eight lanes of doubles. Needs AVX-512 F and DQ. Outside a region SIMDe stands in, for tests.
#pragma once

#ifdef PAIRLANE_TARGET
#include <immintrin.h>

#include "kernels/avx2/lanes.h"
#else
#include <simde/x86/avx512/cmp.h>

#include <cmath>

#include "engine/field/rounding.h"
#endif

#include "kernels/common/double_lanes.h"

namespace pairlane::avx512f {

struct Register {
  using Doubles [[gnu::vector_size(64)]] = double;
  using Words [[gnu::vector_size(64)]] = uint64_t;
  static constexpr bool kHasFma = true;

#ifdef PAIRLANE_TARGET
  using Environment = avx2::Register::Environment;

  static Doubles multiply_add(Doubles a, Doubles b, Doubles c) { return _mm512_fmadd_pd(a, b, c); }
  static Mask zero(Doubles a) { return _mm512_cmp_pd_mask(a, Doubles{}, _CMP_EQ_OQ); }
#else
  using Environment = DefaultRounding;

  // SIMDe's _mm512_fmadd_pd rounds twice.
  [[gnu::noinline]] static Doubles multiply_add(Doubles a, Doubles b, Doubles c) {
    for (int i = 0; i < 8; ++i) c[i] = std::fma(a[i], b[i], c[i]);
    return c;
  }
  static Mask zero(Doubles a) { return simde_mm512_cmp_pd_mask(a, Doubles{}, SIMDE_CMP_EQ_OQ); }
#endif
};

using Lanes = DoubleLanes<Register>;
static_assert(kCompletedHere<Lanes>);

}  // namespace pairlane::avx512f
