// Each rule of the policy, on the smallest case that shows it.
#include "scheduler/policy.h"

#include <gtest/gtest.h>

#include <chrono>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "tests/scheduler/probe.h"

namespace pairlane {
namespace {

using namespace std::chrono_literals;
using Sizes = std::vector<size_t>;

constexpr Policy::Limits kOneWorker = {.workers = 1, .lanes = 8, .max_batch = 64, .capacity = 9999};
constexpr Policy::Limits kTwoWorkers = {
    .workers = 2, .lanes = 8, .max_batch = 1024, .capacity = 9999};

constexpr SubmitOptions kHigh = {.priority = Priority::kHigh};
constexpr SubmitOptions kLow = {.priority = Priority::kLow};
constexpr size_t kUrgentLevel = 0;
constexpr size_t kHighLevel = 1;
constexpr size_t kNormalLevel = 2;

// A policy, with the time and the workers in the test's hands.
struct Rig {
  explicit Rig(const Policy::Limits& limits) : policy(limits) {}

  Receipt admit(Record& record, const SubmitOptions& options = {}) {
    const Receipt receipt = policy.admit(Ticket(probe(record), options), now);
    finish_requests(policy);
    return receipt;
  }

  Record& add(size_t jobs, JobShape shape = {}, const SubmitOptions& options = {}) {
    admit(records.emplace_back(jobs, shape), options);
    return records.back();
  }

  // Returns the number of jobs in the batch.
  size_t start(size_t worker = 0) {
    batch = batches[worker] = policy.take(worker, now);
    finish_requests(policy);
    return batch == nullptr ? 0 : batch->jobs.size();
  }

  void complete(size_t worker = 0) {
    policy.complete(worker, now, Probe::run(*batches.at(worker)));
    finish_requests(policy);
    policy.release(worker);
    policy.rest(worker);
  }

  // The standby that takes this level.
  [[nodiscard]] size_t standby(size_t level) const { return policy.workers() + level; }

  Sizes drain() {
    Sizes sizes;
    for (size_t size = start(); size != 0; size = start()) {
      sizes.push_back(size);
      complete();
    }
    return sizes;
  }

