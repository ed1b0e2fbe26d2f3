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
#include <thread>
#include <vector>

#include "scheduler/options.h"
#include "scheduler/policy.h"
#include "scheduler/request.h"
#include "scheduler/team.h"

namespace pairlane {

// Any thread may call any method.
class Scheduler {
 public:
  // Runs a batch on a worker or a standby. It only reads the requests, which may be finished in the
  // meantime, and leaves the writing to its result. If it throws, the jobs that are still wanted
  // are dropped as Drop::kFailed.
  using Runner = std::function<Delivery(const Batch&)>;

  // Unwinds the work on a batch whose jobs have all been dropped.
  struct Abandoned : std::exception {};

  // Throws std::invalid_argument on options out of range, and std::system_error if the threads
  // cannot be had.
  Scheduler(const SchedulerOptions& options, size_t lanes, Runner runner);
  ~Scheduler() { shutdown(Shutdown::kDrain); }

  // The request is finished exactly once, unless this throws for lack of memory.
  Receipt submit(std::unique_ptr<Request> request, const SubmitOptions& options = {});

  // Drops the request's jobs that have not ended, which finishes it. Returns how many they were.
  size_t cancel(RequestId id);

  // Refuses further requests, and returns when the workers have stopped. Not for a worker.
  void shutdown(Shutdown how);

  // Calls part(0) ... part(count - 1) on this thread and on idle workers, threads() at most in all.
  // If parts throw, the first exception is rethrown when all are done. Within a batch, this is also
  // where a worker pauses for more urgent work, and where it throws Abandoned.
  void parallel_for(size_t count, const std::function<void(size_t)>& part);

  [[nodiscard]] size_t threads() const { return policy_.workers(); }
  // On any thread of this scheduler's.
  [[nodiscard]] bool on_worker_thread() const;
  [[nodiscard]] SchedulerCounters counters() const;

 private:
  using Lock = std::unique_lock<std::mutex>;

  // A call of parallel_for.
  struct Loop {
    const std::function<void(size_t)>* part = nullptr;
    size_t count = 0;
    const Batch* batch = nullptr;  // That it is part of, if any.
    size_t next = 0;
    size_t helpers = 0;  // Workers that are running a part now.
    std::exception_ptr error = nullptr;

    [[nodiscard]] bool is_open() const {
      return next < count && (batch == nullptr || batch->wanted > 0);
    }
    [[nodiscard]] size_t level() const { return batch != nullptr ? batch->level : kLevels - 1; }
  };

  void wait_for_room(Lock& lock, const Ticket& ticket);
  void work(size_t worker);
  void stand_by(size_t level);
  void keep_time();
  void call_workers();
  void wake_the_held_up();
  void run_batch(Lock& lock);
  bool help_a_loop(Lock& lock);
  bool give_way(Lock& lock, const Loop& loop);
  static void run_part(Lock& lock, Loop& loop);
  void report_finished(Lock& lock);

  const Clock clock_;
  const Runner runner_;

  mutable std::mutex mutex_;
  Policy policy_;
  std::list<Loop*> loops_;
  // The submitters that wait for room at each level, first come first.
  std::array<std::list<const Ticket*>, kLevels> lines_;
  Time alarm_ = Time::max();  // The timekeeper looks at the deadlines by then.
  bool team_left_ = false;
  std::condition_variable work_arrived_;
  std::condition_variable room_changed_;
  std::condition_variable helper_left_;
  std::condition_variable crowd_changed_;
  std::condition_variable alarm_moved_;
  std::array<std::condition_variable, kStandbys> standby_called_;

  // Last: their threads use all of the above.
  Team team_;
  std::mutex joining_;
  std::vector<std::jthread> attendants_;  // The standbys and the timekeeper.
};

}  // namespace pairlane
