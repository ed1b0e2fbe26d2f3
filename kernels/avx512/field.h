// Montgomery arithmetic in radix 2^52, over avx512::Lanes or its model.
//
// Limbs are signed 64-bit integers, so sums and differences need no carries until they are
// multiplied. Bound::limb counts in units of 2^52, and [0, 1] means fully carried.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "engine/bounded.h"
#include "engine/integers.h"
#include "kernels/common/lane_access.h"
#include "kernels/common/offsets.h"

namespace pairlane::avx512 {

template <class L, class S>
class Field {
 public:
  using Shape = S;
  struct Environment {};

  static constexpr int kLanes = L::kCount;
  static constexpr int kRadixBits = 52;
  static constexpr int kSpareBits = 6;
  static constexpr int kN = (S::kBits + kSpareBits + kRadixBits - 1) / kRadixBits;
  static constexpr int kMontgomeryBits = kRadixBits * kN;

  using Limbs = std::array<L, kN>;
  using WideLimbs = std::array<L, 2 * kN>;

 private:
  using Words = std::array<uint64_t, kN>;
  static constexpr uint64_t kLimbMask = (uint64_t{1} << kRadixBits) - 1;
  static constexpr Range kCarried = {0, 1};
  // A signed word holds 2048 units. The rest is room for the reduction and for carries.
  static constexpr int64_t kMaxLimb = 2040 - 2 * kN;

  // At most R/p. Where that is huge, less is claimed, to keep bounds within 64 bits.
  static constexpr double kRatio =
      std::min(power_of_two(kMontgomeryBits) / S::kModulusBound, power_of_two(35));
  // The values that n carried limbs can spell.
  static constexpr int64_t kCapacity = static_cast<int64_t>(kRatio) * kP;
  // The largest multiple of p that settle() can take away.
  static constexpr int64_t kMaxQuotient = int64_t{1} << 24;

  // settle() estimates the quotient from x / 2^kEstimateBit, in which p has 16 bits.
  static constexpr int kEstimateBit = S::kBits - 16;

 public:
  static constexpr Bound kStored = {{0, 3 * kP}, kCarried};

  struct Modulus {
    explicit Modulus(const Integer& p)
        : negated_inverse(pairlane::negated_inverse(p) & kLimbMask),
          reciprocal(static_cast<uint64_t>(std::ldexp(1 / p.to_double(), kEstimateBit + 52)) - 1) {
      multiples[0] = split(p);
      offsets::fill(multiples, [](Words a, const Words& b) {
        for (int i = 0; i < kN; ++i) a[i] += b[i];
        for (int i = 0; i + 1 < kN; ++i) {
          a[i + 1] += a[i] >> kRadixBits;
          a[i] &= kLimbMask;
        }
        return a;
      });
      // As p is odd, adding 1 to its complement carries nowhere.
      for (int i = 0; i < kN; ++i) complement[i] = kLimbMask - multiples[0][i] + (i == 0 ? 1 : 0);
      for (int i = 0; i < kN - 2; ++i) {
        folds[i] = split(power_of_two_mod(kRadixBits * (i - (kN - 2)), p));
      }
    }

    uint64_t negated_inverse;  // -1/p mod 2^52
    uint64_t reciprocal;       // Just below 2^52 2^kEstimateBit / p.
    std::array<Words, offsets::kCount> multiples;
    Words complement;                 // R - p
    std::array<Words, kN - 2> folds;  // The weight of limb i, relative to limb n - 2, mod p.
  };

  static constexpr bool holds(Width width, Bound bound) {
    const double top_limb = static_cast<double>(bound.value.magnitude()) /
                            (width == Width::kNarrow ? kCapacity : kRatio * kRatio * kP * kP);
    return bound.limb.magnitude() <= kMaxLimb && top_limb <= 1024;
  }

