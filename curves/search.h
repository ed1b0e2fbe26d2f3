// The search for friendly BN curves whose u has few terms.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "base/parallel_for.h"
#include "engine/curves/curve.h"

namespace pairlane::curves {

// Heavier candidates are far too many to try. Their count must also fit 64 bits.
inline constexpr int kMaxSearchWeight = 8;

struct SearchProgress {
  uint64_t tried = 0;
  uint64_t candidates = 0;
  size_t found = 0;
};

struct SearchOptions {
  ParallelFor parallel_for = {};
  // Called on the searching thread, every few thousand candidates and after the last.
  std::function<void(const SearchProgress&)> on_progress = {};
};

// Every friendly curve whose p has that many bits, and whose u has exactly `weight` terms in its
// non-adjacent form. The lightest Miller loops come first, and among them the smallest b. Throws
// std::invalid_argument if either number is out of range.
std::vector<CurveDefinition> search(int bits, int weight, const SearchOptions& options = {});

}  // namespace pairlane::curves
