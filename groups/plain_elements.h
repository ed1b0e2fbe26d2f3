// The elements of G1, G2 and GT that need no backend: generators and inverses.
#pragma once

#include <cstddef>
#include <span>

#include "engine/curves/curve.h"

namespace pairlane {

template <size_t Degree>
Point<Degree> negated(const Curve& curve, Point<Degree> point) {
  for (Integer& residue : point.y) {
    if (residue != Integer{}) residue = curve.p - residue;
  }
  return point;
}

// The conjugate over Fp6, since r divides p^6 + 1.
inline Gt inverse_in_gt(const Curve& curve, Gt value) {
  for (Integer& residue : std::span(value).last(value.size() / 2)) {
    if (residue != Integer{}) residue = curve.p - residue;
  }
  return value;
}

template <size_t Degree>
const Point<Degree>& generator(const Curve& curve) {
  if constexpr (Degree == 1) {
    return curve.g1;
  } else {
    return curve.g2;
  }
}

}  // namespace pairlane
