// Montgomery arithmetic in radix 2^52, over avx512::Lanes or its model.
//
// Limbs are signed 64-bit integers, so sums and differences need no carries until they are
// multiplied. Bound::limb counts in units of 2^52, and [0, 1] means fully carried.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/unrolled.h"
#include "engine/curves/shape.h"
#include "engine/field/bounded.h"
#include "engine/numbers/integers.h"
#include "kernels/avx512/modulus.h"
#include "kernels/avx512/twin_lanes.h"
#include "kernels/common/lane_access.h"
#include "kernels/common/offsets.h"
#include "kernels/common/transpose.h"

namespace pairlane::avx512 {

template <class L, class S>
class Field;

// Longer twins would not fit the registers.
template <class L, class S>
struct TwinsIfShort {};

template <class L, class S>
  requires(S::kBits <= 8 * kRadixBits)
struct TwinsIfShort<L, S> {
  using Twins = Field<TwinLanes<L>, S>;
};

template <class L, class S>
class Field : public TwinsIfShort<L, S> {
 public:
  using Shape = S;
  using Environment = typename L::Environment;

  static constexpr int kLanes = L::kCount;
  static constexpr Pass kFusedPass = Pass::kInline;
  static constexpr int kSpareBits = 6;
  static constexpr int kN = (S::kBits + kSpareBits + kRadixBits - 1) / kRadixBits;
  static constexpr int kMontgomeryBits = kRadixBits * kN;

  using Limbs = std::array<L, kN>;
  using WideLimbs = std::array<L, 2 * kN>;

 private:
  using Words = std::array<uint64_t, kN>;
  static constexpr Range kCarried = {0, 1};
  // A signed word holds 2048 units. The rest is room for the reduction and for carries.
  static constexpr int64_t kMaxLimb = 2020 - 2 * kN;

  static constexpr double kRatio = radix_over_p(kMontgomeryBits, S::kModulusBound);
  // The values that n carried limbs can spell.
  static constexpr int64_t kCapacity = static_cast<int64_t>(kRatio) * kP;
  // The largest multiple of p that settle() can take away.
  static constexpr int64_t kMaxQuotient = int64_t{1} << 24;

  // The values that add_tabled_multiple() can take. There are none unless p is known well enough.
  static constexpr int64_t table_reach() {
    constexpr double kBucketInP = power_of_two(S::kBits) / S::kModulusBound;
    // It leaves less than p and one bucket, with an error at each end. That must be below 3p.
    constexpr bool kEndsStored = (1 + 2 * kBucketError) * kBucketInP / kLeastShareOfBound < 2;
    if (!FixedShape<S> || !kEndsStored) return 0;
    return static_cast<int64_t>((kBuckets / 2.0 - 2 * kBucketError) * kBucketInP * kP);
  }

 public:
  static constexpr Bound kStored = {{0, 3 * kP}, kCarried};

  // Whether products are so far below pR that their size is of no account.
  static constexpr bool kRoomy = kCapacity > kMaxQuotient* kP;

  using Modulus = avx512::Modulus<kN>;

  static int montgomery_bits(const Modulus& /*m*/) { return kMontgomeryBits; }

  static constexpr bool holds(Width width, Bound bound) {
    const double top_limb = static_cast<double>(bound.value.magnitude()) /
                            (width == Width::kNarrow ? kCapacity : kRatio * kRatio * kP * kP);
    return bound.limb.magnitude() <= kMaxLimb && top_limb <= 1024;
  }

  static constexpr auto standard_bounds(Width width) {
    constexpr Range kLoose = Range::symmetric(256);
    constexpr int64_t kSum = kRoomy ? 256 * kP : 12 * kP;
    if (width == Width::kNarrow) {
      return std::array<Bound, 4>{
          {kStored, kStored, {{0, kSum}, kLoose}, {Range::symmetric(kSum), kLoose}}};
    }
    // A wide value of this size adds 1/32 p or 7/8 p to its reduction.
    constexpr int64_t kShare = kRoomy ? kCapacity / 2 : kCapacity * 14;
    // This leaves room to triple a reduction without carrying it.
    constexpr Range kModest = Range::symmetric(640);
    return std::array<Bound, 4>{{{{0, 2 * kShare}, kModest},
                                 {Range::symmetric(kShare), kModest},
                                 {Range::symmetric(256 * kShare), kModest},
                                 {Range::symmetric(256 * kShare), Range::symmetric(kMaxLimb)}}};
  }

