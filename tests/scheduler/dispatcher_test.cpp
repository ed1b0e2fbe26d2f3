// Real work through the scheduler: what it returns is what a lone verifier would.
#include "scheduler/dispatcher.h"

#include <gtest/gtest.h>

#include <atomic>
#include <future>
#include <memory>
#include <utility>
#include <vector>

#include "pairings/eta_pairing.h"
#include "tests/samples.h"
#include "tests/scheduler/probe.h"

namespace pairlane {
namespace {

template <class Result>
class Answer {
 public:
  Completion<Result> completion() {
    return [promise = promise_](std::vector<Result> results) {
      promise->set_value(std::move(results));
    };
  }
  std::vector<Result> get() { return future_.get(); }

 private:
  std::shared_ptr<std::promise<std::vector<Result>>> promise_ =
      std::make_shared<std::promise<std::vector<Result>>>();
  std::future<std::vector<Result>> future_ = promise_->get_future();
};

Verdict verdict_of(const SampleClaim& sample) {
  return sample.valid ? Verdict::kValid : Verdict::kInvalid;
}

TEST(Dispatcher, MixedClaimsKeepTheirOrderAndFillLanes) {
  constexpr size_t kPerScheme = 8;
  const Kernel& kernel = best_kernel();
  std::vector<Claim> claims;
  std::vector<Verdict> expected;
  for (size_t i = 0; i < kPerScheme; ++i) {
    for (const Scheme scheme : bls_schemes()) {
      const SampleClaim sample =
          sample_signatures(kernel, scheme, {.invalid_fraction = 0.3}, i, 1)[0];
      claims.emplace_back(sample.claim);
      expected.push_back(verdict_of(sample));
    }
  }

  for (const bool each : {false, true}) {
    Dispatcher dispatcher(kernel, {.scheduler = {.threads = 3, .max_batch = 16}, .each = each});
    Answer<Outcome> answer;
    dispatcher.verify(claims, answer.completion());
    const std::vector<Outcome> outcomes = answer.get();
    ASSERT_EQ(outcomes.size(), expected.size());
    for (size_t i = 0; i < outcomes.size(); ++i) EXPECT_EQ(outcomes[i].verdict(), expected[i]) << i;
    EXPECT_EQ(lane_fill(dispatcher.counters()), 1.0);
  }
}

TEST(Dispatcher, AnIdleWorkerKeepsNoOldKeyTableAlive) {
  const Kernel& kernel = best_kernel();
  // It stands for a table, which a signature that brings its key does not need.
  const auto owner = std::make_shared<int>();
  Dispatcher dispatcher(kernel, {.scheduler = {.threads = 1}});
  dispatcher.set_keys(std::shared_ptr<const KeyTable>(owner, nullptr));
  Answer<Outcome> answer;
  dispatcher.verify({sample_signatures(kernel, kMinPkPop, {}, 0, 1)[0].claim}, answer.completion());
  EXPECT_TRUE(answer.get().at(0).valid());
  dispatcher.set_keys(nullptr);
  EXPECT_EQ(owner.use_count(), 1);
}

TEST(Dispatcher, PairingsAndProductsOfSeveralCurvesShareTheWorkers) {
  const Kernel& kernel = best_kernel();
  std::vector<PairRequest> pairs;
  std::vector<ProductRequest> products;
  for (size_t i = 0; i < 10; ++i) {
    const Curve& curve = i % 2 == 0 ? bls12_381() : bn254();
    const PointPair points = sample_pairs(kernel, curve, 1, i, 1)[0];
    pairs.push_back({&curve, points.g1, points.g2});
    products.push_back({&curve, {{i % 3 == 0 ? PointInput<1>(Infinity{}) : points.g1, points.g2}}});
  }

  Dispatcher dispatcher(kernel, {.scheduler = {.threads = 2}});
  Answer<PairResult> pairings;
  Answer<Outcome> checks;
  dispatcher.pair(pairs, pairings.completion());
  dispatcher.check_products(products, checks.completion());
  const std::vector<PairResult> values = pairings.get();
  const std::vector<Outcome> outcomes = checks.get();
  for (size_t i = 0; i < pairs.size(); ++i) {
    const PairRequest* alone = &pairs[i];
    PairResult expected;
    pair(kernel, {&alone, 1}, {&expected, 1});
    EXPECT_TRUE(values.at(i).outcome.valid());
    EXPECT_EQ(values.at(i).gt, expected.gt) << i;
    EXPECT_EQ(outcomes.at(i).verdict(), i % 3 == 0 ? Verdict::kValid : Verdict::kInvalid) << i;
  }
}

TEST(Dispatcher, AVeryLargeRecordKeepsItsVerdictOverThreads) {
  const Kernel& kernel = best_kernel();
  const SampleOptions options{.shape = BlsShape::kFastAggregate, .signers = 2500};
  const BlsClaim whole = sample_signatures(kernel, kMinPkPop, options, 0, 1)[0].claim;
  BlsClaim one_missing = whole;
  one_missing.keys.pop_back();
  BlsClaim two_bad = whole;
  two_bad.keys[1300].edit().pop_back();
  two_bad.keys[2400].edit().pop_back();

  Dispatcher dispatcher(kernel, {.scheduler = {.threads = 3}});
  const auto judge = [&](const BlsClaim& claim) {
    Answer<Outcome> answer;
    dispatcher.verify({claim}, answer.completion());
    return answer.get().at(0);
  };
  EXPECT_EQ(judge(whole).verdict(), Verdict::kValid);
  EXPECT_EQ(judge(one_missing).verdict(), Verdict::kInvalid);
  EXPECT_EQ(judge(two_bad), (Outcome{Reason::kKeyBadLength, 1300}));
}

// Far more work than a test could wait for. Each is cancelled once it has offered some parts, which
// shows as readings of the clock. The signature after it is no more urgent, and needs the same
// worker.
TEST(Dispatcher, CancellingStopsEveryKindOfWorkAndLeavesNoVerdict) {
  const Kernel& kernel = best_kernel();
  const Claim signature = sample_signatures(kernel, kMinPkPop, {}, 0, 1)[0].claim;
  const PointPair points = sample_pairs(kernel, *find_curve("bn638"), 1, 0, 1)[0];
  const PairRequest eta = sample_eta_pairs(kernel, *eta::find_curve("eta2-3041"), 1, 0, 1)[0];
  const Claim deposit = sample_claims(kernel, kEthDeposit, {.invalid_fraction = 1}, 0, 1)[0].claim;

  std::atomic<int> readings = 0;
  const Clock clock = [&] {
    ++readings;
    readings.notify_all();
    return Time();
  };
  Dispatcher dispatcher(kernel, {.scheduler = {.threads = 1, .max_batch = 16384, .clock = clock}});
  const auto cancel_midway =
      [&]<class Job, class Result>(
          Receipt (Dispatcher::*submit)(std::vector<Job>, Completion<Result>, const SubmitOptions&),
          std::vector<Job> jobs) {
        readings = 0;
        Answer<Result> answer;
        const RequestId id = (dispatcher.*submit)(std::move(jobs), answer.completion(), {}).id;
        for (int seen = 0; seen < 6; seen = readings) readings.wait(seen);
        dispatcher.cancel(id);

        Answer<Outcome> next;
        dispatcher.verify({signature}, next.completion());
        EXPECT_TRUE(next.get().at(0).valid());
        return answer.get();
      };

  const Outcome cancelled = {Reason::kCancelled};
  EXPECT_EQ(cancel_midway(&Dispatcher::verify, std::vector(16384, deposit)),
            std::vector(16384, cancelled));
  EXPECT_EQ(cancel_midway(&Dispatcher::pair, std::vector(16384, eta)).at(0).outcome, cancelled);
  const ProductRequest product = {
      find_curve("bn638"), std::vector(20'000, ProductRequest::Factor{points.g1, points.g2})};
  EXPECT_EQ(cancel_midway(&Dispatcher::check_products, std::vector{product}).at(0), cancelled);
}

}  // namespace
}  // namespace pairlane
