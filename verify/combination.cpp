#include "verify/combination.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "groups/plain_elements.h"

namespace pairlane {
namespace {

constexpr int64_t kSubgroupWork = 2;

// How the search goes down from a run that has failed.
struct SearchPlan {
  size_t block_size;
  size_t fan_out = 16;
  // With two pieces: whether the second's product is found by dividing the run's by the first's.
  bool divides = false;
};

// A register checks many runs for the price of one, unless each needs a long product of its own.
SearchPlan plan_search(const Equations& equations, size_t block_size) {
  if (!has_long_products(equations)) return {block_size};
  return {.block_size = std::min<size_t>(block_size, 3), .fan_out = 2, .divides = true};
}

int64_t work_alone(const Equations& equations, size_t i) {
  const ScaledTerm* scaled = equations.scaled_term(i);
  return kCheckWork + kPairWork * std::ssize(equations.terms[i]) +
         (scaled == nullptr ? 0 : kScalarWork * std::ssize(scaled->g1));
}

// On a BLS12 curve, the primes of G1's cofactor are those of u - 1. A weight whose norm has none of
// them is one to one on the points outside G1. A third of all weights have such a prime.
bool can_kill_torsion(const Curve& curve, Weight weight) {
  assert(curve.u_negative && curve.u_magnitude.bit_length() <= 64);
  // The norm is below 2^64, so it comes out right although its terms may wrap around.
  const uint64_t a = weight.low;
  const uint64_t b = weight.high;
  return std::gcd(a * a - a * b + b * b, curve.u_magnitude.words[0] + 1) != 1;
}

// Consecutive blocks.
struct Run {
  size_t first = 0;
  size_t end = 0;
};

// The shared terms of some runs, sorted into sums that have yet to be computed.
struct SharedTerms {
  size_t runs;
  MergedTerms<1> in_g1;
  MergedTerms<2> in_g2;
  MergedScaledTerms scaled;

  [[nodiscard]] int64_t work() const {
    return kCheckWork * static_cast<int64_t>(runs) + in_g1.work() + in_g2.work() + scaled.work();
  }
};

class Combination {
 public:
  Combination(const Backend& backend, const Equations& equations, std::span<const Weight> weights,
              size_t block_size, const ParallelFor& parallel_for)
      : backend_(backend),
        equations_(equations),
        weights_(weights),
        block_size_(block_size),
        parallel_for_(parallel_for),
        g1_uses_(equations.g1.size()),
        g2_uses_(equations.g2.size()) {
    for_each_term(whole(), [&](size_t /*equation*/, Term term) {
      ++g1_uses_[term.g1];
      ++g2_uses_[term.g2];
    });
    sums_in_g2_ = !fits_a_register_unshared();
    compute_block_values();
  }

  [[nodiscard]] Run whole() const {
    return {0, (equations_.size() + block_size_ - 1) / block_size_};
  }
  [[nodiscard]] std::pair<size_t, size_t> equations_in(Run run) const {
    return {run.first * block_size_, std::min(run.end * block_size_, equations_.size())};
  }

  // What the constructor took.
  [[nodiscard]] int64_t unshared_work() const { return unshared_work_; }

  [[nodiscard]] SharedTerms shared_terms(std::span<const Run> runs) const {
    SharedTerms shared = {runs.size(), MergedTerms<1>(equations_), MergedTerms<2>(equations_),
                          MergedScaledTerms(equations_)};
    for (size_t i = 0; i < runs.size(); ++i) {
      for_each_term(runs[i], [&](size_t equation, Term term) {
        if (sharing(term) == Sharing::kG2) shared.in_g1.add(equation, term, weight_of(equation));
        if (sharing(term) == Sharing::kG1) shared.in_g2.add(equation, term, weight_of(equation));
      });
      for (auto [k, end] = equations_in(runs[i]); k < end; ++k) {
        const ScaledTerm* term = equations_.scaled_term(k);
        if (term != nullptr) shared.scaled.add(*term, weight_of(k));
      }
      shared.scaled.close_run(i);
      shared.in_g1.close_run(i);
      shared.in_g2.close_run(i);
    }
    return shared;
  }

  [[nodiscard]] std::array<std::vector<bool>, 2> veiled() const {
    std::array by_group = {std::vector<bool>(equations_.g1.size()),
                           std::vector<bool>(equations_.g2.size())};
    for_each_term(whole(), [&](size_t equation, Term term) {
      if (sharing(term) == Sharing::kG1) {
        by_group[1][term.g2] = true;
      } else if (sharing(term) == Sharing::kG2 || term.loop != Loop::kTwisted ||
                 can_kill_torsion(backend_.curve(), weight_of(equation))) {
        by_group[0][term.g1] = true;
      }
    });
    return by_group;
  }

  // Each run's weighted product. Only the shared terms cost new Miller loops.
  [[nodiscard]] std::vector<Gt> products(std::span<const Run> runs,
                                         const SharedTerms& terms) const {
    const std::vector<Gt> shared = shared_values(terms);
    if (block_values_.empty()) return final_exponentiations(backend_, shared, parallel_for_);
    Lists<Gt> factors;
    for (size_t i = 0; i < runs.size(); ++i) {
      factors.add(shared[i]);
      for (size_t b = runs[i].first; b < runs[i].end; ++b) factors.add(block_values_[b]);
      factors.close();
    }
    return final_exponentiations(backend_, backend_.run(op::Product{}, factors.views()),
                                 parallel_for_);
  }

