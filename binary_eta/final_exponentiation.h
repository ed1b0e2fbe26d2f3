// The power (q^k - 1)/N, where N is the curve's order, in either extension.
#pragma once

#include "binary_eta/curve.h"
#include "binary_eta/element.h"

namespace pairlane::eta {

// f^(p^times). The basis lies in GF(p^k) and the coefficients in GF(p^m), so each repeats.
template <class Extension>
Extension frobenius_power(Extension f, int times) {
  const int m = f.c[0].field().shape->degree;
  // The coefficients take turns, so that none waits for its own last power.
  for (int i = 0; i < times % m; ++i) {
    for (Element& coefficient : f.c) coefficient.apply_frobenius();
  }
  for (int i = 0; i < times % Extension::kDegree; ++i) f.conjugate_basis();
  return f;
}

// With h = (m + 1)/2 and N = q + 1 +- p^h, the exponent is (q^2 - 1)(q + 1 -+ p^h) in
// characteristic 2, and (q^3 - 1)(q + 1)(q + 1 -+ p^h) in characteristic 3.
template <class Extension>
Extension final_exponentiation(const Curve& curve, const Extension& f) {
  constexpr int kHalf = Extension::kDegree / 2;
  const int m = curve.field->degree;

  // 1/f is the product of f's other conjugates over GF(q), divided by its norm.
  const Extension conjugate = frobenius_power(f, kHalf * m);
  const Extension half_norm = f * conjugate;
  Extension others = frobenius_power(half_norm, m);
  if constexpr (kHalf == 3) others = others * frobenius_power(others, m);
  const Element scale = inverse((half_norm * others).c[0]);
  Extension g = conjugate * conjugate * others;
  for (Element& coefficient : g.c) coefficient = coefficient * scale;

  // From here on, g^(q^kHalf) is 1/g.
  if constexpr (kHalf == 3) g = g * frobenius_power(g, m);
  const int last = (m + 1) / 2 + (curve.order_sign > 0 ? kHalf * m : 0);
  return g * frobenius_power(g, m) * frobenius_power(g, last);
}

}  // namespace pairlane::eta
