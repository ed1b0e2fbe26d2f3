// A job's text to its result's text, under the job's own options. It knows nothing of the broker.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "records/judging.h"
#include "service/api/readings.h"
#include "service/log.h"
#include "service/nats/job_format.h"

namespace pairlane::service {

// For one thread. Its destructor finishes the jobs that have started.
class JobJudge {
 public:
  struct Answer {
    // Called once, on any thread. Empty if the job is to be tried again. It must not throw.
    std::function<void(std::optional<std::string> result)> give;
    // If so, what memory does not suffice for is unprocessed. If not, it may be other jobs' fault.
    bool is_final = true;
  };

  // The options' pins hold together with each job's, and loosen none; their `each` holds even for
  // jobs that do not ask for it. Throws what Dispatcher and KeyTable::open do.
  JobJudge(records::Judging options, Log& log);

  // The text is freed before the work begins.
  void start(std::string job, const Answer& answer);
  // Leaves every record of a job unprocessed. Any thread may call these two.
  void refuse(Reason reason, std::string_view message, const Answer& answer);
  void give_up_for_memory(const Answer& answer);

  [[nodiscard]] size_t threads() const { return threads_; }
  // Whether the workers could soon run out of records.
  [[nodiscard]] bool is_hungry() const;
  // Any thread may call this.
  void read_metrics(Readings& readings) const;

 private:
  void judge(std::string text, const Answer& answer);
  void finish(std::vector<records::Label> labels, const std::vector<Outcome>& outcomes,
              const Answer& answer);
  [[nodiscard]] SchedulerCounters counters() const;
  void retire_dispatchers();
  const Pins& pins_for(const std::vector<records::PinText>& texts);
  bool has_table(const TableIdentity& wanted);
  Dispatcher& dispatcher_for(bool each, bool with_table);

  records::Judging options_;
  Log* log_;
  std::shared_ptr<const KeyTable> table_;
  // Those of the last job: the next is likely to have the same, and a key is slow to validate.
  std::vector<records::PinText> last_texts_;
  Pins last_job_pins_;
  Pins last_pins_;  // With the worker's.
  std::array<std::atomic<uint64_t>, 4> records_by_verdict_{};
  std::atomic<uint64_t> jobs_refused_ = 0;
  mutable std::mutex mutex_;  // For changing the two below, and for reading them on other threads.
  SchedulerCounters retired_;
  // A dispatcher has one way of checking and one table. Idle ones cost nothing.
  std::map<std::pair<bool, bool>, std::unique_ptr<Dispatcher>> dispatchers_;
  size_t threads_;
};

}  // namespace pairlane::service
