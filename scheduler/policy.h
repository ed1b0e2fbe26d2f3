// Every decision of the scheduler, with no thread, lock or clock of its own: which requests enter,
// which jobs run next, and how many at a time. docs/scheduler.md gives the rules.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "scheduler/options.h"
#include "scheduler/request.h"
#include "scheduler/ticket.h"

namespace pairlane {

inline constexpr size_t kPriorities = 3;

// How many batches in a row may go to others before a priority with queued jobs claims its turn.
inline constexpr std::array<size_t, kPriorities> kPatience = {0, 3, 15};

struct Batch {
  size_t worker = 0;
  uint64_t group = 0;
  size_t cost = 0;
  std::vector<Job> jobs;
};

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
  [[nodiscard]] size_t workers() const { return workers_.size(); }

  [[nodiscard]] bool has_room(Priority priority) const;
  // Why a request would be refused now, if it would.
  [[nodiscard]] std::optional<Drop> obstacle(const SubmitOptions& options, Time now) const;
  // Queues the request, or refuses and so finishes it. If this throws, nothing has changed.
  Receipt admit(Ticket&& arrival, Time now);

  // Gives an idle worker its next batch, which stays valid until complete(). Null if no job is
  // left once those past their deadline are dropped.
  const Batch* take(size_t worker, Time now);
  void complete(size_t worker, Time now, bool failed);

  // Returns how many jobs were dropped.
  size_t cancel(RequestId id);
  // Refuses every later request.
  void close(Shutdown how);

  Tickets collect_finished() { return std::exchange(finished_, {}); }

  [[nodiscard]] bool has_queued_jobs() const { return !queue_.empty(); }
  [[nodiscard]] bool closed() const { return closed_; }
  [[nodiscard]] const SchedulerCounters& counters() const { return counters_; }

 private:
  // Sorts the queue by priority, then group, then age.
  struct Place {
    size_t level = 0;  // The priority, counted from the highest.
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
    size_t passed_over = 0;
  };
  struct Worker {
    Batch batch;                  // Empty while the worker is idle.
    std::vector<Ticket*> owners;  // Of each job in the batch.
    Time started;
  };

  void expire(Time now);
  size_t choose_level();
  [[nodiscard]] uint64_t oldest_group(size_t level) const;
  [[nodiscard]] double cost_left(const Worker& worker, Time now) const;
  [[nodiscard]] size_t fair_share(Time now) const;
  [[nodiscard]] size_t whole_registers(size_t cost) const;
  [[nodiscard]] size_t job_limit() const;
  void fill(Worker& worker, size_t level, size_t cost_limit);
  size_t drop_queued(Ticket& ticket, Drop why);
  void settle(Ticket& ticket, size_t jobs);

  Limits limits_;
  Tickets open_;
  Tickets finished_;
  std::map<Place, Waiting> queue_;
  std::set<std::pair<Time, RequestId>> deadlines_;
  std::array<Level, kPriorities> levels_{};
  std::vector<Worker> workers_;
  // Sums over recent batches, the older ones fading. Their ratio is a worker's pace.
  double recent_cost_ = 0;
  double recent_seconds_ = 0;
  RequestId last_id_ = 0;
  bool closed_ = false;
  SchedulerCounters counters_;
};

}  // namespace pairlane
