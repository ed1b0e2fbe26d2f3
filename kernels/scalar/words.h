// Signed integers of a few 64-bit words, in two's complement.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/common/shift_and_add.h"

#ifdef __x86_64__
#include <immintrin.h>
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

// Arithmetic wraps.
template <size_t Count>
struct Words {
  std::array<Word, Count> words;

  friend Words operator+(const Words& a, const Words& b) {
    Words sum;
    unsigned char carry = 0;
#pragma GCC unroll 32
    for (size_t i = 0; i < Count; ++i) sum.words[i] = add_with_carry(a.words[i], b.words[i], carry);
    return sum;
  }

  friend Words operator-(const Words& a, const Words& b) {
    Words difference;
    unsigned char borrow = 0;
#pragma GCC unroll 32
    for (size_t i = 0; i < Count; ++i) {
      difference.words[i] = subtract_with_borrow(a.words[i], b.words[i], borrow);
    }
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

  [[nodiscard]] bool negative() const { return static_cast<int64_t>(words.back()) < 0; }
};

}  // namespace pairlane::scalar
