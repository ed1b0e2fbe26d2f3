// Exact sums of products of integers held in doubles, as a multiple of 2^48 and a remainder. The
// rounding must be to nearest.
//
// The multiple moves in steps of Step 2^48, and each product adds at most half a step to the
// remainder. At all times the sum must be below Step 2^99 in magnitude, and the remainder 2^51.
#pragma once

namespace pairlane {

// Near these, doubles are spaced 1, 2^24 and 2^48 apart, and their bits count those steps.
inline constexpr double kLowOffset = 0x1.8p52;
inline constexpr double kMiddleOffset = 0x1.8p76;
inline constexpr double kHighOffset = 0x1.8p100;

// How far x lies from Step kHighOffset, in units of 2^48.
template <int Step, class L>
auto high_part(L x) {
  return x.bits().template times<Step>() - L::all(Step * kHighOffset).bits().template times<Step>();
}

// The first multiply-add rounds a product into the multiple; the second recovers exactly what the
// rounding lost.
template <class L, int Step>
class FusedColumn {
 public:
  FusedColumn() = default;

  // Both offsets fit one double, which saves the first product an addition.
  FusedColumn(L a, L b)
      : high_(L::all(Step * kHighOffset).plus_product(a, b)),
        low_((L::all(Step * kHighOffset + kLowOffset) - high_).plus_product(a, b)) {}

  void add(L a, L b) {
    const L next = high_.plus_product(a, b);
    low_ = low_ + (high_ - next).plus_product(a, b);
    high_ = next;
  }

  [[nodiscard]] auto low() const { return low_.bits() - L::all(kLowOffset).bits(); }
  [[nodiscard]] auto high() const { return high_part<Step>(high_); }

 private:
  L high_ = L::all(Step * kHighOffset);
  L low_ = L::all(kLowOffset);
};

// The nearest multiple of 2^24.
template <class L>
L upper_half(L x) {
  return (x + L::all(kMiddleOffset)) - L::all(kMiddleOffset);
}

// Without a fused multiply-add, factors are split into halves whose products are exact.
template <class L, int Step>
class SplitColumn {
 public:
  SplitColumn() = default;
  SplitColumn(L a, L b) { add(a, b); }

  void add(L a, L b) {
    const L a1 = upper_half(a);
    const L b1 = upper_half(b);
    const L a0 = a - a1;
    const L b0 = b - b1;
    high_ = high_ + a1 * b1;
    middle_ = middle_ + (a1 * b0 + a0 * b1);
    low_ = low_ + a0 * b0;
  }

  [[nodiscard]] auto low() const {
    const L rest = (high_ - (rounded() - L::all(Step * kHighOffset))) + middle_;
    return (low_ + rest).bits() - L::all(kLowOffset).bits();
  }
  [[nodiscard]] auto high() const { return high_part<Step>(rounded()); }

 private:
  [[nodiscard]] L rounded() const { return (high_ + middle_) + L::all(Step * kHighOffset); }

  L high_ = L::all(0);
  L middle_ = L::all(0);
  L low_ = L::all(kLowOffset);
};

}  // namespace pairlane
