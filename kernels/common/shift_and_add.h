#pragma once

#include <bit>

namespace pairlane {

// k x, for a small positive k and an integer type that has + and shifted_left<n>().
template <unsigned K, class T>
T shift_and_add(const T& x) {
  static_assert(K > 0);
  if constexpr (K == 1) {
    return x;
  } else if constexpr (K % 2 == 0) {
    constexpr int kShift = std::countr_zero(K);
    return shift_and_add<(K >> kShift)>(x).template shifted_left<kShift>();
  } else {
    return shift_and_add<K - 1>(x) + x;
  }
}

}  // namespace pairlane
