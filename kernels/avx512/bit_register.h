// 512 bits, for binary_eta/bit_word.h. Needs AVX-512 F, BW, VBMI and VBMI2, GFNI, and for clmul
// VPCLMULQDQ.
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

  // Each byte is the eight bits of its part of `a` that start where that byte of `firsts` says.
  static Raw bytes_at(Raw firsts, Raw a) {
    return Raw(_mm512_maskz_multishift_epi64_epi8(~__mmask64{0}, __m512i(firsts), __m512i(a)));
  }
  // Bit i of each byte is the parity of a's byte under byte 7 - i of its part of `matrix`.
  static Raw map_bytes(Raw matrix, Raw a) {
    return Raw(_mm512_gf2p8affine_epi64_epi8(__m512i(a), __m512i(matrix), 0));
  }

  template <int I, int J>
  static Raw clmul(Raw a, Raw b) {
    return Raw(_mm512_clmulepi64_epi128(__m512i(a), __m512i(b), I | J << 4));
  }
};

}  // namespace pairlane::avx512
