// The runner's order of work and its arithmetic, on a clock that only the jobs move.
#include "bench/runner.h"

#include <gtest/gtest.h>
#include <linux/perf_event.h>

#include <atomic>
#include <map>

namespace pairlane::bench {
namespace {

class OnInjectedClock : public testing::Test {
 protected:
  // Each call of the operation's job takes the next of these times, and then the last for ever.
  std::map<std::string, std::vector<double>> call_ns_;
  std::map<std::string, size_t> calls_;
  std::string order_;
  double now_ns_ = 0;
  size_t warm_up_calls_ = 1;
  Runner runner_ = {
      [this](const Case& subject) -> std::variant<Job, std::string> {
        if (!call_ns_.contains(subject.operation)) return "it needs magic";
        return Job{[this, name = subject.operation] {
                     const std::vector<double>& times = call_ns_[name];
                     const double ns = times[std::min(calls_[name]++, times.size() - 1)];
                     now_ns_ += ns;
                     order_ += name;
                     return ns > 0;
                   },
                   subject.batch, false, warm_up_calls_};
      },
      {[this](ClockKind) { return now_ns_; },
       [this] { return Events{3 * now_ns_, std::nullopt, std::nullopt}; }, [] { return 2.0; }},
      {.fewest_rounds = 5, .most_rounds = 5, .sample_ns = 1}};

  static Case named(const char* operation, size_t batch = 1) {
    return {.operation = operation, .curve = "bn254", .kernel = "scalar", .batch = batch};
  }

