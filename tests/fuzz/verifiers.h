// Verifiers that do the same whenever an input is run again.
#pragma once

#include <random>

#include "schemes/verifier.h"

namespace pairlane::fuzz {

// No stage may rely on the order of its parts.
inline void in_reverse(size_t count, const std::function<void(size_t)>& part) {
  while (count > 0) part(--count);
}

inline Verifier repeatable_verifier(const Kernel& kernel, bool each) {
  const auto entropy = [random = std::mt19937()](std::span<std::byte> bytes) mutable {
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random());
    return true;
  };
  return Verifier(kernel, {.each = each, .parallel_for = in_reverse, .entropy = entropy});
}

inline std::vector<Outcome> outcomes_of(const std::vector<Claim>& claims, const Kernel& kernel,
                                        bool each) {
  std::vector<const Claim*> batch(claims.size());
  for (size_t i = 0; i < claims.size(); ++i) batch[i] = &claims[i];
  std::vector<Outcome> outcomes(batch.size());
  repeatable_verifier(kernel, each).verify(batch, outcomes);
  return outcomes;
}

}  // namespace pairlane::fuzz
