// A point's multiples by the six units +-1, +-lambda and +-lambda^2, which take one field product.
#pragma once

#include <array>

#include "engine/batch/native_points.h"
#include "engine/group/subgroup.h"

namespace pairlane {

// Their coordinates: x by the power of lambda, and y by the sign.
template <class E>
struct UnitCoordinates {
  std::array<E, 3> x;
  std::array<E, 2> y;
};

template <class E>
[[gnu::noinline]] UnitCoordinates<E> unit_coordinates(const Subgroup<E>& group,
                                                      const Affine<E>& p) {
  const E turned = group.phi(p).x;
  return {{p.x, turned, settle(-(p.x + turned))}, {p.y, settle(-p.y)}};
}

}  // namespace pairlane
