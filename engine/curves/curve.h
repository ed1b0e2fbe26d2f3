// A pairing-friendly curve as data. The tower is Fp2 = Fp[i]/(i^2 - beta),
// Fp6 = Fp2[v]/(v^3 - xi), Fp12 = Fp6[w]/(w^2 - v), and the curve is y^2 = x^3 + b.
#pragma once

#include <array>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/numbers/chains.h"
#include "engine/numbers/integers.h"
#include "engine/numbers/plain.h"
#include "engine/numbers/split_scalar.h"

namespace pairlane {

enum class CurveFamily : uint8_t { kBn, kBls12 };

// G2 lies on y^2 = x^3 + b/xi (D) or on y^2 = x^3 + b xi (M).
enum class Twist : uint8_t { kD, kM };

enum class Coordinates : uint8_t { kAuto, kProjective, kJacobian, kAffine };

// The simplified SWU map onto y^2 = x^3 + ax + b, and the isogeny from there (RFC 9380, 6.6.3).
template <size_t Degree>
struct SswuMap {
  using Polynomial = std::vector<Residues<Degree>>;  // From degree 0 upward.
  Residues<Degree> z, a, b;
  Polynomial x_numerator, x_denominator, y_numerator, y_denominator;
};

// The towers that the engine computes on.
inline constexpr int kMinBeta = -31;
inline constexpr int kMaxXiSize = 512;

// A product with xi makes no coefficient larger than by this factor.
inline int64_t xi_size(int beta, std::array<int, 2> xi) {
  return std::abs(int64_t{xi[0]}) + std::abs(int64_t{beta} * xi[1]);
}

// What defines a curve.
struct CurveDefinition {
  std::string name;
  CurveFamily family = CurveFamily::kBn;
  Integer u_magnitude;
  bool u_negative = false;
  int b = 0;
  int beta = -1;
  std::array<int, 2> xi{};
  Twist twist = Twist::kD;
  G1Point g1;
  G2Point g2;
  // Null where no standard hashes to the group.
  const SswuMap<1>* g1_map = nullptr;
  const SswuMap<2>* g2_map = nullptr;
  // Where G1 has a map: the point of G2 that its h_eff = 1 - u takes to g2.
  G2Point g2_over_cofactor = {};
  // Where G2 has a map: (u^2 + u) g1, which offsets the power that the twisted loop gives.
  G1Point g1_for_twisted_loop = {};
  // Where a standard hashes to G1 of a BN curve: the even square root of -3(1 + b). Elsewhere zero.
  Integer svdw_c3 = {};
};

// A definition and the integers that follow from it.
struct Curve : CurveDefinition {
  explicit Curve(CurveDefinition definition);

  Integer p;
  Integer r;
  ScalarSplitter splitter;
  Digits u_digits;     // |u|, in whichever of binary and non-adjacent form is cheaper.
  Digits loop_digits;  // Likewise the Miller loop's count: |6u + 2| (BN) or |u| (BLS12).
  PowerPlan u_power;   // |u|, for the cyclotomic subgroup.
  AdditionChain frobenius_exponent;  // (p - 1)/6
  AdditionChain root_exponent;       // (p - 3)/4, rounded down
  // On BN curves, whether the short test of membership in G2 is sound: see engine/group/subgroup.h.
  bool short_g2_test = false;
  // Whether only points of G2 end the Miller loop where those of G2 do.
  bool loop_tests_g2 = true;
  // On BLS12 curves, |u - 1|/3, for the exact final exponentiation.
  PowerPlan third_power;

  [[nodiscard]] bool xi_is_one_plus_i() const { return beta == -1 && xi[0] == 1 && xi[1] == 1; }

  // The length of a coordinate on the wire.
  [[nodiscard]] size_t field_bytes() const { return (p.bit_length() + 7) / 8; }
};

const Curve& bls12_381();
const Curve& bn254();

// A curve is set up when it is first asked for. Listing the names sets up none.
std::span<const std::string_view> built_in_curve_names();
std::span<const Curve* const> built_in_curves();

// Null if no built-in curve has that name.
const Curve* find_curve(std::string_view name);

}  // namespace pairlane
