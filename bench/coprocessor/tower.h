// Microcode for Fp12 = Fp2[W]/(W^6 - zeta), with zeta = 1 + i: Yao et al., Sections 3.1 and 4.3.
#pragma once

#include <array>
#include <optional>

#include "bench/coprocessor/microcode.h"
#include "curves/arithmetic.h"

namespace pairlane::bench::coprocessor {

inline constexpr Factor kZeta = {1, 1};

// The coefficients of 1, W ... W^5.
using Dodecic = std::array<Operand, 6>;
// The same, with nothing in place of those that are known to be zero.
using Sparse = std::array<std::optional<Operand>, 6>;

class Tower {
 public:
  Tower(Assembler& code, const mpz_class& p);

  // In Fp.
  [[nodiscard]] Operand one() const { return one_; }
  [[nodiscard]] Operand zero() const { return zero_; }
  // zeta^(k (p^n - 1)/6), for n of 1 or 2: what the n-th Frobenius map multiplies W^k by.
  [[nodiscard]] Operand gamma(int n, size_t k) const { return gammas_[n - 1][k]; }

  // These take only the adder.
  Operand add(int j, const Operand& a, int k, const Operand& b);
  Operand negate(const Operand& a) { return add(-1, a, 0, a); }
  Operand conjugate(const Operand& a);
  Dodecic conjugate(const Dodecic& f);

  // These join the open group.
  Operand square_coefficient(const Dodecic& f, size_t k);
  Dodecic sparse_product(const Dodecic& f, const Sparse& g);

  // These are whole groups.
  Dodecic multiply(const Dodecic& f, const Dodecic& g);
  Dodecic square_cyclotomic(const Dodecic& f);
  Dodecic to_p(const Dodecic& f);
  Dodecic to_p_squared(const Dodecic& f);
  Dodecic to_p6_less_1(const Dodecic& f);

 private:
  Operand invert_in_fp(const Operand& d);

  Assembler& code_;
  mpz_class p_;
  Operand one_;
  Operand zero_;
  std::array<Dodecic, 2> gammas_;
};

}  // namespace pairlane::bench::coprocessor
