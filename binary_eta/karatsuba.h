// Karatsuba's three half-size products, down to a size that a multiplier does directly.
#pragma once

#include <array>

#include "binary_eta/polynomial.h"

namespace pairlane::eta {

// Factors of Length coefficients, in n limbs, give a product of 2n limbs that overlaps neither.
// Multiplier::multiply<Length> does the same for up to MostLimbs limbs.
template <class Multiplier, int MostLimbs, int Length, class L>
[[gnu::noinline, gnu::flatten]] void karatsuba(L* __restrict product, const L* a, const L* b) {
  constexpr int kLimbs = limbs_for<L>(Length);
  if constexpr (kLimbs <= MostLimbs) {
    Multiplier::template multiply<Length>(product, a, b);
  } else {
    constexpr int kBits = L::Word::kBits;
    constexpr int kLow = (kLimbs + 1) / 2;
    constexpr int kHigh = kLimbs - kLow;
    static_assert(3 * kLow <= 2 * kLimbs);
    std::array<L, kLow> a_sum;
    std::array<L, kLow> b_sum;
#pragma GCC unroll 12
    for (int i = 0; i < kLow; ++i) {
      a_sum[i] = i < kHigh ? a[i] + a[kLow + i] : a[i];
      b_sum[i] = i < kHigh ? b[i] + b[kLow + i] : b[i];
    }
    std::array<L, 2 * kLow> middle;
    karatsuba<Multiplier, MostLimbs, kLow * kBits>(product, a, b);
    karatsuba<Multiplier, MostLimbs, kHigh * kBits>(product + 2 * kLow, a + kLow, b + kLow);
    karatsuba<Multiplier, MostLimbs, kLow * kBits>(middle.data(), a_sum.data(), b_sum.data());

    // The two inner quarters of the product share a difference.
#pragma GCC unroll 12
    for (int i = 0; i < kLow; ++i) {
      L shared = product[kLow + i] - product[2 * kLow + i];
      L upper = middle[kLow + i] - shared;
      product[kLow + i] = middle[i] + shared - product[i];
      product[2 * kLow + i] = 3 * kLow + i < 2 * kLimbs ? upper - product[3 * kLow + i] : upper;
    }
  }
}

}  // namespace pairlane::eta
