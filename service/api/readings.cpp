#include "service/api/readings.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <optional>

namespace pairlane::service {
namespace {

const std::chrono::system_clock::time_point kProcessStart = std::chrono::system_clock::now();

// This takes milliseconds with thousands of connections, and anybody may ask. So a count serves for
// a second.
std::optional<size_t> open_descriptors() {
  thread_local std::optional<size_t> count;
  thread_local Time stale_at;
  const Time now = std::chrono::steady_clock::now();
  if (now < stale_at) return count;
  stale_at = now + std::chrono::seconds(1);

  std::error_code error;
  size_t entries = 0;
  std::filesystem::directory_iterator entry("/proc/self/fd", error);
  for (; !error && entry != end(entry); entry.increment(error)) ++entries;
  count = error ? std::nullopt : std::optional(entries - 1);  // One is the folder's own.
  return count;
}

}  // namespace

void Readings::add_gauge(std::string_view name, std::string_view help, double value,
                         Labels labels) {
  readings_.push_back({name, help, false, value, std::move(labels)});
}

void Readings::add_counter(std::string_view name, std::string_view help, double value,
                           Labels labels) {
  readings_.push_back({name, help, true, value, std::move(labels)});
}

void Readings::add_build_info(Labels labels) {
  labels.emplace_back("version", PAIRLANE_VERSION);
  std::ranges::sort(labels);
  add_gauge("pairlane_build_info", "Always 1", 1, std::move(labels));
}

void Readings::add_scheduler(const SchedulerCounters& jobs) {
  add_gauge("pairlane_jobs_queued", "Records that wait for a worker", jobs.queued);
  add_gauge("pairlane_jobs_running", "Records in running batches", jobs.running);
  add_counter("pairlane_jobs_cancelled_total", "Records dropped because their client was gone",
              jobs.cancelled);
  add_counter("pairlane_queue_wait_seconds_total", "Time that records have waited for a worker",
              static_cast<double>(jobs.total_wait_us) / 1e6);
  add_counter("pairlane_batches_total", "Batches started", jobs.batches);
  add_counter("pairlane_lanes_offered_total", "SIMD lanes that batches took up",
              jobs.lanes_offered);
  add_counter("pairlane_lanes_filled_total", "Those among them that had work", jobs.lanes_filled);
}

void Readings::add_process() {
  add_gauge("process_start_time_seconds", "Since 1970",
            std::chrono::duration<double>(kProcessStart.time_since_epoch()).count());
  if (timespec cpu{}; clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu) == 0) {
    add_counter("process_cpu_seconds_total", "User and system CPU time",
                static_cast<double>(cpu.tv_sec) + static_cast<double>(cpu.tv_nsec) / 1e9);
  }

  size_t virtual_pages = 0;
  size_t resident_pages = 0;
  if (std::ifstream("/proc/self/statm") >> virtual_pages >> resident_pages) {
    const auto page_bytes = static_cast<size_t>(sysconf(_SC_PAGESIZE));
    add_gauge("process_virtual_memory_bytes", "Virtual memory", virtual_pages * page_bytes);
    add_gauge("process_resident_memory_bytes", "Resident memory", resident_pages * page_bytes);
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
    add_gauge("process_virtual_memory_max_bytes", "The limit on virtual memory", limit.rlim_cur);
  }

  if (const std::optional<size_t> count = open_descriptors()) {
    add_gauge("process_open_fds", "Open file descriptors", *count);
  }
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    add_gauge("process_max_fds", "The limit on file descriptors", limit.rlim_cur);
  }
}

}  // namespace pairlane::service
