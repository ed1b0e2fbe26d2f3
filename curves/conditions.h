// What a BN curve must satisfy, one condition at a time. Derivation searches for parameters that
// pass these tests, and verification applies them to those that it is given.
#pragma once

#include <gmpxx.h>

#include <array>

#include "curves/arithmetic.h"
#include "curves/limits.h"
#include "engine/curves/curve.h"

namespace pairlane::curves {

struct BnPrimes {
  // Throws CurveError unless p has a length that the engine takes, and both p and r are prime.
  explicit BnPrimes(const mpz_class& u);

  // The right twist has r times this many points.
  [[nodiscard]] mpz_class twist_cofactor() const { return 2 * p - r; }

  mpz_class p;
  mpz_class r;
};

// Whether y^2 = x^3 + b has r points over Fp.
bool gives_order(const Field& field, const BnPrimes& primes, int b);

// The coefficient of the twist, for xi other than zero.
Element twist_coefficient(const Field& field, int b, std::array<int, 2> xi, Twist twist);

// The twist's first point times the cofactor, if that has order r. Empty on the wrong twist.
CurvePoint twist_generator(const EllipticCurve& twist, const BnPrimes& primes);

}  // namespace pairlane::curves
