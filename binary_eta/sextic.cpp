#include "binary_eta/sextic.h"

#include <cassert>
#include <utility>

namespace pairlane::eta {
namespace {

// re + im v, in GF(q^2).
struct Complex {
  Element re, im;

  friend Complex operator+(const Complex& a, const Complex& b) {
    return {a.re + b.re, a.im + b.im};
  }
  friend Complex operator-(const Complex& a, const Complex& b) {
    return {a.re - b.re, a.im - b.im};
  }
};

// Three products and two reductions.
Complex complex_product(const Element& a_re, const Element& a_im, const Element& b_re,
                        const Element& b_im) {
  const Wide both_re(a_re, b_re);
  const Wide both_im(a_im, b_im);
  Wide mixed(a_re + a_im, b_re + b_im);
  mixed -= both_re;
  return {both_re - both_im, mixed - both_im};
}

struct SumAndDifference {
  Complex sum, difference;
};

// An element is a0 + a1 t + a2 t^2 at t = u, over GF(q^2). This takes two of them as
// even + odd t, and gives P(1) +- P(-1) for their product P.
SumAndDifference at_both_signs(const Complex& a_even, const Complex& a_odd, const Complex& b_even,
                               const Complex& b_odd) {
  const auto product = [](const Complex& a, const Complex& b) {
    return complex_product(a.re, a.im, b.re, b.im);
  };
  const Complex plus = product(a_even + a_odd, b_even + b_odd);
  const Complex minus = product(a_even - a_odd, b_even - b_odd);
  return {plus + minus, plus - minus};
}

// c0 + c1 u + c2 u^2 in GF(q^3), as the values of c0 + c1 t + c2 t^2 at t = 0, 1 and -1.
struct Cubic {
  Element at_zero, at_plus, at_minus;

