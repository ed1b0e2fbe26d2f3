// Raises a Miller value to (p^12 - 1)/r, or to a cheaper multiple of it that is coprime to r.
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
  Fp12<F> operator()(const Fp12<F>& f, bool exact) const {
    const Fp12<F> unitary = conjugate(f) * inverse(f);
    const Fp12<F> cyclotomic = frobenius_.twice(unitary) * unitary;
    if constexpr (F::Shape::kFamily == Family::kBls12) {
      return bls12_hard_part(cyclotomic, exact);
    } else {
      return exact ? exact_bn_hard_part(cyclotomic) : bn_hard_part(cyclotomic);
    }
  }

 private:
  // The plan is for the magnitude of an exponent that has the sign of u.
  [[nodiscard]] Fp12<F> signed_power(const Fp12<F>& f, const PowerPlan& plan) const {
    return curve_.u_negative ? conjugate(raise_cyclotomic(f, plan)) : raise_cyclotomic(f, plan);
  }

  [[nodiscard]] Fp12<F> to_u(const Fp12<F>& f) const { return signed_power(f, curve_.u_power); }

  // Hayashida, Hayasaka and Teruya: 3(p^4 - p^2 + 1)/r = (u - 1)^2 (u + p)(u^2 + p^2 - 1) + 3.
  [[nodiscard]] Fp12<F> bls12_hard_part(const Fp12<F>& f, bool exact) const {
    Fp12<F> t = exact ? signed_power(f, curve_.third_power) : to_u(f) * conjugate(f);
    t = to_u(t) * conjugate(t);
    t = to_u(t) * frobenius_.once(t);
    t = to_u(to_u(t)) * frobenius_.twice(t) * conjugate(t);
    return exact ? t * f : t * sqr_cyclotomic(f) * f;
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

  // Beuchat et al., Algorithm 31 as corrected: y0 y1^2 y2^6 y3^12 y4^18 y5^30 y6^36.
  [[nodiscard]] Fp12<F> exact_bn_hard_part(const Fp12<F>& f) const {
    const Fp12<F> f_u = to_u(f);
    const Fp12<F> f_uu = to_u(f_u);
    const Fp12<F> f_uuu = to_u(f_uu);
    const Fp12<F> f_pp = frobenius_.twice(f);
    const Fp12<F> y0 = frobenius_.once(f * f_pp) * f_pp;
    const Fp12<F> y3 = conjugate(frobenius_.once(f_u));
    const Fp12<F> y4 = conjugate(f_u * frobenius_.once(f_uu));
    const Fp12<F> y5 = conjugate(f_uu);
    const Fp12<F> y6 = conjugate(f_uuu * frobenius_.once(f_uuu));
    const Fp12<F> t0 = sqr_cyclotomic(y6) * y4 * y5;
    const Fp12<F> t1 = sqr_cyclotomic(sqr_cyclotomic(y3 * y5 * t0) * t0 * frobenius_.twice(f_uu));
    return sqr_cyclotomic(t1 * conjugate(f)) * t1 * y0;
  }

  const Curve& curve_;
  const Frobenius<F>& frobenius_;
};

}  // namespace pairlane
