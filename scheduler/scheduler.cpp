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

// What this thread does for a scheduler, if anything.
struct Post {
  const Scheduler* employer = nullptr;
  size_t worker = 0;
  const Batch* batch = nullptr;  // Its own, or one that it helps with.
};
thread_local Post post;

// Empty if the batch has failed, or was abandoned.
Delivery attempt(const Scheduler::Runner& runner, const Batch& batch) {
  Delivery deliver;
  post.batch = &batch;
  try {
    deliver = runner(batch);
  } catch (...) {
    deliver = nullptr;
  }
  post.batch = nullptr;
  return deliver;
}

// `due` and `now` are by the scheduler's clock. This may return early.
void wait_until(std::condition_variable& woken, std::unique_lock<std::mutex>& lock, Time due,
                Time now) {
  if (due == Time::max()) return woken.wait(lock);
  // The cap keeps a far deadline from overflowing when it is added to the real time.
  woken.wait_for(lock, std::min<Duration>(due - now, std::chrono::hours(1)));
}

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
          [this](size_t worker) { work(worker); }) {
  try {
    for (size_t level = 0; level < kStandbys; ++level) {
      attendants_.emplace_back([this, level] { stand_by(level); });
    }
    attendants_.emplace_back([this] { keep_time(); });
  } catch (...) {
    shutdown(Shutdown::kDrain);
    throw;
  }
}

Receipt Scheduler::submit(std::unique_ptr<Request> request, const SubmitOptions& options) {
  Ticket ticket(std::move(request), options);
  Lock lock(mutex_);
  if (options.when_full == WhenFull::kWait && !on_worker_thread()) wait_for_room(lock, ticket);
  const Receipt receipt = policy_.admit(std::move(ticket), clock_());
  if (!receipt.refused) call_workers();
  if (policy_.next_deadline() < alarm_) {
    alarm_ = policy_.next_deadline();
    alarm_moved_.notify_one();
  }
  report_finished(lock);
  return receipt;
}

// Returns when it is this submitter's turn and there is room, or when waiting is of no use.
void Scheduler::wait_for_room(Lock& lock, const Ticket& ticket) {
  auto& line = lines_[ticket.level];
  if (line.empty() && policy_.has_room(ticket.level)) return;

  const auto place = line.insert(line.end(), &ticket);
  while (true) {
    const Time now = clock_();
    const std::optional<Drop> obstacle = policy_.obstacle(ticket, now);
    const bool must_wait = obstacle ? *obstacle == Drop::kOverloaded : place != line.begin();
    if (!must_wait) break;
    wait_until(room_changed_, lock, ticket.options.deadline.value_or(Time::max()), now);
  }
  line.erase(place);
  if (!line.empty()) room_changed_.notify_all();
}

size_t Scheduler::cancel(RequestId id) {
  Lock lock(mutex_);
  const size_t dropped = policy_.cancel(id);
  wake_the_held_up();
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

  lock.lock();
  team_left_ = true;
  for (std::condition_variable& called : standby_called_) called.notify_one();
  alarm_moved_.notify_one();
  lock.unlock();
  const std::lock_guard joining(joining_);
  attendants_.clear();
}

void Scheduler::parallel_for(size_t count, const std::function<void(size_t)>& part) {
  Loop loop{.part = &part, .count = count, .batch = on_worker_thread() ? post.batch : nullptr};
  Lock lock(mutex_);
  const auto place = loops_.insert(loops_.end(), &loop);
  if (count > 1) work_arrived_.notify_all();
  while (give_way(lock, loop)) run_part(lock, loop);
  loops_.erase(place);
  helper_left_.wait(lock, [&] { return loop.helpers == 0; });
  if (loop.error) std::rethrow_exception(loop.error);
  if (loop.next < loop.count) throw Abandoned();
}

bool Scheduler::on_worker_thread() const { return post.employer == this; }

