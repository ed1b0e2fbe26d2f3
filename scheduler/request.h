// Work as the scheduler sees it: requests made of jobs, about which it knows a group, cost and
// size.
#pragma once

#include <cstddef>
#include <cstdint>

#include "scheduler/options.h"

namespace pairlane {

struct JobShape {
  uint64_t group = 0;  // Only jobs of one group share a batch.
  size_t cost = 1;     // At least 1, which is the work that fills one lane.
  size_t bytes = 0;    // Of its input, where that can be large for its cost.
};

// Jobs that are admitted together and reported together. In between, each goes its own way.
class Request {
 public:
  virtual ~Request() = default;

  [[nodiscard]] virtual size_t size() const = 0;
  [[nodiscard]] virtual JobShape shape(size_t job) const = 0;

  // Records that a job gets no result from a batch, although one may be at work on it.
  virtual void drop(size_t job, Drop why) noexcept = 0;
  // Called once, with no lock held, when every job has been run or dropped. Batches may still be
  // reading the dropped ones, and the request lives until they end.
  virtual void finish() noexcept = 0;
};

struct Job {
  Request* request = nullptr;
  size_t index = 0;
};

}  // namespace pairlane
