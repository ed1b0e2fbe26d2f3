// Montgomery arithmetic on doubles, for vector units without a wide integer multiplier.
//
// Values and limbs are signed throughout, so nothing is ever offset. Bound::limb counts in units of
// 2^43 for narrow numbers and 2^47 for wide ones.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>

#include "engine/field/bounded.h"
#include "engine/numbers/integers.h"
#include "kernels/common/fma_limbs.h"
#include "kernels/common/lane_access.h"
#include "kernels/common/transpose.h"

namespace pairlane {

template <class L, class S>
class FmaField {
 public:
  using Shape = S;
  using Environment = typename L::Environment;

  static constexpr int kLanes = L::kCount;
  static constexpr Pass kFusedPass = Pass::kInline;
  static constexpr int kRadixBits = 48;
  static constexpr int kSpareBits = 3;
  static constexpr int kN = (S::kBits + kSpareBits + kRadixBits - 1) / kRadixBits;
  static constexpr int kMontgomeryBits = kRadixBits * kN;

 private:
  using Raw = FmaLimbs<L, kN>;
  using Words = std::array<int64_t, kN>;

  static constexpr int64_t kHalfRadix = 16;
  static constexpr Range kCarried = Range::symmetric(kHalfRadix + 1);
  // A double holds 1024 units exactly, and a wide limb 32768 with room for a bias.
  static constexpr int64_t kMaxLimb = 1000;
  static constexpr int64_t kMaxWideLimb = 32000;
  // The sum that a column of products holds, 2^99, in square units.
  static constexpr double kColumn = 8191;

  static constexpr double kRatio = radix_over_p(kMontgomeryBits, S::kModulusBound);

  // Where R is close to p, reductions would end far from the stored form unless they trimmed it.
  static constexpr bool kTrims = kRatio < 256;
  static constexpr auto kReducesToStored =
      static_cast<int64_t>(kRatio * kP * (kTrims ? Raw::kMostTrimmed * kP : 0.9));

 public:
  using Limbs = typename Raw::Narrow;
  using WideLimbs = typename Raw::Wide;

  static constexpr Bound kStored = {Range::symmetric(5 * kP / 8), kCarried};

  struct Modulus {
    [[gnu::cold]] explicit Modulus(const Integer& p) : p_words(split(p)) {
      raw.reciprocal = L::all(std::ldexp(1 / p.to_double(), kRadixBits * (kN - 2)));
      raw.p = spread(p_words);
      std::copy_n(spread(split(negated_inverse(p, 2 * kRadixBits))).begin(), 2,
                  raw.negated_inverse.begin());
      for (int i = 0; i < kN - 2; ++i) {
        raw.folds[i] = spread(split(power_of_two_mod(kRadixBits * (i - (kN - 2)), p)));
      }
      Raw::set_fold_products(raw);
      // A wide number's top limb is off by less than 2^14. Against a shorter p that is too much,
      // but its reductions have nothing to trim.
      const bool long_enough = p.bit_length() > kMontgomeryBits - 24;
      raw.trim = L::all(long_enough ? std::ldexp(1 / p.to_double(), kMontgomeryBits) : 0);
    }

    typename Raw::Constants raw;
    Words p_words;
  };

  static int montgomery_bits(const Modulus& /*m*/) { return kMontgomeryBits; }

  static constexpr bool holds(Width width, Bound bound) {
    if (width == Width::kNarrow) {
      return bound.limb.magnitude() <= kMaxLimb && top_limb(bound) <= kMaxLimb;
    }
    return bound.limb.magnitude() <= kMaxWideLimb;
  }

  // The work is done by a few functions on bare limbs, so exact bounds cost little code.
  static constexpr std::array<Bound, 1> standard_bounds(Width width) {
    if (width == Width::kNarrow) return {kStored};
    return {{{Range::symmetric(kReducesToStored), Range::symmetric(kMaxWideLimb)}}};
  }

  template <Number T>
  static auto carry(const T& x) {
    if constexpr (T::kWidth == Width::kNarrow) {
      return computed<Narrow<FmaField, Bound{T::kBound.value, kCarried}>>(Raw::carry_narrow,
                                                                          x.limbs);
    } else {
      return computed<Wide<FmaField, Bound{T::kBound.value, {0, 2}}>>(Raw::carry_wide, x.limbs);
    }
  }

  template <Number A, Number B>
  static auto multiply(const Modulus& m, const A& a, const B& b) {
    return with_operands(m, a, b, []<class X, class Y>(const X& x, const Y& y) {
      constexpr Bound kBound = product_bound(X::kBound, Y::kBound);
      return computed<Wide<FmaField, kBound>>(Raw::multiply, x.limbs, y.limbs);
    });
  }