SchedulerCounters Scheduler::counters() const {
  const Lock lock(mutex_);
  return policy_.counters();
}

void Scheduler::work(size_t worker) {
  post = {.employer = this, .worker = worker};
  Lock lock(mutex_);
  while (true) {
    if (policy_.has_queued_jobs()) {
      run_batch(lock);
    } else if (!help_a_loop(lock)) {
      policy_.rest(worker);
      crowd_changed_.notify_all();
      // A batch that is still running may yet ask for help.
      if (policy_.closed() && policy_.counters().running == 0) break;
      work_arrived_.wait(lock);
    }
  }
  work_arrived_.notify_all();
  post = {};
}

// The system runs this thread beside the workers, so an urgent job does not depend on how soon they
// reach the end of a part. Then one of them pauses.
void Scheduler::stand_by(size_t level) {
  post = {.employer = this, .worker = threads() + level};
  Lock lock(mutex_);
  while (true) {
    standby_called_[level].wait(lock,
                                [&] { return team_left_ || policy_.has_work_for(post.worker); });
    if (team_left_) return;
    run_batch(lock);
    policy_.rest(post.worker);
    crowd_changed_.notify_all();
    work_arrived_.notify_all();  // For those that it kept from helping, or from leaving.
  }
}

void Scheduler::keep_time() {
  post = {.employer = this};
  Lock lock(mutex_);
  while (!team_left_) {
    alarm_ = policy_.next_deadline();
    const Time now = alarm_ == Time::max() ? Time() : clock_();
    if (now < alarm_) {
      wait_until(alarm_moved_, lock, alarm_, now);
    } else {
      policy_.expire(now);
      wake_the_held_up();
      report_finished(lock);
      lock.lock();
    }
  }
}

// Each worker wakes the next, so that only as many wake as there is work for.
void Scheduler::call_workers() {
  if (!policy_.has_queued_jobs()) return;
  work_arrived_.notify_one();
  for (size_t level = 0; level < kStandbys; ++level) {
    if (policy_.has_work_for(threads() + level)) standby_called_[level].notify_one();
  }
}

// For when jobs have been taken or dropped.
void Scheduler::wake_the_held_up() {
  room_changed_.notify_all();
  crowd_changed_.notify_all();
}

void Scheduler::run_batch(Lock& lock) {
  const Batch* batch = policy_.take(post.worker, clock_());
  wake_the_held_up();
  call_workers();
  report_finished(lock);  // Requests that have expired do not wait for this batch.

  if (batch != nullptr) {
    const Delivery deliver = attempt(runner_, *batch);
    lock.lock();
    policy_.complete(post.worker, clock_(), deliver);
    report_finished(lock);
    policy_.release(post.worker);
  }
  lock.lock();
}

// Runs one part, so that the queue is looked at between parts. False if no loop needs help.
bool Scheduler::help_a_loop(Lock& lock) {
  const auto found = std::ranges::find_if(loops_, [this](const Loop* loop) {
    return loop->is_open() && loop->helpers + 1 < threads() &&
           !policy_.is_crowded_out(post.worker, loop->level());
  });
  if (found == loops_.end()) return false;

  Loop& loop = **found;
  ++loop.helpers;
  policy_.employ(post.worker, loop.level());
  crowd_changed_.notify_all();
  post.batch = loop.batch;
  run_part(lock, loop);
  post.batch = nullptr;
  --loop.helpers;
  helper_left_.notify_all();
  return true;
}

// Pauses for as long as the policy asks. Then tells whether the loop has a part to run.
bool Scheduler::give_way(Lock& lock, const Loop& loop) {
  if (loop.batch == nullptr) return loop.is_open();
  while (loop.is_open()) {
    const Time now = clock_();
    const std::optional<Time> until = policy_.pause(post.worker, now);
    if (!until) return true;
    wait_until(crowd_changed_, lock, *until, now);
  }
  policy_.employ(post.worker, loop.level());  // The loop may have ended during a pause.
  return false;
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
