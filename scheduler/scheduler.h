// The policy, put behind a lock and given workers. It knows no mathematics.
#pragma once

#include <array>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "scheduler/options.h"
#include "scheduler/policy.h"
#include "scheduler/request.h"
#include "scheduler/team.h"

namespace pairlane {

// Any thread may call any method.
class Scheduler {
 public:
  // Runs a batch on a worker. If it throws, the batch's jobs are dropped as Drop::kFailed.
  using Runner = std::function<void(const Batch&)>;

  // Throws std::invalid_argument on options out of range, and std::system_error if the threads
  // cannot be had.
  Scheduler(const SchedulerOptions& options, size_t lanes, Runner runner);
  ~Scheduler() { shutdown(Shutdown::kDrain); }

  // The request is finished exactly once, unless this throws for lack of memory.
  Receipt submit(std::unique_ptr<Request> request, const SubmitOptions& options = {});

  // Drops the request's jobs that have not started, and returns how many they were.
  size_t cancel(RequestId id);

  // Refuses further requests, and returns when the workers have stopped. Not for a worker.
  void shutdown(Shutdown how);

  // Calls part(0) ... part(count - 1) on this thread and on idle workers, threads() at most in all.
  // If parts throw, the first exception is rethrown when all are done.
  void parallel_for(size_t count, const std::function<void(size_t)>& part);

  [[nodiscard]] size_t threads() const { return policy_.workers(); }
  [[nodiscard]] bool on_worker_thread() const;
  [[nodiscard]] SchedulerCounters counters() const;

 private:
  using Lock = std::unique_lock<std::mutex>;

  // A call of parallel_for.
  struct Loop {
    const std::function<void(size_t)>* part = nullptr;
    size_t count = 0;
    size_t next = 0;
    size_t helpers = 0;  // Workers that are running a part now.
    std::exception_ptr error = nullptr;
  };

  void wait_for_room(Lock& lock, const SubmitOptions& options);
  void work(size_t worker);
  void run_batch(Lock& lock, size_t worker);
  bool help_a_loop(Lock& lock);
  static void run_part(Lock& lock, Loop& loop);
  void report_finished(Lock& lock);

  const Clock clock_;
  const Runner runner_;

  mutable std::mutex mutex_;
  Policy policy_;
  std::list<Loop*> loops_;
  // The submitters that wait for room at each priority, first come first.
  std::array<std::list<const SubmitOptions*>, kPriorities> lines_;
  std::condition_variable work_arrived_;
  std::condition_variable room_changed_;
  std::condition_variable helper_left_;

  Team team_;  // Last: its members use all of the above.
};

}  // namespace pairlane
