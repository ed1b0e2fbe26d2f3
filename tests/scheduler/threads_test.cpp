// The scheduler on real threads. Tests wait for events, never for a length of time.
#include <gtest/gtest.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <deque>
#include <latch>
#include <mutex>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "scheduler/scheduler.h"
#include "tests/child_process.h"
#include "tests/scheduler/probe.h"
#include "tests/scratch_folder.h"

namespace pairlane {
namespace {

using namespace std::chrono_literals;

constexpr size_t kLanes = 8;

void wait_until_asleep(pid_t thread) {
  const std::string status = "/proc/self/task/" + std::to_string(thread) + "/status";
  while (read_file(status).find("State:\tS") == std::string::npos) std::this_thread::yield();
}

// One worker, held in its first batch until release(), and a queue that one more job fills.
class HeldWorker : public testing::Test {
 protected:
  HeldWorker() {
    scheduler.submit(probe(running));
    started_.wait(false);
    queued_id = scheduler.submit(probe(queued)).id;
  }
  void TearDown() override { release(); }

  void release() {
    released_ = true;
    released_.notify_all();
  }

  // Returns once the submitter is in the line: it is the next to read the clock, under the lock.
  std::jthread submit_from_a_thread(Record& record, const SubmitOptions& options = {}) {
    const int before = readings_;
    std::jthread thread([this, &record, options] { scheduler.submit(probe(record), options); });
    readings_.wait(before);
    return thread;
  }

  Record running{1};
  Record queued{1};
  Record first{1};
  Record second{1};
  RequestId queued_id = 0;
  std::atomic<Time> now{};
  std::vector<const Record*> order;

 private:
  Time read_clock() {
    const Time reading = now;
    ++readings_;
    readings_.notify_all();
    return reading;
  }

  Delivery run(const Batch& batch) {
    started_ = true;
    started_.notify_all();
    released_.wait(false);
    for (const Job& job : batch.jobs) order.push_back(&Probe::record_of(job));
    return Probe::run(batch);
  }

  std::atomic<bool> started_ = false;
  std::atomic<bool> released_ = false;
  std::atomic<int> readings_ = 0;

