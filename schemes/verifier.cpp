#include "schemes/verifier.h"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "schemes/bls.h"
#include "schemes/combination.h"

namespace pairlane {
namespace {

// Debt is paid off at this fraction of the work of checks made one by one.
constexpr int64_t kRepaymentShare = 8;

}  // namespace

struct Verifier::State {
  const Kernel& kernel;
  VerifierOptions options;
  // The work by which the last combination exceeded checking each equation, as it does when
  // failures are common. No other is tried until that is paid off. So no input can make a run take
  // more than 9/8 of the work of checking each, and one batch.
  int64_t debt = 0;

  std::vector<bool> check(const Backend& backend, const Equations& equations) {
    const int64_t work_alone = work_for_each(equations);
    // Equations that fit one register have their final exponentiations for the price of one.
    if (!options.each && equations.size() > backend.lanes() && debt == 0) {
      if (const auto weights = draw_weights(options.entropy, equations.size())) {
        CombinedResult result = check_combined(backend, equations, *weights, options.parallel_for);
        debt = std::max<int64_t>(0, result.work - work_alone);
        return std::move(result.holds);
      }
    }
    debt = std::max<int64_t>(0, debt - work_alone / kRepaymentShare);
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
}

}  // namespace pairlane
