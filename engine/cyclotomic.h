// The cyclotomic subgroup of Fp12, of order p^4 - p^2 + 1, in which squaring is cheap.
//
// With s = w^3, an element is (g0 + g1 s) + (g2 + g3 s) w + (g4 + g5 s) w^2. Granger and Scott
// square it with three squarings in Fp2[s]. Karabina notes that the last two need only g2 ... g5.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include "engine/fp12.h"
#include "engine/integers.h"

namespace pairlane {

template <class F>
struct Compressed {
  Fp2<F> g2, g3, g4, g5;
};

template <class F>
Compressed<F> compress(const Fp12<F>& f) {
  return {f.c1.c0, f.c0.c2, f.c0.c1, f.c1.c2};
}

// (a + bs)^2 = even + odd s, unreduced.
template <class Even, class Odd>
struct Fp4Square {
  Even even;
  Odd odd;
};

template <class Even, class Odd>
Fp4Square(Even, Odd) -> Fp4Square<Even, Odd>;

template <class F>
[[gnu::noinline, gnu::flatten]] auto fp4_square(const Fp2<F>& a, const Fp2<F>& b) {
  const auto aa = sqr_wide(a);
  const auto bb = sqr_wide(b);
  return Fp4Square{plus_xi_times(aa, bb), cross_terms(sqr_wide(a + b), aa, bb)};
}

template <class F>
[[gnu::noinline, gnu::flatten]] void square_compressed(Fp2<F>& g2, Fp2<F>& g3, Fp2<F>& g4,
                                                       Fp2<F>& g5) {
  const auto middle = fp4_square(g2, g3);
  const auto last = fp4_square(g4, g5);
  g4 = reduce_and_combine<3, -2>(middle.even, g4);
  g5 = reduce_and_combine<3, 2>(middle.odd, g5);
  g2 = reduce_and_combine<3, 2>(times_xi(last.odd), g2);
  g3 = reduce_and_combine<3, -2>(last.even, g3);
}

template <class F>
[[gnu::noinline, gnu::flatten]] void square_cyclotomic(Fp12<F>& f) {
  const auto first = fp4_square(f.c0.c0, f.c1.c1);
  f.c0.c0 = reduce_and_combine<3, -2>(first.even, f.c0.c0);
  f.c1.c1 = reduce_and_combine<3, 2>(first.odd, f.c1.c1);
  square_compressed(f.c1.c0, f.c0.c2, f.c0.c1, f.c1.c2);
}

// Recovers g0 and g1 (Karabina, Theorem 3.1), with one inversion for all.
template <class F>
[[gnu::noinline]] std::vector<Fp12<F>> decompress_all(std::span<const Compressed<F>> elements) {
  std::vector<Fp2<F>> numerators;
  std::vector<Fp2<F>> denominators;
  numerators.reserve(elements.size());
  denominators.reserve(elements.size());
  for (const auto& [g2, g3, g4, g5] : elements) {
    numerators.push_back(
        reduce_and_combine<1, -2>(plus_xi_times(times<3>(sqr_wide(g4)), sqr_wide(g5)), g3));
    denominators.push_back(settle(times<4>(g2)));
    // If g3 is zero too, the element is 1, and the quotient comes out as 0, as it should.
    if (const Mask special = is_zero(g2); special != 0) {
      numerators.back() = select(special, (g4 + g4) * g5, numerators.back());
      denominators.back() = select(special, g3, denominators.back());
    }
  }
  invert_all<F>(std::span(denominators));

  std::vector<Fp12<F>> whole;
  whole.reserve(elements.size());
  for (size_t i = 0; i < elements.size(); ++i) {
    const auto& [g2, g3, g4, g5] = elements[i];
    const Fp2<F> g1 = numerators[i] * denominators[i];
    const auto g0_less_one =
        limbwise([](auto a, auto b, auto c) { return times_xi(times<2>(a) + b - times<3>(c)); },
                 sqr_wide(g1), mul_wide(g2, g5), mul_wide(g3, g4));
    whole.push_back({{reduce_and_combine<1, 1>(g0_less_one, one<Fp2<F>>()), g4, g3}, {g2, g1, g5}});
  }
  return whole;
}

// The digits are zero or odd, and the last is positive.
template <class F>
[[gnu::noinline]] Fp12<F> raise_by_windows(const Fp12<F>& f, const Digits& digits) {
  const int largest = std::abs(std::ranges::max(digits, {}, [](int d) { return std::abs(d); }));
  std::vector<Fp12<F>> odd_powers;
  odd_powers.reserve(largest / 2 + 1);
  odd_powers.push_back(f);
  if (largest > 1) {
    Fp12<F> square = f;
    square_cyclotomic(square);
    for (int k = 3; k <= largest; k += 2) odd_powers.push_back(odd_powers.back() * square);
  }
  Fp12<F> result = odd_powers[digits.back() / 2];
  for (size_t i = digits.size() - 1; i-- > 0;) {
    square_cyclotomic(result);
    if (digits[i] > 0) result = result * odd_powers[digits[i] / 2];
    if (digits[i] < 0) result = result * conjugate(odd_powers[-digits[i] / 2]);
  }
  return result;
}

template <class F>
[[gnu::noinline]] Fp12<F> raise_cyclotomic(const Fp12<F>& f, const PowerPlan& plan) {
  if (plan.sparse.empty()) return raise_by_windows(f, plan.dense);

  std::vector<Compressed<F>> kept;
  kept.reserve(weight(plan.sparse) + 1);
  Compressed<F> g = compress(f);
  for (size_t i = 1; i <= plan.sparse.size(); ++i) {
    square_compressed(g.g2, g.g3, g.g4, g.g5);
    if (i == plan.sparse.size() || plan.sparse[i] != 0) kept.push_back(g);
  }
  const std::vector<Fp12<F>> powers = decompress_all<F>(kept);

  Fp12<F> result = raise_by_windows(powers.back(), plan.dense);
  auto next = powers.begin();
  for (size_t i = 0; i < plan.sparse.size(); ++i) {
    if (plan.sparse[i] == 0) continue;
    const Fp12<F>& power = i == 0 ? f : *next++;
    result = plan.sparse[i] > 0 ? result * power : result * conjugate(power);
  }
  return result;
}

}  // namespace pairlane
