// A kernel with 32 registers can work on both coefficients at once. It offers a field whose limbs
// are twins, so that one reduction fills the other's waits; and it evaluates sums inside the
// routine that consumes them, where they run beside the multiplications.
#pragma once

#include <tuple>

#include "engine/tower/quadratic.h"

namespace pairlane {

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

template <size_t Coefficient, Number Like, class Formula, class... In>
using DeferredView = View<typename Like::Field, Like::kWidth, Like::kBound,
                          DeferredLimbs<Coefficient, Formula, In...>>;

template <class F, class Formula, class... Args>
constexpr bool can_defer() {
  if constexpr (HasTwins<F>) {
    return decltype(Formula{}(limb_at(std::declval<Args>(), 0)...))::kFits;
  } else {
    return false;
  }
}

// Like limbwise(), but the result may refer to the arguments: pass it straight to a product or a
// reduction.
template <class Formula, InFp2... Args>
auto deferred(const Args&... args) {
  using Whole = decltype(limbwise<Formula>(args...));
  using F = typename Whole::Field;
  if constexpr (can_defer<F, Formula, Args...>()) {
    using C0 = DeferredView<0, decltype(Whole::c0), Formula, decltype(unbounded(args))...>;
    using C1 = DeferredView<1, decltype(Whole::c1), Formula, decltype(unbounded(args))...>;
    return Quadratic{C0{{{unbounded(args)...}}}, C1{{{unbounded(args)...}}}};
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

}  // namespace pairlane
