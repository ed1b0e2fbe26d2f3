// Montgomery arithmetic on 64-bit words, in one lane.
//
// The engine sees a single "limb": the whole signed integer, with one word more than p needs. So
// sums need no conditional subtraction, and Bound::limb is not used.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/curves/shape.h"
#include "engine/field/bounded.h"
#include "engine/field/limbwise.h"
#include "engine/numbers/integers.h"
#include "kernels/common/offsets.h"
#include "kernels/scalar/routines.h"
#include "kernels/scalar/words.h"

namespace pairlane::scalar {

template <class S, Instructions Use = Instructions::kBest>
class Field {
 public:
  using Shape = S;
  struct Environment {};

  static constexpr int kLanes = 1;
  static constexpr Pass kFusedPass = Pass::kInline;
  static constexpr int kSpareBits = 2;
  static constexpr size_t kN = (S::kBits + kSpareBits + 63) / 64;
  static constexpr int kMontgomeryBits = 64 * kN;

 private:
  using Single = Words<kN + 1>;
  using Double = Words<2 * kN + 1>;

  static constexpr double kRatio = radix_over_p(kMontgomeryBits, S::kModulusBound);
  // The values that n words can spell.
  static constexpr auto kCapacity = static_cast<int64_t>(kRatio * kP);
  static constexpr int64_t kMaxQuotient = int64_t{1} << 24;
  // Quotients by p are estimated from this many of its leading bits.
  static constexpr int kEstimatePrecision = 32;
  // Real numbers lie far within their bounds, and nearly all within this multiple of p.
  static constexpr int kReach = 64;

 public:
  using Limbs = std::array<Single, 1>;
  using WideLimbs = std::array<Double, 1>;

  static constexpr Bound kStored = {{0, kP + 1}, {}};

  struct Modulus {
    [[gnu::cold]] explicit Modulus(const Integer& p)
        : routines(Routines<kN>::choose(Use)),
          constants{from_integer(p), negated_inverse(p, 64).words[0]},
          estimate_bit(p.bit_length() - kEstimatePrecision),
          reciprocal(static_cast<int64_t>(std::ldexp(1 / p.to_double(), estimate_bit + 64))) {
      multiples[0] = constants.p;
      offsets::fill(multiples, std::plus{});
      for (int q = -kReach; q < kReach; ++q) steps[q + kReach] = constants.p.times(-q);
    }

    Routines<kN> routines;
    typename Routines<kN>::Constants constants;
    int estimate_bit;
    int64_t reciprocal;  // 2^64 2^estimate_bit / p, to within 2.
    std::array<Single, offsets::kCount> multiples;
    std::array<Single, 2 * kReach> steps;  // -qp, by q + kReach.
  };

  static int montgomery_bits(const Modulus& /*m*/) { return kMontgomeryBits; }

  // The extra word is far beyond any bound.
  static constexpr bool holds(Width /*width*/, Bound /*bound*/) { return true; }

  static constexpr std::array<Bound, 2> standard_bounds(Width width) {
    constexpr int64_t kLarge = kCapacity * kP * 4096;
    if (width == Width::kNarrow) return {kStored, kStored};
    return {{{{0, kLarge}, {}}, {Range::symmetric(kLarge), {}}}};
  }

  template <Number T>
  static auto carry(const T& x) {
    return View<Field, T::kWidth, Bound{T::kBound.value, {}}>{x.limbs};
  }

  template <Number A, Number B>
  static auto multiply(const Modulus& m, const A& a, const B& b) {
    return product(m, operand(m, a), operand(m, b));
  }

  template <Number W, Number A, Number B>
  static auto multiply_add(const Modulus& m, const W& sum, const A& a, const B& b) {
    const auto x = operand(m, a);
    const auto y = operand(m, b);
    return computed<decltype(sum + multiply(m, a, b))>([&](WideLimbs& out) {
      m.routines.multiply_add(out[0], sum.limbs[0], x.limbs[0], y.limbs[0]);
    });
  }

  template <Number A>
  static auto square(const Modulus& m, const A& a) {
    const auto x = operand(m, a);
    return product(m, x, x);
  }

  // wide / R.
  template <Number W>
  static auto montgomery(const Modulus& m, const W& wide) {
    constexpr Bound kBound = {W::kBound.value.scaled(1 / (kRatio * kP)) + Range{0, kP}, {}};
    // Where it can, the result has the stored type, and need not be copied into it.
    constexpr Bound kResult = kStored.contains(kBound) ? kStored : kBound;
    return computed<Narrow<Field, kResult>>(
        [&](Limbs& out) { m.routines.montgomery(out[0], wide.limbs[0], m.constants); });
  }

  template <Number A>
  static Fp<Field> settle(const Modulus& m, const A& a) {
    if constexpr (kStored.contains(A::kBound)) {
      return a;
    } else {
      static_assert(A::kBound.value.magnitude() <= kMaxQuotient * kP);
      return computed<Fp<Field>>([&](Limbs& out) { subtract_quotient(out[0], a.limbs[0], m); });
    }
  }

