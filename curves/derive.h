// From u to a whole BN curve. No points are counted: b is right if r times one point is infinity.
//
// An odd u gives a friendly curve of Pereira et al., with beta = -1 and a D-type twist:
//
//   b            xi            g1             g2 is 2p - r times
//   c^4 + d^6    c^2 + d^3 i   (-d^2, c^2)    (-di, c)
//   c^6 + 4d^4   c^3 + 2d^2 i  (-c^2, 2d^2)   (-c, d - di)
//
// It has the first b that is right among 2, 17, 257, 5, 4097 and 65537, and then among the other
// values of either form in rising order. That gives every curve of the paper, with its generators.
//
// For an even u, each of these is chosen in turn:
//
//   beta     The negative non-square nearest zero.
//   xi       Neither a square nor a cube, with no negative coefficient and the least
//            xi[0] + |beta| xi[1].
//   b        The least positive one that is right.
//   twist    The one whose order r divides.
//   g1, g2   The point with the least positive integer x, and the smaller y; for g2, times 2p - r.
#pragma once

#include <gmpxx.h>

#include <optional>

#include "engine/curves/curve.h"

namespace pairlane::curves {

// The next two results are verified. A curve with the groups of a built-in one takes its name; any
// other is named after its size and a residue of u. Both throw CurveError if u gives no BN curve
// within the engine's limits.

// The friendly curve of Pereira et al. Empty if u is even, or no c and d are small enough.
std::optional<CurveDefinition> derive_friendly(const mpz_class& u);

// The friendly curve if there is one, and otherwise that with the smallest beta, xi and b.
CurveDefinition derive(const mpz_class& u);

// The last step of the general route, for a definition whose u, b, beta and xi are sound.
void choose_twist_and_generators(CurveDefinition& curve);

}  // namespace pairlane::curves