  [[nodiscard]] Element c1() const { return at_minus - at_plus; }
  [[nodiscard]] Element minus_c2() const { return at_zero + at_plus + at_minus; }
};

// Replaces `older` by (a + b u - u^2) c - w older, in seven products and three reductions. The
// modulus t^3 - t - 1 is -1 at all three points, so reducing adds the quotient, b c2 - c1 - c2 t.
void advance(Cubic& older, const Cubic& c, const Element& a, const Element& b, const Element& w) {
  const Element sum = a + b;
  const Element difference = a - b;
  const Tabulated scale(w);
  const Wide top(b, c.minus_c2());
  older.at_zero.set_difference(Wide(a, c.at_zero, older.at_zero, scale), top);
  older.at_plus.set_difference(Wide(sum, c.at_plus, older.at_plus, scale), top);
  older.at_minus.set_difference(Wide(difference, c.at_minus, older.at_minus, scale), top);

  // The terms without a product, -t^2 c(t) - c1 - c2 t.
  older.at_zero -= c.c1();
  (older.at_plus += c.at_zero) += c.at_plus;
  older.at_minus -= c.at_zero;
}

}  // namespace

// Gorla, Puttmann and Shokrollahi's count. The product P(t) has degree 4, and is evaluated at
// infinity and at the fourth roots of unity, 1, -1, v and -v. Interpolating divides by 4, which
// is 1.
Sextic Sextic::operator*(const Sextic& b) const {
  const auto& a = *this;
  const auto [real_sum, real_difference] =
      at_both_signs({a.c[0] + a.c[2], a.c[3] + a.c[5]}, {a.c[1], a.c[4]},
                    {b.c[0] + b.c[2], b.c[3] + b.c[5]}, {b.c[1], b.c[4]});
  const auto [imaginary_sum, imaginary_difference] =
      at_both_signs({a.c[0] - a.c[2], a.c[3] - a.c[5]}, {-a.c[4], a.c[1]},
                    {b.c[0] - b.c[2], b.c[3] - b.c[5]}, {-b.c[4], b.c[1]});
  const Complex p4 = complex_product(a.c[2], a.c[5], b.c[2], b.c[5]);

  // p0 + p4 and p2 are real_sum +- imaginary_sum; p3 and p1 are real_difference +- v times
  // imaginary_difference. At t = u, P is (p0 + p3) + (p1 + p3 + p4) u + (p2 + p4) u^2.
  const Complex u_term = p4 - real_difference;
  const Complex rest = real_sum + imaginary_sum - u_term;
  return {{rest.re - imaginary_difference.im, u_term.re, real_sum.re - imaginary_sum.re + p4.re,
           rest.im + imaginary_difference.re, u_term.im, real_sum.im - imaginary_sum.im + p4.im}};
}

// u becomes u + 1, and v becomes -v.
void Sextic::conjugate_basis() {
  for (const int i : {0, 3}) {
    c[i] += c[i + 1];
    c[i] += c[i + 2];
    c[i + 1] -= c[i + 2];
  }
  for (const int i : {3, 4, 5}) c[i] = -c[i];
}

// The value of Algorithm 2 of Bhattacharya et al., but for a factor in GF(q^3), which the final
// exponentiation removes. Its signs hold for m = 5 mod 12 and b = 1.
//
// The lines w v - (s - u)^2 are not multiplied: their coefficient of v follows
// C' = (a + b u - u^2) C - w^2 C_before, which needs no y. batch.h derives it. With A(i) and Z(i)
// for x1 and x2 as line i meets them, and mu(i) = A(i) + Z(i) - u:
//   l(i) = w(i) v - mu(i)^2, and e(i) = A(i-1) + Z(i) + 1 - u;
//   w(i)^2 = e(i)^2 + e(i+1)^2 - mu(i)^6 - mu(i)^2;
//   C(i+1) = (e(i)^2 - mu(i)^2 - mu(i-1)^2 + 1) C(i) - w(i-1)^2 C(i-1);
//   the whole product is C(n) l(n-1) - (e(n-1) - mu(n-1)) e(n) C(n-1).
Sextic Sextic::miller_loop(const Affine& p, const Affine& q) {
  const Routines& field = p.x.field();
  const int m = field.shape->degree;
  assert(m % 12 == 5);
  const int steps = (m - 1) / 2;
  const Element zero(field, 0);
  const Element one(field, 1);

  Element x1 = p.x + one;
  Element y1 = -p.y;
  Element x2 = q.x;
  x1.apply_root();
  y1.apply_root();
  Element s = x1 + x2;
  // The last line's w, once it has been cubed in every step.
  Element w = -(p.y * q.y);
  const Sextic chord = {{-(y1 * s), y1, zero, q.y, zero, zero}};

  // d - u divides the norms of two successive lines. The first w^2 meets a zero, so any d will do.
  Element d = zero;
  Element d_squared = zero;
  Element s_squared = s * s;
  std::array<Cubic, 2> terms = {{{zero, zero, zero}, {one, one, one}}};
  Cubic* older = &terms.front();
  Cubic* newer = &terms.back();
  for (int step = 0; step < steps; ++step) {
    // a, b and w^2 each take some terms from before the points move, and some from after.
    Element a = one - s_squared;
    Element b = -s;
    Element w_squared = b + a + one;
    x2.apply_frobenius();
    w_squared.apply_frobenius();
    w.apply_frobenius();
    (w_squared += d_squared) -= s_squared;

    (d = x1 + x2) += one;
    x1.apply_root();
    s = x1 + x2;
    d_squared = Wide(d, d);
    s_squared = Wide(s, s);
    (a += d_squared) -= s_squared;
    (b += d) -= s;
    w_squared += d_squared;
    advance(*older, *newer, a, b, w_squared);
    std::swap(older, newer);
  }

  // The product of the lines is C (w v - (s - u)^2) - (d - s)(d_next - u) C_before.
  x2.apply_frobenius();
  const Element d_next = x1 + x2 + one;
  const Element quotient = older->minus_c2();
  Cubic low = {d_next * older->at_zero + quotient, (d_next - one) * older->at_plus + quotient,
               (d_next + one) * older->at_minus + quotient};
  advance(low, *newer, -s_squared, -s, d - s);
  return chord * Sextic{{low.at_zero, low.c1(), -low.minus_c2(), w * newer->at_zero,
                         w * newer->c1(), -(w * newer->minus_c2())}};
}

}  // namespace pairlane::eta
