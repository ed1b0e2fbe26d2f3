#include "engine/curves/curve.h"

#include <utility>

#include "engine/curves/bn_family.h"
#include "engine/numbers/big_integer.h"

namespace pairlane {
namespace {

// Whether the polynomial in psi, which kills G2, kills no other point of a BN curve's twist. That
// is so if its degree as an endomorphism shares no factor with the cofactor.
bool kills_only_g2(const std::array<mpz_class, 4>& c, const mpz_class& p, const mpz_class& r) {
  const mpz_class trace = p + 1 - r;
  // As a + b psi, by psi^2 = trace psi - p.
  const mpz_class a = c[0] - c[2] * p - c[3] * trace * p;
  const mpz_class b = c[1] + c[2] * trace + c[3] * (trace * trace - p);
  return gcd(a * a + a * b * trace + b * b * p, 2 * p - r) == 1;
}

}  // namespace

Curve::Curve(CurveDefinition definition) : CurveDefinition(std::move(definition)) {
  const mpz_class u = to_mpz(u_magnitude) * (u_negative ? -1 : 1);
  mpz_class prime;
  mpz_class order;
  mpz_class loop_count;
  if (family == CurveFamily::kBn) {
    order = bn_order(u);
    prime = bn_modulus(u);
    loop_count = 6 * u + 2;
    short_g2_test = kills_only_g2({u + 1, u, u, -2 * u}, prime, order);
    loop_tests_g2 = kills_only_g2({loop_count, 1, -1, 1}, prime, order);
  } else {
    order = (u * u - 1) * u * u + 1;
    prime = (u - 1) * (u - 1) * order / 3 + u;
    loop_count = u;
    third_power = {{}, {signed_windows(to_integer(abs(u - 1) / 3), 4)}};
  }
  p = to_integer(prime);
  r = to_integer(order);
  splitter = ScalarSplitter(p, r);
  u_digits = ladder_digits(u_magnitude);
  loop_digits = ladder_digits(to_integer(abs(loop_count)));
  u_power = plan_power(u_magnitude);
  frobenius_exponent = chain_for(to_integer((prime - 1) / 6));
  const Integer quarter = to_integer((prime - 3) / 4);
  root_exponent =
      family == CurveFamily::kBn ? chain_for(quarter) : chain_in_radix(quarter, u_magnitude);
}

}  // namespace pairlane
