// Pairings and pairing products of points that nobody has checked yet.
#pragma once

#include <span>
#include <variant>
#include <vector>

#include "base/bytes.h"
#include "base/outcome.h"
#include "base/parallel_for.h"
#include "dispatch/eta_kernel.h"
#include "dispatch/kernel.h"
#include "pairings/pairing_curve.h"

namespace pairlane {

struct Infinity {};

// Infinity, affine coordinates (among which (0, 0) is a point off the curve), or compressed bytes
// (on bls12-381 only). On an eta curve a finite point is bytes: x and then y, big-endian.
template <size_t Degree>
using PointInput = std::variant<Infinity, Point<Degree>, Bytes>;

struct PairRequest {
  PairingCurve curve;
  PointInput<1> g1;
  PointInput<2> g2;
};

struct PairResult {
  Outcome outcome;  // Valid when there is a value.
  Gt gt{};
  std::vector<Bytes> eta_gt = {};  // Its place on an eta curve: the coefficients, big-endian.
};

struct PairOptions {
  // Skip the subgroup checks. A point outside its subgroup then gets a meaningless value.
  bool trusted = false;
  bool exact = false;
  Coordinates coordinates = Coordinates::kAuto;
  Multiplier multiplier = Multiplier::kAuto;
};

// Throws std::invalid_argument, with a message for people, unless the curve has the kernel's mode
// and the variants in the options. Below, a request on such a curve is unprocessed.
void require_pairing(const Kernel& kernel, PairingCurve curve, const PairOptions& options);

// The optimal ate pairing, or the eta pairing. Unless `exact` is set, the former is raised to
// 2u(6u^2 + 3u + 1) on BN curves and to 3 on BLS12 curves. Curves may be mixed. Thread-safe, like
// the function below.
void pair(const Kernel& kernel, std::span<const PairRequest* const> requests,
          std::span<PairResult> results, PairOptions options = {},
          const ParallelFor& parallel_for = nullptr);

// Asks whether the product of the pairings is 1. The empty product is.
struct ProductRequest {
  struct Factor {
    PointInput<1> g1;
    PointInput<2> g2;
  };
  PairingCurve curve;
  std::vector<Factor> factors;
};

// The points of a PairRequest or of a Factor.
struct FactorView {
  const PointInput<1>* g1;
  const PointInput<2>* g2;
};

// A malformed outcome's position is that of the factor.
void check_products(const Kernel& kernel, std::span<const ProductRequest* const> requests,
                    std::span<Outcome> outcomes, PairOptions options = {},
                    const ParallelFor& parallel_for = nullptr);

}  // namespace pairlane
