#include "curves/conditions.h"

#include <cstdlib>
#include <string>

#include "curves/bn.h"
#include "curves/error.h"

namespace pairlane::curves {

BnPrimes::BnPrimes(const mpz_class& u) : p(bn_modulus(u)), r(bn_order(u)) {
  if (const int bits = bit_length(p); bits < kMinBits || bits > kMaxBits) {
    throw CurveError(std::string("the curve is too ") + (bits < kMinBits ? "small" : "large") +
                     ": p has " + std::to_string(bits) + " bits, and must have from " +
                     std::to_string(kMinBits) + " to " + std::to_string(kMaxBits));
  }
  if (!is_prime(p)) throw CurveError("p = 36u^4 + 36u^3 + 24u^2 + 6u + 1 is not prime");
  if (!is_prime(r)) throw CurveError("r = 36u^4 + 36u^3 + 18u^2 + 6u + 1 is not prime");
}

// If the prime r kills a point, it divides the number of points; and Hasse's interval, which holds
// r, is too short for another multiple.
bool gives_order(const Field& field, const BnPrimes& primes, int b) {
  if (b == 0) return false;
  const EllipticCurve curve(field, field.element(b));
  return !curve.multiply(curve.first_point(1), primes.r);
}

Element twist_coefficient(const Field& field, int b, std::array<int, 2> xi, Twist twist) {
  const Element coefficient = field.element(b);
  const Element factor = field.element(xi[0], xi[1]);
  return twist == Twist::kD ? field.divide(coefficient, factor)
                            : field.multiply(coefficient, factor);
}

// Only one of the two sextic twists has a point of order r.
CurvePoint twist_generator(const EllipticCurve& twist, const BnPrimes& primes) {
  CurvePoint point = twist.multiply(twist.first_point(2), primes.twist_cofactor());
  if (twist.multiply(point, primes.r)) return std::nullopt;
  return point;
}

}  // namespace pairlane::curves
