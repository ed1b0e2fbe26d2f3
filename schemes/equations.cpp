#include "schemes/equations.h"

namespace pairlane {

std::vector<bool> reduce_to_one(const Backend& backend, std::vector<Gt> values,
                                const ParallelFor& parallel_for) {
  for_each_slice(parallel_for, values.size(), kPointsPerSlice / 2, [&](size_t first, size_t count) {
    backend.final_exponentiation(std::span(values).subspan(first, count));
  });
  std::vector<bool> is_one(values.size());
  for (size_t i = 0; i < values.size(); ++i) is_one[i] = values[i] == kGtOne;
  return is_one;
}

void check_each(const Backend& backend, const Equations& equations, std::span<const size_t> chosen,
                std::vector<bool>& holds, const ParallelFor& parallel_for) {
  const auto pairs_of = [&](size_t k, const auto& add) {
    for (const Term term : equations.terms[chosen[k]])
      add({equations.g1[term.g1], equations.g2[term.g2]});
  };
  const std::vector<bool> is_one = reduce_to_one(
      backend, miller_in_slabs(backend, chosen.size(), pairs_of, parallel_for), parallel_for);
  for (size_t k = 0; k < chosen.size(); ++k) holds[chosen[k]] = is_one[k];
}

}  // namespace pairlane
