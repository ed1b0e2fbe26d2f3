// 512 bits, for binary_eta/bit_word.h. Needs AVX-512 F, BW and VBMI2, and for clmul VPCLMULQDQ.
#pragma once

#include <immintrin.h>

#include "kernels/avx512f/bit_register.h"

namespace pairlane::avx512 {

struct BitRegister : avx512f::BitRegister {
  // In each part, the bits of high:low from bit First upward.
  template <int First>
  static Raw funnel(Raw low, Raw high) {
    return Raw(_mm512_shrdi_epi64(__m512i(low), __m512i(high), First));
  }

  template <int I, int J>
  static Raw clmul(Raw a, Raw b) {
    return Raw(_mm512_clmulepi64_epi128(__m512i(a), __m512i(b), I | J << 4));
  }
};

}  // namespace pairlane::avx512
