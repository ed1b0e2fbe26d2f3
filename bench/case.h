// One thing to time, and what came of timing it.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>

namespace pairlane::bench {

// In the names that users see.
struct Case {
  std::string operation;
  std::string curve;
  std::string kernel;
  std::string mode = "auto";
  std::string variant = "auto";
  size_t batch = 1;  // Items that one thread takes at a time.
  size_t threads = 1;
  std::string scheme = {};  // Of a verification.

  friend bool operator==(const Case&, const Case&) = default;
};

// "pairing on bn254, avx2 vertical, batch 8, 1 thread"
std::string describe(const Case& subject);

// A batch of work whose inputs and right answers are ready.
struct Job {
  // Does the work, and tells whether every result was right. Threads may call it at once.
  std::function<bool()> run;
  size_t items = 1;  // In one call.
  // Whether one call puts all of the case's threads to work. Otherwise each makes calls of its own.
  bool shares_threads = false;
  size_t warm_up_calls = 1;  // After which it runs at its lasting pace.
};

// Cycles, instructions and cache misses. Each is absent unless the processor counted it.
using Events = std::array<std::optional<double>, 3>;

// Of the core, and not ticks of a fixed clock: the median and the least of the repetitions.
struct Cycles {
  double median;
  double best;
};

struct Timing {
  size_t repetitions = 0;
  // For one item, with all threads at work: the median and the least of the repetitions.
  double ns = 0;
  double best_ns = 0;
  // The interquartile range as a share of the median. It takes three repetitions.
  std::optional<double> spread = std::nullopt;
  Events events = {};  // Medians, for one item.
  // The share of its wall time for which a lone thread was kept from running.
  std::optional<double> waiting = std::nullopt;
  // For one item on a lone thread. Unless the processor counted them, they are each sample's time
  // at the clock rate that was measured right after it.
  std::optional<Cycles> cycles = std::nullopt;
  bool shares_threads = false;  // As in Job.

  [[nodiscard]] double per_second() const { return 1e9 / ns; }
};

struct Measurement {
  Case subject;
  std::optional<Timing> timing = std::nullopt;
  std::string not_run = {};  // The reason, if there is no timing.
};

// Null if the case is not among them, or was not run.
const Timing* find_timing(std::span<const Measurement> measurements, const Case& subject);

// Whether the times differ by no more than their spreads together, or than 2%. False if the noise
// is unknown.
bool are_level(const Timing& a, const Timing& b);

}  // namespace pairlane::bench
