// What the compiler knows about a curve. Code is instantiated for each shape; the modulus, the
// parameter u, the generators and all that follows from them are data.
#pragma once

#include <array>

#include "engine/curve.h"

namespace pairlane {

// The members of a shape:
//   kBits            the length of p;
//   kModulusBound    a number just above p, on which every bound rests;
//   kBeta, kXi       the tower;
//   kFamily, kTwist;
//   kSmallB          b, if multiplying by it and by the twist's b should take additions only; or 0.

struct Bls12Shape {
  static constexpr int kBits = 381;
  static constexpr double kModulusBound = 0x1.a1p380;
  static constexpr int kBeta = -1;
  static constexpr std::array<int, 2> kXi = {1, 1};
  static constexpr Family kFamily = Family::kBls12;
  static constexpr Twist kTwist = Twist::kM;
  static constexpr int kSmallB = 4;
};

struct Bn254Shape {
  static constexpr int kBits = 254;
  static constexpr double kModulusBound = 0x1.84p253;
  static constexpr int kBeta = -1;
  static constexpr std::array<int, 2> kXi = {9, 1};
  static constexpr Family kFamily = Family::kBn;
  static constexpr Twist kTwist = Twist::kD;
  static constexpr int kSmallB = 0;
};

template <class Shape>
bool has_shape(const Curve& curve) {
  return curve.p.bit_length() == Shape::kBits && curve.p.to_double() < Shape::kModulusBound &&
         curve.p.to_double() > 0.96 * Shape::kModulusBound && curve.beta == Shape::kBeta &&
         curve.xi == Shape::kXi && curve.family == Shape::kFamily && curve.twist == Shape::kTwist &&
         (Shape::kSmallB == 0 || curve.b == Shape::kSmallB);
}

}  // namespace pairlane
