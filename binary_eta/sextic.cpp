#include "binary_eta/sextic.h"

#include <cassert>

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

// The product of the lines -s^2 + w v - s u - u^2 for (s1, w1) and (s2, w2), by eight products. It
// is symmetric in the two, so it is written in their sums and products.
Sextic two_lines(const Element& s1, const Element& w1, const Element& s2, const Element& w2,
                 const Element& one) {
  const Element s_sum = s1 + s2;
  const Element w_sum = w1 + w2;
  const Element s_product = s1 * s2;
  const Element w_product = w1 * w2;
  const Element crossed = (s1 + w1) * (s2 + w2) - s_product - w_product;  // s1 w2 + s2 w1
  return {{s_product * s_product - w_product + s_sum, s_product * s_sum + s_sum + one,
           s_sum * s_sum - s_product + one, Wide(s_product, w_sum) - Wide(s_sum, crossed), -crossed,
           -w_sum}};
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

// Algorithm 2 of Bhattacharya et al. Its signs hold for m = 5 mod 12 and b = 1.
Sextic Sextic::miller_loop(const Affine& p, const Affine& q) {
  const Routines& field = p.x.field();
  const int m = field.shape->degree;
  assert(m % 12 == 5);
  const Element zero(field, 0);
  const Element one(field, 1);

  Element x1 = p.x + one;
  Element y1 = -p.y;
  Element x2 = q.x;
  Element y2 = q.y;
  x1.apply_root();
  y1.apply_root();
  const Element s = x1 + x2;
  Sextic f = Sextic{{-(y1 * s), y1, zero, y2, zero, zero}} *
             Sextic{{-(s * s), -s, -one, y1 * y2, zero, zero}};

  const auto next_line = [&]() -> std::array<Element, 2> {
    x1.apply_root();
    y1.apply_root();
    x2.apply_frobenius();
    y2.apply_frobenius();
    return {x1 + x2, y1 * y2};
  };
  for (int step = 0; step < (m - 1) / 4; ++step) {
    const auto [s1, w1] = next_line();
    const auto [s2, w2] = next_line();
    f = f * two_lines(s1, w1, s2, w2, one);
  }
  return f;
}

}  // namespace pairlane::eta
