#include "binary_eta/quartic.h"

#include <cassert>
#include <utility>

namespace pairlane::eta {
namespace {

// a0 + a1 u, and the sum that Karatsuba's product needs.
struct Factor {
  Factor(const Element& low, const Element& high) : a0(low), a1(high), sum(low + high) {}

  const Element& a0;
  const Element& a1;
  Element sum;
};

// Sets c0 + c1 u, by three products and two reductions.
void multiply_quadratic(Element& c0, Element& c1, const Factor& a, const Factor& b) {
  const Wide low(a.a0, b.a0);
  Wide other(a.a1, b.a1);
  c0.set_difference(other, low);
  other.set_product(a.sum, b.sum);
  c1.set_difference(other, low);
}

// c0 + c1 u, in GF(q^2).
struct Quadratic {
  Element c0, c1;
};

// Adds (b + u) c, by two products.
void add_monic_product(Quadratic& sum, const Element& b, const Quadratic& c) {
  (sum.c0 += b * c.c0) += c.c1;
  ((sum.c1 += b * c.c1) += c.c0) += c.c1;
}

}  // namespace

Quartic Quartic::operator*(const Quartic& b) const {
  Quartic parts = *this;
  auto& [low0, low1, high0, high1] = parts.c;
  multiply_quadratic(low0, low1, {c[0], c[1]}, {b.c[0], b.c[1]});
  multiply_quadratic(high0, high1, {c[2], c[3]}, {b.c[2], b.c[3]});
  // low + high u + (mixed + low) v
  Quartic product = {{low0 + high1, low1 + high0 + high1, low0, low1}};
  multiply_quadratic(product.c[2], product.c[3], {c[0] + c[2], c[1] + c[3]},
                     {b.c[0] + b.c[2], b.c[1] + b.c[3]});
  product.c[2] += low0;
  product.c[3] += low1;
  return product;
}

// u becomes u + 1, v becomes v + u, and uv becomes uv + v + 1.
void Quartic::conjugate_basis() {
  c[0] += c[1];
  c[0] += c[3];
  c[1] += c[2];
  c[2] += c[3];
}

// The value of Algorithm 1 of Bhattacharya et al., but for a factor in GF(q^2), which the final
// exponentiation removes. The paper's form holds for m = 7 mod 8. For m = 1 mod 8, x1 + 1 takes the
// place of x1, and the lines' constant terms lose their x1.
//
// The lines are not multiplied: their coefficient of v follows C' = (b + u) C + C_before, which
// needs no y. batch.h derives it. With A(i) and Z(i) for x1 and x2 as line i meets them:
//   l(i) = g(i) + v, and e(i) = h(i)^2, where h(i) = A(i) + Z(i-1) + u;
//   C(i+1) = h(i) C(i) + C(i-1), and the whole product is C(n) l(n-1) + e(n) C(n-1).
Quartic Quartic::miller_loop(const Affine& p, const Affine& q) {
  const Routines& field = p.x.field();
  const int m = field.shape->degree;
  assert(m % 8 == 7 || m % 8 == 1);
  const bool as_printed = m % 8 == 7;
  const int steps = (m - 1) / 2;
  const Element zero(field, 0);
  const Element one(field, 1);

  Element x1 = as_printed ? p.x : p.x + one;
  Element x2 = q.x;
  const Element s = x1 + one;
  const Quartic chord = {{s * (p.x + x2 + one) + p.y + q.y, s + x2, one, zero}};

  std::array<Quadratic, 2> terms = {{{zero, zero}, {one, zero}}};
  Quadratic* older = &terms.front();
  Quadratic* newer = &terms.back();
  for (int step = 0; step < steps; ++step) {
    x1.apply_root();
    add_monic_product(*older, x1 + x2, *newer);
    std::swap(older, newer);
    x2.apply_frobenius();
  }

  // The last line is g + v. By then both points have been raised to the power 2^steps.
  Element g0 = (as_printed ? p.y + p.x : p.y) + q.y + one;
  g0.apply_frobenius(steps);
  Element x1_root = x1;
  x1_root.apply_root();
  g0 += x1 * (x1_root + x2);

  // The product of the lines is C (g + v) + (x1 + x2^2 + 1 + u) C_before.
  Quadratic low = {zero, zero};
  multiply_quadratic(low.c0, low.c1, {newer->c0, newer->c1}, {g0, x1 + x2});
  x2.apply_frobenius();
  add_monic_product(low, x1 + x2 + one, *older);
  return chord * Quartic{{low.c0, low.c1, newer->c0, newer->c1}};
}

}  // namespace pairlane::eta
