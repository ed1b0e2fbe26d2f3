// Montgomery arithmetic on 64-bit words, in one lane.
//
// The engine sees a single "limb": the whole signed integer, with one word more than p needs. So
// sums need no conditional subtraction, and Bound::limb is not used.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/bounded.h"
#include "engine/integers.h"
#include "kernels/common/offsets.h"
#include "kernels/scalar/rows.h"
#include "kernels/scalar/words.h"

namespace pairlane::scalar {

template <class Rows, class S>
class Field {
 public:
  using Shape = S;
  struct Environment {};

  static constexpr int kLanes = 1;
  static constexpr int kSpareBits = 2;
  static constexpr size_t kN = (S::kBits + kSpareBits + 63) / 64;
  static constexpr int kMontgomeryBits = 64 * kN;

 private:
  using Single = Words<kN + 1>;
  using Double = Words<2 * kN + 1>;

  // At most R/p. Where that is huge, less is claimed, to keep bounds within 64 bits.
  static constexpr double kRatio =
      std::min(power_of_two(kMontgomeryBits) / S::kModulusBound, power_of_two(35));
  // The values that n words can spell.
  static constexpr auto kCapacity = static_cast<int64_t>(kRatio * kP);
  static constexpr int64_t kMaxQuotient = int64_t{1} << 24;
  // settle() estimates the quotient from x / 2^kEstimateBit, in which p has 32 bits.
  static constexpr int kEstimateBit = S::kBits - 32;

 public:
  using Limbs = std::array<Single, 1>;
  using WideLimbs = std::array<Double, 1>;

  static constexpr Bound kStored = {{0, kP + 3}, {}};

  struct Modulus {
    explicit Modulus(const Integer& p)
        : negated_inverse(pairlane::negated_inverse(p)),
          reciprocal(static_cast<Word>(std::ldexp(1 / p.to_double(), kEstimateBit + 64)) - 1) {
      multiples[0] = from_integer(p);
      offsets::fill(multiples, std::plus{});
    }

    Word negated_inverse;  // -1/p mod 2^64
    Word reciprocal;       // Just below 2^64 2^kEstimateBit / p.
    std::array<Single, offsets::kCount> multiples;
  };

  // The extra word is far beyond any bound.
  static constexpr bool holds(Width /*width*/, Bound /*bound*/) { return true; }

  static constexpr std::array<Bound, 2> standard_bounds(Width width) {
    constexpr int64_t kLarge = kCapacity * kP * 4096;
    if (width == Width::kNarrow) return {kStored, kStored};
    return {{{{0, kLarge}, {}}, {Range::symmetric(kLarge), {}}}};
  }

  template <Number A, Number B>
  static auto multiply(const Modulus& m, const A& a, const B& b) {
    const auto x = operand(m, a);
    const auto y = operand(m, b);
    Wide<Field, Bound{x.kBound.value * y.kBound.value, {}}> result;
    product(result.limbs[0], x.limbs[0], y.limbs[0]);
    return result;
  }

  template <Number W, Number A, Number B>
  static auto multiply_add(const Modulus& m, const W& sum, const A& a, const B& b) {
    return sum + multiply(m, a, b);
  }

  template <Number A>
  static auto square(const Modulus& m, const A& a) {
    const auto x = operand(m, a);
    return multiply(m, x, x);
  }

  // wide / R.
  template <Number W>
  static auto montgomery(const Modulus& m, const W& wide) {
    Narrow<Field, Bound{W::kBound.value.scaled(1 / (kRatio * kP)) + Range{0, kP}, {}}> result;
    divide_by_radix(result.limbs[0], wide.limbs[0], m);
    return result;
  }

  template <Number A>
  static Fp<Field> settle(const Modulus& m, const A& a) {
    if constexpr (kStored.contains(A::kBound)) {
      return a;
    } else if constexpr (A::kBound.value.low < 0) {
      return settle(m, lifted(m, a));
    } else {
      static_assert(A::kBound.value.high <= kMaxQuotient * kP);
      Fp<Field> result;
      subtract_quotient(result.limbs[0], a.limbs[0], m);
      return result;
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

  static Fp<Field> load(const Modulus& /*m*/, const std::array<const Integer*, 1>& values) {
    Fp<Field> x;
    x.limbs[0] = from_integer(*values[0]);
    return x;
  }

  static std::array<Integer, 1> store(const Modulus& m, const Fp<Field>& a) {
    const Single less = a.limbs[0] - m.multiples[0];
    Integer value;
    std::copy_n((less.negative() ? a.limbs[0] : less).words.begin(), kN, value.words.begin());
    return {value};
  }

 private:
  static Single from_integer(const Integer& value) {
    Single x{};
    std::copy_n(value.words.begin(), kN, x.words.begin());
    return x;
  }

  // The same residue, not negative.
  template <Number A>
  static auto lifted(const Modulus& m, const A& a) {
    static_assert(offsets::index_for(A::kBound.value) < offsets::kCount);
    Narrow<Field, Bound{offsets::lifted(A::kBound.value), {}}> result;
    result.limbs[0] = a.limbs[0] + m.multiples[offsets::index_for(A::kBound.value)];
    return result;
  }

  // The same residue, in n words.
  template <Number A>
  static auto operand(const Modulus& m, const A& a) {
    if constexpr (offsets::lifted(A::kBound.value).high >= kCapacity) {
      return settle(m, a);
    } else if constexpr (A::kBound.value.low < 0) {
      return lifted(m, a);
    } else {
      return view(a);
    }
  }

  [[gnu::noinline]] static void product(Double& out, const Single& a, const Single& b) {
    std::array<Word, 2 * kN> t{};
#pragma GCC unroll 16
    for (size_t i = 0; i < kN; ++i) {
      Rows::template add<kN>(&t[i], a.words[i], b.words.data());
      out.words[i] = t[i];
    }
#pragma GCC unroll 16
    for (size_t i = kN; i < 2 * kN; ++i) out.words[i] = t[i];
    out.words[2 * kN] = 0;
  }

  // The rounds run on the low half alone, and leave at most p to add to the signed upper half.
  [[gnu::noinline]] static void divide_by_radix(Single& out, const Double& wide, const Modulus& m) {
    std::array<Word, 2 * kN> t;
#pragma GCC unroll 16
    for (size_t i = 0; i < kN; ++i) t[i] = wide.words[i];
#pragma GCC unroll 16
    for (size_t i = 0; i < kN; ++i) {
      Rows::template add<kN>(&t[i], t[i] * m.negated_inverse, m.multiples[0].words.data());
    }
    unsigned char carry = 0;
#pragma GCC unroll 16
    for (size_t i = kN; i <= 2 * kN; ++i) {
      out.words[i - kN] = add_with_carry(wide.words[i], i < 2 * kN ? t[i] : 0, carry);
    }
  }

  // Takes away a multiple of p that never exceeds a, and leaves less than 17/16 p.
  [[gnu::noinline]] static void subtract_quotient(Single& out, const Single& a, const Modulus& m) {
    constexpr size_t kWord = kEstimateBit / 64;
    const DoubleWord top = DoubleWord{a.words[kWord + 1]} << 64 | a.words[kWord];
    const auto estimate = static_cast<Word>(top >> (kEstimateBit % 64));
    const auto quotient = static_cast<Word>(DoubleWord{estimate} * m.reciprocal >> 64);
    Single multiple{};
    Rows::template add<kN>(multiple.words.data(), quotient, m.multiples[0].words.data());
    out = a - multiple;
  }
};

}  // namespace pairlane::scalar
