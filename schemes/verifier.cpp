#include "schemes/verifier.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <tuple>

#include "schemes/reducer.h"
#include "verify/late_tests.h"

namespace pairlane {
namespace {

// Debt is paid off at this fraction of the work of checks made one by one.
constexpr int64_t kRepaymentShare = 8;

using AnyCase = Case<Claim>;

// The cases on one curve, by kind.
class SortedCases {
 public:
  template <class SchemeClaim>
  std::vector<Case<SchemeClaim>>& of() {
    return std::get<std::vector<Case<SchemeClaim>>>(lists_);
  }

  explicit SortedCases(std::span<const AnyCase> cases) {
    for (const AnyCase& c : cases) {
      std::visit([&]<class Kind>(const Kind& held) { of<Kind>().push_back({&held, c.outcome}); },
                 *c.claim);
    }
  }

 private:
  template <class... Kind>
  static std::tuple<std::vector<Case<Kind>>...> lists_for(const std::variant<Kind...>&);

  decltype(lists_for(std::declval<Claim>())) lists_;
};

}  // namespace

struct Verifier::State {
  const Kernel& kernel;
  VerifierOptions options;
  // The work by which the last combination exceeded checking each equation, as it does when
  // failures are common. No other is tried until that is paid off. So no input can make a run take
  // more than 9/8 of the work of checking each, and one batch.
  int64_t debt = 0;
  bool last_batch_held = false;
  Screen screen = Screen(options.entropy);
  Families families = {};

  Screen* usable_screen() { return options.each ? nullptr : &screen; }

  void judge(const Backend& backend, std::vector<AnyCase> cases) {
    SortedCases sorted(cases);
    CurveBatch batch = {backend, options.parallel_for, /*tests_late=*/true, usable_screen()};
    reduce(sorted, batch);
    batch.settle(check(batch));

    // The others are malformed. Tests in their turn show which fault comes first. An unknown key
    // stays unknown, though the table may have grown by now.
    std::erase_if(cases, [](const AnyCase& c) {
      return c.outcome->valid() || c.outcome->reason == Reason::kEquationFails ||
             c.outcome->reason == Reason::kUnknownKey;
    });
    if (!cases.empty()) {
      SortedCases faulty(cases);
      CurveBatch again = {backend, options.parallel_for};
      reduce(faulty, again);
      // If no test finds the outsider, it is a point that a key table or its caller vouched for.
      again.settle(std::vector(again.equations.size(), Finding::kFails));
    }
    for_each_family(
        [&]<class Family>() { Family::explain(sorted.of<typename Family::Claim>(), batch); });
  }

  void reduce(SortedCases& cases, CurveBatch& batch) {
    Reducer reducer(batch);
    for_each_family([&]<class Family>() {
      const auto& own = cases.of<typename Family::Claim>();
      if (!own.empty()) std::get<Family>(families).reduce(own, reducer);
    });
    reducer.reduce_signatures(options.keys.get());
  }

  std::vector<Finding> check(const CurveBatch& batch) {
    const Backend& backend = batch.backend;
    const Equations& equations = batch.equations;
    const LateTests tests = {backend, equations, batch.screen, options.parallel_for};
    const int64_t work_alone = work_for_each(equations);
    // Paying a debt would make good cells dozens of times dearer, and a search among bad ones costs
    // less than twice their own checks.
    const bool exempt = has_long_products(equations);
    // Equations that fit one register have their final exponentiations for the price of one.
    if (!options.each && equations.size() > backend.lanes() && (debt == 0 || exempt)) {
      if (const auto weights = draw_weights(options.entropy, equations.size())) {
        const size_t block = block_size_for(equations.size(), last_batch_held);
        const CombinedResult result =
            check_combined(backend, equations, *weights, block, options.parallel_for);
        if (!exempt) debt = std::max<int64_t>(0, result.work - work_alone);
        last_batch_held =
            std::ranges::count(result.findings, Finding::kHolds) == std::ssize(equations);
        return tests.after_combination(result);
      }
    }
    debt = std::max<int64_t>(0, debt - work_alone / kRepaymentShare);
    return tests.after_each(check_each(backend, equations, options.parallel_for));
  }
};

Verifier::Verifier(const Kernel& kernel, VerifierOptions options)
    : state_(std::make_unique<State>(State{kernel, std::move(options)})) {}

Verifier::Verifier(Verifier&&) noexcept = default;
Verifier& Verifier::operator=(Verifier&&) noexcept = default;
Verifier::~Verifier() = default;

const Kernel& Verifier::kernel() const { return state_->kernel; }

const ParallelFor& Verifier::parallel_for() const { return state_->options.parallel_for; }

SubgroupCheck Verifier::subgroup_check() { return {.screen = state_->usable_screen()}; }

void Verifier::verify(std::span<const Claim* const> claims, std::span<Outcome> outcomes) {
  assert(claims.size() == outcomes.size());
  std::ranges::fill(outcomes, Outcome{});
  std::map<const Curve*, std::vector<AnyCase>> by_curve;
  for (size_t i = 0; i < claims.size(); ++i) {
    by_curve[&curve_of(*claims[i])].push_back({claims[i], &outcomes[i]});
  }
  for (auto& [curve, cases] : by_curve) {
    if (offers(state_->kernel, *curve)) {
      state_->judge(backend_for(state_->kernel, *curve), std::move(cases));
    } else {
      for (const AnyCase& c : cases) *c.outcome = {Reason::kUnsupported};
    }
  }
}

}  // namespace pairlane