 private:
  // A term merges with others on whichever of its points is used more. Sums in G1 are cheaper. The
  // weight goes to the other point, so a twisted loop walks a much used key as it is.
  enum class Sharing : uint8_t { kNothing, kG1, kG2 };

  [[nodiscard]] Sharing sharing(Term term) const {
    if (sums_in_g2_ && g1_uses_[term.g1] > g2_uses_[term.g2]) return Sharing::kG1;
    return g2_uses_[term.g2] > 1 ? Sharing::kG2 : Sharing::kNothing;
  }

  // Beside pairs that run anyway, a few more cost less than their sum in G2 and its points' tests.
  [[nodiscard]] bool fits_a_register_unshared() const {
    size_t terms = 0;
    size_t unshared = 0;
    for_each_term(whole(), [&](size_t /*equation*/, Term term) {
      ++terms;
      if (g1_uses_[term.g1] == 1 && g2_uses_[term.g2] == 1) ++unshared;
    });
    return terms <= std::min(backend_.width(), 2 * unshared);
  }

  [[nodiscard]] Weight weight_of(size_t equation) const { return weights_[equation]; }

  void for_each_term(Run run, const auto& visit) const {
    for (auto [i, end] = equations_in(run); i < end; ++i) {
      for (const Term term : equations_.terms[i]) visit(i, term);
    }
  }

  // For each block, the Miller value of its unshared terms. A lone block is not searched, so its
  // few pairs wait for the shared ones, and fill the lanes with them.
  void compute_block_values() {
    bool twisted = false;
    Lists<Multiple<1>> singles;
    for_each_term(whole(), [&](size_t equation, Term term) {
      if (sharing(term) != Sharing::kNothing) return;
      singles.add({&equations_.g1[term.g1], weight_of(equation)});
      singles.close();
      twisted = twisted || term.loop == Loop::kTwisted;
    });
    const auto blinded = backend_.run(op::MultiScalar<1>{}, singles.views(), parallel_for_);

    // A weight may veil a point that the twisted loop would test.
    unshared_work_ = (1 + kPairWork + (twisted ? 1 : 0)) * std::ssize(blinded);

    auto next = blinded.begin();
    const auto pairs_of = [&](size_t block, const auto& add) {
      for_each_term({block, block + 1}, [&](size_t /*equation*/, Term term) {
        if (sharing(term) == Sharing::kNothing) add({*next++, equations_.g2[term.g2], term.loop});
      });
    };
    if (blinded.empty()) return;
    if (whole().end == 1 && blinded.size() <= kLongBlock && !twisted) {
      pairs_of(0, [&](const NativePair& pair) { waiting_.push_back(pair); });
    } else {
      block_values_ = miller_in_slabs(backend_, whole().end, pairs_of, parallel_for_);
    }
  }

  // For each run, the Miller value of its shared terms.
  [[nodiscard]] std::vector<Gt> shared_values(const SharedTerms& terms) const {
    PairsByRun pairs(terms.runs, waiting_);
    terms.in_g1.add_pairs(backend_, parallel_for_, pairs);
    terms.in_g2.add_pairs(backend_, parallel_for_, pairs);
    terms.scaled.add_pairs(backend_, parallel_for_, pairs);
    const std::vector<std::span<const NativePair>> views(pairs.begin(), pairs.end());
    return backend_.run(op::MillerProduct{}, views, parallel_for_);
  }

  const Backend& backend_;
  const Equations& equations_;
  std::span<const Weight> weights_;
  size_t block_size_;
  const ParallelFor& parallel_for_;
  std::vector<size_t> g1_uses_;
  std::vector<size_t> g2_uses_;
  bool sums_in_g2_ = true;
  std::vector<Gt> block_values_;
  std::vector<NativePair> waiting_;  // In place of those.
  int64_t unshared_work_ = 0;
};

// The runs that are still in doubt. Those of one level are checked together, to fill the lanes.
class Search {
 public:
  Search(const Backend& backend, const Combination& combination, const Equations& equations,
         SearchPlan plan)
      : backend_(backend),
        combination_(combination),
        equations_(equations),
        plan_(plan),
        findings_(equations.size(), Finding::kFails),
        moot_(equations.size()),
        level_({combination.whole()}) {}

  [[nodiscard]] std::span<const Run> level() const { return level_; }

  // Takes the products of this level's runs, and goes on to the next.
  void descend(std::span<const Gt> products) {
    std::vector<std::pair<Run, const Gt*>> known;
    known.reserve(level_.size() + second_pieces_.size());
    for (size_t k = 0; k < level_.size(); ++k) known.emplace_back(level_[k], &products[k]);
    const std::vector<Gt> quotients = products_of_second_pieces(products);
    for (size_t k = 0; k < quotients.size(); ++k)
      known.emplace_back(second_pieces_[k].run, &quotients[k]);
    level_.clear();
    second_pieces_.clear();

    for (const auto& [run, product] : known) note(run, finding_from(*product));
    for (const auto& [run, product] : known) {
      if (*product != kGtOne && !is_moot(run)) cut(run, *product);
    }
  }

