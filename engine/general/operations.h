// The engine's sums and its operations in Fp2, as calls of the general field's Arithmetic.
#pragma once

#include <cassert>
#include <cstdlib>

#include "engine/general/field.h"
#include "engine/tower/fp6.h"

namespace pairlane {

template <class T>
concept General = T::Field::kIsGeneral;

template <class T>
concept GeneralNumber = Number<T> && General<T>;

template <class T>
concept GeneralFp2 = InFp2<T> && General<T>;

namespace general {

template <InFp2 T>
inline constexpr Width kWidthOf = decltype(T::c0)::kWidth;

// The number that sum(sums, out) writes.
template <Number Like, Bound B>
auto summed(const auto& sum) {
  using F = typename Like::Field;
  return written<Bounded<F, Like::kWidth, B>>(
      [&](Out result) { sum(arithmetic_of<F>().sums(Like::kWidth), result); });
}

// ja + kb, stored, for constants of the curve.
template <class F>
Fp<F> settled_sum(int j, const Fp<F>& a, int k, const Fp<F>& b) {
  assert(std::abs(j) + std::abs(k) <= kMostTerms);
  const Arithmetic& arithmetic = arithmetic_of<F>();
  typename F::Limbs sum;
  arithmetic.sums(Width::kNarrow).combine(&sum, j, in(a), k, in(b));
  return written<Fp<F>>([&](Out result) { arithmetic.settle(result, &sum); });
}

// `a`, settled if it is too large a factor.
template <InFp2 A>
decltype(auto) as_factor(const A& a) {
  if constexpr (is_factor(kHull<A>)) {
    return (a);
  } else {
    return settle(a);
  }
}

template <class F>
[[gnu::noinline]] void plus_large_xi_times(Both<Out> sum, Both<In> a, Both<In> b) {
  const Arithmetic& arithmetic = arithmetic_of<F>();
  Fp2<F> reduced;
  arithmetic.reduce(out(reduced), b);
  const auto product = mul_wide(reduced, xi<F>());
  arithmetic.sums(Width::kWide).add(sum.c0, a.c0, in(product.c0));
  arithmetic.sums(Width::kWide).add(sum.c1, a.c1, in(product.c1));
}

template <class F>
[[gnu::noinline]] Fp2<F> narrow_times_any_xi(const Fp2<F>& a) {
  const Curve& curve = PrimeField<F>::current().curve;
  if (xi_size(curve.beta, curve.xi) > kMostTerms) return a * xi<F>();
  const auto [x0, x1] = curve.xi;
  return {settled_sum<F>(x0, a.c0, curve.beta * x1, a.c1), settled_sum<F>(x1, a.c0, x0, a.c1)};
}

}  // namespace general

// Sums of numbers. If one would be too large, its terms are made small first.

template <int J, int K, GeneralNumber A, Number B>
auto evaluate_whole(formula::Linear<J, K> /*formula*/, const A& a, const B& b) {
  constexpr Bound kSum = A::kBound * J + B::kBound * K;
  if constexpr (A::Field::holds(A::kWidth, kSum)) {
    return general::summed<A, kSum>([&](const general::Sums& sums, general::Out sum) {
      using general::in;
      if (J == 1 && K == 1) return sums.add(sum, in(a), in(b));
      if (J == 2 && K == 0) return sums.add(sum, in(a), in(a));
      if (J == 1 && K == -1) return sums.subtract(sum, in(a), in(b));
      sums.combine(sum, J, in(a), K, in(b));
    });
  } else if constexpr (std::is_same_v<decltype(carried(a)), A> &&
                       std::is_same_v<decltype(carried(b)), B>) {
    // The factors alone are too large.
    return linear<2, 1>(carried(linear<J / 2, K / 2>(a, b)), linear<J % 2, K % 2>(a, b));
  } else {
    return linear<J, K>(carried(a), carried(b));
  }
}

template <int K, GeneralNumber A>
auto evaluate_whole(formula::Times<K> /*formula*/, const A& a) {
  return linear<K, 0>(a, a);
}

template <GeneralNumber S, Number A, Number B>
auto evaluate_whole(formula::CrossTerms /*formula*/, const S& s, const A& a, const B& b) {
  constexpr Bound kSum = S::kBound - A::kBound - B::kBound;
  if constexpr (S::Field::holds(S::kWidth, kSum)) {
    return general::summed<S, kSum>([&](const general::Sums& sums, general::Out sum) {
      sums.cross_terms(sum, general::in(s), general::in(a), general::in(b));
    });
  } else {
    return s - a - b;
  }
}

// Sums in Fp2.

template <class Formula, GeneralFp2 First, InFp2... Rest>
  requires Formula::kByCoefficient
auto evaluate_whole(Formula formula, const First& first, const Rest&... rest) {
  return Quadratic{evaluate_whole(formula, first.c0, rest.c0...),
                   evaluate_whole(formula, first.c1, rest.c1...)};
}

template <GeneralFp2 A, InFp2 B>
auto evaluate_whole(formula::PlusXiTimes /*formula*/, const A& a, const B& b) {
  using namespace general;  // NOLINT(google-build-using-namespace)
  using F = typename A::Field;
  static_assert(kWidthOf<A> == Width::kWide);
  constexpr Bound kSum = kHull<A> + size_times_xi(kHull<B>);
  if constexpr (F::holds(Width::kWide, kSum)) {
    return written<Quadratic<Wide<F, kSum>>>([&](Both<Out> sum) {
      if (PrimeField<F>::current().modulus.has_small_xi) {
        arithmetic_of<F>().plus_xi_times(sum, in(a), in(b));
      } else {
        plus_large_xi_times<F>(sum, in(a), in(b));
      }
    });
  } else {
    return plus_xi_times(carried(a), carried(b));
  }
}

template <GeneralFp2 A>
auto evaluate_whole(formula::TimesXi<1> /*formula*/, const A& a) {
  using F = typename A::Field;
  if constexpr (general::kWidthOf<A> == Width::kWide) {
    using Limbs = std::array<general::Block<F::kLanes, Width::kWide>, 1>;
    static constexpr Limbs kZero{};
    const View<F, Width::kWide, Bound{}, const Limbs&> zero = {kZero};
    return plus_xi_times(Quadratic{zero, zero}, a);
  } else {
    const auto x = view_as<hull(kHull<A>, F::kStored)>(a);
    using Result = decltype(Quadratic{x.c0 - x.c1, x.c0 + x.c1});
    if (PrimeField<F>::current().curve.xi_is_one_plus_i()) return Result{x.c0 - x.c1, x.c0 + x.c1};
    const Fp2<F> product = general::narrow_times_any_xi<F>(settle(a));
    return Result{product.c0, product.c1};
  }
}

auto evaluate_whole(formula::PlusXiTimesCross /*formula*/, const GeneralFp2 auto& c,
                    const InFp2 auto& s, const InFp2 auto& a, const InFp2 auto& b) {
  return plus_xi_times(c, cross_terms(s, a, b));
}

auto evaluate_whole(formula::CrossPlusXiTimes /*formula*/, const GeneralFp2 auto& s,
                    const InFp2 auto& a, const InFp2 auto& b, const InFp2 auto& c) {
  return plus_xi_times(cross_terms(s, a, b), c);
}

auto evaluate_whole(formula::CrossPlus /*formula*/, const GeneralFp2 auto& s, const InFp2 auto& a,
                    const InFp2 auto& b, const InFp2 auto& c) {
  return cross_terms(s, a, b) + c;
}

// Products in Fp2.

template <GeneralFp2 A, InFp2 B>
auto mul_wide(const A& a, const B& b) {
  using namespace general;  // NOLINT(google-build-using-namespace)
  const auto& x = as_factor(a);
  const auto& y = as_factor(b);
  constexpr Factor kSize =
      factor_for(hull(kHull<std::decay_t<decltype(x)>>, kHull<std::decay_t<decltype(y)>>));
  return written<Quadratic<Product<typename A::Field, kSize, 2>>>([&](Both<Out> product) {
    const Arithmetic& arithmetic = arithmetic_of<typename A::Field>();
    arithmetic.products(kSize).in_fp2(arithmetic, product, in(x), in(y));
  });
}

template <GeneralFp2 A>
auto sqr_wide(const A& a) {
  using namespace general;  // NOLINT(google-build-using-namespace)
  const auto& x = as_factor(a);
  constexpr Factor kSize = factor_for(kHull<std::decay_t<decltype(x)>>);
  return written<Quadratic<Product<typename A::Field, kSize, 2>>>([&](Both<Out> square) {
    const Arithmetic& arithmetic = arithmetic_of<typename A::Field>();
    arithmetic.products(kSize).square(arithmetic, square, in(x));
  });
}

template <GeneralFp2 W>
auto reduce(const W& wide) {
  using F = typename W::Field;
  static_assert(F::holds(Width::kWide, kHull<W>));
  return general::written<Fp2<F>>(
      [&](auto result) { general::arithmetic_of<F>().reduce(result, general::in(wide)); });
}

template <int J, int K, GeneralFp2 W, InFp2 A>
auto reduce_and_combine(const W& wide, const A& a) {
  using namespace general;  // NOLINT(google-build-using-namespace)
  using F = typename W::Field;
  static_assert(F::holds(Width::kWide, kHull<W>));
  if constexpr ((J == 1 || (J == 3 && kMostTripled.contains(kHull<W>))) && K * K <= 4 &&
                terms_of(Factor::kSum).contains(kHull<A>.value)) {
    return written<Fp2<F>>(
        [&](Both<Out> result) { arithmetic_of<F>().reduce(result, in(wide), {J, K}, in(a)); });
  } else {
    return settle(linear<J, K>(reduce(wide), a));
  }
}

template <GeneralFp2 A>
auto norm(const A& a) {
  using F = typename A::Field;
  static_assert(-kMinBeta <= general::kMostTerms);
  const int beta = PrimeField<F>::current().curve.beta;
  const Fp<F> a1 = settle(a.c1);
  if (beta == -1) return reduce(sqr_wide(a.c0) + sqr_wide(a1));
  return reduce(sqr_wide(a.c0) + mul_wide(a1, general::settled_sum<F>(-beta, a1, 0, a1)));
}

}  // namespace pairlane
