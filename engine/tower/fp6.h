// Fp6 = Fp2[v]/(v^3 - xi). Products are left unreduced, for Fp12 to combine.
#pragma once

#include "engine/tower/fp2.h"
#include "engine/tower/invert.h"

namespace pairlane {

// c0 + c1 v + c2 v^2.
template <class C0, class C1 = C0, class C2 = C0>
struct Cubic {
  using Field = typename C0::Field;
  C0 c0;
  C1 c1;
  C2 c2;
};

template <class C0, class C1, class C2>
Cubic(C0, C1, C2) -> Cubic<C0, C1, C2>;

template <class F>
using Fp6 = Cubic<Fp2<F>>;

template <class... A, class... B>
auto operator+(const Cubic<A...>& a, const Cubic<B...>& b) {
  return Cubic{a.c0 + b.c0, a.c1 + b.c1, a.c2 + b.c2};
}

template <class... A, class... B>
auto operator-(const Cubic<A...>& a, const Cubic<B...>& b) {
  return Cubic{a.c0 - b.c0, a.c1 - b.c1, a.c2 - b.c2};
}

template <class... A>
auto operator-(const Cubic<A...>& a) {
  return Cubic{-a.c0, -a.c1, -a.c2};
}

// The result refers to `a`.
template <class... A>
auto times_v(const Cubic<A...>& a) {
  return Cubic{times_xi(a.c2), view(a.c0), view(a.c1)};
}

template <class... A>
auto settle(const Cubic<A...>& a) {
  return Cubic{settle(a.c0), settle(a.c1), settle(a.c2)};
}

template <class... W>
auto reduce(const Cubic<W...>& wide) {
  return Cubic{reduce(wide.c0), reduce(wide.c1), reduce(wide.c2)};
}

// reduce(a + v b).
template <class... A, class... B>
auto reduce_plus_v_times(const Cubic<A...>& a, const Cubic<B...>& b) {
  return Cubic{reduce(plus_xi_times(a.c0, b.c2)), reduce(a.c1 + b.c0), reduce(a.c2 + b.c1)};
}

namespace formula {

// Below, s - a - b is a cross term.
struct PlusXiTimesCross {
  auto operator()(const auto& c, const auto& s, const auto& a, const auto& b) const {
    return c + times_xi(s - a - b);
  }
};

struct CrossPlusXiTimes {
  auto operator()(const auto& s, const auto& a, const auto& b, const auto& c) const {
    return s - a - b + times_xi(c);
  }
};

struct CrossPlus {
  auto operator()(const auto& s, const auto& a, const auto& b, const auto& c) const {
    return s - a - b + c;
  }
};

struct SumLess {
  auto operator()(const auto& a, const auto& b, const auto& c) const { return a + b - c; }
};

}  // namespace formula

// Karatsuba: six products in Fp2. Fusing the sums into the products, or accumulating the terms on
// each other, is faster here but slower in Fp12, probably because the variants overflow the cache
// of decoded instructions. One pass for all three coefficients saves loads, but no time.
template <class... A, class... B>
[[gnu::noinline, gnu::flatten]] auto mul_wide(const Cubic<A...>& a, const Cubic<B...>& b) {
  const auto t0 = mul_wide(a.c0, b.c0);
  const auto t1 = mul_wide(a.c1, b.c1);
  const auto t2 = mul_wide(a.c2, b.c2);
  return Cubic{limbwise<formula::PlusXiTimesCross>(t0, mul_wide(a.c1 + a.c2, b.c1 + b.c2), t1, t2),
               limbwise<formula::CrossPlusXiTimes>(mul_wide(a.c0 + a.c1, b.c0 + b.c1), t0, t1, t2),
               limbwise<formula::CrossPlus>(mul_wide(a.c0 + a.c2, b.c0 + b.c2), t0, t2, t1)};
}

// a (b0 + b1 v): five products.
template <class... A, InFp2 B0, InFp2 B1>
[[gnu::noinline, gnu::flatten]] auto mul_wide(const Cubic<A...>& a, const B0& b0, const B1& b1) {
  const auto t0 = mul_wide(a.c0, b0);
  const auto t1 = mul_wide(a.c1, b1);
  return Cubic{plus_xi_times(t0, mul_wide(a.c2, b1)),
               cross_terms(mul_wide(a.c0 + a.c1, b0 + b1), t0, t1), t1 + mul_wide(a.c2, b0)};
}

template <class... A, InFp2 B>
auto mul_wide(const Cubic<A...>& a, const B& b) {
  return Cubic{mul_wide(a.c0, b), mul_wide(a.c1, b), mul_wide(a.c2, b)};
}

// 2(b0 + b1 v), as a factor. A product is interpolated from its values at v = 0, 1, -1 and
// infinity: four products in Fp2. The 2 spares the interpolation its halving.
template <class F>
class DoubledBinomial {
 public:
  DoubledBinomial(const Fp2<F>& b0, const Fp2<F>& b1)
      : at_zero_(b0 + b0),
        at_infinity_(b1 + b1),
        half_at_one_(b0 + b1),
        half_at_minus_one_(b0 - b1) {}

