// Fields and curves on GMP's integers. This arithmetic is slow, but it has no bounds to respect, so
// it can judge parameters before the engine is trusted with them.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <utility>

#include "engine/numbers/big_integer.h"

namespace pairlane::curves {

// re + im i, both reduced. The elements of Fp are those with no imaginary part.
struct Element {
  mpz_class re = 0;
  mpz_class im = 0;

  friend bool operator==(const Element& a, const Element& b) {
    return a.re == b.re && a.im == b.im;
  }
};

// For an odd prime p. Zero is a square.
bool is_square_mod(const mpz_class& a, const mpz_class& p);

// Fp[i]/(i^2 - beta), for an odd prime p modulo which beta is no square.
class Field {
 public:
  Field(mpz_class p, mpz_class beta) : p_(std::move(p)), beta_(std::move(beta)) {}

  [[nodiscard]] const mpz_class& p() const { return p_; }
  [[nodiscard]] Element element(const mpz_class& re, const mpz_class& im = 0) const;

  [[nodiscard]] Element add(const Element& a, const Element& b) const;
  [[nodiscard]] Element subtract(const Element& a, const Element& b) const;
  [[nodiscard]] Element multiply(const Element& a, const Element& b) const;
  // For b other than zero.
  [[nodiscard]] Element divide(const Element& a, const Element& b) const;
  [[nodiscard]] Element power(const Element& a, const mpz_class& exponent) const;

  [[nodiscard]] bool is_square(const Element& a) const;
  // For p = 1 mod 3.
  [[nodiscard]] bool is_cube(const Element& a) const;
  // Of the two roots, that with the smaller real part, or failing that, imaginary part.
  [[nodiscard]] std::optional<Element> square_root(const Element& a) const;

 private:
  [[nodiscard]] mpz_class norm(const Element& a) const;

  mpz_class p_;
  mpz_class beta_;
};

struct Affine {
  Element x;
  Element y;
};

// Empty is infinity.
using CurvePoint = std::optional<Affine>;

// y^2 = x^3 + b, for b other than zero. The field must outlive it.
class EllipticCurve {
 public:
  EllipticCurve(const Field& field, Element b) : field_(field), b_(std::move(b)) {}

  [[nodiscard]] bool contains(const Affine& point) const;
  [[nodiscard]] CurvePoint add(const CurvePoint& a, const CurvePoint& b) const;
  // For k >= 0.
  [[nodiscard]] CurvePoint multiply(const CurvePoint& point, const mpz_class& k) const;

  // The point over the field of that degree whose x is the least positive integer.
  [[nodiscard]] Affine first_point(int degree) const;

 private:
  [[nodiscard]] Element right_side(const Element& x) const;

  const Field& field_;
  Element b_;
};

template <size_t Degree>
Affine to_affine(const Point<Degree>& point) {
  const auto element = [](const Residues<Degree>& residues) {
    return Element{to_mpz(residues.front()), Degree == 2 ? to_mpz(residues.back()) : 0};
  };
  return {element(point.x), element(point.y)};
}

template <size_t Degree>
Residues<Degree> to_residues(const Element& a) {
  Residues<Degree> residues = {to_integer(a.re)};
  if (Degree == 2) residues.back() = to_integer(a.im);
  return residues;
}

template <size_t Degree>
Point<Degree> to_point(const CurvePoint& point) {
  if (!point) return {};
  return {to_residues<Degree>(point->x), to_residues<Degree>(point->y)};
}

}  // namespace pairlane::curves
