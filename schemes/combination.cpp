#include "schemes/combination.h"

#include <algorithm>
#include <cassert>
#include <map>

namespace pairlane {
namespace {

// Equations whose unshared terms run in one lane, and whose Miller value is kept for the search.
// Longer blocks would save a few squarings, but send more neighbours to checks of their own.
constexpr size_t kBlockSize = 8;
// A failed run of blocks is cut into this many; or into single blocks, if it is at most twice that.
constexpr size_t kFanOut = 8;

// Consecutive blocks.
struct Run {
  size_t first = 0;
  size_t end = 0;
};

// Terms that share their point in the other group, summed in this one:
// e(A, Q)^a e(B, Q)^b = e(aA + bB, Q).
template <size_t Degree>
class MergedTerms {
 public:
  struct Pair {
    size_t run;
    size_t shared;
  };

  void add(size_t shared, const WeightedPoint<Degree>& term) { open_[shared].push_back(term); }

  void close_run(size_t run) {
    for (auto& [shared, terms] : open_) {
      pairs_.push_back({run, shared});
      lists_.push_back(std::move(terms));
    }
    open_.clear();
  }

  // Calls use(run, shared, sum) for each point that was shared in each run.
  void sum(const Backend& backend, const ParallelFor& parallel_for, const auto& use) const {
    const std::vector<std::span<const WeightedPoint<Degree>>> views(lists_.begin(), lists_.end());
    const auto sums = backend.group<Degree>().weighted_sums(views, parallel_for);
    for (size_t i = 0; i < sums.size(); ++i) use(pairs_[i].run, pairs_[i].shared, sums[i]);
  }

 private:
  std::map<size_t, std::vector<WeightedPoint<Degree>>> open_;
  std::vector<Pair> pairs_;
  std::vector<std::vector<WeightedPoint<Degree>>> lists_;
};

class Combination {
 public:
  Combination(const Backend& backend, const Equations& equations, std::span<const Weight> weights,
              const ParallelFor& parallel_for)
      : backend_(backend),
        equations_(equations),
        weights_(weights),
        parallel_for_(parallel_for),
        g1_uses_(equations.g1.size()),
        g2_uses_(equations.g2.size()) {
    for_each_term(whole(), [&](Term term, Weight) {
      ++g1_uses_[term.g1];
      ++g2_uses_[term.g2];
    });
    block_values_ = unshared_values();
  }

  [[nodiscard]] Run whole() const { return {0, (equations_.size() + kBlockSize - 1) / kBlockSize}; }
  [[nodiscard]] size_t first_equation(size_t block) const {
    return std::min(block * kBlockSize, equations_.size());
  }

  // Whether each run's weighted product is 1. Only the shared terms cost new Miller loops.
  [[nodiscard]] std::vector<bool> check(std::span<const Run> runs) const {
    const std::vector<Gt> shared = shared_values(runs);
    Lists<Gt> factors;
    for (size_t i = 0; i < runs.size(); ++i) {
      factors.add(shared[i]);
      for (size_t b = runs[i].first; b < runs[i].end; ++b) factors.add(block_values_[b]);
      factors.close();
    }
    return reduce_to_one(backend_, backend_.products(factors.views()), parallel_for_);
  }

 private:
  // A term merges with others on whichever of its points is used more. Sums in G1 are cheaper.
  enum class Sharing : uint8_t { kNothing, kG1, kG2 };

  [[nodiscard]] Sharing sharing(Term term) const {
    if (g1_uses_[term.g1] > g2_uses_[term.g2]) return Sharing::kG1;
    return g2_uses_[term.g2] > 1 ? Sharing::kG2 : Sharing::kNothing;
  }

  template <class Visit>
  void for_each_term(Run run, const Visit& visit) const {
    for (size_t i = first_equation(run.first); i < first_equation(run.end); ++i) {
      for (const Term term : equations_.terms[i]) visit(term, weights_[i]);
    }
  }

