// Judges claims of every scheme, on the calling thread.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "base/outcome.h"
#include "base/parallel_for.h"
#include "dispatch/kernel.h"
#include "groups/membership.h"
#include "groups/weights.h"
#include "schemes/registry.h"

namespace pairlane {

class KeyTable;

// The batch size beyond which throughput hardly grows.
inline constexpr size_t kDefaultMaxBatch = 1024;

struct VerifierOptions {
  // Give every claim its own subgroup tests and pairing check, with no randomness.
  bool each = false;
  std::shared_ptr<const KeyTable> keys = nullptr;
  ParallelFor parallel_for = nullptr;
  // Where the weights come from. Only tests should change this.
  EntropySource entropy = system_entropy;
};

// One thread at a time may use a verifier. Making one is cheap.
class Verifier {
 public:
  explicit Verifier(const Kernel& kernel, VerifierOptions options = {});
  Verifier(Verifier&&) noexcept;
  Verifier& operator=(Verifier&&) noexcept;
  ~Verifier();

  // Judges the claims as one batch, each as if it were alone. Schemes and shapes may be mixed.
  // Throws std::bad_alloc, or what parallel_for throws; outcomes not yet reached read kNotJudged.
  void verify(std::span<const Claim* const> claims, std::span<Outcome> outcomes);

  // For other work on the verifier's thread, under the same options.
  [[nodiscard]] const Kernel& kernel() const;
  [[nodiscard]] const ParallelFor& parallel_for() const;
  [[nodiscard]] SubgroupCheck subgroup_check();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pairlane
