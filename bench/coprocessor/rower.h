// The arithmetic of one rower on one channel: Yao et al., Section 4.2.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>

namespace pairlane::bench::coprocessor {

// A signed bus. None of the design's is wider, but for the product, which is kept in two parts.
__extension__ using Wire = __int128;

inline constexpr int kDigitBits = 67;    // w
inline constexpr int kOperandBits = 69;  // Signed, with room for the preadders' sums.
inline constexpr int kPieceBits = 18;    // Signed: the narrow side of each of the four multipliers.
inline constexpr size_t kRowers = 4;     // n

// A wire for each rower.
using Wires = std::array<Wire, kRowers>;

constexpr bool fits(Wire x, int signed_bits) {
  return x >> (signed_bits - 1) == 0 || x >> (signed_bits - 1) == -1;
}

constexpr Wire low_bits(Wire x, int count) { return x & ((Wire{1} << count) - 1); }

// One of the dual-mode multiplier's four parts.
constexpr Wire partial_product(Wire operand, Wire piece) {
  assert(fits(operand, kOperandBits) && fits(piece, kPieceBits));
  return operand * piece;
}

// The modulus 2^w - d.
struct Channel {
  int d;

  [[nodiscard]] constexpr Wire modulus() const { return (Wire{1} << kDigitBits) - d; }

  // Equation (2), once. This is the channel reducer's level 1.
  [[nodiscard]] constexpr Wire fold(Wire x) const {
    return low_bits(x, kDigitBits) + d * (x >> kDigitBits);
  }

  // Level 2: another fold, and one correction. Gives a digit.
  [[nodiscard]] constexpr Wire settle(Wire x) const {
    Wire digit = fold(x);
    if (digit < 0) digit += modulus();
    if (digit >= modulus()) digit -= modulus();
    assert(digit >= 0 && digit < modulus());
    return digit;
  }

  // The multiplier's first mode, and level 1. Of y's four pieces only the top one has a sign.
  [[nodiscard]] constexpr Wire multiply(Wire x, Wire y) const {
    constexpr int kStep = kPieceBits - 1;
    const Wire lower = partial_product(x, low_bits(y, kStep)) +
                       (partial_product(x, low_bits(y >> kStep, kStep)) << kStep);
    const Wire upper = partial_product(x, low_bits(y >> 2 * kStep, kStep)) +
                       (partial_product(x, y >> 3 * kStep) << kStep);
    // The product is lower + upper 2^34. This many bits of `upper` lie below 2^w.
    constexpr int kBelow = kDigitBits - 2 * kStep;
    return fold(lower + (low_bits(upper, kBelow) << 2 * kStep)) + d * (upper >> kBelow);
  }
};

// The multiplier's second mode: one row of the matrix in equation (5).
constexpr Wire row_product(const Wires& xi, const Wires& row) {
  Wire sum = 0;
  for (size_t i = 0; i < kRowers; ++i) sum += partial_product(xi[i], row[i]);
  return sum;
}

}  // namespace pairlane::bench::coprocessor
