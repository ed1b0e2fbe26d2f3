// Pairings and pairing products of points that nobody has checked yet.
#pragma once

#include <span>
#include <variant>
#include <vector>

#include "engine/curve.h"
#include "kernels/kernel.h"
#include "schemes/bytes.h"
#include "schemes/outcome.h"

namespace pairlane {

struct Infinity {};

// Infinity, affine coordinates (among which (0, 0) is a point off the curve), or compressed bytes
// (on bls12-381 only).
template <size_t Degree>
using PointInput = std::variant<Infinity, Point<Degree>, Bytes>;

struct PairRequest {
  const Curve* curve = nullptr;
  PointInput<1> g1;
  PointInput<2> g2;
};

struct PairResult {
  Outcome outcome;  // Valid when `gt` holds the pairing.
  Gt gt{};
};

// How the eta curves multiply polynomials.
enum class Multiplier : uint8_t { kAuto, kComb, kClmul };

struct PairOptions {
  // Skip the subgroup checks. A point outside its subgroup then gets a meaningless value.
  bool trusted = false;
  bool exact = false;
  Coordinates coordinates = Coordinates::kAuto;
  Multiplier multiplier = Multiplier::kAuto;
};

// The optimal ate pairing, raised to 2u(6u^2 + 3u + 1) on BN curves and to 3 on BLS12 curves.
// Curves may be mixed. Thread-safe, like the function below.
void pair(const Kernel& kernel, std::span<const PairRequest* const> requests,
          std::span<PairResult> results, PairOptions options = {});

// Asks whether the product of the pairings is 1. The empty product is.
struct ProductRequest {
  struct Factor {
    PointInput<1> g1;
    PointInput<2> g2;
  };
  const Curve* curve = nullptr;
  std::vector<Factor> factors;
};

// A malformed outcome's position is that of the factor.
void check_products(const Kernel& kernel, std::span<const ProductRequest* const> requests,
                    std::span<Outcome> outcomes, PairOptions options = {});

}  // namespace pairlane
