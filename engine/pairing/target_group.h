// Powers in the cyclotomic subgroup, which holds GT, with an exponent of its own in each lane.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/pairing/final_exponentiation.h"

namespace pairlane {

// The lanes where f is not zero, and f^(p^4 - p^2 + 1) = 1.
template <class F>
[[gnu::noinline]] Mask is_cyclotomic(const Frobenius<F>& frobenius, const Pooled<Fp12<F>>& f) {
  const auto f_pp = pooled([&] { return frobenius.twice(*f); });
  const auto other_side = pooled([&] { return frobenius.twice(*f_pp); }) * f;
  Mask equal = kAllLanes<F>;
  Mask zero = kAllLanes<F>;
  for (size_t i = 0; i < 6; ++i) {
    equal &= is_zero(*coefficients(*f_pp)[i] - *coefficients(*other_side)[i]);
    zero &= is_zero(*coefficients(*f)[i]);
  }
  return equal & ~zero;
}

template <class F>
void copy_lane(Fp12<F>& to, int lane, const Fp12<F>& from) {
  for (size_t i = 0; i < 6; ++i)
    copy_lane(*coefficients(to)[i], lane, *coefficients(from)[i], lane);
}

// By fixed windows, whose table ends at the largest digit in use.
template <class F>
[[gnu::noinline]] Pooled<Fp12<F>> raise_lanes(const Pooled<Fp12<F>>& f,
                                              const PerLane<F, const Integer*>& exponents) {
  constexpr int kWidth = 4;
  int bits = 1;
  for (const Integer* exponent : exponents) bits = std::max(bits, exponent->bit_length());

  std::vector<Pooled<Fp12<F>>> powers;
  powers.push_back(pooled([] { return one<Fp12<F>>(); }));
  powers.push_back(pooled([&] { return *f; }));
  const auto look_up = [&](int place) {
    auto factor = pooled([&] { return *f; });
    for (int lane = 0; lane < F::kLanes; ++lane) {
      const uint64_t digit = exponents[lane]->bits(place, kWidth);
      while (powers.size() <= digit) powers.push_back(powers.back() * f);
      copy_lane(*factor, lane, *powers[digit]);
    }
    return factor;
  };
  int place = (bits - 1) / kWidth * kWidth;
  Pooled<Fp12<F>> result = look_up(place);
  while ((place -= kWidth) >= 0) {
    for (int i = 0; i < kWidth; ++i) result = sqr_cyclotomic(result);
    result = result * look_up(place);
  }
  return result;
}

}  // namespace pairlane
