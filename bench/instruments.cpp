#include "bench/instruments.h"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <memory>

namespace pairlane::bench {
namespace {

double now_ns(ClockKind clock) {
  timespec time{};
  clock_gettime(clock == ClockKind::kWall ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

struct HardwareEvents {
  PerfEvent cycles{PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES};
  PerfEvent instructions{PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS};
  PerfEvent cache_misses{PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES};
};

}  // namespace

// A 64-bit product takes three cycles on Intel's large cores and on Zen, and a busy sibling thread
// delays it less than a sum. Arm's cores differ in their products, but all add in one cycle. On a
// core with slower products, such as an Atom, the rate comes out too low.
double core_gigahertz() {
#ifdef __x86_64__
  constexpr int kStepCycles = 3;
#else
  constexpr int kStepCycles = 1;
#endif
  constexpr int kSteps = 1 << 14;
  constexpr int kTries = 4;  // An interrupt can only make a chain look slower.
  double fastest = 0;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    uint64_t x = 3;
    const double start_ns = now_ns(ClockKind::kWall);
#pragma GCC unroll 16
    for (int i = 0; i < kSteps; ++i) {
      x = kStepCycles == 3 ? x * x : x + x;
      asm volatile("" : "+r"(x));
    }
    fastest = std::max(fastest, kSteps * kStepCycles / (now_ns(ClockKind::kWall) - start_ns));
  }
  return fastest;
}

Instruments system_instruments() {
  return {now_ns,
          [open = std::make_shared<HardwareEvents>()] {
            return Events{open->cycles.total(), open->instructions.total(),
                          open->cache_misses.total()};
          },
          core_gigahertz};
}

PerfEvent::PerfEvent(uint32_t type, uint64_t config) {
  perf_event_attr attributes{};
  attributes.size = sizeof(attributes);
  attributes.type = type;
  attributes.config = config;
  attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  attributes.inherit = 1;
  attributes.exclude_kernel = 1;
  attributes.exclude_hv = 1;
  descriptor_ =
      static_cast<int>(syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
}

PerfEvent::~PerfEvent() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::optional<double> PerfEvent::total() const {
  struct {
    uint64_t count, enabled_ns, running_ns;
  } reading{};
  if (descriptor_ < 0 || read(descriptor_, &reading, sizeof(reading)) != sizeof(reading) ||
      reading.running_ns != reading.enabled_ns) {
    return std::nullopt;
  }
  return static_cast<double>(reading.count);
}

}  // namespace pairlane::bench
