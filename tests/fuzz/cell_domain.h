// The domain of EIP-7594, from its definition.
#pragma once

#include <vector>

#include "engine/numbers/big_integer.h"
#include "engine/scalars/scalars.h"

namespace pairlane::fuzz {

inline constexpr size_t kBlobElements = CellDomain::kBlobBytes / Scalar::kBytes;

inline const mpz_class& bls12_order() {
  static const mpz_class kOrder = to_mpz(bls12_381().r);
  return kOrder;
}

inline mpz_class scalar_power(mpz_class base, const mpz_class& exponent) {
  mpz_powm(base.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), bls12_order().get_mpz_t());
  return base;
}

// A power of the point at which element `index` of the cells, end to end, is the value.
inline const mpz_class& domain_point(size_t index, size_t exponent = 1) {
  constexpr int kBits = 13;
  static const std::vector<mpz_class> kRoots = [] {
    const mpz_class root = scalar_power(7, (bls12_order() - 1) >> kBits);
    std::vector<mpz_class> roots = {1};
    while (roots.size() < size_t{1} << kBits)
      roots.emplace_back(roots.back() * root % bls12_order());
    return roots;
  }();
  size_t reversed = 0;
  for (int bit = 0; bit < kBits; ++bit) reversed = 2 * reversed + (index >> bit & 1);
  return kRoots[reversed * exponent % kRoots.size()];
}

}  // namespace pairlane::fuzz
