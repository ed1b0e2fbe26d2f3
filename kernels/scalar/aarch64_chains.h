// Sums and differences of several words, on AArch64's carry flag.
#pragma once

#include <array>
#include <cstddef>

namespace pairlane::scalar::aarch64 {

using Word = unsigned long long;  // NOLINT(google-runtime-int): as in words.h.

// g++ has no intrinsic for adcs or sbcs, and the flags do not outlive an asm statement. So a chain
// is one statement, written out for each length. A word takes three registers; tied to its input,
// an output would take none, but g++ then copies more than it saves.
inline constexpr size_t kLongestChain = 7;

// clang-format off
#define PAIRLANE_AFTER_1(f)
#define PAIRLANE_AFTER_2(f) f(1)
#define PAIRLANE_AFTER_3(f) f(1) f(2)
#define PAIRLANE_AFTER_4(f) f(1) f(2) f(3)
#define PAIRLANE_AFTER_5(f) f(1) f(2) f(3) f(4)
#define PAIRLANE_AFTER_6(f) f(1) f(2) f(3) f(4) f(5)
#define PAIRLANE_AFTER_7(f) f(1) f(2) f(3) f(4) f(5) f(6)
#define PAIRLANE_OPERANDS(i) " %[out" #i "], %x[a" #i "], %x[b" #i "]\n"
#define PAIRLANE_ADCS(i) "adcs" PAIRLANE_OPERANDS(i)
#define PAIRLANE_SBCS(i) "sbcs" PAIRLANE_OPERANDS(i)
#define PAIRLANE_OUTPUT(i) , [out##i] "=&r"(a[i])
#define PAIRLANE_INPUTS(i) , [a##i] "rZ"(a[i]), [b##i] "rZ"(b[i])
#define PAIRLANE_ASM(first, next, each) \
  asm inline(first PAIRLANE_OPERANDS(0) each(next) \
             : [out0] "=&r"(a[0]) each(PAIRLANE_OUTPUT) \
             : [a0] "rZ"(a[0]), [b0] "rZ"(b[0]) each(PAIRLANE_INPUTS) \
             : "cc")
#define PAIRLANE_CHAIN(n) \
  if constexpr (Count == (n) && Subtract) PAIRLANE_ASM("subs", PAIRLANE_SBCS, PAIRLANE_AFTER_##n); \
  if constexpr (Count == (n) && !Subtract) PAIRLANE_ASM("adds", PAIRLANE_ADCS, PAIRLANE_AFTER_##n)
// clang-format on

// a += b, or a -= b.
template <bool Subtract, size_t Count>
[[gnu::always_inline]] inline void carry_chain(std::array<Word, Count>& a,
                                               const std::array<Word, Count>& b) {
  PAIRLANE_CHAIN(1);
  PAIRLANE_CHAIN(2);
  PAIRLANE_CHAIN(3);
  PAIRLANE_CHAIN(4);
  PAIRLANE_CHAIN(5);
  PAIRLANE_CHAIN(6);
  PAIRLANE_CHAIN(7);
}

// out = a + b, or a - b, where b has only its first `Given` words. `out` may be `a`.
template <bool Subtract, size_t Count, size_t Given, bool Resumes = false>
[[gnu::always_inline]] inline void combine(Word* out, const Word* a, const Word* b,
                                           Word carry = 0) {
  // A longer number goes in pieces. One more word above a piece catches its carry, and one more
  // below the next piece raises it again.
  constexpr size_t kFirst = Resumes ? 1 : 0;
  constexpr bool kEnds = kFirst + Count <= kLongestChain;
  constexpr size_t kTaken = kEnds ? Count : kLongestChain - kFirst - 1;
  std::array<Word, kEnds ? kFirst + Count : kLongestChain> x{Subtract ? 0 : ~Word{0}};
  decltype(x) y{carry};
#pragma GCC unroll 16
  for (size_t i = 0; i < kTaken; ++i) {
    x[kFirst + i] = a[i];
    y[kFirst + i] = i < Given ? b[i] : 0;
  }
  carry_chain<Subtract>(x, y);
#pragma GCC unroll 16
  for (size_t i = 0; i < kTaken; ++i) out[i] = x[kFirst + i];
  if constexpr (!kEnds) {
    static_assert(Given >= kTaken);
    combine<Subtract, Count - kTaken, Given - kTaken, true>(out + kTaken, a + kTaken, b + kTaken,
                                                            x.back());
  }
}

}  // namespace pairlane::scalar::aarch64
