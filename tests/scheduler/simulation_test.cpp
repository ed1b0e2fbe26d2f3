// The policy under whole workloads, on simulated time. A failure replays from its seed.
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <map>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "scheduler/policy.h"
#include "tests/scheduler/probe.h"

namespace pairlane {
namespace {

using namespace std::chrono_literals;

constexpr Duration kTimePerRegister = 1ms;
constexpr Duration kTimePerBatch = 500us;

// Workers that take a batch whenever they are idle, and are checked as they do.
class Simulation {
 public:
  explicit Simulation(const Policy::Limits& limits)
      : limits_(limits), policy_(limits), workers_(limits.workers + kStandbys) {}

  Receipt submit(std::vector<JobShape> shapes, const SubmitOptions& options = {}) {
    Record& record = records_.emplace_back(std::move(shapes));
    if (options.deadline) deadlines_[&record] = *options.deadline;
    const Receipt receipt = policy_.admit(Ticket(probe(record), options), now_);
    employ_idle_workers();
    return receipt;
  }

  // Ends the batch that is due first, if it is due by `limit`.
  bool end_a_batch(Time limit = Time::max()) {
    const auto worker = std::ranges::min_element(workers_, {}, &Worker::due);
    if (worker->due == Time::max() || worker->due > limit) return false;
    now_ = worker->last_ended = std::exchange(worker->due, Time::max());
    const auto index = static_cast<size_t>(worker - workers_.begin());
    policy_.complete(index, now_, worker->delivery);
    policy_.release(index);
    policy_.rest(index);
    employ_idle_workers();
    return true;
  }

  void advance(Duration duration) {
    const Time end = now_ + duration;
    while (end_a_batch(end)) continue;
    now_ = end;
  }

  void run_out() {
    while (end_a_batch()) continue;
    finish_requests(policy_);
    for (const Record& record : records_) {
      ASSERT_EQ(record.finishes, 1);
      ASSERT_TRUE(record.each_job_settled_once());
    }
    ASSERT_EQ(policy_.counters().queued + policy_.counters().running, 0U);
  }

  void fail_next_batch() { fail_next_ = true; }

  // Between the first worker and the last to run out of work.
  [[nodiscard]] Duration finishing_gap() const {
    const auto [first, last] = std::ranges::minmax_element(
        std::span(workers_).first(limits_.workers), {}, &Worker::last_ended);
    return last->last_ended - first->last_ended;
  }

  [[nodiscard]] Time now() const { return now_; }
  [[nodiscard]] const std::deque<Record>& records() const { return records_; }
  Policy& policy() { return policy_; }

 private:
  struct Worker {
    Time due = Time::max();  // While it is idle.
    Time last_ended;
    Delivery delivery;
  };

  void employ_idle_workers() {
    for (size_t i = 0; i < workers_.size(); ++i) {
      if (workers_[i].due != Time::max()) continue;
      const Batch* batch = policy_.take(i, now_);
      if (batch == nullptr) {
        ASSERT_TRUE(i >= limits_.workers || policy_.counters().queued == 0);
        continue;
      }
      check(*batch);
      const size_t registers = (batch->cost + limits_.lanes - 1) / limits_.lanes;
      workers_[i].due = now_ + kTimePerBatch + static_cast<int>(registers) * kTimePerRegister;
      workers_[i].delivery = std::exchange(fail_next_, false) ? nullptr : Probe::run(*batch);
    }
    finish_requests(policy_);
    ASSERT_TRUE(balanced(policy_.counters()));
  }

  void check(const Batch& batch) const {
    ASSERT_FALSE(batch.jobs.empty());
    ASSERT_LE(batch.jobs.size(), limits_.max_batch);
    for (const Job& job : batch.jobs) {
      const Record& record = Probe::record_of(job);
      ASSERT_EQ(record.finishes, 0);
      ASSERT_EQ(record.shapes[job.index].group, batch.group);
      ASSERT_TRUE(!deadlines_.contains(&record) || now_ < deadlines_.at(&record));
    }
  }

  Policy::Limits limits_;
  std::deque<Record> records_;
  std::map<const Record*, Time> deadlines_;
  Policy policy_;
  std::vector<Worker> workers_;
  Time now_;
  bool fail_next_ = false;
};

// The standard distributions differ between libraries, and seeds should not.
class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}
  size_t below(size_t bound) { return engine_() % bound; }
  bool one_in(size_t odds) { return below(odds) == 0; }
  Duration up_to(Duration longest) { return Duration(below(longest.count())); }

 private:
  std::mt19937_64 engine_;
};

constexpr size_t kLargestRequest = 40;

void play_random_event(Simulation& simulation, Dice& dice) {
  std::vector<JobShape> shapes(dice.below(kLargestRequest + 1));
  for (JobShape& shape : shapes) {
    shape = {.group = dice.below(3), .cost = dice.one_in(50) ? 1 + dice.below(2000) : 1};
  }
  SubmitOptions options{.priority = static_cast<Priority>(dice.below(kPriorities))};
  if (dice.one_in(3)) options.deadline = simulation.now() + dice.up_to(50ms) - 1ms;

  const RequestId id = simulation.submit(shapes, options).id;
  if (dice.one_in(5)) simulation.policy().cancel(id - dice.below(4));
  if (dice.one_in(30)) simulation.fail_next_batch();
  simulation.advance(dice.up_to(40ms));
}

