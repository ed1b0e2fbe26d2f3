// Textbook arithmetic on GMP's integers, which shares nothing with the engine but the curve's data.
#pragma once

#include <gmpxx.h>

#include <array>
#include <optional>

#include "engine/curves/curve.h"
#include "engine/numbers/big_integer.h"

namespace pairlane::reference {

// An element of Fp2. Those of Fp have no imaginary part.
struct Element {
  const Curve* curve = nullptr;
  mpz_class re = 0;
  mpz_class im = 0;

  Element() = default;
  Element(const Curve& field_of, const mpz_class& real, const mpz_class& imaginary = 0);

  [[nodiscard]] bool is_zero() const { return re == 0 && im == 0; }
  friend bool operator==(const Element& a, const Element& b) {
    return a.re == b.re && a.im == b.im;
  }
};

std::ostream& operator<<(std::ostream& out, const Element& a);
Element operator+(const Element& a, const Element& b);
Element operator-(const Element& a, const Element& b);
Element operator*(const Element& a, const Element& b);
Element operator*(int k, const Element& a);
Element inverse(const Element& a);  // Zero gives zero.
Element operator/(const Element& a, const Element& b);
// In the field of that degree, for p = 3 mod 4 and i^2 = -1.
std::optional<Element> square_root(const Element& a, size_t degree);
Element xi(const Curve& curve);

// The coefficients of 1, w, ... w^5, where w^6 = xi.
using Sextic = std::array<Element, 6>;

Sextic sextic_one(const Curve& curve);
Sextic operator*(const Sextic& a, const Sextic& b);
Sextic power(const Sextic& a, const mpz_class& exponent);
Sextic from_gt(const Curve& curve, const Gt& value);
Gt to_gt(const Sextic& a);

template <size_t Degree>
Element from_residues(const Curve& curve, const Residues<Degree>& residues) {
  return {curve, to_mpz(residues[0]), Degree == 2 ? to_mpz(residues.back()) : 0};
}

template <size_t Degree>
Residues<Degree> to_residues(const Element& a) {
  Residues<Degree> residues = {to_integer(a.re)};
  if (Degree == 2) residues.back() = to_integer(a.im);
  return residues;
}

// Seeded.
class Random {
 public:
  mpz_class below(const mpz_class& limit) { return state_.get_z_range(limit); }
  size_t index(size_t count) { return below(count).get_ui(); }
  uint64_t word() { return mpz_class(state_.get_z_bits(64)).get_ui(); }
  Element element(const Curve& curve, size_t degree);

 private:
  gmp_randclass state_{gmp_randinit_default};
};

// The curve (degree 1) or its twist (degree 2), by chords and tangents.
template <size_t Degree>
class Points {
 public:
  using P = Point<Degree>;

  explicit Points(const Curve& curve);

  [[nodiscard]] P add(const P& a, const P& b) const;
  [[nodiscard]] P multiply(const P& a, const mpz_class& k) const;
  // The number of points, over r.
  [[nodiscard]] mpz_class cofactor() const;
  // Almost surely outside the subgroup, if there is a cofactor.
  P random_point(Random& random) const;
  // Of that prime order, which divides the cofactor.
  P point_of_order(unsigned order, Random& random) const;

  [[nodiscard]] const Element& b() const { return b_; }

 private:
  const Curve& curve_;
  Element b_;
};

}  // namespace pairlane::reference
