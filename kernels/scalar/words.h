// Signed integers of a few 64-bit words, in two's complement.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/common/shift_and_add.h"

#ifdef __x86_64__
#include <immintrin.h>
#elif defined(__aarch64__)
#include "kernels/scalar/aarch64_chains.h"
#endif

namespace pairlane::scalar {

using Word = unsigned long long;  // NOLINT(google-runtime-int): the intrinsics' type.
__extension__ using DoubleWord = unsigned __int128;
__extension__ using SignedDoubleWord = __int128;

// Compilers turn these into chains of adc and sbb only when they are spelled as intrinsics.
inline Word add_with_carry(Word a, Word b, unsigned char& carry) {
#ifdef __x86_64__
  Word sum;
  carry = _addcarry_u64(carry, a, b, &sum);
  return sum;
#else
  const DoubleWord sum = DoubleWord{a} + b + carry;
  carry = static_cast<unsigned char>(sum >> 64);
  return static_cast<Word>(sum);
#endif
}

inline Word subtract_with_borrow(Word a, Word b, unsigned char& borrow) {
#ifdef __x86_64__
  Word difference;
  borrow = _subborrow_u64(borrow, a, b, &difference);
  return difference;
#else
  const DoubleWord difference = DoubleWord{a} - b - borrow;
  borrow = static_cast<unsigned char>((difference >> 64) & 1);
  return static_cast<Word>(difference);
#endif
}

// out = a + b, where b has only its first `Given` words. `out` may be `a`.
template <size_t Count, size_t Given = Count>
[[gnu::always_inline]] inline void add_words(Word* out, const Word* a, const Word* b) {
#ifdef __aarch64__
  aarch64::combine<false, Count, Given>(out, a, b);
#else
  unsigned char carry = 0;
#pragma GCC unroll 32
  for (size_t i = 0; i < Count; ++i) out[i] = add_with_carry(a[i], i < Given ? b[i] : 0, carry);
#endif
}

template <size_t Count>
[[gnu::always_inline]] inline void subtract_words(Word* out, const Word* a, const Word* b) {
#ifdef __aarch64__
  aarch64::combine<true, Count, Count>(out, a, b);
#else
  unsigned char borrow = 0;
#pragma GCC unroll 32
  for (size_t i = 0; i < Count; ++i) out[i] = subtract_with_borrow(a[i], b[i], borrow);
#endif
}

// Arithmetic wraps.
template <size_t Count>
struct Words {
  std::array<Word, Count> words;

  friend Words operator+(const Words& a, const Words& b) {
    Words sum;
    add_words<Count>(sum.words.data(), a.words.data(), b.words.data());
    return sum;
  }

  friend Words operator-(const Words& a, const Words& b) {
    Words difference;
    subtract_words<Count>(difference.words.data(), a.words.data(), b.words.data());
    return difference;
  }

  friend bool operator==(const Words&, const Words&) = default;

  template <int Bits>
  [[nodiscard]] Words shifted_left() const {
    if constexpr (Bits == 1) return *this + *this;
    Words shifted;
#pragma GCC unroll 32
    for (size_t i = 0; i < Count; ++i) {
      shifted.words[i] = words[i] << Bits | (i == 0 ? 0 : words[i - 1] >> (64 - Bits));
    }
    return shifted;
  }

  template <int K>
  [[nodiscard]] Words times() const {
    return shift_and_add<K>(*this);
  }

  [[gnu::noinline]] [[nodiscard]] Words times(int k) const {
    if (k == 1) return *this;
    Words product{};
    if (k == 0) return product;
    const auto magnitude = static_cast<Word>(k < 0 ? -k : k);
    Word carry = 0;
#pragma GCC unroll 32
    for (size_t i = 0; i < Count; ++i) {
      const DoubleWord column = DoubleWord{words[i]} * magnitude + carry;
      product.words[i] = static_cast<Word>(column);
      carry = static_cast<Word>(column >> 64);
    }
    return k < 0 ? Words{} - product : product;
  }

  [[nodiscard]] bool negative() const { return static_cast<int64_t>(words.back()) < 0; }
};

}  // namespace pairlane::scalar
