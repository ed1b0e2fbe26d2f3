#include "curves/arithmetic.h"

#include "curves/bn.h"

namespace pairlane::curves {
namespace {

mpz_class inverse_mod(const mpz_class& a, const mpz_class& p) { return power_mod(a, -1, p); }

// Cipolla's method, for a square a: where j^2 = t^2 - a is no square, t + j has the norm a, which
// is its (p + 1)-th power.
mpz_class root_mod(const mpz_class& a, const mpz_class& p) {
  if (a % p == 0) return 0;
  mpz_class t = 0;
  while (is_square_mod(t * t - a, p)) ++t;
  return Field(p, t * t - a).power({t, 1}, (p + 1) / 2).re;
}

}  // namespace

bool is_square_mod(const mpz_class& a, const mpz_class& p) {
  return mpz_legendre(a.get_mpz_t(), p.get_mpz_t()) >= 0;
}

Element Field::element(const mpz_class& re, const mpz_class& im) const {
  return {modulo(re, p_), modulo(im, p_)};
}

Element Field::add(const Element& a, const Element& b) const {
  return element(a.re + b.re, a.im + b.im);
}

Element Field::subtract(const Element& a, const Element& b) const {
  return element(a.re - b.re, a.im - b.im);
}

Element Field::multiply(const Element& a, const Element& b) const {
  return element(a.re * b.re + beta_ * a.im * b.im, a.re * b.im + a.im * b.re);
}

Element Field::divide(const Element& a, const Element& b) const {
  const mpz_class scale = inverse_mod(norm(b), p_);
  return multiply(a, element(b.re * scale, -b.im * scale));
}

Element Field::power(const Element& a, const mpz_class& exponent) const {
  Element result = {1};
  for (int i = bit_length(exponent) - 1; i >= 0; --i) {
    result = multiply(result, result);
    if (mpz_tstbit(exponent.get_mpz_t(), i) != 0) result = multiply(result, a);
  }
  return result;
}

mpz_class Field::norm(const Element& a) const {
  return modulo(a.re * a.re - beta_ * a.im * a.im, p_);
}

// The norm is the (p + 1)-th power, so for n dividing p - 1 it is an n-th power just when a is.
bool Field::is_square(const Element& a) const { return is_square_mod(norm(a), p_); }

bool Field::is_cube(const Element& a) const { return power_mod(norm(a), (p_ - 1) / 3, p_) <= 1; }

std::optional<Element> Field::square_root(const Element& a) const {
  if (!is_square(a)) return std::nullopt;
  Element root;
  if (a.im != 0) {
    // A root x + yi has x^2 + beta y^2 = re, and x^2 - beta y^2 is one of the norm's two roots.
    const mpz_class half = (p_ + 1) / 2;
    const mpz_class n = root_mod(norm(a), p_);
    mpz_class x_squared = (a.re + n) * half;
    if (!is_square_mod(x_squared, p_)) x_squared -= n;
    root.re = root_mod(x_squared, p_);
    root.im = a.im * inverse_mod(2 * root.re, p_) % p_;
  } else if (is_square_mod(a.re, p_)) {
    root.re = root_mod(a.re, p_);
  } else {
    root.im = root_mod(a.re * inverse_mod(beta_, p_), p_);
  }
  const mpz_class& leading = root.re != 0 ? root.re : root.im;
  return 2 * leading < p_ ? root : subtract({}, root);
}

Element EllipticCurve::right_side(const Element& x) const {
  return field_.add(field_.power(x, 3), b_);
}

bool EllipticCurve::contains(const Affine& point) const {
  return field_.multiply(point.y, point.y) == right_side(point.x);
}

CurvePoint EllipticCurve::add(const CurvePoint& a, const CurvePoint& b) const {
  if (!a) return b;
  if (!b) return a;
  const Field& f = field_;
  Element slope;
  if (a->x != b->x) {
    slope = f.divide(f.subtract(b->y, a->y), f.subtract(b->x, a->x));
  } else if (const Element y_sum = f.add(a->y, b->y); y_sum != Element{}) {
    slope = f.divide(f.multiply({3}, f.multiply(a->x, a->x)), y_sum);
  } else {
    return std::nullopt;
  }
  const Element x = f.subtract(f.multiply(slope, slope), f.add(a->x, b->x));
  return Affine{x, f.subtract(f.multiply(slope, f.subtract(a->x, x)), a->y)};
}

CurvePoint EllipticCurve::multiply(const CurvePoint& point, const mpz_class& k) const {
  CurvePoint sum;
  for (int i = bit_length(k) - 1; i >= 0; --i) {
    sum = add(sum, sum);
    if (mpz_tstbit(k.get_mpz_t(), i) != 0) sum = add(sum, point);
  }
  return sum;
}

Affine EllipticCurve::first_point(int degree) const {
  for (Element x = {1};; ++x.re) {
    const std::optional<Element> y = field_.square_root(right_side(x));
    if (y && (degree == 2 || y->im == 0)) return {x, *y};
  }
}

}  // namespace pairlane::curves
