// Eta pairings and what goes with them, for any number of items. The routines must be those of
// the curve's field. No item's result depends on another's, or on the routines' kernel.
//
// Each field is written once, over a word of bit_word.h, whose lane is 64 bits in the vertical mode
// and the whole register in the horizontal one. The extensions, the group and the Miller loops call
// the field through routines.h, and so are compiled once. Nothing here runs in constant time.
//
// A comb is mostly look-ups, which vertically take a load for each lane, so it favours the
// horizontal mode. A carry-less product has none, and vertically nothing in it crosses a lane, so
// it favours the vertical one. One pairing alone is always sooner horizontally.
//
// Bhattacharya et al. multiply lines l(0) ... l(n-1), with n = (m + 1)/2 in GF(p^m), and one chord.
// The loops of quartic.cpp and sextic.cpp take a shorter route. The final exponentiation removes
// any factor in K, the subfield without v. A line's norm over K is a product of two verticals, and
// its neighbours share one each: l(i) conj(l(i)) = e(i) e(i+1). So the reciprocal of l(i-1)/e(i-1)
// is conj(l(i-1))/e(i). That and l(i)/e(i) have a combination that lies in K, and therefore the
// partial products, suitably scaled, obey a recurrence of three terms over K. It is enough to
// follow their coefficient C(i) of v, from C(0) = 0 and C(1) = 1. The last two terms give back the
// whole product up to a factor in K, and only that step needs the points' y. Nothing is divided,
// and no dropped factor can be zero on the curve, so there are no special cases.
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