  Time now;
  std::deque<Record> records;
  Policy policy;
  const Batch* batch = nullptr;  // The last to start.
  std::map<size_t, const Batch*> batches;
};

TEST(Batching, ALoneJobStartsAtOnce) {
  Rig rig(kOneWorker);
  const Record& record = rig.add(1);
  EXPECT_EQ(rig.start(), 1U);
  EXPECT_EQ(record.finishes, 0);
  rig.complete();
  EXPECT_EQ(record.finishes, 1);
}

TEST(Batching, JobsThatArriveDuringABatchFormTheNext) {
  Rig rig(kOneWorker);
  rig.add(1);
  rig.start();
  for (int i = 0; i < 20; ++i) rig.add(1);
  rig.complete();
  EXPECT_EQ(rig.drain(), Sizes{20});
}

TEST(Batching, IgnoresTheBoundariesOfRequests) {
  Rig rig(kOneWorker);
  for (int i = 0; i < 3; ++i) rig.add(50);
  EXPECT_EQ(rig.drain(), (Sizes{64, 64, 22}));
}

TEST(Batching, CutsAtWholeRegistersUnlessTheRestFits) {
  Rig rig({.workers = 1, .lanes = 8, .max_batch = 21, .capacity = 9999});
  rig.add(53);
  EXPECT_EQ(rig.drain(), (Sizes{16, 16, 21}));
}

TEST(Batching, MaxBatchBelowTheLaneCountHolds) {
  Rig rig({.workers = 1, .lanes = 8, .max_batch = 3, .capacity = 9999});
  rig.add(7);
  EXPECT_EQ(rig.drain(), (Sizes{3, 3, 1}));
}

TEST(Batching, LargeInputsFillTheQueueButNotTheBatch) {
  Rig rig({.workers = 1, .lanes = 8, .max_batch = 64, .capacity = 1000});
  rig.add(9, {.bytes = 100 * kBytesPerRoom});
  EXPECT_TRUE(rig.policy.has_room(kNormalLevel));
  rig.add(3, {.bytes = 100 * kBytesPerRoom});
  EXPECT_FALSE(rig.policy.has_room(kNormalLevel));
  EXPECT_EQ(rig.drain(), Sizes{12});
  EXPECT_TRUE(rig.policy.has_room(kNormalLevel));
}

TEST(Batching, GroupsAreKeptApartAndTheOldestGoesFirst) {
  Rig rig(kOneWorker);
  for (int i = 0; i < 8; ++i) {
    rig.add(1, {.group = 9});
    rig.add(2, {.group = 4});
  }
  EXPECT_EQ(rig.drain(), (Sizes{8, 16}));
  EXPECT_EQ(lane_fill(rig.policy.counters()), 1.0);
}

TEST(Batching, AHeavyJobRunsAloneAndKeepsItsPlace) {
  Rig rig(kOneWorker);
  rig.add(5);
  rig.add(1, {.cost = 5000});
  rig.add(3);
  EXPECT_EQ(rig.drain(), (Sizes{5, 1, 3}));
}

TEST(Batching, AHeavyJobHasNoSpareLanes) {
  Rig rig(kOneWorker);
  rig.add(1, {.cost = 5001});
  rig.add(3);
  EXPECT_EQ(rig.drain(), (Sizes{1, 3}));
}

TEST(Sharing, IdleWorkersSplitTheQueueAtWholeRegisters) {
  Rig rig(kTwoWorkers);
  rig.add(100);
  EXPECT_EQ(rig.start(0), 56U);
  EXPECT_EQ(rig.start(1), 44U);
}

TEST(Sharing, OneRegisterIsNotSplit) {
  Rig rig(kTwoWorkers);
  rig.add(8);
  EXPECT_EQ(rig.start(0), 8U);
  EXPECT_EQ(rig.start(1), 0U);
}

TEST(Sharing, CountsWhatABusyWorkerHasLeft) {
  Rig rig(kTwoWorkers);
  rig.add(2048 + 896);
  ASSERT_EQ(rig.start(0), 1024U);
  rig.now += 256ms;
  ASSERT_EQ(rig.start(1), 1024U);
  rig.now += 768ms;
  rig.complete(0);  // The pace is a job a millisecond, so worker 1 has 256 left.
  EXPECT_EQ(rig.start(0), (896U + 256U) / 2);
}

TEST(Priorities, TheHighestGoesFirstAndOthersGetItsSpareLanes) {
  Rig rig(kOneWorker);
  const Record& low = rig.add(40, {}, {.priority = Priority::kLow});
  const Record& high = rig.add(11, {}, kHigh);
  rig.start();
  rig.complete();
  EXPECT_EQ(high.ran(), 11U);
  EXPECT_EQ(low.ran(), 5U);
}

TEST(Priorities, AnUrgentRequestPassesABulkOfItsOwnPriorityAndRunsAlone) {
  Rig rig({.workers = 1, .lanes = 8, .max_batch = 64, .capacity = 10});
  rig.add(100, {}, kHigh);
  const Record& urgent = rig.add(1, {}, kHigh);
  EXPECT_EQ(rig.start(), 1U);
  rig.complete();
  EXPECT_EQ(urgent.ran(), 1U);
}

TEST(Priorities, NoJobRidesWithALowerPriorityThatClaimsItsTurn) {
  Rig rig(kOneWorker);
  const Record& normal = rig.add(1);
  rig.add(1000, {}, kHigh);
  for (size_t i = 0; i < kPatience[kNormalLevel]; ++i) {
    rig.start();
    rig.complete();
  }
  EXPECT_EQ(rig.start(), 1U);
  EXPECT_TRUE(rig.policy.has_work_for(rig.standby(kHighLevel)));
  rig.complete();
  EXPECT_EQ(normal.ran(), 1U);
}

TEST(Priorities, NoneStarves) {
  Rig rig(kOneWorker);
  for (const Priority priority : {Priority::kHigh, Priority::kNormal, Priority::kLow}) {
    rig.add(4000, {.group = static_cast<uint64_t>(priority)}, {.priority = priority});
  }
  std::string turns;
  while (turns.size() < 32) {
    rig.start();
    turns += std::string_view("HNL").at(rig.batch->group);
    rig.complete();
  }
  EXPECT_EQ(turns, "HHHNHHHNHHHNHHHLNHHHNHHHNHHHNHHL");
}

TEST(Standbys, TakeNothingWhileAWorkerIsIdle) {
  Rig rig(kTwoWorkers);
  rig.add(1, {}, kLow);
  rig.start(0);
  rig.add(1, {}, kHigh);
  EXPECT_EQ(rig.start(rig.standby(kUrgentLevel)), 0U);
  rig.policy.employ(1, kLevels - 1);  // It helps the other.
  EXPECT_EQ(rig.start(rig.standby(kUrgentLevel)), 1U);
}

TEST(Standbys, OvertakeOnlyLaterLevels) {
  Rig rig(kOneWorker);
  rig.add(100);
  rig.start();
  rig.add(9, {}, kHigh);
  rig.add(2, {}, kHigh);
  EXPECT_EQ(rig.start(rig.standby(kNormalLevel)), 0U);
  EXPECT_EQ(rig.start(rig.standby(kUrgentLevel)), 2U);
  EXPECT_EQ(rig.start(rig.standby(kHighLevel)), 16U);
}

TEST(Pausing, OneWorkerOfTheLastLevelGivesWayUntilTheStandbyRests) {
  Rig rig({.workers = 3, .lanes = 8, .max_batch = 8, .capacity = 9999});
  rig.add(8);
  rig.add(16, {}, kLow);
  for (const size_t worker : {0, 1, 2}) ASSERT_EQ(rig.start(worker), 8U);
  EXPECT_FALSE(rig.policy.pause(1, rig.now));

  const size_t standby = rig.standby(kUrgentLevel);
  rig.add(1, {}, kHigh);
  rig.start(standby);
  EXPECT_FALSE(rig.policy.pause(standby, rig.now));
  EXPECT_FALSE(rig.policy.pause(0, rig.now));
  EXPECT_TRUE(rig.policy.pause(1, rig.now));
  EXPECT_FALSE(rig.policy.pause(2, rig.now));
  EXPECT_TRUE(rig.policy.pause(1, rig.now));
  rig.complete(standby);
  EXPECT_FALSE(rig.policy.pause(1, rig.now));
}

TEST(Pausing, NoLevelStarves) {
  for (const auto& [options, share] : {std::pair{SubmitOptions{}, 4}, {kLow, 16}}) {
    Rig rig(kOneWorker);
    rig.add(1, {}, options);
    rig.start();
    rig.add(1, {}, kHigh);
    rig.start(rig.standby(kUrgentLevel));
    int parts = 0;
    for (int i = 0; i < 1600; ++i, rig.now += 1ms) parts += rig.policy.pause(0, rig.now) ? 0 : 1;
    EXPECT_EQ(parts, 1600 / share);
  }
}

TEST(Deadlines, DropTheJobsThatHaveNotEnded) {
  Rig rig(kOneWorker);
  const Record& record = rig.add(200, {}, {.deadline = rig.now + 10ms});
  EXPECT_EQ(rig.policy.next_deadline(), rig.now + 10ms);
  rig.start();
  rig.complete();
  rig.now += 10ms - 1ns;
  ASSERT_EQ(rig.start(), 64U);
  rig.now += 1ns;
  rig.policy.expire(rig.now);
  finish_requests(rig.policy);
  EXPECT_EQ(record.finishes, 1);
  EXPECT_EQ(rig.policy.next_deadline(), Time::max());
  rig.complete();
  EXPECT_EQ(record.ran(), 64U);
  EXPECT_EQ(record.dropped(Drop::kDeadline), 136U);
  EXPECT_EQ(rig.policy.counters().expired, 136U);
}

TEST(Deadlines, OneThatHasPassedIsRefused) {
  Rig rig(kOneWorker);
  Record record(2);
  EXPECT_EQ(rig.admit(record, {.deadline = rig.now}).refused, Drop::kDeadline);
  EXPECT_EQ(record.dropped(Drop::kDeadline), 2U);
  EXPECT_EQ(record.finishes, 1);
}

TEST(Cancelling, FinishesAtOnceAndLeavesTheBatchToTheOthers) {
  Rig rig(kOneWorker);
  const Record& other = rig.add(4);
  Record record(70);
  const RequestId id = rig.admit(record).id;
  rig.start();
  EXPECT_EQ(rig.policy.cancel(id), 70U);
  EXPECT_EQ(rig.policy.cancel(id), 0U);
  finish_requests(rig.policy);
  EXPECT_EQ(record.finishes, 1);
  EXPECT_EQ(rig.batch->wanted, 4U);
  EXPECT_TRUE(record.request_lives());

  rig.complete();
  EXPECT_FALSE(record.request_lives());
  EXPECT_EQ(record.ran(), 0U);
  EXPECT_EQ(record.dropped(Drop::kCancelled), 70U);
  EXPECT_EQ(other.ran(), 4U);
  EXPECT_TRUE(balanced(rig.policy.counters()));
}

TEST(Capacity, AFullPriorityRefusesAndLeavesTheOthersOpen) {
  Rig rig({.workers = 1, .lanes = 8, .max_batch = 64, .capacity = 10});
  rig.add(9);
  EXPECT_EQ(rig.add(50).finishes, 0);  // There was room, however little.
  EXPECT_EQ(rig.add(2).dropped(Drop::kOverloaded), 2U);
  EXPECT_EQ(rig.add(1, {}, {.priority = Priority::kHigh}).finishes, 0);
  rig.drain();
  EXPECT_EQ(rig.add(1).finishes, 0);
  EXPECT_EQ(rig.policy.counters().refused, 2U);
}

TEST(Closing, DrainingRunsTheQueueAndRefusesTheRest) {
  Rig rig(kOneWorker);
  const Record& early = rig.add(70);
  rig.policy.close(Shutdown::kDrain);
  EXPECT_EQ(rig.add(1).dropped(Drop::kShuttingDown), 1U);
  rig.drain();
  EXPECT_EQ(early.ran(), 70U);
}

TEST(Closing, DiscardingSparesTheRunningBatch) {
  Rig rig(kOneWorker);
  const Record& record = rig.add(70);
  rig.start();
  rig.policy.close(Shutdown::kDiscard);
  rig.complete();
  EXPECT_EQ(record.ran(), 64U);
  EXPECT_EQ(record.dropped(Drop::kShuttingDown), 6U);
  EXPECT_EQ(record.finishes, 1);
}

TEST(Requests, AnEmptyOneFinishesAtOnce) {
  Rig rig(kOneWorker);
  Record record(size_t{0});
  EXPECT_FALSE(rig.admit(record).refused);
  EXPECT_EQ(record.finishes, 1);
  EXPECT_FALSE(rig.policy.has_queued_jobs());
}

TEST(Counters, GiveDepthFillAndWaitingTime) {
  Rig rig(kOneWorker);
  rig.add(2);
  rig.now += 30us;
  rig.add(10);
  rig.now += 70us;
  rig.drain();
  const SchedulerCounters& counters = rig.policy.counters();
  EXPECT_EQ(counters.peak_queued, 12U);
  EXPECT_EQ(counters.batches, 1U);
  EXPECT_EQ(lane_fill(counters), 12.0 / 16);
  EXPECT_EQ(counters.total_wait_us, 2U * 100 + 10 * 70);
  EXPECT_EQ(counters.longest_wait_us, 100U);
}

}  // namespace
}  // namespace pairlane
