#include "schemes/verifier.h"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "schemes/bls.h"
#include "schemes/combination.h"

namespace pairlane {
namespace {

// Recent equations, and the failures among them. Older ones fade.
class FailureRate {
 public:
  // Above about one failure in twelve, combining and searching costs more than it saves.
  [[nodiscard]] bool high() const { return 12 * failures_ > checked_; }

  void record(size_t checked, size_t failures) {
    const double kept = kMemory / (kMemory + static_cast<double>(checked));
    checked_ = checked_ * kept + static_cast<double>(checked);
    failures_ = failures_ * kept + static_cast<double>(failures);
  }

 private:
  static constexpr double kMemory = 64;
  double checked_ = kMemory;
  double failures_ = 0;
};

}  // namespace

struct Verifier::State {
  const Kernel& kernel;
  VerifierOptions options;
  FailureRate failure_rate = {};

  [[nodiscard]] std::vector<bool> check(const Backend& backend, const Equations& equations) const {
    // Equations that fit one register cost the same as one, and have nothing to share.
    if (!options.each && equations.size() > backend.lanes() && !failure_rate.high()) {
      if (const auto weights = draw_weights(options.entropy, equations.size())) {
        return check_combined(backend, equations, *weights, options.parallel_for);
      }
    }
    std::vector<size_t> all(equations.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<bool> holds(equations.size(), false);
    check_each(backend, equations, all, holds, options.parallel_for);
    return holds;
  }
};

Verifier::Verifier(const Kernel& kernel, VerifierOptions options)
    : state_(std::make_unique<State>(State{kernel, std::move(options)})) {}

Verifier::Verifier(Verifier&&) noexcept = default;
Verifier& Verifier::operator=(Verifier&&) noexcept = default;
Verifier::~Verifier() = default;

void Verifier::verify(std::span<const Claim* const> claims, std::span<Outcome> outcomes) {
  assert(claims.size() == outcomes.size());
  std::ranges::fill(outcomes, Outcome{});
  std::vector<BlsCase> cases(claims.size());
  for (size_t i = 0; i < claims.size(); ++i) {
    cases[i] = {&std::get<BlsClaim>(*claims[i]), &outcomes[i]};
  }

  const Backend& backend = backend_for(state_->kernel, bls12_381());
  Equations equations;
  std::vector<Outcome*> pending;
  reduce_bls(backend, state_->options.keys.get(), state_->options.parallel_for, cases, equations,
             pending);

  const std::vector<bool> holds = state_->check(backend, equations);
  for (size_t i = 0; i < holds.size(); ++i) {
    *pending[i] = {holds[i] ? Reason::kValid : Reason::kEquationFails};
  }
  state_->failure_rate.record(holds.size(), std::count(holds.begin(), holds.end(), false));
}

}  // namespace pairlane
