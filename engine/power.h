// Powers to a public exponent in Fp and Fp2.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/fp2.h"
#include "engine/integers.h"

namespace pairlane {

// Raises each value to the exponent, whose digits are zero or odd and positive. One chain of
// squarings would wait on its own results, so a few advance side by side.
template <class E>
[[gnu::noinline]] void raise_all(std::span<E> values, const Digits& exponent) {
  constexpr size_t kChains = 2;
  const size_t powers = largest_digit(exponent) / 2 + 1;
  std::vector<E> odd_powers(kChains * powers);

  for (size_t first = 0; first < values.size(); first += kChains) {
    const std::span<E> chains = values.subspan(first, std::min(kChains, values.size() - first));
    const auto power = [&](size_t chain, size_t k) -> E& {
      return odd_powers[chain * powers + k / 2];
    };
    for (size_t c = 0; c < chains.size(); ++c) {
      const E square = sqr(chains[c]);
      power(c, 1) = chains[c];
      for (size_t k = 3; k < 2 * powers; k += 2) power(c, k) = power(c, k - 2) * square;
      chains[c] = power(c, exponent.back());
    }
    for (size_t i = exponent.size() - 1; i-- > 0;) {
      for (E& x : chains) x = sqr(x);
      if (exponent[i] == 0) continue;
      for (size_t c = 0; c < chains.size(); ++c) chains[c] = chains[c] * power(c, exponent[i]);
    }
  }
}

template <class E>
E raised(E x, const Digits& exponent) {
  raise_all(std::span<E>(&x, 1), exponent);
  return x;
}

}  // namespace pairlane
