// The clocks and counters that a measurement reads. Tests bring their own.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "bench/case.h"

namespace pairlane::bench {

// One thread is timed by its CPU time, which other programs cannot add to by preempting it.
enum class ClockKind : uint8_t { kThreadCpu, kWall };

constexpr ClockKind clock_for(size_t threads) {
  return threads == 1 ? ClockKind::kThreadCpu : ClockKind::kWall;
}

struct Instruments {
  std::function<double(ClockKind)> now_ns;
  std::function<Events()> events;  // Running totals.
  std::function<double()> gigahertz;
};

// The rate at which this thread's core runs now, by the time of a chain of dependent instructions.
double core_gigahertz();

// For the calling thread.
Instruments system_instruments();

// One perf event in user space, of the thread that makes it and of its children that have ended.
class PerfEvent {
 public:
  PerfEvent(uint32_t type, uint64_t config);
  PerfEvent(const PerfEvent&) = delete;
  PerfEvent& operator=(const PerfEvent&) = delete;
  ~PerfEvent();

  // Empty if the machine lacks the event or forbids it, and once the event has had to share its
  // counter, since the total would then be an extrapolation.
  [[nodiscard]] std::optional<double> total() const;

 private:
  int descriptor_;
};

}  // namespace pairlane::bench
