#include "verify/equations.h"

#include <cassert>
#include <numeric>

namespace pairlane {
namespace {

// The point in G1 of each chosen equation's scaled term, if it has one. Terms with the same point
// in G2 are added in, which saves their Miller loops.
std::vector<NativeG1> scaled_points(const Backend& backend, const Equations& equations,
                                    std::span<const size_t> chosen,
                                    const ParallelFor& parallel_for) {
  if (equations.scaled.empty()) return {};
  const auto multiples_of = [&](size_t k, const auto& add) {
    const ScaledTerm* scaled = equations.scaled_term(chosen[k]);
    if (scaled == nullptr) return;
    for (const auto& [place, scalar] : scaled->g1)
      add({&equations.g1[place], backend.curve().splitter.split(scalar.integer())});
    for (const Term term : equations.terms[chosen[k]]) {
      assert(term.loop == Loop::kAte);
      if (term.g2 == scaled->g2) add({&equations.g1[term.g1], Weight{1}});
    }
  };
  return reduce_in_slabs<Multiple<1>>(
      chosen.size(), multiples_of,
      [&](ListViews<Multiple<1>> lists) {
        return backend.run(op::MultiScalar<1>{}, lists, parallel_for);
      },
      [&](ListViews<NativeG1> lists) { return backend.run(op::Sum<1>{}, lists); });
}

}  // namespace

std::vector<Gt> final_exponentiations(const Backend& backend, std::span<const Gt> miller_values,
                                      const ParallelFor& parallel_for) {
  return join_slices(
      parallel_for, miller_values.size(), kPointsPerSlice / 2, [&](size_t first, size_t count) {
        return backend.run(op::FinalExponentiation{}, miller_values.subspan(first, count));
      });
}

Finding finding_from(const Gt& power) {
  const Finding otherwise = power == Gt{} ? Finding::kHasOutsider : Finding::kFails;
  return power == kGtOne ? Finding::kHolds : otherwise;
}

void check_each(const Backend& backend, const Equations& equations, std::span<const size_t> chosen,
                std::vector<Finding>& findings, const ParallelFor& parallel_for) {
  const std::vector<NativeG1> sums = scaled_points(backend, equations, chosen, parallel_for);
  const auto pairs_of = [&](size_t k, const auto& add) {
    const ScaledTerm* scaled = equations.scaled_term(chosen[k]);
    if (scaled != nullptr) add({sums[k], equations.g2[scaled->g2]});
    for (const Term term : equations.terms[chosen[k]]) {
      if (scaled != nullptr && term.g2 == scaled->g2) continue;
      add({equations.g1[term.g1], equations.g2[term.g2], term.loop});
    }
  };
  const std::vector<Gt> powers = final_exponentiations(
      backend, miller_in_slabs(backend, chosen.size(), pairs_of, parallel_for), parallel_for);
  for (size_t k = 0; k < chosen.size(); ++k) findings[chosen[k]] = finding_from(powers[k]);
}

std::vector<Finding> check_each(const Backend& backend, const Equations& equations,
                                const ParallelFor& parallel_for) {
  std::vector<size_t> all(equations.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<Finding> findings(equations.size(), Finding::kFails);
  check_each(backend, equations, all, findings, parallel_for);
  return findings;
}

}  // namespace pairlane
