// For samples of proofs. The logarithms of all points are known, so one of them is solved for. In
// an invalid record it is off by one.
#pragma once

#include "engine/numbers/big_integer.h"
#include "schemes/sampling.h"

namespace pairlane::sampling {

class Logarithms {
 public:
  Logarithms(const Backend& backend, uint64_t seed)
      : backend_(backend), r_(to_mpz(backend.curve().r)), seed_(seed) {}

  // Of the public point with that index.
  [[nodiscard]] mpz_class of(uint64_t index) const {
    const Weight weight = secret(seed_, index);
    return (weight.low + weight.high * to_mpz(backend_.curve().splitter.lambda())) *
           (weight.negative ? -1 : 1);
  }

  // Of full size.
  [[nodiscard]] Integer scalar(uint64_t index) const {
    return reduced(to_mpz(Integer::from_big_endian(message(seed_, index))));
  }

  [[nodiscard]] Integer reduced(const mpz_class& n) const { return to_integer(modulo(n, r_)); }

  [[nodiscard]] mpz_class power(const mpz_class& base, size_t exponent) const {
    return power_mod(base, exponent, r_);
  }

  // The divisor is a secret, and so not zero.
  [[nodiscard]] Integer quotient(const mpz_class& dividend, mpz_class divisor) const {
    mpz_invert(divisor.get_mpz_t(), divisor.get_mpz_t(), r_.get_mpz_t());
    return reduced(dividend * divisor);
  }

  [[nodiscard]] std::vector<G1Point> in_g1(std::span<const Integer> logarithms) const {
    const NativeG1 g1 = backend_.curve().g1;
    Lists<Multiple<1>> lists;
    for (const Integer& logarithm : logarithms) {
      lists.add({&g1, backend_.curve().splitter.split(logarithm)});
      lists.close();
    }
    return plain(backend_.run(op::MultiScalar<1>{}, lists.views()));
  }

 private:
  const Backend& backend_;
  mpz_class r_;
  uint64_t seed_;
};

}  // namespace pairlane::sampling