  Timing timing_of(const Case& subject) {
    return runner_.measure(std::vector{subject}).at(0).timing.value_or(Timing{});
  }
};

TEST_F(OnInjectedClock, GivesTheMedianTheBestAndTheSpreadOfOneItem) {
  call_ns_["a"] = {9999, 500, 100, 9000, 300, 200};  // The first call only warms up.
  const Timing timing = timing_of(named("a", 10));
  EXPECT_EQ(timing.repetitions, 5);
  EXPECT_EQ(timing.ns, 30);
  EXPECT_EQ(timing.best_ns, 10);
  EXPECT_EQ(timing.spread, (50.0 - 20) / 30);
  EXPECT_EQ(timing.events, (Events{90, std::nullopt, std::nullopt}));
}

TEST_F(OnInjectedClock, TimesNoCallOfTheWarmUpUnlessThatIsLong) {
  warm_up_calls_ = 4;
  call_ns_["a"] = {900, 900, 900, 900, 100};
  const Timing timing = timing_of(named("a"));
  EXPECT_EQ(timing.ns, 100);
  EXPECT_EQ(timing.spread, 0);

  call_ns_["b"] = {1e9};
  timing_of(named("b"));
  EXPECT_EQ(calls_["b"], 1 + 5);
}

TEST_F(OnInjectedClock, TakesCyclesFromTheCounterOrElseFromEachSamplesClockRate) {
  call_ns_["a"] = {100};
  EXPECT_EQ(timing_of(named("a")).cycles.value_or(Cycles{}).median, 300);

  runner_.instruments.events = [] { return Events{}; };
  runner_.instruments.gigahertz = [rate = 7.0]() mutable { return --rate; };
  const Cycles clocked = timing_of(named("a")).cycles.value_or(Cycles{});
  EXPECT_EQ(clocked.median, 400);
  EXPECT_EQ(clocked.best, 200);
}

TEST_F(OnInjectedClock, NoticesThatAThreadHadToWait) {
  call_ns_["a"] = {100};
  runner_.instruments.now_ns = [&](ClockKind clock) {
    return now_ns_ * (clock == ClockKind::kWall ? 4 : 1);
  };
  const Timing timing = timing_of(named("a"));
  EXPECT_EQ(timing.ns, 100);
  EXPECT_EQ(timing.waiting, 0.75);
}

TEST_F(OnInjectedClock, ClaimsNoSpreadFromTwoRounds) {
  call_ns_["a"] = {1000, 100, 200};
  runner_.effort.fewest_rounds = runner_.effort.most_rounds = 2;
  const Timing timing = timing_of(named("a"));
  EXPECT_EQ(timing.ns, 150);
  EXPECT_EQ(timing.spread, std::nullopt);
}

TEST_F(OnInjectedClock, InterleavesTheCasesAndKeepsThoseThatCannotRun) {
  call_ns_ = {{"a", {10}}, {"b", {20}}};
  const auto results = runner_.measure(std::vector{named("a"), named("x"), named("b")});
  EXPECT_EQ(order_, "abababababab");
  EXPECT_FALSE(results.at(1).timing);
  EXPECT_EQ(results.at(1).not_run, "it needs magic");
  EXPECT_EQ(find_timing(results, named("b"))->ns, 20);
  EXPECT_EQ(find_timing(results, named("x")), nullptr);
}

TEST_F(OnInjectedClock, RepeatsShortCallsToFillASample) {
  call_ns_["a"] = {10};
  runner_.effort.sample_ns = 1000;
  EXPECT_EQ(timing_of(named("a")).ns, 10);
  EXPECT_EQ(calls_["a"], 2 + 5 * (1 + 100));
}

TEST_F(OnInjectedClock, StopsAtTheBudgetButNotBeforeTheFewestRounds) {
  call_ns_["a"] = {1e9};
  runner_.effort = {.fewest_rounds = 3, .most_rounds = 15, .budget_s = 8.5};
  EXPECT_EQ(timing_of(named("a")).repetitions, 7);
  runner_.effort.budget_s = 1;
  EXPECT_EQ(timing_of(named("a")).repetitions, 3);
  runner_.effort.budget_s = 100;
  EXPECT_EQ(timing_of(named("a")).repetitions, 15);
}

TEST_F(OnInjectedClock, ReportsNothingAfterAWrongResultInAnyRound) {
  call_ns_["a"] = {10, 10, 10, 10, 10, 0};
  EXPECT_THROW(timing_of(named("a")), std::runtime_error);
}

TEST_F(OnInjectedClock, DividesWallTimeAmongTheItemsOfAllThreads) {
  // The threads' calls overlap fully: three of them move the clock as far as one would.
  std::atomic<int> calls = 0;
  std::atomic<int> first_wrong = 1000;
  runner_.prepare = [&](const Case&) { return Job{[&] { return ++calls < first_wrong; }, 2}; };
  runner_.instruments.now_ns = [&](ClockKind clock) {
    return calls * (clock == ClockKind::kWall ? 200.0 : 600.0);
  };
  Case subject = named("a");
  subject.threads = 3;
  EXPECT_EQ(timing_of(subject).ns, 100);
  EXPECT_EQ(calls, 1 + 5 * 3);

  first_wrong = calls + 4;
  EXPECT_THROW(timing_of(subject), std::runtime_error);
}

TEST_F(OnInjectedClock, CallsOnceAndByTheWallClockWhereThreadsShareACall) {
  int calls = 0;
  runner_.prepare = [&](const Case&) { return Job{[&] { return ++calls > 0; }, 2, true}; };
  runner_.instruments.now_ns = [&](ClockKind clock) {
    return calls * (clock == ClockKind::kWall ? 200.0 : 50.0);
  };
  Case subject = named("a", 2);
  subject.threads = 3;
  EXPECT_EQ(timing_of(subject).ns, 100);
  EXPECT_EQ(calls, 1 + 5);
}

TEST(Noise, ADifferenceMustPassBothSpreadsAndTwoPercent) {
  EXPECT_FALSE(are_level({5, 100, 0, 0.04}, {5, 110, 0, 0.05}));
  EXPECT_FALSE(are_level({5, 110, 0, 0.04}, {5, 100, 0, 0.05}));
  EXPECT_TRUE(are_level({5, 100, 0, 0.06}, {5, 110, 0, 0.05}));
  EXPECT_TRUE(are_level({5, 100, 0, 0}, {5, 101, 0, 0}));
  EXPECT_FALSE(are_level({1, 100, 0, std::nullopt}, {1, 101, 0, std::nullopt}));
}

TEST(PerfEvent, IsAbsentWhereTheMachineLacksIt) {
  EXPECT_EQ(PerfEvent(PERF_TYPE_HARDWARE, PERF_COUNT_HW_MAX).total(), std::nullopt);
}

// A software event takes the same path as the processor's, and more machines have it.
TEST(PerfEvent, CountsWhatTheThreadDoes) {
  const PerfEvent faults(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS);
  const std::optional<double> before = faults.total();
  if (!before) GTEST_SKIP() << "perf events are not allowed here";
  const std::string fresh(64 << 20, 'x');
  EXPECT_GT(faults.total(), before) << fresh.back();
}

}  // namespace
}  // namespace pairlane::bench
