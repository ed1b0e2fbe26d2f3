#include "scheduler/scheduler.h"

#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <string>
#include <utility>

#include "scheduler/cpus.h"

namespace pairlane {
namespace {

// Each worker reserves room for a batch, and none gains from one larger than this.
constexpr size_t kLargestBatch = 65536;

constexpr size_t kDefaultBatchesQueued = 4;
constexpr size_t kLeastDefaultCapacity = 16384;

// The scheduler that this thread works for, if any.
thread_local const Scheduler* employer = nullptr;

Policy::Limits limits_of(const SchedulerOptions& options, size_t lanes) {
  if (options.threads > kMaxThreads) {
    throw std::invalid_argument("at most " + std::to_string(kMaxThreads) + " threads may be used");
  }
  if (options.max_batch == 0) throw std::invalid_argument("a batch must hold at least one job");

  Policy::Limits limits;
  limits.lanes = lanes;
  limits.workers = options.threads != 0 ? options.threads : std::min(usable_cpus(), kMaxThreads);
  limits.max_batch = std::min(options.max_batch, kLargestBatch);
  limits.capacity = options.capacity;
  if (limits.capacity == 0) {
    limits.capacity =
        std::max(kLeastDefaultCapacity, kDefaultBatchesQueued * limits.workers * limits.max_batch);
  }
  return limits;
}

}  // namespace

Scheduler::Scheduler(const SchedulerOptions& options, size_t lanes, Runner runner)
    : clock_(options.clock),
      runner_(std::move(runner)),
      policy_(limits_of(options, lanes)),
      team_(
          policy_.workers(), [this](size_t granted) { policy_.limit_workers(granted); },
          [this](size_t worker) { work(worker); }) {}

Receipt Scheduler::submit(std::unique_ptr<Request> request, const SubmitOptions& options) {
  Ticket ticket(std::move(request), options);
  Lock lock(mutex_);
  if (options.when_full == WhenFull::kWait && !on_worker_thread()) wait_for_room(lock, options);
  const Receipt receipt = policy_.admit(std::move(ticket), clock_());
  if (!receipt.refused) work_arrived_.notify_one();
  report_finished(lock);
  return receipt;
}

// Returns when it is this submitter's turn and there is room, or when waiting is of no use.
void Scheduler::wait_for_room(Lock& lock, const SubmitOptions& options) {
  auto& line = lines_[static_cast<size_t>(options.priority)];
  if (line.empty() && policy_.has_room(options.priority)) return;

  const auto place = line.insert(line.end(), &options);
  while (true) {
    const Time now = clock_();
    const std::optional<Drop> obstacle = policy_.obstacle(options, now);
    const bool must_wait = obstacle ? *obstacle == Drop::kOverloaded : place != line.begin();
    if (!must_wait) break;
    if (options.deadline) {
      // The cap keeps a far deadline from overflowing when it is added to the real time.
      room_changed_.wait_for(lock,
                             std::min<Duration>(*options.deadline - now, std::chrono::hours(1)));
    } else {
      room_changed_.wait(lock);
    }
  }
  line.erase(place);
  if (!line.empty()) room_changed_.notify_all();
}

size_t Scheduler::cancel(RequestId id) {
  Lock lock(mutex_);
  const size_t dropped = policy_.cancel(id);
  room_changed_.notify_all();
  report_finished(lock);
  return dropped;
}

void Scheduler::shutdown(Shutdown how) {
  assert(!on_worker_thread());
  Lock lock(mutex_);
  policy_.close(how);
  work_arrived_.notify_all();
  room_changed_.notify_all();
  report_finished(lock);
  team_.join();
}

void Scheduler::parallel_for(size_t count, const std::function<void(size_t)>& part) {
  Loop loop{.part = &part, .count = count};
  Lock lock(mutex_);
  const auto place = loops_.insert(loops_.end(), &loop);
  if (count > 1) work_arrived_.notify_all();
  while (loop.next < loop.count) run_part(lock, loop);
  loops_.erase(place);
  helper_left_.wait(lock, [&] { return loop.helpers == 0; });
  if (loop.error) std::rethrow_exception(loop.error);
}

bool Scheduler::on_worker_thread() const { return employer == this; }

SchedulerCounters Scheduler::counters() const {
  const Lock lock(mutex_);
  return policy_.counters();
}

void Scheduler::work(size_t worker) {
  employer = this;
  Lock lock(mutex_);
  while (true) {
    if (policy_.has_queued_jobs()) {
      run_batch(lock, worker);
      report_finished(lock);
      lock.lock();
    } else if (!help_a_loop(lock)) {
      // A batch that is still running may yet ask for help.
      if (policy_.closed() && policy_.counters().running == 0) break;
      work_arrived_.wait(lock);
    }
  }
  work_arrived_.notify_all();
  employer = nullptr;
}

void Scheduler::run_batch(Lock& lock, size_t worker) {
  const Batch* batch = policy_.take(worker, clock_());
  room_changed_.notify_all();
  if (batch == nullptr) return;
  // Each worker wakes the next, so that only as many wake as there is work for.
  if (policy_.has_queued_jobs()) work_arrived_.notify_one();
  report_finished(lock);  // Requests that have expired do not wait for this batch.

  bool failed = false;
  try {
    runner_(*batch);
  } catch (...) {
    failed = true;
  }
  lock.lock();
  policy_.complete(worker, clock_(), failed);
}

// Runs one part, so that the queue is looked at between parts. False if no loop needs help.
bool Scheduler::help_a_loop(Lock& lock) {
  const auto found = std::ranges::find_if(loops_, [this](const Loop* loop) {
    return loop->next < loop->count && loop->helpers + 1 < threads();
  });
  if (found == loops_.end()) return false;

  Loop& loop = **found;
  ++loop.helpers;
  run_part(lock, loop);
  --loop.helpers;
  helper_left_.notify_all();
  return true;
}

void Scheduler::run_part(Lock& lock, Loop& loop) {
  const size_t index = loop.next++;
  lock.unlock();
  try {
    (*loop.part)(index);
    lock.lock();
  } catch (...) {
    lock.lock();
    if (!loop.error) loop.error = std::current_exception();
  }
}

// Releases the lock, since a finishing request may call the scheduler again.
void Scheduler::report_finished(Lock& lock) {
  Tickets finished = policy_.collect_finished();
  lock.unlock();
  for (auto& [id, ticket] : finished) ticket.request->finish();
}

}  // namespace pairlane
