// Fp2 = Fp[i]/(i^2 - beta). Each coefficient has a bound of its own.
#pragma once

#include <functional>

#include "engine/fp.h"

namespace pairlane {

// c0 + c1 i, where the coefficients are numbers.
template <class C0, class C1 = C0>
struct Quadratic {
  using Field = typename C0::Field;
  C0 c0;
  C1 c1;
};

template <class C0, class C1>
Quadratic(C0, C1) -> Quadratic<C0, C1>;

template <class F>
using Fp2 = Quadratic<Fp<F>>;

template <class T>
inline constexpr bool kIsQuadratic = false;
template <class C0, class C1>
inline constexpr bool kIsQuadratic<Quadratic<C0, C1>> = true;

template <class T>
concept InFp2 = kIsQuadratic<T>;

// The same limb of both coefficients, as the formulas of limbwise() see an element.
template <class Shape, class L0, class L1>
struct LimbPair {
  using Whole = Quadratic<typename L0::Whole, typename L1::Whole>;
  static constexpr bool kFits = L0::kFits && L1::kFits;
  static constexpr size_t kLimbCount = L0::kLimbCount;
  static constexpr bool kNarrow = L0::kNarrow;
  L0 c0;
  L1 c1;
};

template <class Shape, class L0, class L1>
LimbPair<Shape, L0, L1> limb_pair(const L0& c0, const L1& c1) {
  return {c0, c1};
}

template <class S, class... A, class... B>
auto operator+(const LimbPair<S, A...>& a, const LimbPair<S, B...>& b) {
  return limb_pair<S>(a.c0 + b.c0, a.c1 + b.c1);
}

template <class S, class... A, class... B>
auto operator-(const LimbPair<S, A...>& a, const LimbPair<S, B...>& b) {
  return limb_pair<S>(a.c0 - b.c0, a.c1 - b.c1);
}

template <int K, class S, class... A>
auto times(const LimbPair<S, A...>& a) {
  return limb_pair<S>(times<K>(a.c0), times<K>(a.c1));
}

template <class S, class... A>
auto times_xi(const LimbPair<S, A...>& a) {
  return limb_pair<S>(combine<S::kXi[0], S::kXi[1] * S::kBeta>(a.c0, a.c1),
                      combine<S::kXi[1], S::kXi[0]>(a.c0, a.c1));
}

template <InFp2 A>
auto limb_at(const A& a, size_t i) {
  return limb_pair<typename A::Field::Shape>(limb_at(a.c0, i), limb_at(a.c1, i));
}

template <InFp2 A, class... L>
void set_limb(A& a, size_t i, const LimbPair<L...>& limbs) {
  set_limb(a.c0, i, limbs.c0);
  set_limb(a.c1, i, limbs.c1);
}

template <InFp2 A>
auto carried(const A& a) {
  return Quadratic{carried(a.c0), carried(a.c1)};
}

template <InFp2 A>
auto view(const A& a) {
  return Quadratic{view(a.c0), view(a.c1)};
}

template <InFp2 A>
auto coarse(const A& a) {
  using C0 = decltype(a.c0);
  constexpr Bound kBound =
      coarse_bound<typename A::Field, C0::kWidth>(hull(C0::kBound, decltype(a.c1)::kBound));
  return Quadratic{view_as<kBound>(a.c0), view_as<kBound>(a.c1)};
}

template <InFp2 A, InFp2 B>
auto operator+(const A& a, const B& b) {
  return limbwise(std::plus{}, a, b);
}

template <InFp2 A, InFp2 B>
auto operator-(const A& a, const B& b) {
  return limbwise(std::minus{}, a, b);
}

template <int K, InFp2 A>
auto times(const A& a) {
  return limbwise([](const auto& x) { return times<K>(x); }, a);
}

template <InFp2 A>
auto operator-(const A& a) {
  return times<-1>(a);
}

template <InFp2 A>
auto times_xi(const A& a) {
  return limbwise([](const auto& x) { return times_xi(x); }, a);
}

template <InFp2 A>
auto conjugate(const A& a) {
  return Quadratic{a.c0, -a.c1};
}

namespace outlined {

// Three products, arranged so that both coefficients accumulate on the first. Unlike Karatsuba's
// arrangement, it subtracts no double-width values.
template <InFp2 A, InFp2 B>
[[gnu::noinline, gnu::flatten]] auto mul_wide(A a, B b) {
  using F = typename A::Field;
  const auto& m = modulus_of<A>();
  const auto shared = F::multiply(m, a.c0 + a.c1, b.c0);
  return Quadratic{F::multiply_add(m, shared, a.c1, combine<F::Shape::kBeta, -1>(b.c1, b.c0)),
                   F::multiply_add(m, shared, a.c0, b.c1 - b.c0)};
}

template <InFp2 A>
[[gnu::noinline, gnu::flatten]] auto sqr_wide(A a) {
  using F = typename A::Field;
  constexpr int kBeta = F::Shape::kBeta;
  const auto& m = modulus_of<A>();
  if constexpr (kBeta == -1) {
    return Quadratic{F::multiply(m, a.c0 + a.c1, a.c0 - a.c1), F::multiply(m, a.c0 + a.c0, a.c1)};
  } else {
    const auto cross = F::multiply(m, a.c0, a.c1);
    const auto mixed = F::multiply(m, a.c0 + a.c1, combine<1, kBeta>(a.c0, a.c1));
    return Quadratic{combine<1, -1 - kBeta>(mixed, cross), cross + cross};
  }
}

}  // namespace outlined

template <InFp2 A, InFp2 B>
auto mul_wide(const A& a, const B& b) {
  return outlined::mul_wide(coarse(a), coarse(b));
}

template <InFp2 A>
auto sqr_wide(const A& a) {
  return outlined::sqr_wide(coarse(a));
}

template <InFp2 A>
auto settle(const A& a) {
  return Quadratic{settle(a.c0), settle(a.c1)};
}

template <InFp2 W>
auto reduce(const W& wide) {
  return Quadratic{reduce(wide.c0), reduce(wide.c1)};
}

template <int J, int K, InFp2 W, InFp2 A>
auto reduce_and_combine(const W& wide, const A& a) {
  return Quadratic{reduce_and_combine<J, K>(wide.c0, a.c0),
                   reduce_and_combine<J, K>(wide.c1, a.c1)};
}

template <InFp2 A, InFp2 B>
auto operator*(const A& a, const B& b) {
  return reduce(mul_wide(a, b));
}

template <InFp2 A, Number B>
auto operator*(const A& a, const B& b) {
  return Quadratic{a.c0 * b, a.c1 * b};
}

template <InFp2 A>
auto sqr(const A& a) {
  return reduce(sqr_wide(a));
}

template <InFp2 A>
auto norm(const A& a) {
  return reduce(combine<1, -A::Field::Shape::kBeta>(sqr_wide(a.c0), sqr_wide(a.c1)));
}

template <InFp2 A>
Mask is_zero(const A& a) {
  return is_zero(a.c0) & is_zero(a.c1);
}

template <class F>
Fp2<F> select(Mask mask, const Fp2<F>& if_set, const Fp2<F>& if_clear) {
  return {select(mask, if_set.c0, if_clear.c0), select(mask, if_set.c1, if_clear.c1)};
}

template <class F>
void copy_lane(Fp2<F>& to, int to_lane, const Fp2<F>& from, int from_lane) {
  copy_lane(to.c0, to_lane, from.c0, from_lane);
  copy_lane(to.c1, to_lane, from.c1, from_lane);
}

// Fp<F> or Fp2<F>: the coordinates of G1 or of G2.
template <class F, size_t Degree>
using Coordinate = std::conditional_t<Degree == 1, Fp<F>, Fp2<F>>;

template <class E>
inline constexpr size_t kDegree = InFp2<E> ? 2 : 1;

// Given a^2, b^2 and (a + b)^2, or the like products, the cross terms of Karatsuba's method.
template <class S, class A, class B>
auto cross_terms(const S& of_sums, const A& first, const B& second) {
  return limbwise([](const auto& s, const auto& a, const auto& b) { return s - a - b; }, of_sums,
                  first, second);
}

// j a + k b in one pass.
template <int J, int K, class A, class B>
auto linear(const A& a, const B& b) {
  return limbwise([](const auto& x, const auto& y) { return combine<J, K>(x, y); }, a, b);
}

// a + xi b in one pass.
template <InFp2 A, InFp2 B>
auto plus_xi_times(const A& a, const B& b) {
  return limbwise([](const auto& x, const auto& y) { return x + times_xi(y); }, a, b);
}

}  // namespace pairlane