  template <Number T>
  static auto carry(const T& x) {
    return carried_to<Bounded<Field, T::kWidth, Bound{T::kBound.value, kCarried}>>(x);
  }

  template <Number A, Number B>
  static auto multiply(const Modulus& m, const A& a, const B& b) {
    const auto x = operand(m, a);
    const auto y = operand(m, b);
    constexpr Bound kProduct = {decltype(x)::kValue * decltype(y)::kValue, {0, 2 * kN}};
    static constexpr WideLimbs kZero{};
    return plus_product<kProduct>(kZero, x.limbs, y.limbs);
  }

  template <Number W, Number A, Number B>
  static auto multiply_add(const Modulus& m, const W& sum, const A& a, const B& b) {
    const auto x = operand(m, a);
    const auto y = operand(m, b);
    constexpr Bound kProduct = {decltype(x)::kValue * decltype(y)::kValue, {0, 2 * kN}};
    constexpr Bound kSum = W::kBound + kProduct;  // As a template argument, it crashes g++ 11.
    static_assert(holds(Width::kWide, kSum));
    return plus_product<kSum>(sum.limbs, x.limbs, y.limbs);
  }

  template <Number A>
  static auto square(const Modulus& m, const A& a) {
    const auto x = operand(m, a);
    constexpr Bound kSquare = {decltype(x)::kValue * decltype(x)::kValue, {0, 2 * kN}};
    return computed<Wide<Field, kSquare>>([&](WideLimbs& out) { square_limbs(out, x.limbs); });
  }

  // wide / R.
  template <Number W>
  static auto montgomery(const Modulus& m, const W& wide) {
    static_assert(holds(Width::kWide, W::kBound));
    constexpr Bound kBound = {W::kBound.value.scaled(1 / (kRatio * kP)) + Range{0, kP + 1},
                              W::kBound.limb + Range{-1, 2 * kN + 1}};
    return computed<Narrow<Field, kBound>>(
        [&](Limbs& out) { fold_and_reduce(out, wide.limbs, m); });
  }

  template <Number A>
  static Fp<Field> settle(const Modulus& m, const A& a) {
    if constexpr (kStored.contains(A::kBound)) {
      return a;
    } else if constexpr (kStored.value.contains(A::kBound.value)) {
      return carried_to<Fp<Field>>(a);
    } else if constexpr (!kStored.value.contains(offsets::lifted(A::kBound.value)) &&
                         A::kBound.value.magnitude() <= table_reach()) {
      return add_tabled_multiple(m, a);
    } else if constexpr (A::kBound.value.low < 0) {
      return settle(m, lifted(m, a));
    } else {
      return subtract_quotient(m, a);
    }
  }

  static Mask is_zero(const Modulus& m, const Fp<Field>& a) {
    const Fp<Field> x = canonical(m, a);
    L any{};
    for (const L& limb : x.limbs) any = any | limb;
    return any.zero();
  }

  static L select(Mask mask, const L& if_set, const L& if_clear) {
    return L::select(mask, if_set, if_clear);
  }

  static void copy_lane(L& to, int to_lane, const L& from, int from_lane) {
    set_lane(to, to_lane, get_lane<uint64_t>(from, from_lane));
  }

  static void gather(Limbs& limbs, const std::array<const uint64_t*, kLanes>& rows) {
    gather_rows(limbs, rows);
  }

  static void scatter(const std::array<uint64_t*, kLanes>& rows, const Limbs& limbs) {
    scatter_rows(rows, limbs);
  }

  // word(lane, i) gives the words of a residue, as many as p has.
  static Fp<Field> load_words(const Modulus& /*m*/, const auto& word) {
    return computed<Fp<Field>>(split_words, deal_words<WordsInLanes<L, S::kBits>>(word));
  }

  static Fp<Field> load(const Modulus& m, const std::array<const Integer*, kLanes>& values) {
    return load_words(m, [&](int lane, size_t i) { return values[lane]->words[i]; });
  }

  static std::array<Integer, kLanes> store(const Modulus& m, const Fp<Field>& a) {
    const Fp<Field> x = canonical(m, a);
    std::array<Integer, kLanes> values;
    for (int lane = 0; lane < kLanes; ++lane) {
#pragma GCC unroll 16
      for (int i = 0; i < kN; ++i) {
        values[lane].set_bits(kRadixBits * i, get_lane<uint64_t>(x.limbs[i], lane));
      }
    }
    return values;
  }

 private:
  // The low 52 bits of the limbs spell the value. What lies above them is stale, which the
  // multiplier ignores, but which would spoil a sum: so this is no Number.
  template <Range Value>
  struct Operand {
    static constexpr Range kValue = Value;
    Limbs limbs;
  };

