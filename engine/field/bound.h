// Interval arithmetic, by which the compiler follows the size of every lazily reduced value.
#pragma once

#include <algorithm>
#include <cstdint>

namespace pairlane {

// A bit for each lane.
using Mask = unsigned;

// Narrow numbers are residues in Montgomery form. Wide ones are products that await reduction.
enum class Width : uint8_t { kNarrow, kWide };

// A closed interval around zero.
struct Range {
  int64_t low = 0;
  int64_t high = 0;

  static constexpr Range symmetric(int64_t magnitude) { return {-magnitude, magnitude}; }

  [[nodiscard]] constexpr int64_t magnitude() const { return std::max(-low, high); }
  [[nodiscard]] constexpr bool contains(Range other) const {
    return low <= other.low && other.high <= high;
  }
  // Rounds outward. The factor is positive.
  [[nodiscard]] constexpr Range scaled(double factor) const {
    const auto scale = [factor](int64_t end) {
      return end == 0 ? 0 : static_cast<int64_t>(static_cast<double>(end) * factor) + 1;
    };
    return {-scale(-low), scale(high)};
  }

  friend constexpr Range hull(Range a, Range b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
  }
  friend constexpr Range operator+(Range a, Range b) { return {a.low + b.low, a.high + b.high}; }
  friend constexpr Range operator-(Range a) { return {-a.high, -a.low}; }
  friend constexpr Range operator*(Range a, int64_t k) {
    return k < 0 ? Range{a.high * k, a.low * k} : Range{a.low * k, a.high * k};
  }
  friend constexpr Range operator*(Range a, Range b) {
    return {std::min(a.low * b.high, a.high * b.low), std::max(a.low * b.low, a.high * b.high)};
  }
};

// The modulus, in the units of Bound::value. So p^2 is kP * kP.
inline constexpr int64_t kP = 16;

struct Bound {
  Range value;
  // Every limb but the top one, in units that the kernel chooses. The value bounds the top one.
  Range limb;

  [[nodiscard]] constexpr bool contains(Bound other) const {
    return value.contains(other.value) && limb.contains(other.limb);
  }

  friend constexpr Bound hull(Bound a, Bound b) {
    return {hull(a.value, b.value), hull(a.limb, b.limb)};
  }
  friend constexpr Bound operator+(Bound a, Bound b) {
    return {a.value + b.value, a.limb + b.limb};
  }
  friend constexpr Bound operator*(Bound a, int64_t k) { return {a.value * k, a.limb * k}; }
  friend constexpr Bound operator-(Bound a, Bound b) { return a + b * -1; }
};

// So many terms or fewer, each added or taken away.
constexpr Bound sum_of_up_to(int64_t terms, Bound term) {
  return hull(term * terms, term * -terms);
}

constexpr double power_of_two(int exponent) {
  double power = 1;
  for (; exponent > 0; --exponent) power *= 2;
  for (; exponent < 0; ++exponent) power /= 2;
  return power;
}

// At most R/p. Where that is huge, less is claimed, to keep bounds within 64 bits.
constexpr double radix_over_p(int montgomery_bits, double modulus_bound) {
  return std::min(power_of_two(montgomery_bits) / modulus_bound, power_of_two(35));
}

}  // namespace pairlane
