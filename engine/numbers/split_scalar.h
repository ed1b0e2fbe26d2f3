// Scalars as low + high lambda, where lambda = -p^2 mod r is the cube root of unity by which a
// point is multiplied for one field product. The halves then share their doublings.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "engine/numbers/plain.h"

namespace pairlane {

struct HalfScalar {
  static constexpr int kWords = Integer::kWords / 2;
  std::array<uint64_t, kWords> magnitude{};
  bool negative = false;

  static HalfScalar of(int64_t value) {
    return {{static_cast<uint64_t>(value < 0 ? -value : value)}, value < 0};
  }

  [[nodiscard]] int bit_length() const {
    int word = kWords - 1;
    while (word > 0 && magnitude[word] == 0) --word;
    return 64 * word + static_cast<int>(std::bit_width(magnitude[word]));
  }

  // Of the magnitude: `count` (at most 32) bits from bit `first` upward.
  [[nodiscard]] uint32_t bits(int first, int count) const {
    const int word = first / 64;
    const uint64_t own = word < kWords ? magnitude[word] : 0;
    const uint64_t next = word + 1 < kWords ? magnitude[word + 1] : 0;
    const auto window = static_cast<uint64_t>((Uint128{next} << 64 | own) >> (first % 64));
    return static_cast<uint32_t>(window & ((uint64_t{1} << count) - 1));
  }
};

struct SplitScalar {
  HalfScalar low;
  HalfScalar high;

  // Of the longer half.
  [[nodiscard]] int bit_length() const { return std::max(low.bit_length(), high.bit_length()); }
};

// Gallant, Lambert and Vanstone's decomposition, as a division with remainder in Z[lambda] by the
// prime a + b lambda that is zero mod r.
class ScalarSplitter {
 public:
  ScalarSplitter() = default;
  ScalarSplitter(const Integer& p, const Integer& r);

  [[nodiscard]] const Integer& lambda() const { return lambda_; }

  // Of any integer. Neither half exceeds the square root of r by more than a part in 2^60.
  [[nodiscard]] SplitScalar split(const Integer& k) const;

 private:
  // A number below 1, times 2^704.
  using Fraction = std::array<uint64_t, Integer::kWords + 1>;

  template <int Words, int HalfWords>
  [[nodiscard]] SplitScalar split_within(const Integer& k) const;

  Integer lambda_;
  Integer a_, b_, a_less_b_;  // None is negative.
  Fraction a_less_b_over_r_{}, b_over_r_{};
  bool has_short_halves_ = false;  // Two words hold each, with its sign.
};

}  // namespace pairlane
