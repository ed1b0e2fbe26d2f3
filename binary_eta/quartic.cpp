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

// By six products. With g = g0 + g1 u: (f0 + f1 v)(g + v) = f0 g + f1 u + (f1 g + f1 + f0) v.
void multiply_by_line(Quartic& product, const Quartic& f, const Factor& g) {
  auto& [c0, c1, c2, c3] = product.c;
  multiply_quadratic(c0, c1, {f.c[0], f.c[1]}, g);
  const Factor f1(f.c[2], f.c[3]);
  multiply_quadratic(c2, c3, f1, g);
  c0 += f1.a1;
  c1 += f1.sum;
  (c2 += f1.a0) += f.c[0];
  (c3 += f1.a1) += f.c[1];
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

// Algorithm 1 of Bhattacharya et al., which holds for m = 7 mod 8. For m = 1 mod 8, x1 + 1 takes
// the place of x1, and the lines' constant terms lose their x1.
Quartic Quartic::miller_loop(const Affine& p, const Affine& q) {
  const Routines& field = p.x.field();
  const int m = field.shape->degree;
  assert(m % 8 == 7 || m % 8 == 1);
  const bool as_printed = m % 8 == 7;
  const Element one(field, 1);

  // Roots are linear and fix 1, so y1 carries what every line adds to it.
  Element x1 = as_printed ? p.x : p.x + one;
  Element y1 = as_printed ? p.y + p.x + one : p.y + one;
  Element x2 = q.x;
  Element y2 = q.y;
  Element s = x1 + one;
  Quartic first = {{s * (p.x + x2 + one) + p.y + y2, s + x2, one, Element(field, 0)}};
  Quartic second = first;
  Quartic* f = &first;
  Quartic* next = &second;
  for (int step = 0; step < (m + 1) / 2; ++step) {
    s = x1;
    x1.apply_root();
    y1.apply_root();
    Element g0 = s * (x1 + x2);
    (g0 += y1) += y2;
    s += x2;
    multiply_by_line(*next, *f, {g0, s});
    std::swap(f, next);
    x2.apply_frobenius();
    y2.apply_frobenius();
  }
  return *f;
}

}  // namespace pairlane::eta
