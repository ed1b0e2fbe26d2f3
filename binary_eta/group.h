// Points in lanes. One set of formulas serves both characteristics.
#pragma once

#include <cstdint>
#include <span>

#include "binary_eta/curve.h"
#include "binary_eta/element.h"

namespace pairlane::eta {

// Bit i is about lane i.
using LaneMask = unsigned;

struct Affine {
  Element x, y;

  // Lanes beyond the last point repeat it.
  static Affine load(const Routines& field, std::span<const Point* const> points);
  [[nodiscard]] Point lane(int index) const { return {x.lane(index), y.lane(index)}; }
};

// (x/z, y/z)
struct Projective {
  Element x, y, z;

  static Projective from(const Affine& p) { return {p.x, p.y, Element(p.x.field(), 1)}; }
  [[nodiscard]] Affine to_affine() const;
  // The curves are defined over GF(p), so this maps each to itself.
  void apply_frobenius(int times = 1);
};

Affine negated(const Curve& curve, const Affine& p);

// The chord rule. Equal or opposite points give z = 0, as does an input with z = 0.
Projective sum(const Curve& curve, const Projective& p, const Projective& q);

LaneMask on_curve(const Curve& curve, const Affine& p);

// Whether points of the curve have order r.
LaneMask in_subgroup(const Curve& curve, const Affine& p);

// A point of order r for each lane's index. Different indices give different points.
Affine indexed_points(const Curve& curve, const Routines& field, std::span<const uint64_t> indices);

}  // namespace pairlane::eta
