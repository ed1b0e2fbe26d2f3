// Characteristic 2: GF(q^4) = GF(q)[u, v], with u^2 = u + 1 and v^2 = v + u, and the Miller loop.
#pragma once

#include <array>

#include "binary_eta/group.h"

namespace pairlane::eta {

struct Quartic {
  static constexpr int kDegree = 4;
  std::array<Element, kDegree> c;  // Of 1, u, v, uv.

  // Nine products.
  Quartic operator*(const Quartic& b) const;
  // Squares u and v, and leaves the coefficients.
  void conjugate_basis();

  static Quartic miller_loop(const Affine& p, const Affine& q);
};

}  // namespace pairlane::eta
