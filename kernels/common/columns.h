// Exact sums of products of integers held in doubles, as a multiple of 2^48 and a remainder. The
// products' magnitudes must sum to less than 2^99, and the rounding must be to nearest.
#pragma once

namespace pairlane {

// Near these, doubles are spaced 1, 2^24 and 2^48 apart, and their bits count those steps.
inline constexpr double kLowOffset = 0x1.8p52;
inline constexpr double kMiddleOffset = 0x1.8p76;
inline constexpr double kHighOffset = 0x1.8p100;

// The first multiply-add rounds a product into the multiple; the second recovers exactly what the
// rounding lost.
template <class L>
class FusedColumn {
 public:
  void add(L a, L b) {
    const L next = high_.plus_product(a, b);
    low_ = low_ + (high_ - next).plus_product(a, b);
    high_ = next;
  }

  [[nodiscard]] auto low() const { return low_.bits() - L::all(kLowOffset).bits(); }
  [[nodiscard]] auto high() const { return high_.bits() - L::all(kHighOffset).bits(); }

 private:
  L high_ = L::all(kHighOffset);
  L low_ = L::all(kLowOffset);
};

// The nearest multiple of 2^24.
template <class L>
L upper_half(L x) {
  return (x + L::all(kMiddleOffset)) - L::all(kMiddleOffset);
}

// Without a fused multiply-add, factors are split into halves whose products are exact.
template <class L>
class SplitColumn {
 public:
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
    return (low_ + (middle_ - carried())).bits() - L::all(kLowOffset).bits();
  }
  [[nodiscard]] auto high() const {
    return (high_ + carried()).bits() - L::all(kHighOffset).bits();
  }

 private:
  [[nodiscard]] L carried() const { return (middle_ + L::all(kHighOffset)) - L::all(kHighOffset); }

  L high_ = L::all(kHighOffset);
  L middle_ = L::all(0);
  L low_ = L::all(kLowOffset);
};

}  // namespace pairlane
