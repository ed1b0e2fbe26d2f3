// The maps to curves of RFC 9380, on GMP's integers.
#pragma once

#include <optional>
#include <tuple>

#include "tests/engine/reference.h"

namespace pairlane::reference {

// The map to G1 sends this u into the kernel of its isogeny, where the denominators vanish. G2 has
// no such input: the abscissa of its kernel, -6 + 6i, is that of no point over Fp2.
inline Element into_the_isogenys_kernel() {
  return {bls12_381(), mpz_class("598c1367bbd9d3b73dfefb263a117bcdbcb4c7a282897d4a"
                                 "20589ad2ea80da73b23a465e2c291e7ef0fde593438f513",
                                 16)};
}

// Section 4.1.
inline Element with_sign_of(const Element& u, const Element& y) {
  const auto sign = [](const Element& a) { return (a.re == 0 ? a.im : a.re) % 2 == 1; };
  return sign(y) == sign(u) ? y : -1 * y;
}

template <size_t Degree>
const SswuMap<Degree>& sswu_constants() {
  return *std::get<Degree - 1>(std::tuple(bls12_381().g1_map, bls12_381().g2_map));
}

// Sections 6.6.2 and 6.6.3, on BLS12-381.
template <size_t Degree>
Point<Degree> sswu(const Element& u) {
  const Curve& curve = bls12_381();
  const SswuMap<Degree>& map = sswu_constants<Degree>();
  const Element z = from_residues(curve, map.z);
  const Element a = from_residues(curve, map.a);
  const Element b = from_residues(curve, map.b);
  const auto root_at = [&](const Element& x) { return square_root((x * x + a) * x + b, Degree); };

  const Element t = z * u * u;
  const Element d = inverse(t * t + t);
  Element x = d.is_zero() ? b / (z * a) : -1 * b / a * (Element(curve, 1) + d);
  std::optional<Element> y = root_at(x);
  if (!y) {
    x = t * x;
    y = root_at(x);
  }

  const auto at_x = [&](const typename SswuMap<Degree>::Polynomial& f) {
    Element value(curve, 0);
    for (size_t i = f.size(); i-- > 0;) value = value * x + from_residues(curve, f[i]);
    return value;
  };
  const Element x_denominator = at_x(map.x_denominator);
  if (x_denominator.is_zero()) return {};
  return {to_residues<Degree>(at_x(map.x_numerator) / x_denominator),
          to_residues<Degree>(with_sign_of(u, y.value()) * at_x(map.y_numerator) /
                              at_x(map.y_denominator))};
}

// Section 6.6.1, on bn254 with Z = 1.
inline G1Point svdw(const Element& u) {
  const auto number = [](int n) { return Element(bn254(), n); };
  static const Element kC3 = with_sign_of(number(0), square_root(number(-12), 1).value());
  const Element a = number(1) + 4 * u * u;
  const Element b = number(1) - 4 * u * u;
  const Element d = inverse(a * b);
  const Element w = u * b * d * kC3;
  const Element e = a * a * d;
  const Element minus_half = inverse(number(-2));
  for (const Element& x :
       {minus_half - w, minus_half + w, number(1) - number(16) / number(3) * e * e}) {
    if (const auto y = square_root(x * x * x + number(3), 1)) {
      return {to_residues<1>(x), to_residues<1>(with_sign_of(u, *y))};
    }
  }
  return {};
}

// Section 8.8.
template <size_t Degree>
mpz_class effective_cofactor() {
  const mpz_class u = -to_mpz(bls12_381().u_magnitude);
  if (Degree == 1) return 1 - u;
  return 3 * (u * u - 1) * Points<2>(bls12_381()).cofactor();
}

}  // namespace pairlane::reference
