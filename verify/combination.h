// Checks many equations through one random linear combination. docs/internals/soundness.md has the
// proof.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "verify/merged_terms.h"

namespace pairlane {

// A block is the equations whose unshared terms run in one lane, and whose Miller value is kept for
// the search. Long blocks save squarings, but send more of a bad equation's neighbours to checks of
// their own.
inline constexpr size_t kShortBlock = 8;
inline constexpr size_t kLongBlock = 32;

inline size_t block_size_for(size_t equations, bool last_batch_held) {
  if (equations <= 2 * kShortBlock) return equations;
  // Fewer long blocks than this would be cut again to fill the lanes.
  return last_batch_held && equations >= 8 * kLongBlock ? kLongBlock : kShortBlock;
}

struct CombinedResult {
  std::vector<Finding> findings;
  int64_t work = 0;
  // By group and place: whether a sum or a weight may have hidden from the loops that the point is
  // outside its subgroup.
  std::array<std::vector<bool>, 2> veiled = {};
  std::tuple<PlanesOfSum<1>, PlanesOfSum<2>> by_products = {};  // Of untested points, if any.
};

// Whether their scaled terms are so long, on average, that they dwarf the pairings.
bool has_long_products(const Equations& equations);

// What check_each would take for all of the equations.
int64_t work_for_each(const Equations& equations);

// There is a weight for each equation, drawn after they were fixed. An equation is only ever found
// to fail by a check of its own, or after an earlier one of its claim has been.
CombinedResult check_combined(const Backend& backend, const Equations& equations,
                              std::span<const Weight> weights, size_t block_size,
                              const ParallelFor& parallel_for);

}  // namespace pairlane