  template <Number W, Number A, Number B>
  static auto multiply_add(const Modulus& m, const W& sum, const A& a, const B& b) {
    return with_operands(m, a, b, [&]<class X, class Y>(const X& x, const Y& y) {
      constexpr Bound kBound = W::kBound + product_bound(X::kBound, Y::kBound);
      static_assert(holds(Width::kWide, kBound));
      return computed<Wide<FmaField, kBound>>(Raw::multiply_add, sum.limbs, x.limbs, y.limbs);
    });
  }

  template <Number A>
  static auto square(const Modulus& m, const A& a) {
    if constexpr (largest_column(magnitudes(A::kBound), magnitudes(A::kBound)) < kColumn) {
      constexpr Bound kBound = product_bound(A::kBound, A::kBound);
      return computed<Wide<FmaField, kBound>>(Raw::square, a.limbs);
    } else {
      return square(m, shrunk(m, a));
    }
  }

  // wide / R.
  template <Number W>
  static auto montgomery(const Modulus& m, const W& wide) {
    constexpr Bound kBound = {
        W::kBound.value.scaled(1 / (kRatio * kP)) + Range::symmetric(kP / 2 + 1), kCarried};
    static_assert(holds(Width::kWide, W::kBound) && top_limb(kBound) < 256);
    if constexpr (W::kBound.value.magnitude() <= kReducesToStored) {
      static_assert(kTrims || kStored.contains(kBound));
      return computed<Fp<FmaField>>(Raw::template montgomery<kTrims>, wide.limbs, m.raw);
    } else {
      return computed<Narrow<FmaField, kBound>>(Raw::template montgomery<false>, wide.limbs, m.raw);
    }
  }

  template <Number A>
  static Fp<FmaField> settle(const Modulus& m, const A& a) {
    constexpr Bound kBound = A::kBound;
    if constexpr (kStored.contains(kBound)) {
      return a;
    } else if constexpr (kStored.value.contains(kBound.value)) {
      return computed<Fp<FmaField>>(Raw::carry_narrow, a.limbs);
    } else {
      static_assert(kBound.value.magnitude() < int64_t{1} << 28);
      return computed<Fp<FmaField>>(Raw::subtract_quotient, a.limbs, m.raw);
    }
  }

  // A stored value is below p in magnitude, and a limb below the radix: zero has one spelling.
  static Mask is_zero(const Modulus& /*m*/, const Fp<FmaField>& a) {
    Mask zero = kAllLanes<FmaField>;
    for (const L& limb : a.limbs) zero &= limb.zero();
    return zero;
  }

  static L select(Mask mask, const L& if_set, const L& if_clear) {
    return L::select(mask, if_set, if_clear);
  }

  static void copy_lane(L& to, int to_lane, const L& from, int from_lane) {
    set_lane(to, to_lane, get_lane<double>(from, from_lane));
  }

  static void gather(Limbs& limbs, const std::array<const uint64_t*, kLanes>& rows) {
    gather_rows(limbs, rows);
  }

  static void scatter(const std::array<uint64_t*, kLanes>& rows, const Limbs& limbs) {
    scatter_rows(rows, limbs);
  }

  // word(lane, i) gives the words of a residue, as many as p has.
  static Fp<FmaField> load_words(const Modulus& m, const auto& word) {
    using Unbalanced = Narrow<FmaField, Bound{{0, kP}, {0, 2 * kHalfRadix}}>;
    return settle(m, computed<Unbalanced>(split_words, deal_words<PlainWords>(word)));
  }

  static Fp<FmaField> load(const Modulus& m, const std::array<const Integer*, kLanes>& values) {
    return load_words(m, [&](int lane, size_t i) { return values[lane]->words[i]; });
  }

  static std::array<Integer, kLanes> store(const Modulus& m, const Fp<FmaField>& a) {
    std::array<Integer, kLanes> values;
    for (int lane = 0; lane < kLanes; ++lane) {
      Words words;
      int64_t sign = 0;
      for (int i = 0; i < kN; ++i) {
        words[i] = static_cast<int64_t>(get_lane<double>(a.limbs[i], lane));
        sign = (sign + words[i]) >> kRadixBits;
      }
      int64_t carry = 0;
      for (int i = 0; i < kN; ++i) {
        carry += words[i] + (sign < 0 ? m.p_words[i] : 0);
        values[lane].set_bits(kRadixBits * i, carry & ((int64_t{1} << kRadixBits) - 1));
        carry >>= kRadixBits;
      }
    }
    return values;
  }

 private:
  using PlainWords = WordsInLanes<typename L::Bits, S::kBits>;