  template <class... A>
  [[gnu::noinline, gnu::flatten]] [[nodiscard]] auto times(const Cubic<A...>& a) const {
    const auto even = a.c0 + a.c2;
    const auto zero = mul_wide(a.c0, at_zero_);
    const auto infinity = mul_wide(a.c2, at_infinity_);
    const auto one = mul_wide(even + a.c1, half_at_one_);
    const auto minus_one = mul_wide(even - a.c1, half_at_minus_one_);
    return Cubic{plus_xi_times(zero, infinity), cross_terms(one, minus_one, infinity),
                 limbwise<formula::SumLess>(one, minus_one, zero)};
  }

 private:
  decltype(Fp2<F>{} + Fp2<F>{}) at_zero_, at_infinity_, half_at_one_;
  decltype(Fp2<F>{} - Fp2<F>{}) half_at_minus_one_;
};

// Chung and Hasan's SQR2: three squarings and two products.
template <class F>
[[gnu::noinline]] auto sqr_wide(const Fp6<F>& a) {
  const auto s0 = sqr_wide(a.c0);
  const auto s1 = mul_wide(a.c0 + a.c0, a.c1);
  const auto s2 = sqr_wide(a.c0 - a.c1 + a.c2);
  const auto s3 = mul_wide(a.c1 + a.c1, a.c2);
  const auto s4 = sqr_wide(a.c2);
  return Cubic{plus_xi_times(s0, s3), plus_xi_times(s1, s4), cross_terms(s1 + s2 + s3, s0, s4)};
}

// The inverse of an element is its adjugate over its determinant.
template <class F>
struct Cofactors {
  Fp6<F> adjugate;
  Fp2<F> determinant;
};

// Azarderakhsh et al., Algorithm 3: each sum of products takes one reduction.
template <class F>
Cofactors<F> cofactors(const Fp6<F>& a) {
  const Fp6<F> adjugate = {reduce(sqr_wide(a.c0) - times_xi(mul_wide(a.c1, a.c2))),
                           reduce(times_xi(sqr_wide(a.c2)) - mul_wide(a.c0, a.c1)),
                           reduce(sqr_wide(a.c1) - mul_wide(a.c0, a.c2))};
  return {adjugate,
          reduce(plus_xi_times(mul_wide(a.c0, adjugate.c0),
                               mul_wide(a.c2, adjugate.c1) + mul_wide(a.c1, adjugate.c2)))};
}

template <class F>
Fp6<F> inverse(const Fp6<F>& a) {
  const auto [adjugate, determinant] = as_step<F, cofactors<F>>(a);
  const Fp2<F> scale = inverse(determinant);
  return one_step<F>([](const Fp6<F>& x, const Fp2<F>& y) { return reduce(mul_wide(x, y)); },
                     adjugate, scale);
}

}  // namespace pairlane
