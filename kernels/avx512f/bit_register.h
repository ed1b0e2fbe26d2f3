// 512 bits, for binary_eta/bit_word.h. Needs AVX-512 F, and for clmul PCLMULQDQ.
#pragma once

#include <immintrin.h>

#include <cstdint>

#include "kernels/avx2/bit_register.h"

namespace pairlane::avx512f {

// Intrinsics with a full mask stand in for the plain ones, which g++ 12 takes for uninitialised.
struct BitRegister {
  using Raw [[gnu::vector_size(64)]] = uint64_t;
  using Mask = __mmask8;
  static constexpr int kParts = 8;
  static constexpr bool kHasTernaryLogic = true;

  template <int Table>
  static Raw logic(Raw a, Raw b, Raw c) {
    return Raw(_mm512_ternarylogic_epi64(__m512i(a), __m512i(b), __m512i(c), Table));
  }
  // The parts outside the mask keep a.
  template <int Table>
  static Raw logic_where(Mask mask, Raw a, Raw b, Raw c) {
    return Raw(_mm512_mask_ternarylogic_epi64(__m512i(a), mask, __m512i(b), __m512i(c), Table));
  }
  static Raw xor_where(Mask mask, Raw a, Raw b) {
    return Raw(_mm512_mask_xor_epi64(__m512i(a), mask, __m512i(a), __m512i(b)));
  }
  // The parts in which a and b share a bit.
  static Mask overlap(Raw a, Raw b) { return _mm512_test_epi64_mask(__m512i(a), __m512i(b)); }
  static Raw ones_where(Mask mask) { return Raw(_mm512_maskz_set1_epi64(mask, -1)); }

  // The parts of high:low from part First upward.
  template <int First>
  static Raw align(Raw low, Raw high) {
    return Raw(_mm512_maskz_alignr_epi64(0xff, __m512i(high), __m512i(low), First));
  }

  static Raw broadcast_block(const Raw& from, int block) {
    return Raw(
        _mm512_maskz_broadcast_i32x4(0xffff, reinterpret_cast<const __m128i*>(&from)[block]));
  }

  template <int I, int J>
  static Raw clmul(Raw a, Raw b) {
    const auto low = __m256i(Half::clmul<I, J>(half<0>(a), half<0>(b)));
    const auto high = __m256i(Half::clmul<I, J>(half<1>(a), half<1>(b)));
    return Raw(_mm512_maskz_inserti64x4(0xff, _mm512_castsi256_si512(low), high, 1));
  }

 private:
  using Half = avx2::BitRegister;

  template <int Index>
  static Half::Raw half(Raw a) {
    return Half::Raw(_mm512_maskz_extracti64x4_epi64(0xf, __m512i(a), Index));
  }
};

}  // namespace pairlane::avx512f
