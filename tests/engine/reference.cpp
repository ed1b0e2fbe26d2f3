#include "tests/engine/reference.h"

#include <ostream>
#include <stdexcept>

namespace pairlane::reference {
namespace {

mpz_class residue(const mpz_class& a, const Curve& curve) {
  mpz_t p;  // A view, which saves the tests an allocation for every operation.
  mpz_class r;
  mpz_mod(r.get_mpz_t(), a.get_mpz_t(), mpz_roinit_n(p, curve.p.words.data(), Integer::kWords));
  return r;
}

template <class T>
T square_and_multiply(const T& base, const mpz_class& exponent, T result, const auto& product) {
  for (size_t i = mpz_sizeinbase(exponent.get_mpz_t(), 2); i-- > 0;) {
    result = product(result, result);
    if (mpz_tstbit(exponent.get_mpz_t(), i) != 0) result = product(result, base);
  }
  return result;
}

constexpr std::array<size_t, 6> kPowerOfW = {0, 2, 4, 1, 3, 5};

}  // namespace

Element::Element(const Curve& field_of, const mpz_class& real, const mpz_class& imaginary)
    : curve(&field_of), re(residue(real, field_of)), im(residue(imaginary, field_of)) {}

std::ostream& operator<<(std::ostream& out, const Element& a) {
  return out << a.re.get_str(16) << "+" << a.im.get_str(16) << "i";
}

Element operator+(const Element& a, const Element& b) {
  return {*a.curve, a.re + b.re, a.im + b.im};
}

Element operator-(const Element& a, const Element& b) {
  return {*a.curve, a.re - b.re, a.im - b.im};
}

Element operator*(const Element& a, const Element& b) {
  return {*a.curve, a.re * b.re + a.curve->beta * a.im * b.im, a.re * b.im + a.im * b.re};
}

Element operator*(int k, const Element& a) { return {*a.curve, k * a.re, k * a.im}; }

Element inverse(const Element& a) {
  if (a.is_zero()) return a;
  mpz_class scale = a.re * a.re - a.curve->beta * a.im * a.im;
  mpz_invert(scale.get_mpz_t(), scale.get_mpz_t(), to_mpz(a.curve->p).get_mpz_t());
  return {*a.curve, a.re * scale, -a.im * scale};
}

Element operator/(const Element& a, const Element& b) { return a * inverse(b); }

// Whether there is a root is Legendre's symbol's to say, which the engine does not use.
std::optional<Element> square_root(const Element& a, size_t degree) {
  const Curve& curve = *a.curve;
  const mpz_class p = to_mpz(curve.p);
  const mpz_class norm = degree == 1 ? a.re : a.re * a.re + a.im * a.im;
  if (mpz_legendre(norm.get_mpz_t(), p.get_mpz_t()) < 0) return std::nullopt;

  // Of n, or else of -n.
  const auto real_root = [&](mpz_class n) {
    mpz_powm(n.get_mpz_t(), n.get_mpz_t(), mpz_class((p + 1) / 4).get_mpz_t(), p.get_mpz_t());
    return Element(curve, n);
  };
  // With x^2 = (re + |a|)/2, a root is x + i im/2x.
  const mpz_class length = a.im == 0 ? a.re : real_root(norm).re;
  const Element x = real_root((a.re + length) * (p + 1) / 2);
  const Element y = Element(curve, a.im) / (2 * x);
  for (const Element& root : {Element(curve, x.re, y.re), Element(curve, y.re, x.re)}) {
    if (root * root == a) return root;
  }
  throw std::logic_error("the reference missed a square root");
}

Element xi(const Curve& curve) { return {curve, curve.xi[0], curve.xi[1]}; }

Sextic sextic_one(const Curve& curve) {
  Sextic one;
  one.fill(Element(curve, 0));
  one[0] = Element(curve, 1);
  return one;
}

Sextic operator*(const Sextic& a, const Sextic& b) {
  const Curve& curve = *a[0].curve;
  Sextic product;
  product.fill(Element(curve, 0));
  for (size_t i = 0; i < 6; ++i) {
    for (size_t j = 0; j < 6; ++j) {
      const Element term = a[i] * b[j];
      product[(i + j) % 6] = product[(i + j) % 6] + (i + j < 6 ? term : xi(curve) * term);
    }
  }
  return product;
}

Sextic power(const Sextic& a, const mpz_class& exponent) {
  return square_and_multiply(a, exponent, sextic_one(*a[0].curve),
                             [](const Sextic& s, const Sextic& t) { return s * t; });
}

Sextic from_gt(const Curve& curve, const Gt& value) {
  Sextic a;
  for (size_t i = 0; i < 6; ++i) {
    a[kPowerOfW[i]] = from_residues<2>(curve, {value[2 * i], value[2 * i + 1]});
  }
  return a;
}

Gt to_gt(const Sextic& a) {
  Gt value;
  for (size_t i = 0; i < 6; ++i) std::ranges::copy(to_residues<2>(a[kPowerOfW[i]]), &value[2 * i]);
  return value;
}

Element Random::element(const Curve& curve, size_t degree) {
  const mpz_class real = below(to_mpz(curve.p));
  return {curve, real, degree == 2 ? below(to_mpz(curve.p)) : 0};
}

template <size_t Degree>
Points<Degree>::Points(const Curve& curve) : curve_(curve), b_(curve, curve.b) {
  if (Degree == 2) b_ = curve.twist == Twist::kM ? b_ * xi(curve) : b_ / xi(curve);
}

template <size_t Degree>
Point<Degree> Points<Degree>::add(const P& a, const P& b) const {
  if (a.is_infinity()) return b;
  if (b.is_infinity()) return a;
  const Element x1 = from_residues(curve_, a.x);
  const Element y1 = from_residues(curve_, a.y);
  const Element x2 = from_residues(curve_, b.x);
  const Element y2 = from_residues(curve_, b.y);
  if (x1 == x2 && (y1 + y2).is_zero()) return {};
  const Element slope = x1 == x2 ? 3 * x1 * x1 / (2 * y1) : (y2 - y1) / (x2 - x1);
  const Element x3 = slope * slope - x1 - x2;
  return {to_residues<Degree>(x3), to_residues<Degree>(slope * (x1 - x3) - y1)};
}

template <size_t Degree>
Point<Degree> Points<Degree>::multiply(const P& a, const mpz_class& k) const {
  P base = a;
  if (k < 0) base.y = to_residues<Degree>(-1 * from_residues(curve_, a.y));
  return square_and_multiply(base, abs(k), P{}, [&](const P& s, const P& t) { return add(s, t); });
}

template <size_t Degree>
mpz_class Points<Degree>::cofactor() const {
  const mpz_class u = to_mpz(curve_.u_magnitude) * (curve_.u_negative ? -1 : 1);
  if (curve_.family == CurveFamily::kBn) {
    return Degree == 1 ? mpz_class(1) : 2 * to_mpz(curve_.p) - to_mpz(curve_.r);
  }
  if (Degree == 1) return (u - 1) * (u - 1) / 3;
  mpz_class sum = 0;
  for (const int coefficient : {1, -4, 5, 0, -4, 6, -4, -4, 13}) sum = sum * u + coefficient;
  return sum / 9;
}

template <size_t Degree>
Point<Degree> Points<Degree>::random_point(Random& random) const {
  for (;;) {
    const Element x = random.element(curve_, Degree);
    if (const auto y = square_root(x * x * x + b_, Degree)) {
      return {to_residues<Degree>(x), to_residues<Degree>(*y)};
    }
  }
}

template <size_t Degree>
Point<Degree> Points<Degree>::point_of_order(unsigned order, Random& random) const {
  mpz_class rest = cofactor() * to_mpz(curve_.r);
  while (rest % order == 0) rest /= order;
  P point;
  while (point.is_infinity()) point = multiply(random_point(random), rest);
  while (!multiply(point, order).is_infinity()) point = multiply(point, order);
  return point;
}

template class Points<1>;
template class Points<2>;

}  // namespace pairlane::reference
