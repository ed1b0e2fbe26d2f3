// Eight 64-bit lanes with 52-bit multipliers. Needs AVX-512 F, DQ and IFMA.
#pragma once

#include <immintrin.h>

#include <array>
#include <cstdint>

#include "engine/field/bounded.h"
#include "kernels/common/shift_and_add.h"

namespace pairlane::avx512 {

// The same limb of eight independent field elements. Arithmetic wraps.
struct alignas(64) Lanes {
  static constexpr int kCount = 8;
  __m512i raw;

  // Baseline code runs slowly on some CPUs while the registers' upper halves are in use.
  struct Environment {
    ~Environment() { _mm256_zeroupper(); }
  };

  static Lanes all(uint64_t word) { return {_mm512_set1_epi64(static_cast<int64_t>(word))}; }

  Lanes operator+(Lanes b) const { return {_mm512_add_epi64(raw, b.raw)}; }
  Lanes operator-(Lanes b) const { return {_mm512_sub_epi64(raw, b.raw)}; }
  Lanes operator&(Lanes b) const { return {_mm512_and_si512(raw, b.raw)}; }
  Lanes operator|(Lanes b) const { return {_mm512_or_si512(raw, b.raw)}; }

  template <int Bits>
  [[nodiscard]] Lanes shifted_left() const {
    return {Bits == 1 ? _mm512_add_epi64(raw, raw) : _mm512_maskz_slli_epi64(kAll, raw, Bits)};
  }
  // Keeps the sign.
  template <int Bits>
  [[nodiscard]] Lanes shifted_right() const {
    return {_mm512_maskz_srai_epi64(kAll, raw, Bits)};
  }
  // Leftward, or for a negative count rightward. Counts above 63 shift everything out.
  [[nodiscard]] Lanes shifted(int bits) const {
    return {bits >= 0 ? _mm512_maskz_sllv_epi64(kAll, raw, all(bits).raw)
                      : _mm512_maskz_srav_epi64(kAll, raw, all(-bits).raw)};
  }
  template <int K>
  [[nodiscard]] Lanes times() const {
    return shift_and_add<K>(*this);
  }
  [[nodiscard]] Lanes times(int k) const { return {_mm512_mullo_epi64(raw, all(k).raw)}; }

  // Adds the low or the high 52 bits of ab. Bits of a and b above the 52nd are ignored.
  [[nodiscard]] Lanes plus_low(Lanes a, Lanes b) const {
    return {_mm512_madd52lo_epu64(raw, a.raw, b.raw)};
  }
  [[nodiscard]] Lanes plus_high(Lanes a, Lanes b) const {
    return {_mm512_madd52hi_epu64(raw, a.raw, b.raw)};
  }

  [[nodiscard]] Lanes at_least_zero() const {
    return {_mm512_maskz_max_epi64(kAll, raw, _mm512_setzero_si512())};
  }

  // The entry that each lane's low four bits name.
  [[nodiscard]] Lanes look_up(const std::array<uint64_t, 16>& table) const {
    return {_mm512_permutex2var_epi64(_mm512_loadu_si512(table.data()), raw,
                                      _mm512_loadu_si512(&table[8]))};
  }

  [[nodiscard]] Mask negative() const { return _mm512_movepi64_mask(raw); }
  [[nodiscard]] Mask zero() const { return _mm512_testn_epi64_mask(raw, raw); }

  static Lanes select(Mask mask, Lanes if_set, Lanes if_clear) {
    return {_mm512_mask_blend_epi64(static_cast<__mmask8>(mask), if_clear.raw, if_set.raw)};
  }

 private:
  // The unmasked forms make g++ 12 warn about its own header. The code is the same.
  static constexpr __mmask8 kAll = 0xff;
};

}  // namespace pairlane::avx512
