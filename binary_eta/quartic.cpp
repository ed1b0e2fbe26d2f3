#include "binary_eta/quartic.h"

#include <cassert>

namespace pairlane::eta {
namespace {

// Multiplies a0 + a1 u by b0 + b1 u in place, with three products and two reductions.
void multiply_quadratic(Element& a0, Element& a1, const Element& b0, const Element& b1,
                        const Element& b_sum) {
  const Wide low(a0, b0);
  a0 += a1;
  Wide other(a1, b1);
  other += low;
  a1 = a0;
  a0 = other;
  other.set_product(a1, b_sum);
  other += low;
  a1 = other;
}

// (a0 + a1 u)(b0 + b1 u)
std::array<Element, 2> quadratic_product(const Element& a0, const Element& a1, const Element& b0,
                                         const Element& b1) {
  std::array<Element, 2> product = {a0, a1};
  multiply_quadratic(product[0], product[1], b0, b1, b0 + b1);
  return product;
}

}  // namespace

Quartic Quartic::operator*(const Quartic& b) const {
  const auto low = quadratic_product(c[0], c[1], b.c[0], b.c[1]);
  const auto high = quadratic_product(c[2], c[3], b.c[2], b.c[3]);
  const auto mixed = quadratic_product(c[0] + c[2], c[1] + c[3], b.c[0] + b.c[2], b.c[1] + b.c[3]);
  // low + high u + (mixed + low) v
  return {{low[0] + high[1], low[1] + high[0] + high[1], mixed[0] + low[0], mixed[1] + low[1]}};
}

// With g = g0 + g1 u: (f0 + f1 v)(g + v) = f0 g + f1 u + (f1 g + f1 + f0) v.
void Quartic::multiply_by_line(const Element& g0, const Element& g1) {
  const std::array<Element, kDegree> rest = {c[3], c[2] + c[3], c[0] + c[2], c[1] + c[3]};
  const Element g_sum = g0 + g1;
  multiply_quadratic(c[0], c[1], g0, g1, g_sum);
  multiply_quadratic(c[2], c[3], g0, g1, g_sum);
  for (int i = 0; i < kDegree; ++i) c[i] += rest[i];
}

// u becomes u + 1, v becomes v + u, and uv becomes uv + v + 1.
void Quartic::conjugate_basis() {
  c[0] += c[1];
  c[0] += c[3];
  c[1] += c[2];
  c[2] += c[3];
}

// Algorithm 1 of Bhattacharya et al., which holds for m = 7 mod 8. For m = 1 mod 8, x1 + 1 takes
// the place of x1, and the lines' constant terms lose their x1.
Quartic Quartic::miller_loop(const Affine& p, const Affine& q) {
  const Routines& field = p.x.field();
  const int m = field.shape->degree;
  assert(m % 8 == 7 || m % 8 == 1);
  const bool as_printed = m % 8 == 7;
  const Element one(field, 1);

  // 1 is its own root, so the constants that every line adds are added once.
  Element x1 = as_printed ? p.x : p.x + one;
  Element y1 = p.y + one;
  Element x2 = q.x;
  Element y2 = q.y;
  Element s = x1 + one;
  Quartic f = {{s * (p.x + x2 + one) + p.y + y2, s + x2, one, Element(field, 0)}};
  for (int step = 0; step < (m + 1) / 2; ++step) {
    s = x1;
    x1.apply_root();
    y1.apply_root();
    Element g0 = s * (x1 + x2);
    g0 += y1;
    g0 += y2;
    if (as_printed) g0 += x1;
    s += x2;
    f.multiply_by_line(g0, s);
    x2.apply_frobenius();
    y2.apply_frobenius();
  }
  return f;
}

}  // namespace pairlane::eta
