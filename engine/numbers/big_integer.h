// GMP's integers, for work that is done once for a curve.
#pragma once

#include <gmpxx.h>

#include <cassert>

#include "engine/numbers/plain.h"

namespace pairlane {

inline mpz_class to_mpz(const Integer& n) {
  mpz_class value;
  mpz_import(value.get_mpz_t(), n.words.size(), -1, sizeof(uint64_t), 0, 0, n.words.data());
  return value;
}

inline Integer to_integer(const mpz_class& value) {
  Integer n;
  assert(value >= 0 && mpz_sizeinbase(value.get_mpz_t(), 2) <= 8 * sizeof(n.words));
  mpz_export(n.words.data(), nullptr, -1, sizeof(uint64_t), 0, 0, value.get_mpz_t());
  return n;
}

// Never negative, unlike n % m.
inline mpz_class modulo(mpz_class n, const mpz_class& m) {
  mpz_mod(n.get_mpz_t(), n.get_mpz_t(), m.get_mpz_t());
  return n;
}

// The exponent may be negative.
inline mpz_class power_mod(mpz_class base, const mpz_class& exponent, const mpz_class& m) {
  mpz_powm(base.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), m.get_mpz_t());
  return base;
}

}  // namespace pairlane