 protected:
  Scheduler scheduler{{.threads = 1, .capacity = 1, .clock = [this] { return read_clock(); }},
                      kLanes,
                      [this](const Batch& batch) { return run(batch); }};
};

TEST_F(HeldWorker, ASubmitterThatWillNotWaitIsRefused) {
  EXPECT_EQ(scheduler.submit(probe(first), {.when_full = WhenFull::kRefuse}).refused,
            Drop::kOverloaded);
  EXPECT_EQ(first.finishes, 1);
}

TEST_F(HeldWorker, SubmittersWaitForRoomInTheirOrder) {
  const std::jthread early = submit_from_a_thread(first);
  const std::jthread late = submit_from_a_thread(second);
  EXPECT_EQ(scheduler.counters().accepted, 2U);
  release();
  second.wait();
  EXPECT_EQ(order, (std::vector<const Record*>{&running, &queued, &first, &second}));
}

TEST_F(HeldWorker, CancellingMakesRoom) {
  std::jthread submitter = submit_from_a_thread(first);
  EXPECT_EQ(scheduler.cancel(queued_id), 1U);
  EXPECT_EQ(queued.finishes, 1);
  submitter.join();
  EXPECT_EQ(scheduler.counters().accepted, 3U);
}

TEST_F(HeldWorker, AWaitingSubmitterGivesUpAtItsDeadline) {
  std::jthread submitter = submit_from_a_thread(first, {.deadline = Time(1ms)});
  now = Time(1ms);
  submitter.join();
  EXPECT_EQ(first.dropped(Drop::kDeadline), 1U);
}

TEST_F(HeldWorker, AQueuedJobExpiresByTheInjectedClockThoughNoWorkerLooks) {
  scheduler.submit(probe(first), {.priority = Priority::kLow, .deadline = Time(1ms)});
  now = Time(1ms);
  first.wait();
  EXPECT_EQ(first.dropped(Drop::kDeadline), 1U);
}

TEST_F(HeldWorker, DrainingSendsWaitingSubmittersAwayAndRunsTheQueue) {
  first.on_finish = [this] { release(); };
  const std::jthread submitter = submit_from_a_thread(first);
  scheduler.shutdown(Shutdown::kDrain);
  first.wait();
  EXPECT_EQ(first.dropped(Drop::kShuttingDown), 1U);
  EXPECT_EQ(queued.ran(), 1U);
}

TEST_F(HeldWorker, DiscardingStillEndsTheRunningBatch) {
  queued.on_finish = [this] { release(); };
  scheduler.shutdown(Shutdown::kDiscard);
  EXPECT_EQ(running.ran(), 1U);
  EXPECT_EQ(queued.dropped(Drop::kShuttingDown), 1U);
}

TEST_F(HeldWorker, AWorkerNeverWaitsForRoom) {
  running.on_finish = [this] { scheduler.submit(probe(first)); };
  release();
  running.wait();
  EXPECT_EQ(first.dropped(Drop::kOverloaded), 1U);
}

TEST(Threads, OptionsOutOfRangeAreRefused) {
  EXPECT_THROW(Scheduler({.threads = kMaxThreads + 1}, kLanes, Probe::run), std::invalid_argument);
  EXPECT_THROW(Scheduler({.max_batch = 0}, kLanes, Probe::run), std::invalid_argument);
}

TEST(Threads, ABatchThatThrowsFailsAlone) {
  Record record({{.group = 0}, {.group = 1}, {.group = 2}});
  Scheduler scheduler({.threads = 1}, kLanes, [](const Batch& batch) {
    if (batch.group == 1) throw std::bad_alloc();
    return Probe::run(batch);
  });
  scheduler.submit(probe(record));
  record.wait();
  EXPECT_EQ(record.ran(), 2U);
  EXPECT_EQ(record.fates[1].why, Drop::kFailed);
}

TEST(Threads, OneRequestWakesEveryWorkerAndAfterwardTheySleep) {
  constexpr size_t kWorkers = 3;
  Record record(kWorkers * kLanes);
  std::latch all_working(kWorkers);
  std::mutex mutex;
  std::set<pid_t> workers;
  Scheduler scheduler({.threads = kWorkers}, kLanes, [&](const Batch& batch) {
    all_working.arrive_and_wait();
    const std::lock_guard lock(mutex);
    workers.insert(gettid());
    return Probe::run(batch);
  });
  scheduler.submit(probe(record));
  record.wait();
  ASSERT_EQ(workers.size(), kWorkers);
  for (const pid_t worker : workers) wait_until_asleep(worker);
}

TEST(Threads, ManySubmittersGetOneResultForEachJob) {
  constexpr size_t kSubmitters = 4;
  constexpr size_t kRequests = 4000;
  std::deque<Record> records;
  for (size_t i = 0; i < kRequests; ++i) records.emplace_back(i % 23, JobShape{.group = i % 3});

  Scheduler scheduler({.threads = 3, .max_batch = 16, .capacity = 32}, kLanes,
                      [&](const Batch& batch) {
                        scheduler.parallel_for(batch.jobs.size(), [&](size_t i) {
                          const Job& job = batch.jobs[i];
                          EXPECT_EQ(job.request->shape(job.index).group, batch.group);
                        });
                        return Probe::run(batch);
                      });
  const auto submit_from = [&](size_t first) {
    for (size_t i = first; i < kRequests; i += kSubmitters) {
      SubmitOptions options{.priority = static_cast<Priority>(i / 7 % kPriorities)};
      if (i % 5 == 0) options.when_full = WhenFull::kRefuse;
      if (i % 11 == 0) options.deadline = std::chrono::steady_clock::now() + 20us;
      const RequestId id = scheduler.submit(probe(records[i]), options).id;
      if (i % 13 == 0) scheduler.cancel(id);
      if (i == kRequests - 100) scheduler.shutdown(Shutdown::kDiscard);
      EXPECT_TRUE(balanced(scheduler.counters()));
    }
  };
  {
    std::vector<std::jthread> submitters(kSubmitters);
    for (size_t i = 0; i < kSubmitters; ++i) submitters[i] = std::jthread(submit_from, i);
  }

  for (const Record& record : records) {
    ASSERT_EQ(record.finishes, 1);
    ASSERT_TRUE(record.each_job_settled_once());
  }
  EXPECT_GT(scheduler.counters().completed, 0U);
}

TEST(ParallelFor, ALargeJobGetsEveryWorkerEvenWhileDraining) {
  constexpr size_t kWorkers = 3;
  Record record(1, {.cost = 100000});
  std::latch all_helping(kWorkers);
  std::vector<std::thread::id> threads(kWorkers);
  Scheduler scheduler({.threads = kWorkers}, kLanes, [&](const Batch& batch) {
    scheduler.parallel_for(kWorkers, [&](size_t part) {
      threads[part] = std::this_thread::get_id();
      all_helping.arrive_and_wait();
    });
    return Probe::run(batch);
  });
  scheduler.submit(probe(record));
  scheduler.shutdown(Shutdown::kDrain);
  EXPECT_EQ(std::set(threads.begin(), threads.end()).size(), kWorkers);
}

TEST(ParallelFor, NestsAndRunsEachPartOnce) {
  Scheduler scheduler({.threads = 3}, kLanes, Probe::run);
  std::vector<int> runs(2500);
  scheduler.parallel_for(50, [&](size_t outer) {
    scheduler.parallel_for(50, [&](size_t inner) { ++runs[50 * outer + inner]; });
  });
  scheduler.parallel_for(0, [&](size_t) { ++runs[0]; });
  EXPECT_EQ(runs, std::vector(runs.size(), 1));
}

TEST(ParallelFor, RethrowsWhenAllPartsAreDone) {
  Scheduler scheduler({.threads = 2}, kLanes, Probe::run);
  std::atomic<int> runs = 0;
  const auto part = [&](size_t index) {
    ++runs;
    if (index % 10 == 3) throw std::length_error("a part failed");
  };
  EXPECT_THROW(scheduler.parallel_for(40, part), std::length_error);
  EXPECT_EQ(runs, 40);
}

bool runs_every_job(Scheduler& scheduler, Record& record) {
  scheduler.submit(probe(record));
  record.wait();
  return record.ran() == record.shapes.size();
}

TEST(Threads, AForkedChildStartsItsOwnWorkers) {
  if (kUnderThreadSanitizer) GTEST_SKIP() << "ThreadSanitizer allows no threads after a fork";
  Record before(100);
  Record after(100);
  Scheduler parent({.threads = 2}, kLanes, Probe::run);
  ASSERT_TRUE(runs_every_job(parent, before));
  EXPECT_TRUE(child_succeeds(start_child([&after] {
    Scheduler child({.threads = 2}, kLanes, Probe::run);
    return child.threads() == 2 && runs_every_job(child, after);
  })));
  EXPECT_TRUE(runs_every_job(parent, after));
}

}  // namespace
}  // namespace pairlane
