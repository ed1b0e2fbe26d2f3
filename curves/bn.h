// The integers around a Barreto-Naehrig curve.
#pragma once

#include <gmpxx.h>

#include "engine/curves/bn_family.h"
#include "engine/curves/curve.h"
#include "engine/numbers/big_integer.h"

namespace pairlane::curves {

inline mpz_class parameter_of(const CurveDefinition& curve) {
  return to_mpz(curve.u_magnitude) * (curve.u_negative ? -1 : 1);
}

inline int bit_length(const mpz_class& n) {
  return static_cast<int>(mpz_sizeinbase(n.get_mpz_t(), 2));
}

// The number of terms in the non-adjacent form, which has one wherever 3n and n differ in a bit.
inline int naf_weight(const mpz_class& n) {
  const mpz_class magnitude = abs(n);
  const mpz_class triple = 3 * magnitude;
  return static_cast<int>(mpz_hamdist(triple.get_mpz_t(), magnitude.get_mpz_t()));
}

// That of the Miller loop's count: 6u + 2 on BN curves, and u on BLS12 curves.
inline int loop_naf_weight(const CurveDefinition& curve) {
  const mpz_class u = parameter_of(curve);
  return naf_weight(curve.family == CurveFamily::kBn ? mpz_class(6 * u + 2) : u);
}

// Since GMP 6.2 this is the Baillie-PSW test, and then 16 rounds of Miller-Rabin.
inline bool is_prime(const mpz_class& n) { return mpz_probab_prime_p(n.get_mpz_t(), 40) != 0; }

}  // namespace pairlane::curves
