// The maps to curves of RFC 9380, on GMP's integers. Here p = 3 mod 4, and i^2 = -1.
#pragma once

#include <optional>

#include "tests/engine/reference.h"

namespace pairlane::fuzz::textbook {

using reference::Element;

// As reference::square_root, in a small part of its time.
template <size_t Degree>
std::optional<Element> root(const Element& a) {
  const Curve& curve = *a.curve;
  const mpz_class p = to_mpz(curve.p);
  // Of n, or else of -n.
  const auto real_root = [&](mpz_class n) {
    mpz_powm(n.get_mpz_t(), n.get_mpz_t(), mpz_class((p + 1) / 4).get_mpz_t(), p.get_mpz_t());
    return Element(curve, n);
  };
  // With x^2 = (re + |a|)/2, a root is x + i im/2x.
  const mpz_class length = a.im == 0 ? a.re : real_root(a.re * a.re + a.im * a.im).re;
  const Element x = real_root((a.re + length) * (p + 1) / 2);
  const Element y = Element(curve, a.im) / (2 * x);
  for (const Element& candidate : {Element(curve, x.re, y.re), Element(curve, y.re, x.re)}) {
    if (candidate * candidate == a && (Degree == 2 || candidate.im == 0)) return candidate;
  }
  return std::nullopt;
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
  const Element z = reference::from_residues(curve, map.z);
  const Element a = reference::from_residues(curve, map.a);
  const Element b = reference::from_residues(curve, map.b);
  const auto root_at = [&](const Element& x) { return root<Degree>((x * x + a) * x + b); };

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
    for (size_t i = f.size(); i-- > 0;) value = value * x + reference::from_residues(curve, f[i]);
    return value;
  };
  const Element x_denominator = at_x(map.x_denominator);
  if (x_denominator.is_zero()) return {};
  return {reference::to_residues<Degree>(at_x(map.x_numerator) / x_denominator),
          reference::to_residues<Degree>(with_sign_of(u, y.value()) * at_x(map.y_numerator) /
                                         at_x(map.y_denominator))};
}

// Section 6.6.1, on bn254 with Z = 1.
inline G1Point svdw(const Element& u) {
  const auto number = [](int n) { return Element(bn254(), n); };
  static const Element kC3 = with_sign_of(number(0), root<1>(number(-12)).value());
  const Element a = number(1) + 4 * u * u;
  const Element b = number(1) - 4 * u * u;
  const Element d = inverse(a * b);
  const Element w = u * b * d * kC3;
  const Element e = a * a * d;
  const Element minus_half = inverse(number(-2));
  for (const Element& x :
       {minus_half - w, minus_half + w, number(1) - number(16) / number(3) * e * e}) {
    if (const auto y = root<1>(x * x * x + number(3))) {
      return {reference::to_residues<1>(x), reference::to_residues<1>(with_sign_of(u, *y))};
    }
  }
  return {};
}

// Section 8.8.
template <size_t Degree>
mpz_class effective_cofactor() {
  const mpz_class u = -to_mpz(bls12_381().u_magnitude);
  if (Degree == 1) return 1 - u;
  return 3 * (u * u - 1) * reference::Points<2>(bls12_381()).cofactor();
}

}  // namespace pairlane::fuzz::textbook
