// Eta pairings and what goes with them, for any number of items. The routines must be those of
// the curve's field. No item's result depends on another's, or on the routines' kernel.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "binary_eta/curve.h"
#include "binary_eta/routines.h"

namespace pairlane::eta {

// An element of GF(q^k), in the basis of quartic.h or sextic.h.
using Value = std::vector<Coefficients>;

using Points = std::span<const Point* const>;

std::vector<bool> are_on_curve(const Curve& curve, const Routines& field, Points points);
// For points of the curve.
std::vector<bool> are_in_subgroup(const Curve& curve, const Routines& field, Points points);

// The pairing of p[i] and q[i], for each i. It is meaningless unless both have order r.
std::vector<Value> pairings(const Curve& curve, const Routines& field, Points p, Points q);

// 1 if there are no factors.
Value product(const Curve& curve, const Routines& field, std::span<const Value> factors);

// Points of order r that look random. Different indices give different points.
std::vector<Point> sample_points(const Curve& curve, const Routines& field,
                                 std::span<const uint64_t> indices);

}  // namespace pairlane::eta