  // The equations that are left to checks of their own.
  [[nodiscard]] std::vector<size_t> suspects() const {
    std::vector<Run> runs = failed_blocks_;
    runs.insert(runs.end(), level_.begin(), level_.end());
    for (const SecondPiece& second : second_pieces_) runs.push_back(second.run);
    std::vector<size_t> all;
    for (const Run run : runs) {
      for (auto [i, end] = combination_.equations_in(run); i < end; ++i) {
        if (!moot_[i]) all.push_back(i);
      }
    }
    return all;
  }

  [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }

 private:
  struct SecondPiece {
    Run run;
    Gt of_both;
    size_t first_piece;  // In the level.
  };

  // A divisor of zero gives zero, which passes no check.
  [[nodiscard]] std::vector<Gt> products_of_second_pieces(std::span<const Gt> products) const {
    Lists<Gt> factors;
    for (const SecondPiece& second : second_pieces_) {
      factors.add(second.of_both);
      factors.add(inverse_in_gt(backend_.curve(), products[second.first_piece]));
      factors.close();
    }
    return backend_.run(op::Product{}, factors.views());
  }

  void note(Run run, Finding finding) {
    const auto [first, end] = combination_.equations_in(run);
    if (finding == Finding::kHolds) std::fill_n(&findings_[first], end - first, finding);
    if (finding != Finding::kFails) return;
    size_t claim_end = first + 1;
    while (equations_.is_sequel(claim_end) && !moot_[claim_end]) ++claim_end;
    for (size_t i = end; i < claim_end; ++i) moot_[i] = true;
  }

  [[nodiscard]] bool is_moot(Run run) const {
    auto [i, end] = combination_.equations_in(run);
    while (i < end && moot_[i]) ++i;
    return i == end;
  }

  void cut(Run run, const Gt& product) {
    if (run.end - run.first == 1) return failed_blocks_.push_back(run);
    const size_t step = (run.end - run.first + plan_.fan_out - 1) / plan_.fan_out;
    for (size_t first = run.first; first < run.end; first += step)
      level_.push_back({first, std::min(first + step, run.end)});
    if (!plan_.divides || finding_from(product) == Finding::kHasOutsider) return;
    second_pieces_.push_back({level_.back(), product, level_.size() - 2});
    level_.pop_back();
  }

  const Backend& backend_;
  const Combination& combination_;
  const Equations& equations_;
  SearchPlan plan_;
  std::vector<Finding> findings_;
  // By equation: whether a run that lies before it, within its claim, has failed.
  std::vector<bool> moot_;
  std::vector<Run> level_;
  std::vector<SecondPiece> second_pieces_;
  std::vector<Run> failed_blocks_;
};

}  // namespace

bool has_long_products(const Equations& equations) {
  constexpr size_t kLongProduct = 32;
  size_t summands = 0;
  for (const ScaledTerm& term : equations.scaled) summands += term.g1.size();
  return summands >= kLongProduct * equations.size();
}

int64_t work_for_each(const Equations& equations) {
  int64_t total = 0;
  for (size_t i = 0; i < equations.size(); ++i) total += work_alone(equations, i);
  return total;
}

CombinedResult check_combined(const Backend& backend, const Equations& equations,
                              std::span<const Weight> weights, size_t block_size,
                              const ParallelFor& parallel_for) {
  assert(weights.size() == equations.size());
  const SearchPlan plan = plan_search(equations, block_size);
  const Combination combination(backend, equations, weights, plan.block_size, parallel_for);
  CombinedResult result = {{}, combination.unshared_work(), combination.veiled()};
  // Checks of their own would have tested these points on the way.
  for (size_t place = 0; place < equations.g2.size(); ++place) {
    if (result.veiled[1][place] && equations.g2.untested[place]) result.work += kSubgroupWork;
  }

  Search search(backend, combination, equations, plan);
  for (bool first = true; !search.level().empty(); first = false) {
    SharedTerms shared = combination.shared_terms(search.level());
    int64_t alone = 0;
    for (const Run run : search.level()) {
      for (auto [i, end] = combination.equations_in(run); i < end; ++i)
        alone += work_alone(equations, i);
    }
    // Where little merges, a level of the search costs about what it could save.
    if (!first && 2 * shared.work() > alone) break;

    result.work += shared.work();
    if (first) {
      shared.in_g1.reveal_planes(backend, parallel_for, std::get<0>(result.by_products));
      shared.in_g2.reveal_planes(backend, parallel_for, std::get<1>(result.by_products));
    }
    search.descend(combination.products(search.level(), shared));
  }

  result.findings = search.findings();
  const std::vector<size_t> suspects = search.suspects();
  for (const size_t i : suspects) result.work += work_alone(equations, i);
  check_each(backend, equations, suspects, result.findings, parallel_for);
  return result;
}

}  // namespace pairlane
