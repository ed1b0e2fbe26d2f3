// Places work in the cycles of the rowers' one multiplier, as the microcode's author would.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace pairlane::bench::coprocessor {

// tau: a result can be read this many cycles after its last product entered the pipeline.
inline constexpr int kPipelineDepth = 18;
// epsilon: the cycles that xi takes to reach the other rowers. The paper says only "very small".
inline constexpr int kDeliveryCycles = 1;

// Products that share the accumulators, and so take consecutive cycles.
struct Task {
  size_t group = 0;
  // Passes through the pipeline from here to the group's results.
  int passes_left = 1;
  uint64_t cycles = 1;
  // Earlier tasks, whose results this one reads.
  std::vector<size_t> inputs;
  bool reads_other_rowers = false;
};

// The cycle at which each task starts. The tasks come in the order of their groups. Whenever the
// multiplier is free, it takes the ready task of the oldest group that has most passes left; if
// there is none, one of the next group (Section 5.2); and otherwise it idles.
std::vector<uint64_t> schedule(std::span<const Task> tasks);

}  // namespace pairlane::bench::coprocessor
