// Requests that do nothing but record what the scheduler does to them.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "scheduler/policy.h"
#include "scheduler/request.h"

namespace pairlane {

// Outlives its request. The jobs' fates are plain data, so that ThreadSanitizer checks that the
// scheduler orders every access to them.
struct Record {
  struct Fate {
    int runs = 0;
    int drops = 0;
    std::optional<Drop> why = std::nullopt;
  };

  explicit Record(std::vector<JobShape> job_shapes)
      : shapes(std::move(job_shapes)), fates(shapes.size()) {}
  explicit Record(size_t jobs, JobShape shape = {}) : Record(std::vector(jobs, shape)) {}

  [[nodiscard]] size_t ran() const { return std::ranges::count(fates, 1, &Fate::runs); }
  [[nodiscard]] size_t dropped(Drop why) const {
    return std::ranges::count(fates, std::optional(why), &Fate::why);
  }
  [[nodiscard]] bool each_job_settled_once() const {
    return std::ranges::all_of(fates, [](const Fate& fate) { return fate.runs + fate.drops == 1; });
  }
  [[nodiscard]] bool request_lives() const { return life.use_count() > 1; }
  void wait() const { finishes.wait(0); }

  std::vector<JobShape> shapes;
  std::vector<Fate> fates;
  std::function<void()> on_finish;
  std::atomic<int> finishes = 0;
  std::shared_ptr<int> life = std::make_shared<int>();  // Shared with the request.
};

class Probe final : public Request {
 public:
  explicit Probe(Record& record) : record_(&record), life_(record.life) {}

  static Record& record_of(const Job& job) { return *static_cast<Probe*>(job.request)->record_; }

  static Delivery run(const Batch& batch) {
    return [&batch](size_t position) {
      const Job& job = batch.jobs[position];
      ++record_of(job).fates[job.index].runs;
    };
  }

  [[nodiscard]] size_t size() const override { return record_->shapes.size(); }
  [[nodiscard]] JobShape shape(size_t job) const override { return record_->shapes[job]; }

  void drop(size_t job, Drop why) noexcept override {
    ++record_->fates[job].drops;
    record_->fates[job].why = why;
  }

  void finish() noexcept override {
    if (record_->on_finish) record_->on_finish();
    ++record_->finishes;
    record_->finishes.notify_all();
  }

 private:
  Record* record_;
  std::shared_ptr<int> life_;
};

inline std::unique_ptr<Request> probe(Record& record) { return std::make_unique<Probe>(record); }

inline void finish_requests(Policy& policy) {
  for (auto& [id, ticket] : policy.collect_finished()) ticket.request->finish();
}

inline double lane_fill(const SchedulerCounters& counters) {
  return static_cast<double>(counters.lanes_filled) / static_cast<double>(counters.lanes_offered);
}

inline bool balanced(const SchedulerCounters& counters) {
  return counters.accepted == counters.completed + counters.failed + counters.expired +
                                  counters.cancelled + counters.queued + counters.running;
}

}  // namespace pairlane
