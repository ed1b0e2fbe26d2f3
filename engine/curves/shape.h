// What the compiler knows about a curve. Code is instantiated for each shape; the modulus, the
// parameter u, the generators and all that follows from them are data.
#pragma once

#include <array>

#include "engine/curves/curve.h"

namespace pairlane {

// The members of a fixed shape:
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
  static constexpr CurveFamily kFamily = CurveFamily::kBls12;
  static constexpr Twist kTwist = Twist::kM;
  static constexpr int kSmallB = 4;
};

struct Bn254Shape {
  static constexpr int kBits = 254;
  static constexpr double kModulusBound = 0x1.84p253;
  static constexpr int kBeta = -1;
  static constexpr std::array<int, 2> kXi = {9, 1};
  static constexpr CurveFamily kFamily = CurveFamily::kBn;
  static constexpr Twist kTwist = Twist::kD;
  static constexpr int kSmallB = 0;
};

// The friendly curve of the papers, and any other of its size with the same tower.
struct Bn254nShape {
  static constexpr int kBits = 254;
  static constexpr double kModulusBound = 0x1.2ap253;
  static constexpr int kBeta = -1;
  static constexpr std::array<int, 2> kXi = {1, 1};
  static constexpr CurveFamily kFamily = CurveFamily::kBn;
  static constexpr Twist kTwist = Twist::kD;
  static constexpr int kSmallB = 0;
};

// Every other BN curve. Its size, tower and twist are known only at run time: see engine/general/.
struct AnyBnShape {
  static constexpr int kMinBits = 128;
  static constexpr int kMaxBits = 638;
  static constexpr CurveFamily kFamily = CurveFamily::kBn;
  static constexpr int kSmallB = 0;
};

template <class Shape>
concept FixedShape = requires { Shape::kXi; };

// A fixed shape's p is at least this share of its kModulusBound.
inline constexpr double kLeastShareOfBound = 0.96;

template <class Shape>
bool has_shape(const Curve& curve) {
  const int bits = curve.p.bit_length();
  if constexpr (FixedShape<Shape>) {
    const double share = curve.p.to_double() / Shape::kModulusBound;
    return curve.family == Shape::kFamily && bits == Shape::kBits && share < 1 &&
           share > kLeastShareOfBound && curve.beta == Shape::kBeta && curve.xi == Shape::kXi &&
           curve.twist == Shape::kTwist && (Shape::kSmallB == 0 || curve.b == Shape::kSmallB);
  } else {
    return curve.family == Shape::kFamily && bits >= Shape::kMinBits && bits <= Shape::kMaxBits;
  }
}

// Calls work<twist>(), with no test at run time if the shape fixes the twist.
template <class Shape>
auto with_twist(Twist twist, const auto& work) {
  if constexpr (FixedShape<Shape>) {
    return work.template operator()<Shape::kTwist>();
  } else {
    return twist == Twist::kD ? work.template operator()<Twist::kD>()
                              : work.template operator()<Twist::kM>();
  }
}

}  // namespace pairlane
