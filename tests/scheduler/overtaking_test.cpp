// What happens to a batch that has started: it is overtaken, pauses, and is dropped. The threads
// are real, but the test hands out each step of each batch, and moves the clock.
#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>

#include "scheduler/scheduler.h"
#include "tests/scheduler/probe.h"

namespace pairlane {
namespace {

using namespace std::chrono_literals;

// A count that only rises.
class Tally {
 public:
  void add(int64_t amount = 1) {
    count_ += amount;
    count_.notify_all();
  }
  void await(int64_t least) const {
    for (int64_t seen = count_; seen < least; seen = count_) count_.wait(seen);
  }
  [[nodiscard]] int64_t count() const { return count_; }

 private:
  std::atomic<int64_t> count_ = 0;
};

constexpr int64_t kParts = 100;

// One job of kParts parts, each of which ends only when it is allowed to.
struct Stepped {
  void allow_all() { allowed.add(kParts); }

  Record record{1, {.cost = kUrgentCost + 1}};
  Tally begun;
  Tally allowed;
  Tally unwound;
};

class Overtaking : public testing::TestWithParam<size_t> {
 protected:
  void TearDown() override {
    for (Stepped& job : jobs_) job.allow_all();
    scheduler.shutdown(Shutdown::kDrain);
  }

  // Returns once that many of its parts have begun.
  RequestId start(Stepped& job, const SubmitOptions& options, size_t parts = 1) {
    job.record.shapes[0].group = 1 + (&job - jobs_.data());
    const RequestId id = scheduler.submit(probe(job.record), options).id;
    job.begun.await(static_cast<int64_t>(parts));
    return id;
  }

  // Gives every worker a part of the bulk.
  RequestId start_bulk(const SubmitOptions& options) { return start(bulk, options, GetParam()); }

  void run_urgent_job() {
    scheduler.submit(probe(urgent), {.priority = Priority::kHigh});
    urgent.wait();
    EXPECT_EQ(urgent.ran(), 1U);
  }

 private:
  Delivery run(const Batch& batch) {
    if (batch.group == 0) return Probe::run(batch);
    Stepped& job = jobs_.at(batch.group - 1);
    std::atomic<int64_t> parts = 0;
    try {
      scheduler.parallel_for(kParts, [&](size_t /*part*/) {
        const int64_t ordinal = ++parts;
        job.begun.add();
        job.allowed.await(ordinal);
      });
    } catch (const Scheduler::Abandoned&) {
      job.unwound.add();
      throw;
    }
    return Probe::run(batch);
  }

  Time read_clock() {
    const Time reading = now;
    readings.add();
    return reading;
  }

  std::array<Stepped, 3> jobs_;

 protected:
  Stepped& bulk = jobs_[0];
  Stepped& second = jobs_[1];
  Stepped& third = jobs_[2];
  Record urgent{1};
  std::atomic<Time> now{};
  Tally readings;
  Scheduler scheduler{{.threads = GetParam(), .clock = [this] { return read_clock(); }},
                      8,
                      [this](const Batch& batch) { return run(batch); }};
};

INSTANTIATE_TEST_SUITE_P(Threads, Overtaking, testing::Values(1, 3));

TEST_P(Overtaking, AnUrgentJobNeedsNoPartToEnd) {
  start_bulk({.priority = Priority::kLow});
  start(second, {.priority = Priority::kNormal});
  start(third, {.priority = Priority::kHigh});
  run_urgent_job();
}

TEST_P(Overtaking, AnUrgentJobPassesABulkOfItsOwnPriority) {
  start_bulk({.priority = Priority::kHigh});
  run_urgent_job();
}

TEST_P(Overtaking, TheOvertakenBatchStillEnds) {
  start_bulk({});
  run_urgent_job();
  bulk.allow_all();
  bulk.record.wait();
  EXPECT_EQ(bulk.record.ran(), 1U);
  EXPECT_EQ(bulk.begun.count(), kParts);
}

TEST_P(Overtaking, CancellingReportsAtOnceAndStopsTheWorkAtItsNextPart) {
  EXPECT_EQ(scheduler.cancel(start_bulk({})), 1U);
  EXPECT_EQ(bulk.record.finishes, 1);
  EXPECT_TRUE(bulk.record.request_lives());

  bulk.allow_all();
  scheduler.shutdown(Shutdown::kDrain);
  EXPECT_EQ(bulk.unwound.count(), 1);
  EXPECT_EQ(bulk.begun.count(), GetParam());
  EXPECT_EQ(bulk.record.dropped(Drop::kCancelled), 1U);
  EXPECT_TRUE(bulk.record.each_job_settled_once());
  EXPECT_FALSE(bulk.record.request_lives());
  EXPECT_EQ(scheduler.counters().failed, 0U);
}

TEST_P(Overtaking, ADeadlineNeedsNoPartToEnd) {
  start(second, {.priority = Priority::kLow, .deadline = Time(1000h)}, GetParam());
  start(bulk, {.deadline = Time(1ms)});
  now = Time(1ms);
  bulk.record.wait();
  EXPECT_EQ(bulk.record.dropped(Drop::kDeadline), 1U);
  EXPECT_EQ(second.record.finishes, 0);
  bulk.allow_all();
  bulk.unwound.await(1);
}

// The only worker has ended one part of the bulk while a standby is busy.
class Paused : public Overtaking {
 protected:
  void SetUp() override {
    bulk_id = start_bulk({});
    start(second, {.priority = Priority::kHigh});
    const int64_t before = readings.count();
    bulk.allow_all();
    readings.await(before + 2);  // Only the worker reads the clock, and it has looked again.
    ASSERT_EQ(bulk.begun.count(), 1);
  }

  RequestId bulk_id = 0;
};

INSTANTIATE_TEST_SUITE_P(Threads, Paused, testing::Values(1));

TEST_P(Paused, ItGoesOnWhenTheStandbyIsDone) {
  second.allow_all();
  bulk.record.wait();
  EXPECT_EQ(bulk.record.ran(), 1U);
}

TEST_P(Paused, ItGoesOnWhenItsPatienceEnds) {
  now = Time(3 * kTurn);
  bulk.record.wait();
  EXPECT_EQ(second.record.finishes, 0);
}

TEST_P(Paused, ItCanBeCancelled) {
  scheduler.cancel(bulk_id);
  bulk.unwound.await(1);
  EXPECT_EQ(bulk.begun.count(), 1);
}

}  // namespace
}  // namespace pairlane
