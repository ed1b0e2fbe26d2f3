// A run of coefficients in each lane, one for each bit of a kernel's word. Both characteristics
// offer the same operations, so the polynomial code is written once.
#pragma once

#include "binary_eta/bit_word.h"

namespace pairlane::eta {

struct NonzeroPlane {
  static constexpr int kIndex = 0;
  auto& operator()(auto& limb) const { return limb.nonzero; }
};
struct NegativePlane {
  static constexpr int kIndex = 1;
  auto& operator()(auto& limb) const { return limb.negative; }
};

// Coefficients in GF(2).
template <class W>
struct Bits {
  using Word = W;
  using Register = typename W::Register;
  static constexpr int kCharacteristic = 2;
  W nonzero;

  // For a function that only moves or clears bits: move(plane) is called for each word of the
  // result, and plane(limb) gives it the same word of any limb.
  static Bits by_planes(const auto& move) { return {move(NonzeroPlane{})}; }
  // The same, for a function that stores its results.
  static void each_plane(const auto& move) { move(NonzeroPlane{}); }

  Bits operator+(Bits b) const { return {nonzero ^ b.nonzero}; }
  Bits operator-(Bits b) const { return *this + b; }
  Bits operator-() const { return *this; }

  // A comb's table keeps only where its multiples have ones, and takes the places of a multiple's
  // minus ones from its negative. ones(sign) gives the ones of sign times a limb.
  [[nodiscard]] W ones() const { return nonzero; }
  static Bits from_ones(const auto& ones) { return {ones(1)}; }
  [[nodiscard]] Bits plus_ones(const auto& ones) const { return *this + from_ones(ones); }

  // In each byte, the value of its lowest four coefficients as a numeral in base 2.
  [[nodiscard]] W window_values() const { return nonzero & W::all(0x0f0f0f0f0f0f0f0f); }

  // A function that adds its second argument, times this limb's coefficient at the one bit of
  // `position`, to its first. Needs mask registers.
  [[nodiscard]] auto multiple_adder(W position) const {
    return [mask = Register::overlap(nonzero.raw, position.raw)](Bits& sum, Bits b) {
      sum.nonzero.raw = Register::xor_where(mask, sum.nonzero.raw, b.nonzero.raw);
    };
  }
};

// Coefficients in GF(3), on two planes: 0, 1 and -1 are 00, 01 and 11. A sum takes six operations
// of two inputs, or three of ternary logic.
template <class W>
struct Trits {
  using Word = W;
  using Register = typename W::Register;
  static constexpr int kCharacteristic = 3;
  W nonzero, negative;

  static Trits by_planes(const auto& move) { return {move(NonzeroPlane{}), move(NegativePlane{})}; }
  static void each_plane(const auto& move) {
    move(NonzeroPlane{});
    move(NegativePlane{});
  }

  Trits operator+(Trits b) const {
    if constexpr (Register::kHasTernaryLogic) {
      return combined<kSumNonzero, kSumNegative>(*this, b);
    } else {
      const W s = nonzero ^ b.negative;
      const W t = negative ^ b.nonzero;
      return {(s ^ negative) | (t ^ b.negative), s & t};
    }
  }
  Trits operator-(Trits b) const {
    if constexpr (Register::kHasTernaryLogic) {
      return combined<kDifferenceNonzero, kDifferenceNegative>(*this, b);
    } else {
      const W t = nonzero ^ b.nonzero;
      return {t | (negative ^ b.negative), (t ^ b.negative) & (negative ^ b.nonzero)};
    }
  }
  Trits operator-() const { return {nonzero, nonzero ^ negative}; }

  [[nodiscard]] W ones() const { return nonzero ^ negative; }
  static Trits from_ones(const auto& ones) {
    const W minus = ones(-1);
    return {ones(1) ^ minus, minus};
  }
  [[nodiscard]] Trits plus_ones(const auto& ones) const {
    if constexpr (Register::kHasTernaryLogic) {
      return *this + from_ones(ones);
    } else {
      // As in operator+, and in no more operations.
      const W minus = ones(-1);
      const W s = nonzero ^ minus;
      const W u = negative ^ ones(1);
      return {(s ^ negative) | u, s & (u ^ minus)};
    }
  }

  // As in Bits, in balanced base 3 and plus 40, which makes the least value 0.
  [[nodiscard]] W window_values() const {
    const W ones = W::all(0x0101010101010101);
    W value{};
#pragma GCC unroll 4
    for (int i = 3; i >= 0; --i) {
      const W is_positive = ((nonzero ^ negative) >> i) & ones;
      const W is_negative = (negative >> i) & ones;
      value = (value << 1) + value + (ones + is_positive - is_negative);
    }
    return value;
  }

  [[nodiscard]] auto multiple_adder(W position) const {
    const auto mask = Register::overlap(nonzero.raw, position.raw);
    const W flip = {Register::ones_where(Register::overlap(negative.raw, position.raw))};
    return [mask, flip](Trits& sum, Trits b) {
      // As in combined(), with b negated where `flip` is set.
      const W signs = W::template logic<kParity>(b.negative, sum.nonzero, sum.negative);
      const W t = W::template logic < kFirst ^ (kSecond & kThird) > (signs, b.nonzero, flip);
      sum = {{Register::template logic_where<kSumNonzero>(mask, sum.nonzero.raw, b.nonzero.raw,
                                                          t.raw)},
             {Register::template logic_where<kSumNegative>(mask, sum.negative.raw, b.nonzero.raw,
                                                           t.raw)}};
    };
  }

 private:
  // A plane of the result, from that plane of a, b.nonzero, and the parity of
  // a's planes and b.negative.
  static constexpr int kParity = kFirst ^ kSecond ^ kThird;
  static constexpr int kSumNonzero = (kFirst ^ kSecond) | (kFirst & kThird);
  static constexpr int kSumNegative = (kFirst ^ kSecond) & (kFirst ^ kThird);
  static constexpr int kDifferenceNonzero = (kFirst ^ kSecond) | (kFirst & ~kThird);
  static constexpr int kDifferenceNegative = (kFirst ^ kSecond) & ~kThird;

  template <int Nonzero, int Negative>
  static Trits combined(Trits a, Trits b) {
    const W t = W::template logic<kParity>(b.negative, a.nonzero, a.negative);
    return {W::template logic<Nonzero>(a.nonzero, b.nonzero, t),
            W::template logic<Negative>(a.negative, b.nonzero, t)};
  }
};

}  // namespace pairlane::eta