  [[gnu::noinline, gnu::flatten]] static void split_words(Limbs& out,
                                                          const WordsInLanes<L, S::kBits>& words) {
    for_each_digit<kRadixBits, kN>(words, [&](int i, const L& digit) { out[i] = digit; });
  }

  static void add_product(WideLimbs& t, int column, const L& a, const L& b) {
    t[column] = t[column].plus_low(a, b);
    t[column + 1] = t[column + 1].plus_high(a, b);
  }

  [[gnu::noinline, gnu::flatten]] static void add_products_apart(WideLimbs& out,
                                                                 const WideLimbs& sum,
                                                                 const Limbs& a, const Limbs& b) {
    add_products(out, sum, a, b);
  }

  // Its code grows with the square of the length, so the general code's longer numbers have one
  // copy.
  template <Bound B>
  static Wide<Field, B> plus_product(const WideLimbs& sum, const Limbs& a, const Limbs& b) {
    if constexpr (FixedShape<S> || kN <= 6) {
      return computed<Wide<Field, B>>([&](WideLimbs& out) { add_products(out, sum, a, b); });
    } else {
      return computed<Wide<Field, B>>([&](WideLimbs& out) { add_products_apart(out, sum, a, b); });
    }
  }

  // Karatsuba's method would spill registers, or cost in additions what it saves.
  static void add_products(WideLimbs& out, const WideLimbs& sum, const Limbs& a, const Limbs& b) {
    WideLimbs t;
    unrolled<2 * kN>([&](int i) { t[i] = sum[i]; });
    unrolled<kN>([&](int i) { unrolled<kN>([&](int j) { add_product(t, i + j, b[i], a[j]); }); });
    unrolled<2 * kN>([&](int i) { out[i] = t[i]; });
  }

  static void square_limbs(WideLimbs& t, const Limbs& a) {
    unrolled<2 * kN>([&](int i) { t[i] = L::all(0); });
#pragma GCC unroll 16
    for (int i = 0; i < kN; ++i) {
#pragma GCC unroll 16
      for (int j = i + 1; j < kN; ++j) add_product(t, i + j, a[i], a[j]);
    }
#pragma GCC unroll 32
    for (int i = 1; i < 2 * kN - 1; ++i) t[i] = t[i] + t[i];
#pragma GCC unroll 16
    for (int i = 0; i < kN; ++i) add_product(t, 2 * i, a[i], a[i]);
  }

  // All but two of the low limbs are folded upward with constants, which unlike Montgomery's rounds
  // need not wait for each other. Two rounds then absorb the folds' excess.
  static void fold_and_reduce(Limbs& out, const auto& wide, const Modulus& m) {
    // Each limb is read only when it is needed, for twins leave few registers to spare.
    WideLimbs t;
#pragma GCC unroll 16
    for (int i = kN - 2; i < 2 * kN - 1; ++i) t[i] = wide[i];
    L carry{};
#pragma GCC unroll 16
    for (int i = 0; i < kN - 2; ++i) {
      const L low = wide[i] + carry;
      carry = low.template shifted_right<kRadixBits>();
      add_row(t, kN - 2, low, m.folds[i]);
    }
    t[kN - 2] = t[kN - 2] + carry;
    t[2 * kN - 1] = wide[2 * kN - 1];
    const Words& p = m.multiples[0];
#pragma GCC unroll 2
    for (int i = kN - 2; i < kN; ++i) {
      const L factor = L{}.plus_low(t[i], L::all(m.negated_inverse));
      // Adding the low half of factor p[0] would round t[i] up to a multiple of the radix.
      carry = (t[i] + L::all(kLimbMask)).template shifted_right<kRadixBits>();
      t[i + 1] = (t[i + 1] + carry).plus_high(factor, L::all(p[0]));
#pragma GCC unroll 16
      for (int j = 1; j < kN; ++j) add_product(t, i + j, factor, L::all(p[j]));
    }
#pragma GCC unroll 16
    for (int i = 0; i < kN; ++i) out[i] = t[kN + i];
  }

  static void add_row(WideLimbs& t, int column, const L& factor, const Words& row) {
#pragma GCC unroll 16
    for (int j = 0; j < kN; ++j) add_product(t, column + j, factor, L::all(row[j]));
  }

