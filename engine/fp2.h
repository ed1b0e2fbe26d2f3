// Fp2 = Fp[i]/(i^2 - beta). Each coefficient has a bound of its own.
#pragma once

#include <tuple>
#include <utility>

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
  return limb_pair<S>(formula::Linear<S::kXi[0], S::kXi[1] * S::kBeta>{}(a.c0, a.c1),
                      formula::Linear<S::kXi[1], S::kXi[0]>{}(a.c0, a.c1));
}

namespace formula {

template <int K>
struct TimesXi {
  auto operator()(const auto& a) const { return times<K>(times_xi(a)); }
};

struct PlusXiTimes {
  auto operator()(const auto& a, const auto& b) const { return a + times_xi(b); }
};

}  // namespace formula

template <InFp2 A>
auto limb_at(const A& a, size_t i) {
  return limb_pair<typename A::Field::Shape>(limb_at(a.c0, i), limb_at(a.c1, i));
}

template <InFp2 A>
auto unbounded(const A& a) {
  return Quadratic{unbounded(a.c0), unbounded(a.c1)};
}

template <InFp2 A>
auto limbs_to_write(A& a) {
  return std::pair(&a.c0.limbs, &a.c1.limbs);
}

template <class Limbs, class... L>
void set_limb(std::pair<Limbs*, Limbs*> out, size_t i, const LimbPair<L...>& limbs) {
  set_limb(out.first, i, limbs.c0);
  set_limb(out.second, i, limbs.c1);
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
inline constexpr Bound kHull = hull(decltype(A::c0)::kBound, decltype(A::c1)::kBound);

template <Bound B, InFp2 A>
auto view_as(const A& a) {
  return Quadratic{view_as<B>(a.c0), view_as<B>(a.c1)};
}

template <InFp2 A>
auto coarse(const A& a) {
  return view_as<coarse_bound<typename A::Field, decltype(a.c0)::kWidth>(kHull<A>)>(a);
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

// A kernel with 32 registers can work on both coefficients at once. It offers a field whose limbs
// are twins, so that one reduction fills the other's waits; and it evaluates sums inside the
// routine that consumes them, where they run beside the multiplications.
template <class F>
concept HasTwins = requires { typename F::Twins; };

// One coefficient of a formula's result.
template <size_t Coefficient, class Formula, class... In>
struct DeferredLimbs {
  std::tuple<In...> in;

  auto operator[](size_t i) const {
    const auto both = std::apply([i](const In&... x) { return Formula{}(limb_at(x, i)...); }, in);
    if constexpr (Coefficient == 0) {
      return both.c0.raw;
    } else {
      return both.c1.raw;
    }
  }
};

// Like limbwise(), but the result may refer to the arguments: pass it straight to a product or a
// reduction.
template <class Formula, InFp2... Args>
auto deferred(const Args&... args) {
  using Slice = decltype(Formula{}(limb_at(args, 0)...));
  using Whole = typename Slice::Whole;
  if constexpr (HasTwins<typename Whole::Field> && Slice::kFits) {
    const auto coefficient = [&]<size_t I, class C>() {
      using Source = DeferredLimbs<I, Formula, decltype(unbounded(args))...>;
      return View<typename C::Field, C::kWidth, C::kBound, Source>{{{unbounded(args)...}}};
    };
    return Quadratic {
      coefficient.template operator()<0, decltype(Whole::c0)>(),
      coefficient.template operator()<1, decltype(Whole::c1)>()
    };
  } else {
    return limbwise<Formula>(args...);
  }
}

template <InFp2 A, InFp2 B>
auto deferred_sum(const A& a, const B& b) {
  return deferred<formula::Linear<1, 1>>(a, b);
}

template <class Twins, InFp2 A>
struct ZippedLimbs {
  A a;

  typename Twins::Limbs::value_type operator[](size_t i) const {
    return {a.c0.limbs[i], a.c1.limbs[i]};
  }
};

template <InFp2 A, class Twins = typename A::Field::Twins, class C0 = decltype(A::c0)>
auto zip(const A& a) {
  return View<Twins, C0::kWidth, kHull<A>, ZippedLimbs<Twins, A>>{{a}};
}

template <class F>
Fp2<F> unzip(const Fp<typename F::Twins>& twins) {
  Fp2<F> a;
#pragma GCC unroll 32
  for (size_t i = 0; i < twins.limbs.size(); ++i) {
    a.c0.limbs[i] = twins.limbs[i].first;
    a.c1.limbs[i] = twins.limbs[i].second;
  }
  return a;
}

namespace outlined {

// Three products, arranged so that both coefficients accumulate on the first. Unlike Karatsuba's
// arrangement, it subtracts no double-width values.
template <InFp2 A, InFp2 B>
[[gnu::noinline, gnu::flatten]] auto mul_wide(A a, B b) {
  using F = typename A::Field;
  const auto& m = modulus_of<A>();
  const auto shared = F::multiply(m, fused<1, 1>(a.c0, a.c1), b.c0);
  return Quadratic{F::multiply_add(m, shared, a.c1, fused<F::Shape::kBeta, -1>(b.c1, b.c0)),
                   F::multiply_add(m, shared, a.c0, fused<1, -1>(b.c1, b.c0))};
}

template <InFp2 A>
[[gnu::noinline, gnu::flatten]] auto sqr_wide(A a) {
  using F = typename A::Field;
  static_assert(F::Shape::kBeta == -1);
  const auto& m = modulus_of<A>();
  return Quadratic{F::multiply(m, fused<1, 1>(a.c0, a.c1), fused<1, -1>(a.c0, a.c1)),
                   F::multiply(m, fused<2, 0>(a.c0, a.c0), a.c1)};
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
  return reduce(linear<1, -A::Field::Shape::kBeta>(sqr_wide(a.c0), sqr_wide(a.c1)));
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
