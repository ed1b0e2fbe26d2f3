// Every decision of the scheduler, with no thread, lock or clock of its own: which requests enter,
// which jobs run next, how many at a time, and who gives way. docs/internals/scheduler.md gives the
// rules.
#pragma once

#include <array>
#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "scheduler/options.h"
#include "scheduler/request.h"
#include "scheduler/ticket.h"

namespace pairlane {

// Each level but the last has a standby: a worker for when all the others are busy, and one of them
// with a later level. They are numbered after the others, in the order of their levels.
inline constexpr size_t kStandbys = kLevels - 1;

// How many turns in a row may go to others before a level claims one. For queued jobs a turn is a
// batch, and for a paused worker it is kTurn.
inline constexpr std::array<size_t, kLevels> kPatience = {0, 3, 3, 15};
inline constexpr Duration kTurn = std::chrono::milliseconds(10);

struct Batch {
  size_t worker = 0;
  uint64_t group = 0;
  size_t level = 0;
  size_t cost = 0;
  std::vector<Job> jobs;
  size_t wanted = 0;  // Jobs that have not been dropped. Only this changes while the batch runs.
};

// Gives batch.jobs[position] its result. It must be quick, and not throw.
using Delivery = std::function<void(size_t position)>;

// A request leaves the policy, through collect_finished(), when its last job is settled. Only
// admit() allocates, so nothing can fail once a request is in.
class Policy {
 public:
  struct Limits {
    size_t workers = 1;
    size_t lanes = 1;
    size_t max_batch = 1;
    size_t capacity = 1;
  };

  explicit Policy(const Limits& limits);

  // For when fewer workers start than were planned.
  void limit_workers(size_t count);
  // Standbys aside.
  [[nodiscard]] size_t workers() const { return workers_.size() - kStandbys; }

  [[nodiscard]] bool has_room(size_t level) const;
  // Why a request would be refused now, if it would.
  [[nodiscard]] std::optional<Drop> obstacle(const Ticket& ticket, Time now) const;
  // Queues the request, or refuses and so finishes it. If this throws, nothing has changed.
  Receipt admit(Ticket&& arrival, Time now);

  [[nodiscard]] bool has_work_for(size_t worker) const;
  // Gives a worker its next batch, which stays valid until complete(). Null if it has no work once
  // the jobs past their deadline are dropped.
  const Batch* take(size_t worker, Time now);
  // Delivers to the jobs that are still wanted. With no delivery, they have failed.
  void complete(size_t worker, Time now, const Delivery& deliver);
  // Lets go of the requests that were dropped from the completed batch, which may take long. It
  // touches only that worker's state, so the worker needs no lock for it.
  void release(size_t worker) { workers_[worker].orphans.clear(); }

  // A worker is busy from take() or employ() until rest(), and so while it reports, too.
  void employ(size_t worker, size_t level);
  void rest(size_t worker) { workers_[worker].level.reset(); }
  // Whether others, at that level or before it, are running on as many threads as there should be.
  [[nodiscard]] bool is_crowded_out(size_t worker, size_t level) const;
  // Until when a busy worker should pause, if it should. It asks between the parts of its work, and
  // while it pauses, whenever another rests or changes its level.
  std::optional<Time> pause(size_t worker, Time now);

  // These drop running jobs too. The first returns how many jobs it dropped.
  size_t cancel(RequestId id);
  void expire(Time now);
  // Time::max() if there is none.
  [[nodiscard]] Time next_deadline() const;
  // Refuses every later request.
  void close(Shutdown how);

  Tickets collect_finished() { return std::exchange(finished_, {}); }

  [[nodiscard]] bool has_queued_jobs() const { return !queue_.empty(); }
  [[nodiscard]] bool closed() const { return closed_; }
  [[nodiscard]] const SchedulerCounters& counters() const { return counters_; }

 private:
  // Sorts the queue by level, then group, then age.
  struct Place {
    size_t level = 0;
    uint64_t group = 0;
    RequestId id = 0;
    friend auto operator<=>(const Place&, const Place&) = default;
  };
  struct Waiting {
    Ticket* ticket = nullptr;
    Ticket::Part* part = nullptr;
  };
  struct Level {
    size_t queued_cost = 0;
    size_t queued_room = 0;
    size_t passed_over = 0;
  };
  struct Worker {
    Batch batch;                  // Empty while the worker is idle.
    std::vector<Ticket*> owners;  // Of each job in the batch, or null once it is dropped.
    std::vector<std::shared_ptr<Request>> orphans;  // Of those, which the batch may still read.
    Time started;
    std::optional<size_t> level;  // While it is busy.
    std::optional<Time> paused_until;
    Time turn_ends;
  };

  [[nodiscard]] std::span<const Worker> regulars() const {
    return std::span(workers_).first(workers());
  }
  size_t choose_level();
  [[nodiscard]] uint64_t oldest_group(size_t level) const;
  [[nodiscard]] double cost_left(const Worker& worker, Time now) const;
  [[nodiscard]] size_t fair_share(Time now) const;
  [[nodiscard]] size_t largest_share() const;
  [[nodiscard]] size_t whole_registers(size_t cost) const;
  [[nodiscard]] size_t job_limit() const;
  void fill(Worker& worker, size_t level, size_t cost_limit);
  void dequeue(size_t level, const Ticket::Entry& job);
  bool withdraw(Ticket& ticket, Drop why);
  void drop_queued(Ticket& ticket, Drop why);
  void drop_running();
  void settle_dropped(Ticket& ticket, size_t jobs, Drop why);
  void settle(Ticket& ticket, size_t jobs);

  Limits limits_;
  Tickets open_;
  Tickets finished_;
  std::map<Place, Waiting> queue_;
  std::set<std::pair<Time, RequestId>> deadlines_;
  std::array<Level, kLevels> levels_{};
  std::vector<Worker> workers_;
  // Sums over recent batches, the older ones fading. Their ratio is a worker's pace.
  double recent_cost_ = 0;
  double recent_seconds_ = 0;
  RequestId last_id_ = 0;
  bool closed_ = false;
  SchedulerCounters counters_;
};

}  // namespace pairlane
