#include "bench/coprocessor/schedule.h"

#include <algorithm>
#include <limits>

namespace pairlane::bench::coprocessor {

std::vector<uint64_t> schedule(std::span<const Task> tasks) {
  constexpr uint64_t kNotStarted = std::numeric_limits<uint64_t>::max();
  std::vector<uint64_t> starts(tasks.size(), kNotStarted);
  uint64_t now = 0;

  const auto is_ready = [&](size_t task) {
    const int delay = kPipelineDepth + (tasks[task].reads_other_rowers ? kDeliveryCycles : 0);
    return std::ranges::all_of(tasks[task].inputs, [&](size_t input) {
      return starts[input] != kNotStarted && starts[input] + tasks[input].cycles - 1 + delay <= now;
    });
  };
  const auto is_more_urgent = [&](size_t a, size_t b) {
    if (tasks[a].group != tasks[b].group) return tasks[a].group < tasks[b].group;
    return tasks[a].passes_left > tasks[b].passes_left;
  };

  std::vector<size_t> waiting;  // Of two groups, the most urgent first.
  for (size_t next = 0; next < tasks.size() || !waiting.empty();) {
    while (next < tasks.size() &&
           (waiting.empty() || tasks[next].group <= tasks[waiting.front()].group + 1)) {
      waiting.insert(std::ranges::upper_bound(waiting, next, is_more_urgent), next);
      ++next;
    }
    const auto chosen = std::ranges::find_if(waiting, is_ready);
    if (chosen == waiting.end()) {
      ++now;
      continue;
    }
    starts[*chosen] = now;
    now += tasks[*chosen].cycles;
    waiting.erase(chosen);
  }
  return starts;
}

}  // namespace pairlane::bench::coprocessor
