// What a scheduler's users choose, and what they can observe.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

namespace pairlane {

using Time = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;
// Never runs backward, and may be called on any thread.
using Clock = std::function<Time()>;

inline constexpr size_t kMaxThreads = 1024;

struct SchedulerOptions {
  // At most kMaxThreads. Zero means usable_cpus() (scheduler/cpus.h).
  size_t threads = 0;
  // The most jobs that one worker takes at a time. At least 1.
  size_t max_batch = 1024;
  // A priority admits requests while the cost queued at that priority is below this. Zero means
  // four full batches for each thread, and at least 16384.
  size_t capacity = 0;
  Clock clock = std::chrono::steady_clock::now;
};

enum class Priority : uint8_t { kHigh, kNormal, kLow };

enum class WhenFull : uint8_t {
  kWait,  // Except on a worker thread, where waiting could last for ever.
  kRefuse,
};

struct SubmitOptions {
  Priority priority = Priority::kNormal;
  WhenFull when_full = WhenFull::kWait;
  // Jobs that have not ended by then are dropped.
  std::optional<Time> deadline = std::nullopt;
};

// Why a job was not run to its end.
enum class Drop : uint8_t { kOverloaded, kDeadline, kCancelled, kShuttingDown, kFailed };

// Names a request to its scheduler. Never zero, and never used twice.
using RequestId = uint64_t;

struct Receipt {
  RequestId id = 0;
  // Set if the request never entered the queue: none of its jobs ran, and it is already finished.
  std::optional<Drop> refused = std::nullopt;
};

enum class Shutdown : uint8_t {
  kDrain,    // Run every queued job first.
  kDiscard,  // Drop the jobs that have not started.
};

struct SchedulerCounters {
  // Jobs since the start: accepted = completed + failed + expired + cancelled + queued + running.
  uint64_t refused = 0;
  uint64_t accepted = 0;
  uint64_t completed = 0;
  uint64_t failed = 0;
  uint64_t expired = 0;
  uint64_t cancelled = 0;  // By their submitter, or by a shutdown that discards.

  // Jobs now.
  uint64_t queued = 0;
  uint64_t running = 0;
  uint64_t peak_queued = 0;

  uint64_t batches = 0;
  // Lanes in the registers that the batches took up, and those among them that had work.
  uint64_t lanes_offered = 0;
  uint64_t lanes_filled = 0;

  // From admission to the start of a job's batch, over the jobs that have started.
  uint64_t total_wait_us = 0;
  uint64_t longest_wait_us = 0;
};

}  // namespace pairlane