  // An integer below 2^52 is the mantissa of its sum with 2^52.
  [[gnu::noinline, gnu::flatten]] static void split_words(Limbs& out, const PlainWords& words) {
    const L offset = L::all(0x1p52);
    for_each_digit<kRadixBits, kN>(words, [&](int i, const typename L::Bits& digit) {
      out[i] = L::from_bits(digit | offset.bits()) - offset;
    });
  }

  // In the units of narrow limbs.
  static constexpr double top_limb(Bound bound) {
    return static_cast<double>(bound.value.magnitude()) / kP / kRatio * 2 * kHalfRadix + 0.01;
  }

  using Magnitudes = std::array<double, kN>;

  // Of limbs first ... end - 1, moved down to limb 0.
  static constexpr Magnitudes magnitudes(Bound x, int first = 0, int end = kN) {
    Magnitudes limbs{};
    for (int i = first; i < end; ++i) {
      limbs[i - first] = i == kN - 1 ? top_limb(x) : static_cast<double>(x.limb.magnitude());
    }
    return limbs;
  }

  static constexpr double largest_column(const Magnitudes& a, const Magnitudes& b) {
    std::array<double, 2 * kN> columns{};
    for (int i = 0; i < kN; ++i) {
      for (int j = 0; j < kN; ++j) columns[i + j] += a[i] * b[j];
    }
    return std::ranges::max(columns);
  }

  // The conditions of Raw::multiply.
  static constexpr bool can_multiply(Bound a, Bound b) {
    const auto lower = [](Bound x) { return magnitudes(x, 0, Raw::kHalf); };
    const auto upper = [](Bound x) { return magnitudes(x, Raw::kHalf); };
    const auto difference = [&](Bound x) {
      Magnitudes sum = lower(x);
      std::ranges::transform(sum, upper(x), sum.begin(), std::plus{});
      return sum;
    };
    if (largest_column(lower(a), lower(b)) >= kColumn) return false;
    if (!Raw::kSplits) return true;
    return largest_column(upper(a), upper(b)) < kColumn &&
           largest_column(difference(a), difference(b)) < 2 * kColumn &&
           std::max(std::ranges::max(difference(a)), std::ranges::max(difference(b))) <= kMaxLimb;
  }

  // Each product of limbs leaves a unit in its column, and one of differences two. The next limb
  // gets the rest of the column, of which 512 square units make one.
  static constexpr Bound product_bound(Bound a, Bound b) {
    const int remainders = Raw::kSplits ? 4 * Raw::kHalf : kN;
    const auto rest = static_cast<int64_t>(largest_column(magnitudes(a), magnitudes(b)) / 512) + 2;
    return {a.value * b.value, Range::symmetric(remainders + rest)};
  }

  template <Number A>
  static auto shrunk(const Modulus& m, const A& a) {
    if constexpr (kCarried.contains(A::kBound.limb) || top_limb(A::kBound) > 2 * kHalfRadix) {
      return settle(m, a);
    } else {
      return carry(a);
    }
  }

  // Shrinks the larger factor until the two can be multiplied.
  template <Number A, Number B>
  static auto with_operands(const Modulus& m, const A& a, const B& b, const auto& product) {
    constexpr auto kSize = [](Bound x) { return std::pair(x.limb.magnitude(), top_limb(x)); };
    if constexpr (can_multiply(A::kBound, B::kBound)) {
      return product(a, b);
    } else if constexpr (kSize(A::kBound) > kSize(B::kBound)) {
      return with_operands(m, shrunk(m, a), b, product);
    } else {
      return with_operands(m, a, shrunk(m, b), product);
    }
  }

  // Balanced digits.
  [[gnu::noinline]] static Words split(const Integer& value) {
    Words words;
    int64_t carry = 0;
#pragma GCC unroll 16
    for (int i = 0; i < kN; ++i) {
      const int64_t digit = static_cast<int64_t>(value.bits(kRadixBits * i, kRadixBits)) + carry;
      carry = (digit + (int64_t{1} << (kRadixBits - 1))) >> kRadixBits;
      words[i] = digit - (carry << kRadixBits);
    }
    return words;
  }

  static Limbs spread(const Words& words) {
    Limbs limbs;
    for (int i = 0; i < kN; ++i) limbs[i] = L::all(static_cast<double>(words[i]));
    return limbs;
  }
};

// What a kernel with these lanes offers the engine.
template <class L>
struct FmaFields {
  static constexpr int most_bits(int limbs) { return 48 * limbs - 6; }

  template <class Shape>
  using For = FmaField<L, Shape>;
};

}  // namespace pairlane