  // For each block, the Miller value of its unshared terms.
  [[nodiscard]] std::vector<Gt> unshared_values() const {
    Lists<WeightedPoint<1>> singles;
    for_each_term(whole(), [&](Term term, Weight weight) {
      if (sharing(term) != Sharing::kNothing) return;
      singles.add({&equations_.g1[term.g1], weight});
      singles.close();
    });
    const auto blinded = backend_.group<1>().weighted_sums(singles.views(), parallel_for_);

    Lists<PointPair> pairs;
    pairs.reserve(blinded.size());
    auto next = blinded.begin();
    for (size_t block = 0; block < whole().end; ++block) {
      for_each_term({block, block + 1}, [&](Term term, Weight) {
        if (sharing(term) == Sharing::kNothing) pairs.add({*next++, equations_.g2[term.g2]});
      });
      pairs.close();
    }
    return backend_.miller_products(pairs.views(), parallel_for_);
  }

  // For each run, the Miller value of its shared terms.
  [[nodiscard]] std::vector<Gt> shared_values(std::span<const Run> runs) const {
    MergedTerms<1> in_g1;
    MergedTerms<2> in_g2;
    for (size_t i = 0; i < runs.size(); ++i) {
      for_each_term(runs[i], [&](Term term, Weight weight) {
        if (sharing(term) == Sharing::kG2) in_g1.add(term.g2, {&equations_.g1[term.g1], weight});
        if (sharing(term) == Sharing::kG1) in_g2.add(term.g1, {&equations_.g2[term.g2], weight});
      });
      in_g1.close_run(i);
      in_g2.close_run(i);
    }

    std::vector<std::vector<PointPair>> pairs(runs.size());
    in_g1.sum(backend_, parallel_for_, [&](size_t run, size_t shared, const G1Point& sum) {
      pairs[run].push_back({sum, equations_.g2[shared]});
    });
    in_g2.sum(backend_, parallel_for_, [&](size_t run, size_t shared, const G2Point& sum) {
      pairs[run].push_back({equations_.g1[shared], sum});
    });
    const std::vector<std::span<const PointPair>> views(pairs.begin(), pairs.end());
    return backend_.miller_products(views, parallel_for_);
  }

  const Backend& backend_;
  const Equations& equations_;
  std::span<const Weight> weights_;
  const ParallelFor& parallel_for_;
  std::vector<size_t> g1_uses_;
  std::vector<size_t> g2_uses_;
  std::vector<Gt> block_values_;
};

void cut(Run run, std::vector<Run>& pieces) {
  const size_t length = run.end - run.first;
  const size_t step = length <= 2 * kFanOut ? 1 : (length + kFanOut - 1) / kFanOut;
  for (size_t first = run.first; first < run.end; first += step) {
    pieces.push_back({first, std::min(first + step, run.end)});
  }
}

}  // namespace

std::vector<bool> check_combined(const Backend& backend, const Equations& equations,
                                 std::span<const Weight> weights, const ParallelFor& parallel_for) {
  assert(weights.size() == equations.size());
  const Combination combination(backend, equations, weights, parallel_for);
  std::vector<bool> holds(equations.size(), false);
  std::vector<size_t> suspects;

  // All runs of one level are checked together, so that they fill the lanes.
  for (std::vector<Run> runs = {combination.whole()}; !runs.empty();) {
    const std::vector<bool> passed = combination.check(runs);
    std::vector<Run> next_level;
    for (size_t k = 0; k < runs.size(); ++k) {
      const Run run = runs[k];
      if (!passed[k] && run.end - run.first > 1) {
        cut(run, next_level);
        continue;
      }
      for (size_t i = combination.first_equation(run.first);
           i < combination.first_equation(run.end); ++i) {
        holds[i] = passed[k];
        if (!passed[k]) suspects.push_back(i);
      }
    }
    runs = std::move(next_level);
  }
  check_each(backend, equations, suspects, holds, parallel_for);
  return holds;
}

}  // namespace pairlane
