// Sums, differences and small multiples of numbers. A formula is written once, for one limb;
// running it on bounds gives the result's type, and running it on each limb gives the result.
#pragma once

#include <cstddef>

#include "engine/field/bounded.h"

namespace pairlane {

// One limb of a number, under the bound of the whole.
template <class F, Width W, Bound B>
struct Limb {
  using Whole = Bounded<F, W, B>;
  static constexpr bool kFits = F::holds(W, B);
  static constexpr size_t kLimbCount = Whole::kLimbCount;

  typename LimbsOf<F, W>::value_type raw;
};

template <class F, Width W, Bound A, Bound B>
Limb<F, W, A + B> operator+(const Limb<F, W, A>& a, const Limb<F, W, B>& b) {
  return {a.raw + b.raw};
}

template <class F, Width W, Bound A, Bound B>
Limb<F, W, A - B> operator-(const Limb<F, W, A>& a, const Limb<F, W, B>& b) {
  return {a.raw - b.raw};
}

template <int K, class F, Width W, Bound B>
Limb<F, W, B * K> times(const Limb<F, W, B>& a) {
  if constexpr (K < 0) {
    return {decltype(a.raw){} - times<-K>(a).raw};
  } else if constexpr (K == 1) {
    return {a.raw};
  } else {
    return {a.raw.template times<K>()};
  }
}

// The formulas have names so that all their uses share one copy of the code. These three treat
// the coefficients of an element of Fp2 apart.
namespace formula {

template <int K>
struct Times {
  static constexpr bool kByCoefficient = true;
  auto operator()(const auto& a) const { return times<K>(a); }
};

// k a, and no copy if k is 1.
template <int K>
decltype(auto) scaled(const auto& a) {
  if constexpr (K == 1) {
    return (a);
  } else {
    return times<K>(a);
  }
}

// j a + k b, with no negation where a subtraction will do.
template <int J, int K>
struct Linear {
  static constexpr bool kByCoefficient = true;
  auto operator()(const auto& a, const auto& b) const {
    if constexpr (J == 0) {
      return times<K>(b);
    } else if constexpr (K == 0) {
      return times<J>(a);
    } else if constexpr (K < 0) {
      return scaled<J>(a) - scaled<-K>(b);
    } else if constexpr (J < 0) {
      return scaled<K>(b) - scaled<-J>(a);
    } else {
      return scaled<J>(a) + scaled<K>(b);
    }
  }
};

struct CrossTerms {
  static constexpr bool kByCoefficient = true;
  auto operator()(const auto& s, const auto& a, const auto& b) const { return s - a - b; }
};

}  // namespace formula

template <Number T>
auto limb_at(const T& x, size_t i) {
  return Limb<typename T::Field, T::kWidth, T::kBound>{x.limbs[i]};
}

// A pass over limbs is the same code whatever the bounds, so it is given none.
template <Number T>
auto unbounded(const T& x) {
  return View<typename T::Field, T::kWidth, Bound{}>{x.limbs};
}

template <Number T>
auto* limbs_to_write(T& x) {
  return &x.limbs;
}

template <class Limbs, class F, Width W, Bound B>
void set_limb(Limbs* limbs, size_t i, const Limb<F, W, B>& limb) {
  (*limbs)[i] = limb.raw;
}

template <class Formula, class Out, class... In>
[[gnu::noinline, gnu::flatten]] void run_pass(Out out, In... in) {
  constexpr size_t kCount = decltype(Formula{}(limb_at(in, 0)...))::kLimbCount;
#pragma GCC unroll 4
  for (size_t i = 0; i < kCount; ++i) set_limb(out, i, Formula{}(limb_at(in, i)...));
}

template <class Result, class Formula, Pass P, class... Args>
Result evaluate(const Args&... args) {
  Result result;
  if constexpr (P == Pass::kShared) {
    run_pass<Formula>(limbs_to_write(result), unbounded(args)...);
  } else {
#pragma GCC unroll 32
    for (size_t i = 0; i < Result::kLimbCount; ++i) {
      result.limbs[i] = Formula{}(limb_at(args, i)...).raw;
    }
  }
  return result;
}

// The limbs of these are hidden, so a formula runs on whole numbers. Their field overloads either
// the operators, or this function for the formulas that it takes in one pass.
template <class T>
concept Opaque = T::Field::kHidesLimbs;

template <class Formula, class... Args>
auto evaluate_whole(Formula formula, const Args&... args) {
  return formula(args...);
}

// Evaluates a linear formula in one pass over the limbs of its arguments, which are numbers or
// elements of Fp2. If a limb of the result could overflow, the arguments are carried first.
template <class Formula, Pass P = Pass::kShared, class First, class... Rest>
auto limbwise(const First& first, const Rest&... rest) {
  if constexpr (Opaque<First>) {
    return evaluate_whole(Formula{}, first, rest...);
  } else {
    using Slice = decltype(Formula{}(limb_at(first, 0), limb_at(rest, 0)...));
    if constexpr (Slice::kFits) {
      return evaluate<typename Slice::Whole, Formula, P>(first, rest...);
    } else {
      return limbwise<Formula, P>(carried(first), carried(rest)...);
    }
  }
}

// Numbers, and elements of Fp2.
template <class T>
concept Limbed = Number<T> || Number<decltype(T::c0)>;

// j a + k b.
template <int J, int K, Limbed A, Limbed B>
auto linear(const A& a, const B& b) {
  return limbwise<formula::Linear<J, K>>(a, b);
}

// The same, for use inside a routine that goes on to multiply or carry it.
template <int J, int K, Number A, Number B>
auto fused(const A& a, const B& b) {
  return limbwise<formula::Linear<J, K>, A::Field::kFusedPass>(a, b);
}

template <Limbed A, Limbed B>
auto operator+(const A& a, const B& b) {
  return linear<1, 1>(a, b);
}

template <Limbed A, Limbed B>
auto operator-(const A& a, const B& b) {
  return linear<1, -1>(a, b);
}

template <int K, Limbed A>
auto times(const A& a) {
  return limbwise<formula::Times<K>>(a);
}

template <Limbed A>
auto operator-(const A& a) {
  return times<-1>(a);
}

// Karatsuba's middle term, from the product of the sums and the other two products.
template <Limbed S, Limbed A, Limbed B>
auto cross_terms(const S& of_sums, const A& first, const B& second) {
  return limbwise<formula::CrossTerms>(of_sums, first, second);
}

}  // namespace pairlane
