// The Shallue-van de Woestijne map with Z = 1. The letters follow RFC 9380, appendix F.1.
#pragma once

#include <array>

#include "engine/group/group_law.h"
#include "engine/group/sswu.h"

namespace pairlane {

template <class F>
class Svdw {
 public:
  using E = Fp<F>;

  Svdw(const Curve& curve, const GroupLaw<E>& law, const SquareRoots<E>& roots)
      : law_(law),
        roots_(roots),
        c1_(small_constant<F>(1 + curve.b)),
        c2_(inverse(small_constant<F>(-2))),
        c3_(constant<E>({curve.svdw_c3})),
        c4_(small_constant<F>(-4 * (1 + curve.b)) * inverse(small_constant<F>(3))) {}

  [[gnu::noinline]] Affine<E> operator()(const E& u) const {
    const E t = c1_ * sqr(u);
    const E a = settle(one<E>() + t);
    const E b = settle(one<E>() - t);
    const E d = inverse(a * b);
    const E w = c3_ * u * b * d;
    // At least one of them is the abscissa of a point.
    const std::array<E, 3> x = {settle(c2_ - w), settle(c2_ + w),
                                settle(one<E>() + c4_ * sqr(sqr(a) * d))};
    std::array<E, 3> y = {law_.y_squared(x[0]), law_.y_squared(x[1]), law_.y_squared(x[2])};
    const std::vector<Mask> squares = roots_.take(y);

    Affine<E> p = {x[2], y[2]};
    for (const size_t i : {1, 0}) p = select(squares[i], Affine<E>{x[i], y[i]}, p);
    return select(sign_of(p.y) ^ sign_of(u), -p, p);
  }

 private:
  const GroupLaw<E>& law_;
  const SquareRoots<E>& roots_;
  E c1_, c2_, c3_, c4_;
};

}  // namespace pairlane