  static constexpr auto standard_bounds(Width width) {
    constexpr Range kLoose = Range::symmetric(256);
    constexpr Range kAny = Range::symmetric(kMaxLimb);
    // A wide value of this size adds 7/8 p to its reduction.
    constexpr int64_t kShare = kCapacity * 14;
    constexpr int64_t kSum = kCapacity > kMaxQuotient * kP ? 256 * kP : 12 * kP;
    if (width == Width::kNarrow) {
      return std::array<Bound, 3>{{kStored, {{0, kSum}, kLoose}, {Range::symmetric(kSum), kLoose}}};
    }
    return std::array<Bound, 3>{{{{0, 2 * kShare}, kAny},
                                 {Range::symmetric(kShare), kAny},
                                 {Range::symmetric(256 * kShare), kAny}}};
  }

  template <Number T>
  static auto carry(const T& x) {
    Bounded<Field, T::kWidth, Bound{T::kBound.value, kCarried}> result;
#pragma GCC unroll 32
    for (size_t i = 0; i < result.limbs.size(); ++i) result.limbs[i] = x.limbs[i];
    propagate(result.limbs);
    return result;
  }

  template <Number A, Number B>
  static auto multiply(const Modulus& m, const A& a, const B& b) {
    return multiply_add(m, Wide<Field, Bound{}>{}, a, b);
  }

  template <Number W, Number A, Number B>
  static auto multiply_add(const Modulus& m, const W& sum, const A& a, const B& b) {
    const auto x = operand(m, a);
    const auto y = operand(m, b);
    Wide<Field, W::kBound + Bound{x.kValue * y.kValue, {0, 2 * kN}}> result = view(sum);
    static_assert(holds(Width::kWide, result.kBound));
#pragma GCC unroll 16
    for (int i = 0; i < kN; ++i) add_row(result.limbs, i, y.limbs[i], x.limbs);
    return result;
  }

  template <Number A>
  static auto square(const Modulus& m, const A& a) {
    const auto x = operand(m, a);
    Wide<Field, Bound{x.kValue * x.kValue, {0, 2 * kN}}> result{};
    WideLimbs& t = result.limbs;
#pragma GCC unroll 16
    for (int i = 0; i < kN; ++i) {
#pragma GCC unroll 16
      for (int j = i + 1; j < kN; ++j) add_product(t, i + j, x.limbs[i], x.limbs[j]);
    }
#pragma GCC unroll 32
    for (int i = 1; i < 2 * kN - 1; ++i) t[i] = t[i] + t[i];
#pragma GCC unroll 16
    for (int i = 0; i < kN; ++i) add_product(t, 2 * i, x.limbs[i], x.limbs[i]);
    return result;
  }

  // wide / R. All but two of the low limbs are folded upward with constants, which unlike
  // Montgomery's rounds need not wait for each other. Two rounds then absorb the folds' excess.
  template <Number W>
  static auto montgomery(const Modulus& m, const W& wide) {
    static_assert(holds(Width::kWide, W::kBound));
    WideLimbs t;
#pragma GCC unroll 32
    for (int i = 0; i < 2 * kN; ++i) t[i] = wide.limbs[i];
#pragma GCC unroll 16
    for (int i = 0; i < kN - 2; ++i) {
      t[i + 1] = t[i + 1] + t[i].template shifted_right<kRadixBits>();
      add_row(t, kN - 2, t[i], spread(m.folds[i]));
    }
    const Limbs p = spread(m.multiples[0]);
#pragma GCC unroll 2
    for (int i = kN - 2; i < kN; ++i) {
      const L factor = L{}.plus_low(t[i], L::all(m.negated_inverse));
      // Adding the low half of factor p[0] would round t[i] up to a multiple of the radix.
      const L carry = (t[i] + L::all(kLimbMask)).template shifted_right<kRadixBits>();
      t[i + 1] = (t[i + 1] + carry).plus_high(factor, p[0]);
#pragma GCC unroll 16
      for (int j = 1; j < kN; ++j) add_product(t, i + j, factor, p[j]);
    }

    constexpr Bound kBound = {W::kBound.value.scaled(1 / (kRatio * kP)) + Range{0, kP + 1},
                              W::kBound.limb + Range{-1, 2 * kN + 1}};
    Narrow<Field, kBound> result;
#pragma GCC unroll 16
    for (int i = 0; i < kN; ++i) result.limbs[i] = t[kN + i];
    return result;
  }

