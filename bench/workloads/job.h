// A batch of work whose inputs and right answers are ready.
#pragma once

#include <cstddef>
#include <functional>

namespace pairlane::bench {

struct Job {
  // Does the work, and tells whether every result was right. Threads may call it at once.
  std::function<bool()> run;
  size_t items = 1;  // In one call.
};

}  // namespace pairlane::bench