TEST(Simulation, EveryJobGetsExactlyOneResult) {
  SchedulerCounters seen;
  for (uint64_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Dice dice(seed);
    const Policy::Limits limits{.workers = 1 + dice.below(4),
                                .lanes = size_t{1} << dice.below(4),
                                .max_batch = 1 + dice.below(70),
                                .capacity = 1 + dice.below(500)};
    Simulation simulation(limits);
    for (int event = 0; event < 150; ++event) {
      if (event == 140) simulation.policy().close(static_cast<Shutdown>(dice.below(2)));
      play_random_event(simulation, dice);
    }
    simulation.run_out();

    const SchedulerCounters& counters = simulation.policy().counters();
    size_t ran = 0;
    for (const Record& record : simulation.records()) ran += record.ran();
    EXPECT_EQ(ran, counters.completed);
    EXPECT_LT(counters.peak_queued, kLevels * (limits.capacity + kLargestRequest));
    seen.expired += counters.expired;
    seen.cancelled += counters.cancelled;
    seen.failed += counters.failed;
    seen.refused += counters.refused;
  }
  EXPECT_GT(std::min({seen.expired, seen.cancelled, seen.failed, seen.refused}), 1000U);
}

// Single jobs of three groups, at a mean gap, on two workers of eight lanes.
SchedulerCounters serve_single_jobs(uint64_t seed, Duration mean_gap) {
  Dice dice(seed);
  Simulation simulation({.workers = 2, .lanes = 8, .max_batch = 1024, .capacity = 16384});
  for (int job = 0; job < 10000; ++job) {
    simulation.submit({{.group = dice.below(3)}});
    simulation.advance(dice.up_to(2 * mean_gap));
  }
  simulation.run_out();
  return simulation.policy().counters();
}

TEST(Simulation, UnderLightLoadJobsHardlyWait) {
  const SchedulerCounters counters = serve_single_jobs(1, 50ms);
  EXPECT_LT(counters.total_wait_us / counters.completed, 5U);
}

TEST(Simulation, UnderHeavyLoadLanesFillAndTheQueueStaysShort) {
  const SchedulerCounters counters = serve_single_jobs(2, 70us);  // 89% of the peak rate.
  EXPECT_GT(lane_fill(counters), 0.9);
  EXPECT_LT(counters.peak_queued, 1024U);
}

TEST(Simulation, ALowPriorityJobOutlastsAFloodOfUrgentOnes) {
  Simulation simulation({.workers = 2, .lanes = 8, .max_batch = 16, .capacity = 9999});
  simulation.submit(std::vector<JobShape>(9000), {.priority = Priority::kHigh});
  simulation.submit({{.group = 1}}, {.priority = Priority::kLow});
  const uint64_t before = simulation.policy().counters().batches;
  while (simulation.records().back().ran() == 0) ASSERT_TRUE(simulation.end_a_batch());
  // Those ahead of it, its own, and what both workers and a standby start until that has ended.
  EXPECT_LE(simulation.policy().counters().batches - before, kPatience.back() + 1 + 3);
}

TEST(Simulation, AnUrgentJobStartsAtOnceWhateverElseIsRunning) {
  for (uint64_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Dice dice(seed);
    Simulation simulation(
        {.workers = 1 + dice.below(3), .lanes = 8, .max_batch = 64, .capacity = 500});
    for (int round = 0; round < 50; ++round) {
      const JobShape heavy = {.group = dice.below(2), .cost = 1 + kUrgentCost + dice.below(3000)};
      simulation.submit(std::vector(1 + dice.below(5), heavy),
                        {.priority = static_cast<Priority>(dice.below(kPriorities))});
      simulation.advance(dice.up_to(100ms));
      simulation.submit({{}}, {.priority = Priority::kHigh});
      simulation.advance(kTimePerBatch + kTimePerRegister);
      ASSERT_EQ(simulation.records().back().ran(), 1U);
    }
    simulation.run_out();
  }
}

// As the command line streams a file: a batch a request, and two requests in flight for each
// worker.
TEST(Simulation, WorkersEndAFileTogether) {
  constexpr size_t kBatch = 1024;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Dice dice(seed);
    const size_t workers = 2 + dice.below(3);
    Simulation simulation({.workers = workers, .lanes = 8, .max_batch = kBatch, .capacity = 16384});
    const auto in_flight = [&] {
      return static_cast<size_t>(std::ranges::count_if(
          simulation.records(), [](const Record& record) { return record.finishes == 0; }));
    };
    for (size_t left = 2000 + dice.below(20000); left > 0; left -= std::min(left, kBatch)) {
      while (in_flight() == 2 * workers) simulation.end_a_batch();
      simulation.advance(dice.up_to(2ms));
      simulation.submit(std::vector<JobShape>(std::min(left, kBatch)));
    }
    simulation.run_out();
    // A full batch takes 128 registers.
    EXPECT_LE(simulation.finishing_gap(), 4 * kTimePerRegister);
    const SchedulerCounters& counters = simulation.policy().counters();
    EXPECT_LT(counters.lanes_offered - counters.lanes_filled, 8U);
  }
}

}  // namespace
}  // namespace pairlane
