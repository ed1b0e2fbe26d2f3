#include "binary_eta/group.h"

#include <array>
#include <vector>

namespace pairlane::eta {
namespace {

// Adds constant times `term`, for a constant from 0 to p - 1.
void add_multiple(Element& sum, int constant, const Element& term) {
  for (int i = 0; i < constant; ++i) sum += term;
}

LaneMask zero_lanes(const Element& a) {
  LaneMask mask = 0;
  for (int lane = 0; lane < a.field().lanes; ++lane) mask |= LaneMask{a.is_zero(lane)} << lane;
  return mask;
}

}  // namespace

Affine Affine::load(const Routines& field, std::span<const Point* const> points) {
  std::vector<const Coefficients*> xs;
  std::vector<const Coefficients*> ys;
  for (const Point* point : points) {
    xs.push_back(&point->x);
    ys.push_back(&point->y);
  }
  return {Element(field, xs), Element(field, ys)};
}

Affine Projective::to_affine() const {
  const Element scale = inverse(z);
  return {x * scale, y * scale};
}

void Projective::apply_frobenius(int times) {
  for (Element* coordinate : {&x, &y, &z}) coordinate->apply_frobenius(times);
}

Affine negated(const Curve& curve, const Affine& p) {
  return {p.x, -(p.y + Element(p.x.field(), curve.a3))};
}

// With the slope s = u/v: x3 = s^2 - x1 - x2, and y3 = s (x1 - x3) - y1 - a3.
Projective sum(const Curve& curve, const Projective& p, const Projective& q) {
  const Element x1 = p.x * q.z;
  const Element y1 = p.y * q.z;
  const Element x2 = q.x * p.z;
  const Element z = p.z * q.z;
  const Element u = q.y * p.z - y1;
  const Element v = x2 - x1;
  const Element v2 = v * v;
  const Element v3 = v2 * v;
  const Element x3 = u * u * z - v2 * (x1 + x2);  // Over v^2 z.
  Projective result = {v * x3, u * (v2 * x1 - x3) - v3 * y1, v3 * z};
  add_multiple(result.y, curve.a3, -result.z);
  return result;
}

LaneMask on_curve(const Curve& curve, const Affine& p) {
  const Routines& field = p.x.field();
  const Element left = p.y * (p.y + Element(field, curve.a3));
  const Element right = p.x * (p.x * p.x + Element(field, curve.a4)) + Element(field, curve.b);
  return zero_lanes(left - right);
}

// The curve's group is E(GF(p)) x G, where G has order r. The trace, which is the sum of a point's
// m conjugates, kills G and multiplies E(GF(p)) by m, which is prime to the cofactor. So a point
// is in G if and only if its trace is infinity. That takes some 15 additions.
//
// Whether an addition meets equal or opposite points is the same for all points with a part in G,
// and the tests show that none does. Any other point ends with z = 0, and is refused.
LaneMask in_subgroup(const Curve& curve, const Affine& p) {
  if (curve.cofactor == 1) return ~LaneMask{0};
  Projective others =
      fold_conjugates(Projective::from(p), curve.field->degree - 1,
                      [&](const Projective& a, const Projective& b) { return sum(curve, a, b); });
  others.apply_frobenius();
  const Affine opposite = negated(curve, p);
  return zero_lanes(others.x - opposite.x * others.z) &
         zero_lanes(others.y - opposite.y * others.z) & ~zero_lanes(others.z);
}

// The generator times F^64 +- F^63 +- ... +- 1, where F is the Frobenius map and the index's bits
// are the signs. F is no unit of Z[F], and these numbers have norms far below r. So they differ,
// and no addition meets equal or opposite points.
Affine indexed_points(const Curve& curve, const Routines& field,
                      std::span<const uint64_t> indices) {
  const Point generator = curve.generator();
  const Affine start = Affine::load(field, std::array{&generator});
  const Point opposite = negated(curve, start).lane(0);

  Projective point = Projective::from(start);
  std::vector<const Point*> terms(indices.size());
  for (int bit = 0; bit < 64; ++bit) {
    for (size_t i = 0; i < indices.size(); ++i) {
      terms[i] = (indices[i] >> bit & 1) != 0 ? &generator : &opposite;
    }
    point.apply_frobenius();
    point = sum(curve, point, Projective::from(Affine::load(field, terms)));
  }
  return point.to_affine();
}

}  // namespace pairlane::eta
