// The one step from which the scalar kernel builds its products: t[0..n] = t[0..n-1] + x b[0..n-1].
#pragma once

#include <cstddef>

#include "kernels/scalar/words.h"

namespace pairlane::scalar {

// For every CPU of the architecture.
struct PortableRows {
  template <size_t N>
  static void add(Word* t, Word x, const Word* b) {
#ifdef __aarch64__
    // mul and umulh leave the flags alone, so the low words make one chain, and the high another.
    std::array<Word, N> halves;
    t[N] = 0;
#pragma GCC unroll 16
    for (size_t i = 0; i < N; ++i) halves[i] = x * b[i];
    add_words<N + 1, N>(t, t, halves.data());
#pragma GCC unroll 16
    for (size_t i = 0; i < N; ++i) halves[i] = static_cast<Word>(DoubleWord{x} * b[i] >> 64);
    add_words<N>(t + 1, t + 1, halves.data());
#else
    Word carry = 0;
#pragma GCC unroll 16
    for (size_t i = 0; i < N; ++i) {
      const DoubleWord sum = DoubleWord{x} * b[i] + t[i] + carry;
      t[i] = static_cast<Word>(sum);
      carry = static_cast<Word>(sum >> 64);
    }
    t[N] = carry;
#endif
  }
};

#ifdef __x86_64__

// Needs BMI2 and ADX. The products' low and high words run on separate carry flags, which no
// compiler arranges by itself.
struct AdxRows {
  template <size_t N>
  static void add(Word* t, Word x, const Word* b) {
    static_assert(N == 4 || N == 6);
    const auto& row = *reinterpret_cast<const std::array<Word, N>*>(b);
    Word low;
    Word high;
    if constexpr (N == 4) {
      asm("xor %k[t4], %k[t4]\n"
          "mulx 0(%[b]), %[low], %[high];  adox %[low], %[t0]; adcx %[high], %[t1]\n"
          "mulx 8(%[b]), %[low], %[high];  adox %[low], %[t1]; adcx %[high], %[t2]\n"
          "mulx 16(%[b]), %[low], %[high]; adox %[low], %[t2]; adcx %[high], %[t3]\n"
          "mulx 24(%[b]), %[low], %[high]; adox %[low], %[t3]; adcx %[t4], %[high]\n"
          "adox %[high], %[t4]"
          : [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [t3] "+&r"(t[3]),
            [t4] "=&r"(t[4]), [low] "=&r"(low), [high] "=&r"(high)
          : "d"(x), [b] "r"(b), "m"(row)
          : "cc");
    } else {
      asm("xor %k[t6], %k[t6]\n"
          "mulx 0(%[b]), %[low], %[high];  adox %[low], %[t0]; adcx %[high], %[t1]\n"
          "mulx 8(%[b]), %[low], %[high];  adox %[low], %[t1]; adcx %[high], %[t2]\n"
          "mulx 16(%[b]), %[low], %[high]; adox %[low], %[t2]; adcx %[high], %[t3]\n"
          "mulx 24(%[b]), %[low], %[high]; adox %[low], %[t3]; adcx %[high], %[t4]\n"
          "mulx 32(%[b]), %[low], %[high]; adox %[low], %[t4]; adcx %[high], %[t5]\n"
          "mulx 40(%[b]), %[low], %[high]; adox %[low], %[t5]; adcx %[t6], %[high]\n"
          "adox %[high], %[t6]"
          : [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [t3] "+&r"(t[3]),
            [t4] "+&r"(t[4]), [t5] "+&r"(t[5]), [t6] "=&r"(t[6]), [low] "=&r"(low),
            [high] "=&r"(high)
          : "d"(x), [b] "r"(b), "m"(row)
          : "cc");
    }
  }
};

#endif

}  // namespace pairlane::scalar
