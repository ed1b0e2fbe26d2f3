// Characteristic 3: GF(q^6) = GF(q)[u, v], with u^3 = u + 1 and v^2 = -1, and the Miller loop.
#pragma once

#include <array>

#include "binary_eta/group.h"

namespace pairlane::eta {

struct Sextic {
  static constexpr int kDegree = 6;
  std::array<Element, kDegree> c;  // Of 1, u, u^2, v, uv, u^2 v.

  // Fifteen products.
  Sextic operator*(const Sextic& b) const;
  // Cubes u and v, and leaves the coefficients.
  void conjugate_basis();

  static Sextic miller_loop(const Affine& p, const Affine& q);
};

}  // namespace pairlane::eta
