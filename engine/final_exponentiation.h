// Raises a Miller value to a fixed multiple of (p^12 - 1)/r that is coprime to r.
#pragma once

#include "engine/curve.h"
#include "engine/cyclotomic.h"
#include "engine/frobenius.h"

namespace pairlane {

template <class F>
class FinalExponentiation {
 public:
  FinalExponentiation(const Curve& curve, const Frobenius<F>& frobenius)
      : curve_(curve), frobenius_(frobenius) {}

  // Zero, which only points outside their groups can produce, never gives 1.
  Fp12<F> operator()(const Fp12<F>& f) const {
    const Fp12<F> unitary = conjugate(f) * inverse(f);
    const Fp12<F> cyclotomic = frobenius_.twice(unitary) * unitary;
    if constexpr (F::Shape::kFamily == Family::kBls12) {
      return bls12_hard_part(cyclotomic);
    } else {
      return bn_hard_part(cyclotomic);
    }
  }

 private:
  [[nodiscard]] Fp12<F> to_u(const Fp12<F>& f) const {
    if (curve_.u_negative) return conjugate(raise_cyclotomic(f, curve_.u_power));
    return raise_cyclotomic(f, curve_.u_power);
  }

  // Hayashida, Hayasaka and Teruya: 3(p^4 - p^2 + 1)/r = (u - 1)^2 (u + p)(u^2 + p^2 - 1) + 3.
  [[nodiscard]] Fp12<F> bls12_hard_part(const Fp12<F>& f) const {
    Fp12<F> t = to_u(f) * conjugate(f);
    t = to_u(t) * conjugate(t);
    t = to_u(t) * frobenius_.once(t);
    t = to_u(to_u(t)) * frobenius_.twice(t) * conjugate(t);
    return t * sqr_cyclotomic(f) * f;
  }

  // Fuentes-Castaneda, Knapp and Rodriguez-Henriquez, as equation (8) of Azarderakhsh et al.
  // With a = f^(12u^3 + 6u^2 + 6u) and b = a / f^(2u), it is a f^(6u^2) f b^p a^(p^2) (b/f)^(p^3).
  [[nodiscard]] Fp12<F> bn_hard_part(const Fp12<F>& f) const {
    const Fp12<F> f_2u = sqr_cyclotomic(to_u(f));
    const Fp12<F> f_6u = sqr_cyclotomic(f_2u) * f_2u;
    const Fp12<F> f_6uu = to_u(f_6u);
    const Fp12<F> a = to_u(sqr_cyclotomic(f_6uu)) * f_6uu * f_6u;
    const Fp12<F> b = a * conjugate(f_2u);
    const Fp12<F> upper = frobenius_.twice(a * frobenius_.once(b * conjugate(f)));
    return a * f_6uu * f * frobenius_.once(b) * upper;
  }

  const Curve& curve_;
  const Frobenius<F>& frobenius_;
};

}  // namespace pairlane
