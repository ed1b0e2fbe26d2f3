// Raises a Miller value to (p^12 - 1)/r, or to a cheaper multiple of it that is coprime to r.
#pragma once

#include "base/pooled.h"
#include "engine/curves/curve.h"
#include "engine/tower/cyclotomic.h"
#include "engine/tower/frobenius.h"

namespace pairlane {

// The formulas below keep more values alive than the stack has room for: each takes up to 10 KiB.
template <class F>
Pooled<Fp12<F>> operator*(const Pooled<Fp12<F>>& a, const Pooled<Fp12<F>>& b) {
  return pooled([&] { return *a * *b; });
}

template <class F>
Pooled<Fp12<F>> conjugate(const Pooled<Fp12<F>>& f) {
  return pooled([&] { return conjugate(*f); });
}

template <class F>
Pooled<Fp12<F>> sqr_cyclotomic(const Pooled<Fp12<F>>& f) {
  return pooled([&] { return sqr_cyclotomic(*f); });
}

template <class F>
class FinalExponentiation {
 public:
  using Value = Pooled<Fp12<F>>;

  FinalExponentiation(const Curve& curve, const Frobenius<F>& frobenius)
      : curve_(curve), frobenius_(frobenius) {}

  // Zero stays zero: it is how a Miller loop reports a point outside its group.
  Value operator()(const Value& f, bool exact) const {
    const Value unitary = conjugate(f) * pooled([&] { return inverse(*f); });
    const Value cyclotomic = to_p_squared(unitary) * unitary;
    if constexpr (F::Shape::kFamily == CurveFamily::kBls12) {
      return bls12_hard_part(cyclotomic, exact);
    } else {
      return exact ? exact_bn_hard_part(cyclotomic) : bn_hard_part(cyclotomic);
    }
  }

 private:
  [[nodiscard]] Value to_p(const Value& f) const {
    return pooled([&] { return frobenius_.once(*f); });
  }

  [[nodiscard]] Value to_p_squared(const Value& f) const {
    return pooled([&] { return frobenius_.twice(*f); });
  }

  // The plan is for the magnitude of an exponent that has the sign of u.
  [[nodiscard]] Value signed_power(const Value& f, const PowerPlan& plan) const {
    Value power = pooled([&] { return raise_cyclotomic(*f, plan); });
    if (curve_.u_negative) return conjugate(power);
    return power;
  }

  [[nodiscard]] Value to_u(const Value& f) const { return signed_power(f, curve_.u_power); }

  // Hayashida, Hayasaka and Teruya: 3(p^4 - p^2 + 1)/r = (u - 1)^2 (u + p)(u^2 + p^2 - 1) + 3.
  [[nodiscard]] Value bls12_hard_part(const Value& f, bool exact) const {
    Value t = exact ? signed_power(f, curve_.third_power) : to_u(f) * conjugate(f);
    t = to_u(t) * conjugate(t);
    t = to_u(t) * to_p(t);
    t = to_u(to_u(t)) * to_p_squared(t) * conjugate(t);
    return exact ? t * f : t * sqr_cyclotomic(f) * f;
  }

  // Fuentes-Castaneda, Knapp and Rodriguez-Henriquez, as equation (8) of Azarderakhsh et al.
  // With a = f^(12u^3 + 6u^2 + 6u) and b = a / f^(2u), it is a f^(6u^2) f b^p a^(p^2) (b/f)^(p^3).
  [[nodiscard]] Value bn_hard_part(const Value& f) const {
    const Value f_2u = sqr_cyclotomic(to_u(f));
    const Value f_6u = sqr_cyclotomic(f_2u) * f_2u;
    const Value f_6uu = to_u(f_6u);
    const Value a = to_u(sqr_cyclotomic(f_6uu)) * f_6uu * f_6u;
    const Value b = a * conjugate(f_2u);
    const Value upper = to_p_squared(a * to_p(b * conjugate(f)));
    return a * f_6uu * f * to_p(b) * upper;
  }

  // Beuchat et al., Algorithm 31 as corrected: y0 y1^2 y2^6 y3^12 y4^18 y5^30 y6^36.
  [[nodiscard]] Value exact_bn_hard_part(const Value& f) const {
    const Value f_u = to_u(f);
    const Value f_uu = to_u(f_u);
    const Value f_uuu = to_u(f_uu);
    const Value f_pp = to_p_squared(f);
    const Value y0 = to_p(f * f_pp) * f_pp;
    const Value y3 = conjugate(to_p(f_u));
    const Value y4 = conjugate(f_u * to_p(f_uu));
    const Value y5 = conjugate(f_uu);
    const Value y6 = conjugate(f_uuu * to_p(f_uuu));
    const Value t0 = sqr_cyclotomic(y6) * y4 * y5;
    const Value t1 = sqr_cyclotomic(sqr_cyclotomic(y3 * y5 * t0) * t0 * to_p_squared(f_uu));
    return sqr_cyclotomic(t1 * conjugate(f)) * t1 * y0;
  }

  const Curve& curve_;
  const Frobenius<F>& frobenius_;
};

}  // namespace pairlane