  template <size_t Count>
  static void propagate(std::array<L, Count>& limbs) {
#pragma GCC unroll 32
    for (size_t i = 0; i + 1 < Count; ++i) {
      limbs[i + 1] = limbs[i + 1] + limbs[i].template shifted_right<kRadixBits>();
      limbs[i] = limbs[i] & L::all(kLimbMask);
    }
  }

  template <Number Result>
  static Result carried_to(const auto& x) {
    Result result;
#pragma GCC unroll 32
    for (size_t i = 0; i < result.limbs.size(); ++i) result.limbs[i] = x.limbs[i];
    propagate(result.limbs);
    return result;
  }

  // The same residue, not negative.
  template <Number A>
  static auto lifted(const Modulus& m, const A& a) {
    constexpr Range kValue = A::kBound.value;
    static_assert(offsets::index_for(kValue) < offsets::kCount);
    const Words& offset = m.multiples[offsets::index_for(kValue)];
    constexpr Bound kLifted = {offsets::lifted(kValue), A::kBound.limb + kCarried};
    return computed<Narrow<Field, kLifted>>(
        [&](Limbs& out) { unrolled<kN>([&](int i) { out[i] = a.limbs[i] + L::all(offset[i]); }); });
  }

  template <Number A>
  static auto operand(const Modulus& m, const A& a) {
    constexpr Bound kBound = A::kBound;
    if constexpr (offsets::lifted(kBound.value).high >= kCapacity) {
      return operand(m, settle(m, a));
    } else if constexpr (kBound.value.low < 0) {
      return operand(m, lifted(m, a));
    } else {
      Operand<kBound.value> x;
      x.limbs[0] = a.limbs[0];
#pragma GCC unroll 16
      for (int i = 1; i < kN; ++i) {
        x.limbs[i] = kCarried.contains(kBound.limb)
                         ? a.limbs[i]
                         : a.limbs[i] + x.limbs[i - 1].template shifted_right<kRadixBits>();
      }
      return x;
    }
  }

  // a / 2^estimate_bit, but for what the limbs below would carry: at most kEstimateError.
  static L estimate(const Modulus& m, const auto& a) {
    if constexpr (FixedShape<S>) {
      return a.limbs[kN - 1]
          .template shifted_right<S::kBits - kEstimatePrecision - kRadixBits*(kN - 1)>();
    } else {
      const int shift = m.estimate_bit - kRadixBits * (kN - 1);
      return a.limbs[kN - 1].shifted(-shift) + a.limbs[kN - 2].shifted(-shift - kRadixBits);
    }
  }

  // Small values look their multiple of p up, which spares the multipliers.
  static Fp<Field> add_tabled_multiple(const Modulus& m, const auto& a) {
    const L bucket = estimate(m, a).template shifted_right<kEstimatePrecision>();
    Fp<Field> result;
#pragma GCC unroll 16
    for (int i = 0; i < kN; ++i) result.limbs[i] = a.limbs[i] + bucket.look_up(m.steps[i]);
    propagate(result.limbs);
    return result;
  }

  // Takes away a multiple of p that never exceeds the value and falls short by less than 2p. It
  // works mod R, where that is adding a multiple of R - p.
  template <Number A>
  static Fp<Field> subtract_quotient(const Modulus& m, const A& a) {
    static_assert(A::kBound.value.low == 0 && A::kBound.value.high <= kMaxQuotient * kP);
    const L at_most = (estimate(m, a) - L::all(kEstimateError)).at_least_zero();
    const L quotient = L{}.plus_high(at_most, L::all(m.reciprocal));
    Fp<Field> result;
#pragma GCC unroll 16
    for (int i = 0; i < kN; ++i) {
      result.limbs[i] = a.limbs[i].plus_low(quotient, L::all(m.complement[i]));
      if (i > 0) result.limbs[i] = result.limbs[i].plus_high(quotient, L::all(m.complement[i - 1]));
    }
    propagate(result.limbs);
    result.limbs[kN - 1] = result.limbs[kN - 1] & L::all(kLimbMask);
    return result;
  }

  static Fp<Field> canonical(const Modulus& m, Fp<Field> x) {
    for (;;) {
      Limbs less;
#pragma GCC unroll 16
      for (int i = 0; i < kN; ++i) less[i] = x.limbs[i] - L::all(m.multiples[0][i]);
      propagate(less);
      const Mask done = less[kN - 1].negative();
      if (done == kAllLanes<Field>) return x;
#pragma GCC unroll 16
      for (int i = 0; i < kN; ++i) x.limbs[i] = L::select(done, x.limbs[i], less[i]);
    }
  }
};

}  // namespace pairlane::avx512
