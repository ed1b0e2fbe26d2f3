#include "scheduler/policy.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>

namespace pairlane {
namespace {

// Heavy jobs stop joining a batch at this cost, or at max_batch if that is more.
constexpr size_t kFullBatchCost = 1024;

// The weight that the pace of earlier batches keeps when another one ends.
constexpr double kFading = 0.75;

double seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

}  // namespace

Policy::Policy(const Limits& limits) : limits_(limits), workers_(limits.workers + kStandbys) {
  assert(limits.workers > 0 && limits.lanes > 0 && limits.max_batch > 0 && limits.capacity > 0);
  for (Worker& worker : workers_) {
    worker.batch.jobs.reserve(limits.max_batch);
    worker.owners.reserve(limits.max_batch);
    worker.orphans.reserve(limits.max_batch);
  }
}

void Policy::limit_workers(size_t count) {
  workers_.resize(std::min(count, workers()) + kStandbys);
}

// The request's own size plays no part, so that small requests cannot keep a large one out.
bool Policy::has_room(size_t level) const { return levels_[level].queued_room < limits_.capacity; }

std::optional<Drop> Policy::obstacle(const Ticket& ticket, Time now) const {
  if (closed_) return Drop::kShuttingDown;
  if (ticket.options.deadline && *ticket.options.deadline <= now) return Drop::kDeadline;
  if (!has_room(ticket.level)) return Drop::kOverloaded;
  return std::nullopt;
}

Receipt Policy::admit(Ticket&& arrival, Time now) {
  const Receipt receipt{.id = last_id_ + 1, .refused = obstacle(arrival, now)};

  // Allocate aside, and then merge, which cannot fail.
  Tickets tickets;
  Ticket& ticket = tickets.emplace(receipt.id, std::move(arrival)).first->second;
  const size_t level = ticket.level;
  const size_t jobs = ticket.unsettled;
  ticket.id = receipt.id;
  ticket.admitted = now;

  if (receipt.refused) {
    for (size_t job = 0; job < jobs; ++job) ticket.request->drop(job, *receipt.refused);
    counters_.refused += jobs;
  } else if (jobs > 0) {
    decltype(queue_) places;
    for (Ticket::Part& part : ticket.parts) {
      places.emplace(Place{level, part.group, ticket.id}, Waiting{&ticket, &part});
    }
    if (ticket.options.deadline) deadlines_.emplace(*ticket.options.deadline, ticket.id);
    queue_.merge(places);
    open_.merge(tickets);
    levels_[level].queued_cost += ticket.cost;
    levels_[level].queued_room += ticket.room;
    counters_.accepted += jobs;
    counters_.queued += jobs;
    counters_.peak_queued = std::max(counters_.peak_queued, counters_.queued);
  }
  finished_.merge(tickets);  // Unless it went into the queue.
  last_id_ = receipt.id;
  return receipt;
}

bool Policy::has_work_for(size_t worker) const {
  if (worker < workers()) return has_queued_jobs();
  const size_t level = worker - workers();
  return levels_[level].queued_cost > 0 &&
         std::ranges::all_of(regulars(), [](const Worker& w) { return w.level.has_value(); }) &&
         std::ranges::any_of(regulars(), [&](const Worker& w) { return w.level > level; });
}

const Batch* Policy::take(size_t worker_index, Time now) {
  Worker& worker = workers_[worker_index];
  Batch& batch = worker.batch;
  assert(batch.jobs.empty() && worker.orphans.empty());
  expire(now);
  if (!has_work_for(worker_index)) return nullptr;

  const bool standby = worker_index >= workers();
  const size_t level = standby ? worker_index - workers() : choose_level();
  const size_t share = whole_registers(standby ? largest_share() : fair_share(now));
  employ(worker_index, level);
  worker.started = now;
  batch.worker = worker_index;
  batch.level = level;
  batch.group = oldest_group(level);
  fill(worker, level, share);
  // Spare lanes in the last register cost little, so later levels may have them. But a guest may be
  // far dearer than it looks, and would keep a cancelled heavy job running.
  if (level > 0 && batch.cost <= share) {
    for (size_t other = level; other < kLevels; ++other) {
      fill(worker, other, whole_registers(batch.cost));
    }
  }
  batch.wanted = batch.jobs.size();

  counters_.queued -= batch.jobs.size();
  counters_.running += batch.jobs.size();
  counters_.batches += 1;
  counters_.lanes_filled += batch.cost;
  counters_.lanes_offered += whole_registers(batch.cost);
  return &batch;
}

void Policy::complete(size_t worker_index, Time now, const Delivery& deliver) {
  Worker& worker = workers_[worker_index];
  Batch& batch = worker.batch;
  counters_.running -= batch.wanted;
  (deliver ? counters_.completed : counters_.failed) += batch.wanted;
  if (deliver) {
    recent_cost_ = kFading * recent_cost_ + static_cast<double>(batch.cost);
    recent_seconds_ = kFading * recent_seconds_ + seconds(now - worker.started);
  }

  for (size_t position = 0; position < batch.jobs.size(); ++position) {
    Ticket* owner = worker.owners[position];
    if (owner == nullptr) continue;
    if (deliver) {
      deliver(position);
    } else {
      owner->request->drop(batch.jobs[position].index, Drop::kFailed);
    }
    settle(*owner, 1);
  }
  worker.owners.clear();
  batch.jobs.clear();
  batch.cost = 0;
}

void Policy::employ(size_t worker, size_t level) {
  workers_[worker].level = level;
  workers_[worker].paused_until.reset();
}

bool Policy::is_crowded_out(size_t worker, size_t level) const {
  const auto is_ahead = [&](const Worker& other) {
    return &other != &workers_[worker] && other.level && *other.level <= level &&
           !other.paused_until;
  };
  // The regulars cannot crowd each other out, and this is asked often.
  if (worker < workers() && std::ranges::none_of(std::span(workers_).last(kStandbys), is_ahead)) {
    return false;
  }
  return std::cmp_greater_equal(std::ranges::count_if(workers_, is_ahead), workers());
}

// A pause is never longer than the level's patience. So nothing starves, and nothing deadlocks if
// the worker holds something that those ahead of it need.
std::optional<Time> Policy::pause(size_t worker_index, Time now) {
  Worker& worker = workers_[worker_index];
  const size_t level = worker.level.value_or(0);
  if (worker.paused_until && *worker.paused_until <= now) worker.turn_ends = now + kTurn;
  if (level == 0 || now < worker.turn_ends || !is_crowded_out(worker_index, level)) {
    worker.paused_until.reset();
  } else if (!worker.paused_until) {
    worker.paused_until = now + static_cast<int>(kPatience[level]) * kTurn;
  }
  return worker.paused_until;
}

size_t Policy::cancel(RequestId id) {
  const auto found = open_.find(id);
  if (found == open_.end()) return 0;
  const size_t jobs = found->second.unsettled;
  if (withdraw(found->second, Drop::kCancelled)) drop_running();
  return jobs;
}

void Policy::expire(Time now) {
  bool some_run = false;
  while (!deadlines_.empty() && deadlines_.begin()->first <= now) {
    const RequestId id = deadlines_.begin()->second;
    deadlines_.erase(deadlines_.begin());
    some_run |= withdraw(open_.at(id), Drop::kDeadline);
  }
  if (some_run) drop_running();
}

Time Policy::next_deadline() const {
  return deadlines_.empty() ? Time::max() : deadlines_.begin()->first;
}

void Policy::close(Shutdown how) {
  closed_ = true;
  while (how == Shutdown::kDiscard && !queue_.empty()) {
    drop_queued(*queue_.begin()->second.ticket, Drop::kShuttingDown);
  }
}

// The first level with queued jobs, unless a later one has run out of patience.
size_t Policy::choose_level() {
  size_t chosen = queue_.begin()->first.level;
  for (size_t level = chosen + 1; level < kLevels; ++level) {
    const bool waiting = levels_[level].queued_cost > 0;
    if (waiting && levels_[level].passed_over >= kPatience[level]) chosen = level;
  }
  for (size_t level = 0; level < kLevels; ++level) {
    const bool passed_over = level != chosen && levels_[level].queued_cost > 0;
    levels_[level].passed_over = passed_over ? levels_[level].passed_over + 1 : 0;
  }
  return chosen;
}

// The group of the level's oldest request. Only the first request of each group is looked at.
uint64_t Policy::oldest_group(size_t level) const {
  constexpr RequestId kLast = std::numeric_limits<RequestId>::max();
  Place oldest{.id = kLast};
  for (auto head = queue_.lower_bound({.level = level});
       head != queue_.end() && head->first.level == level;
       head = queue_.upper_bound({level, head->first.group, kLast})) {
    if (head->first.id < oldest.id) oldest = head->first;
  }
  return oldest.group;
}

// An estimate, from the recent pace, of what remains of a worker's batch.
double Policy::cost_left(const Worker& worker, Time now) const {
  if (worker.batch.jobs.empty()) return 0;
  const double pace = recent_seconds_ > 0 ? recent_cost_ / recent_seconds_ : 0;
  return std::max(0.0,
                  static_cast<double>(worker.batch.cost) - pace * seconds(now - worker.started));
}

// The cost for an idle worker to take if all workers are to run out of work together. Pour the
// queue over what the workers have left: the share is the level at which it settles. Workers that
// stand above that level get nothing, and leaving them out lowers it, so repeat until it holds.
size_t Policy::fair_share(Time now) const {
  size_t queued = 0;
  for (const Level& level : levels_) queued += level.queued_cost;

  auto share = static_cast<double>(queued);
  while (share > static_cast<double>(limits_.lanes)) {
    auto work = static_cast<double>(queued);
    double takers = 0;
    for (const Worker& worker : regulars()) {
      const double left = cost_left(worker, now);
      if (left >= share) continue;
      work += left;
      takers += 1;
    }
    if (work / takers >= share) break;
    share = work / takers;
  }
  return std::clamp(static_cast<size_t>(std::round(share)), size_t{1}, largest_share());
}

size_t Policy::largest_share() const { return std::max(limits_.max_batch, kFullBatchCost); }

size_t Policy::whole_registers(size_t cost) const {
  return (cost + limits_.lanes - 1) / limits_.lanes * limits_.lanes;
}

// A batch that cannot empty the queue anyway stops at the end of a register.
size_t Policy::job_limit() const {
  const size_t most = limits_.max_batch;
  return counters_.queued > most && most > limits_.lanes ? most - most % limits_.lanes : most;
}

// Moves the level's jobs of the batch's group into the batch, oldest first, while they fit. The
// first job of a batch always fits.
void Policy::fill(Worker& worker, size_t level, size_t cost_limit) {
  Batch& batch = worker.batch;
  const size_t most_jobs = job_limit();
  auto place = queue_.lower_bound({.level = level, .group = batch.group});
  while (place != queue_.end() && place->first.level == level &&
         place->first.group == batch.group) {
    const auto [ticket, part] = place->second;
    const uint64_t waited_us =
        std::chrono::duration_cast<std::chrono::microseconds>(worker.started - ticket->admitted)
            .count();
    for (; part->next < part->jobs.size(); ++part->next) {
      const auto [index, cost, room] = part->jobs[part->next];
      const bool full = batch.jobs.size() == most_jobs || batch.cost + cost > cost_limit;
      if (full && !batch.jobs.empty()) return;

      batch.jobs.push_back({ticket->request.get(), index});
      batch.cost += cost;
      worker.owners.push_back(ticket);
      dequeue(level, part->jobs[part->next]);
      counters_.total_wait_us += waited_us;
      counters_.longest_wait_us = std::max(counters_.longest_wait_us, waited_us);
    }
    place = queue_.erase(place);
  }
}

void Policy::dequeue(size_t level, const Ticket::Entry& job) {
  levels_[level].queued_cost -= job.cost;
  levels_[level].queued_room -= job.room;
}

// Drops the queued jobs, and tells whether any are left to drop_running().
bool Policy::withdraw(Ticket& ticket, Drop why) {
  ticket.withdrawn = why;
  drop_queued(ticket, why);
  return ticket.unsettled > 0;
}

void Policy::drop_queued(Ticket& ticket, Drop why) {
  size_t dropped = 0;
  for (Ticket::Part& part : ticket.parts) {
    for (; part.next < part.jobs.size(); ++part.next) {
      ticket.request->drop(part.jobs[part.next].index, why);
      dequeue(ticket.level, part.jobs[part.next]);
      ++dropped;
    }
    queue_.erase({ticket.level, part.group, ticket.id});
  }
  counters_.queued -= dropped;
  settle_dropped(ticket, dropped, why);
}

// Takes the withdrawn requests out of the batches' hands, however many they are, in one pass.
void Policy::drop_running() {
  for (Worker& worker : workers_) {
    for (size_t position = 0; position < worker.owners.size(); ++position) {
      Ticket* owner = worker.owners[position];
      if (owner == nullptr || !owner->withdrawn) continue;
      const Drop why = *owner->withdrawn;
      owner->request->drop(worker.batch.jobs[position].index, why);
      worker.owners[position] = nullptr;
      worker.orphans.push_back(owner->request);
      --worker.batch.wanted;
      --counters_.running;
      settle_dropped(*owner, 1, why);
    }
  }
}

void Policy::settle_dropped(Ticket& ticket, size_t jobs, Drop why) {
  (why == Drop::kDeadline ? counters_.expired : counters_.cancelled) += jobs;
  settle(ticket, jobs);
}

void Policy::settle(Ticket& ticket, size_t jobs) {
  assert(jobs <= ticket.unsettled);
  ticket.unsettled -= jobs;
  if (ticket.unsettled > 0) return;
  if (ticket.options.deadline) deadlines_.erase({*ticket.options.deadline, ticket.id});
  finished_.insert(open_.extract(ticket.id));
}

}  // namespace pairlane
