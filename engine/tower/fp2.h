// Fp2 = Fp[i]/(i^2 - beta).
#pragma once

#include "engine/field/fp.h"
#include "engine/tower/quadratic.h"
#include "engine/tower/twins.h"

namespace pairlane {

template <class F>
Fp2<F> xi() {
  const auto& field = PrimeField<F>::current();
  return {field.xi[0], field.xi[1]};
}

// k xi a.
template <int K = 1, InFp2 A>
auto times_xi(const A& a) {
  return limbwise<formula::TimesXi<K>>(a);
}

// a + xi b.
template <InFp2 A, InFp2 B>
auto plus_xi_times(const A& a, const B& b) {
  return limbwise<formula::PlusXiTimes>(a, b);
}

template <InFp2 A>
auto conjugate(const A& a) {
  return Quadratic{a.c0, -a.c1};
}

// beta a - b.
template <Number A, Number B>
auto beta_times_less(const A& a, const B& b) {
  return fused<A::Field::Shape::kBeta, -1>(a, b);
}

// Three products, arranged so that both coefficients accumulate on the first. Unlike Karatsuba's
// arrangement, it subtracts no double-width values. mixed() is beta b1 - b0, and `join` takes a
// function for each coefficient.
template <InFp2 A, InFp2 B>
auto multiply_in_fp2(const auto& m, const A& a, const B& b, const auto& mixed, const auto& join) {
  using F = typename A::Field;
  const auto shared = F::multiply(m, fused<1, 1>(a.c0, a.c1), b.c0);
  return join([&] { return F::multiply_add(m, shared, a.c1, mixed()); },
              [&] { return F::multiply_add(m, shared, a.c0, fused<1, -1>(b.c1, b.c0)); });
}

// Two products, where beta is -1. Three squares in Fp are no faster.
template <InFp2 A>
auto square_in_fp2(const auto& m, const A& a, const auto& join) {
  using F = typename A::Field;
  return join([&] { return F::multiply(m, fused<1, 1>(a.c0, a.c1), fused<1, -1>(a.c0, a.c1)); },
              [&] { return F::multiply(m, fused<2, 0>(a.c0, a.c0), a.c1); });
}

namespace outlined {

struct JoinCoefficients {
  auto operator()(const auto& c0, const auto& c1) const { return Quadratic{c0(), c1()}; }
};

template <InFp2 A, InFp2 B>
[[gnu::noinline, gnu::flatten]] auto mul_wide(A a, B b) {
  const auto mixed = [&] { return beta_times_less(b.c1, b.c0); };
  return multiply_in_fp2(modulus_of<A>(), a, b, mixed, JoinCoefficients{});
}

template <InFp2 A>
[[gnu::noinline, gnu::flatten]] auto sqr_wide(A a) {
  using F = typename A::Field;
  if constexpr (Opaque<A>) {
    if (PrimeField<F>::current().curve.beta != -1) return outlined::mul_wide(a, a);
  } else {
    static_assert(F::Shape::kBeta == -1);
  }
  return square_in_fp2(modulus_of<A>(), a, JoinCoefficients{});
}

template <InFp2 W>
[[gnu::noinline, gnu::flatten]] auto reduce(W wide) {
  return unzip<typename W::Field>(reduce_with(modulus_of<W>(), zip(wide)));
}

template <int J, int K, InFp2 W, InFp2 A>
[[gnu::noinline, gnu::flatten]] auto reduce_and_combine(W wide, A a) {
  return unzip<typename W::Field>(
      reduce_and_combine_with<J, K>(modulus_of<W>(), zip(wide), zip(a)));
}

}  // namespace outlined

template <InFp2 A, InFp2 B>
auto mul_wide(const A& a, const B& b) {
  using F = typename A::Field;
  // Where loose bounds cost nothing, both factors get the same, so that few copies exist.
  constexpr Bound kBoth = coarse_bound<F, Width::kNarrow>(hull(kHull<A>, kHull<B>));
  if constexpr (requires { requires F::kRoomy; }) {
    return outlined::mul_wide(view_as<kBoth>(a), view_as<kBoth>(b));
  } else {
    return outlined::mul_wide(coarse(a), coarse(b));
  }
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
  if constexpr (HasTwins<typename W::Field>) {
    return outlined::reduce(coarse(wide));
  } else {
    return Quadratic{reduce(wide.c0), reduce(wide.c1)};
  }
}

template <int J, int K, InFp2 W, InFp2 A>
auto reduce_and_combine(const W& wide, const A& a) {
  if constexpr (HasTwins<typename W::Field>) {
    return outlined::reduce_and_combine<J, K>(coarse(wide), coarse(a));
  } else {
    return Quadratic{reduce_and_combine<J, K>(wide.c0, a.c0),
                     reduce_and_combine<J, K>(wide.c1, a.c1)};
  }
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
  if constexpr (Opaque<A>) {
    return reduce(sqr_wide(a.c0) -
                  mul_wide(a.c1, a.c1 * PrimeField<typename A::Field>::current().beta));
  } else {
    return reduce(linear<1, -A::Field::Shape::kBeta>(sqr_wide(a.c0), sqr_wide(a.c1)));
  }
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

}  // namespace pairlane
