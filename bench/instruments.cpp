#include "bench/instruments.h"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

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

Instruments system_instruments() {
  return {now_ns, [open = std::make_shared<HardwareEvents>()] {
            return Events{open->cycles.total(), open->instructions.total(),
                          open->cache_misses.total()};
          }};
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