  static Mask is_zero(const Modulus& m, const Fp<Field>& a) {
    return a.limbs[0] == Single{} || a.limbs[0] == m.multiples[0] ? 1 : 0;
  }

  static Single select(Mask mask, const Single& if_set, const Single& if_clear) {
    return mask != 0 ? if_set : if_clear;
  }

  static void copy_lane(Single& to, int /*to_lane*/, const Single& from, int /*from_lane*/) {
    to = from;
  }

  // word(0, i) gives the words of a residue, as many as p has.
  static Fp<Field> load_words(const Modulus& /*m*/, const auto& word) {
    return computed<Fp<Field>>([&](Limbs& out) {
      for (size_t i = 0; i < kN; ++i) out[0].words[i] = word(0, i);
      out[0].words[kN] = 0;
    });
  }

  static Fp<Field> load(const Modulus& m, const std::array<const Integer*, kLanes>& values) {
    return load_words(m, [&](int lane, size_t i) { return values[lane]->words[i]; });
  }

  static std::array<Integer, 1> store(const Modulus& m, const Fp<Field>& a) {
    const Single less = a.limbs[0] - m.multiples[0];
    Integer value;
    std::copy_n((less.negative() ? a.limbs[0] : less).words.begin(), kN, value.words.begin());
    return {value};
  }

 private:
  // At most a/p, and short of it by less than 17/16.
  static int64_t quotient(const Single& a, const Modulus& m) {
    // The reciprocal's error and the bits below the estimate move the result by less than this.
    constexpr SignedDoubleWord kLargestExcess = SignedDoubleWord{1} << 58;
    const unsigned bit = FixedShape<S> ? S::kBits - kEstimatePrecision : m.estimate_bit;
    const DoubleWord top = DoubleWord{a.words[bit / 64 + 1]} << 64 | a.words[bit / 64];
    const auto estimate = static_cast<int64_t>(top >> (bit % 64));
    return static_cast<int64_t>((SignedDoubleWord{estimate} * m.reciprocal - kLargestExcess) >> 64);
  }

  [[gnu::noinline]] static void subtract_large_multiple(Single& out, const Single& a, int64_t q,
                                                        const Modulus& m) {
    out = a + m.constants.p.times(static_cast<int>(-q));
  }

  [[gnu::noinline]] static void subtract_quotient(Single& out, const Single& a, const Modulus& m) {
    const int64_t q = quotient(a, m);
    if (q < -kReach || q >= kReach) return subtract_large_multiple(out, a, q, m);
    add_words<kN>(out.words.data(), a.words.data(), m.steps[q + kReach].words.data());
    out.words[kN] = 0;
  }

  static Single from_integer(const Integer& value) {
    Single x{};
    std::copy_n(value.words.begin(), kN, x.words.begin());
    return x;
  }

  template <Number X, Number Y>
  static auto product(const Modulus& m, const X& x, const Y& y) {
    constexpr Bound kProduct = {X::kBound.value * Y::kBound.value, {}};
    return computed<Wide<Field, kProduct>>(
        [&](WideLimbs& out) { m.routines.multiply(out[0], x.limbs[0], y.limbs[0]); });
  }

  // The same residue, not negative.
  template <Number A>
  static auto lifted(const Modulus& m, const A& a) {
    static_assert(offsets::index_for(A::kBound.value) < offsets::kCount);
    constexpr Bound kLifted = {offsets::lifted(A::kBound.value), {}};
    return computed<Narrow<Field, kLifted>>([&](Limbs& out) {
      out[0] = a.limbs[0] + m.multiples[offsets::index_for(A::kBound.value)];
    });
  }

  // A sum seldom comes near its bound, so a test costs less than making sure.
  template <Number A>
  static void fit(Single& out, const A& a, const Modulus& m) {
    static_assert(A::kBound.value.magnitude() <= kMaxQuotient * kP);
    if constexpr (A::kBound.value.low < 0) {
      out = lifted(m, a).limbs[0];
    } else {
      out = a.limbs[0];
    }
    if (out.words[kN] != 0) [[unlikely]]
      subtract_quotient(out, a.limbs[0], m);
  }

  // The same residue, in n words.
  template <Number A>
  static auto operand(const Modulus& m, const A& a) {
    constexpr Bound kLifted = {offsets::lifted(A::kBound.value), {}};
    if constexpr (kLifted.value.high >= 2 * kCapacity) {
      return settle(m, a);
    } else if constexpr (kLifted.value.high >= kCapacity) {
      return computed<Narrow<Field, kLifted>>([&](Limbs& out) { fit(out[0], a, m); });
    } else if constexpr (A::kBound.value.low < 0) {
      return lifted(m, a);
    } else {
      return view(a);
    }
  }
};

}  // namespace pairlane::scalar
