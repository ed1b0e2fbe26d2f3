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
  Lists<PointPair> pairs;
  pairs.reserve(2 * chosen.size());
  for (const size_t i : chosen) {
    for (const Term term : equations.terms[i]) {
      pairs.add({equations.g1[term.g1], equations.g2[term.g2]});
    }
    pairs.close();
  }
  const std::vector<bool> is_one =
      reduce_to_one(backend, backend.miller_products(pairs.views(), parallel_for), parallel_for);
  for (size_t k = 0; k < chosen.size(); ++k) holds[chosen[k]] = is_one[k];
}

}  // namespace pairlane