  template <Number A>
  static Fp<Field> settle(const Modulus& m, const A& a) {
    if constexpr (kStored.contains(A::kBound)) {
      return a;
    } else if constexpr (A::kBound.value.low < 0) {
      return settle(m, lifted(m, a));
    } else if constexpr (kStored.value.contains(A::kBound.value)) {
      return carry(a);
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

  static Fp<Field> load(const Modulus& /*m*/, const std::array<const Integer*, kLanes>& values) {
    Fp<Field> x;
    for (int lane = 0; lane < kLanes; ++lane) {
      const Words words = split(*values[lane]);
#pragma GCC unroll 16
      for (int i = 0; i < kN; ++i) set_lane(x.limbs[i], lane, words[i]);
    }
    return x;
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

  static Words split(const Integer& value) {
    Words words;
#pragma GCC unroll 16
    for (int i = 0; i < kN; ++i) words[i] = value.bits(kRadixBits * i, kRadixBits);
    return words;
  }

  static Limbs spread(const Words& words) {
    Limbs limbs;
#pragma GCC unroll 16
    for (int i = 0; i < kN; ++i) limbs[i] = L::all(words[i]);
    return limbs;
  }

  static void add_product(WideLimbs& t, int column, const L& a, const L& b) {
    t[column] = t[column].plus_low(a, b);
    t[column + 1] = t[column + 1].plus_high(a, b);
  }

  static void add_row(WideLimbs& t, int column, const L& factor, const Limbs& row) {
#pragma GCC unroll 16
    for (int j = 0; j < kN; ++j) add_product(t, column + j, factor, row[j]);
  }

  template <size_t Count>
  static void propagate(std::array<L, Count>& limbs) {
#pragma GCC unroll 32
    for (size_t i = 0; i + 1 < Count; ++i) {
      limbs[i + 1] = limbs[i + 1] + limbs[i].template shifted_right<kRadixBits>();
      limbs[i] = limbs[i] & L::all(kLimbMask);
    }
  }

  // The same residue, not negative.
  template <Number A>
  static auto lifted(const Modulus& m, const A& a) {
    constexpr Range kValue = A::kBound.value;
    static_assert(offsets::index_for(kValue) < offsets::kCount);
    const Words& offset = m.multiples[offsets::index_for(kValue)];
    Narrow<Field, Bound{offsets::lifted(kValue), A::kBound.limb + kCarried}> result;
#pragma GCC unroll 16
    for (int i = 0; i < kN; ++i) result.limbs[i] = a.limbs[i] + L::all(offset[i]);
    return result;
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

  // Takes away a multiple of p that never exceeds the value and falls short by less than 2p. It
  // works mod R, where that is adding a multiple of R - p.
  template <Number A>
  static Fp<Field> subtract_quotient(const Modulus& m, const A& a) {
    static_assert(A::kBound.value.low == 0 && A::kBound.value.high <= kMaxQuotient * kP);
    constexpr int kLimb = kEstimateBit / kRadixBits;
    constexpr int kShift = kEstimateBit % kRadixBits;
    L estimate = a.limbs[kLimb].template shifted_right<kShift>();
    if constexpr (kLimb + 1 < kN) {
      estimate = estimate + a.limbs[kLimb + 1].template shifted_left<kRadixBits - kShift>();
    }
    static_assert(kLimb + 2 >= kN);
    // The limbs below may owe this much.
    estimate = estimate - L::all((2048 >> std::min(kShift, 11)) + 1);
    const L quotient =
        L{}.plus_high(L::select(estimate.negative(), L{}, estimate), L::all(m.reciprocal));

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
