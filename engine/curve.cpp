#include "engine/curve.h"

#include <utility>

#include "engine/big_integer.h"

namespace pairlane {

Curve::Curve(CurveDefinition definition) : CurveDefinition(std::move(definition)) {
  constexpr int kWindowBits = 5;
  const mpz_class u = to_mpz(u_magnitude) * (u_negative ? -1 : 1);
  mpz_class prime;
  mpz_class order;
  mpz_class loop_count;
  if (family == Family::kBn) {
    order = (((36 * u + 36) * u + 18) * u + 6) * u + 1;
    prime = order + 6 * u * u;
    loop_count = 6 * u + 2;
  } else {
    order = (u * u - 1) * u * u + 1;
    prime = (u - 1) * (u - 1) * order / 3 + u;
    loop_count = u;
  }
  p = to_integer(prime);
  r = to_integer(order);
  u_digits = ladder_digits(u_magnitude);
  loop_digits = ladder_digits(to_integer(abs(loop_count)));
  u_power = plan_power(u_magnitude);
  frobenius_exponent = sliding_windows(to_integer((prime - 1) / 6), kWindowBits);
  root_exponent = sliding_windows(to_integer((prime - 3) / 4), kWindowBits);
}

}  // namespace pairlane
