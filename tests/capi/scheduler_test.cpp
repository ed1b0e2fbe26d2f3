// Schedulers, requests and callbacks.
#include <atomic>
#include <functional>
#include <latch>
#include <thread>

#include "tests/capi/scheme_items.h"
#include "tests/child_process.h"
#include "tests/scratch_folder.h"

namespace pairlane {
namespace {

using Callback = std::function<void(const pairlane_report&)>;

pairlane_submit_options calling(Callback& callback) {
  auto options = sized<pairlane_submit_options>();
  options.context = &callback;
  options.callback = [](void* context, const pairlane_report* report) {
    (*static_cast<Callback*>(context))(*report);
  };
  return options;
}

Handle<pairlane_request> submit(
    pairlane_scheduler* scheduler, std::span<const pairlane_item> items,
    const pairlane_submit_options& options = sized<pairlane_submit_options>()) {
  pairlane_request* request = nullptr;
  check(pairlane_submit_items(scheduler, &request, items.data(), items.size(), &options));
  return {request, pairlane_request_free};
}

// One worker, held in a callback until release(), and a queue that one request has filled.
class HeldScheduler : public testing::Test {
 protected:
  HeldScheduler() {
    holding = submit(scheduler.get(), samples.items, calling(hold_));
    held_.wait();
    queued = submit(scheduler.get(), samples.items);
  }
  void TearDown() override { release(); }

  void release() {
    released_ = true;
    released_.notify_all();
  }

 private:
  std::latch held_{1};
  std::atomic<bool> released_ = false;
  Callback hold_ = [this](const pairlane_report&) {
    held_.count_down();
    released_.wait(false);
  };

 protected:
  Samples samples{2};
  Handle<pairlane_scheduler> scheduler = new_scheduler(1, 2);
  Handle<pairlane_request> holding{nullptr, pairlane_request_free};
  Handle<pairlane_request> queued{nullptr, pairlane_request_free};
};

TEST_F(HeldScheduler, PollsArePendingUntilTheCallbackHasReturned) {
  const pairlane_report* report = nullptr;
  EXPECT_EQ(pairlane_request_wait(holding.get(), &report, 0), PAIRLANE_PENDING);
  EXPECT_EQ(pairlane_request_wait(queued.get(), &report, 100), PAIRLANE_PENDING);
  EXPECT_EQ(report, nullptr);
  release();
  EXPECT_EQ(reasons(await(queued.get())), samples.expected);
  EXPECT_EQ(pairlane_request_wait(holding.get(), &report, 0), PAIRLANE_OK);
}

TEST_F(HeldScheduler, ARequestHasItsOwnCopyOfTheInputs) {
  for (BlsClaim& claim : samples.claims) std::ranges::fill(claim.signature.edit(), 0);
  release();
  EXPECT_EQ(reasons(await(queued.get())), samples.expected);
}

TEST_F(HeldScheduler, ARequestHasItsOwnCopyOfBlobsAndCells) {
  Items made;
  made.add(kKzgBlob);
  made.add(kKzgCells);
  auto options = sized<pairlane_submit_options>();
  options.priority = PAIRLANE_PRIORITY_LOW;
  const auto request = submit(scheduler.get(), made.items, options);
  for (Claim& claim : made.claims) {
    HeldBytes& data = std::holds_alternative<BlobClaim>(claim)
                          ? std::get<BlobClaim>(claim).blob
                          : std::get<CellsClaim>(claim).cells[0];
    std::ranges::fill(data.edit(), 0xff);
  }
  release();
  EXPECT_EQ(reasons(await(request.get())), made.expected);
}

TEST_F(HeldScheduler, ABlobOrAColumnTakesMoreRoomThanAnOpening) {
  auto options = sized<pairlane_submit_options>();
  options.priority = PAIRLANE_PRIORITY_LOW;
  options.flags = PAIRLANE_SUBMIT_NO_WAIT;
  for (const Scheme scheme : {kKzg, kKzgBlob, kKzgCells}) {
    Items made;
    made.add(scheme);
    const auto first = submit(scheduler.get(), std::span(made.items).first(1), options);
    const auto second = submit(scheduler.get(), std::span(made.items).last(1), options);
    check(pairlane_request_cancel(first.get()));
    check(pairlane_request_cancel(second.get()));
    EXPECT_EQ(reasons(await(first.get())), Names{"cancelled"});
    EXPECT_EQ(reasons(await(second.get())), Names{scheme == kKzg ? "cancelled" : "overloaded"});
  }
}

TEST_F(HeldScheduler, AFullQueueGivesUnprocessed) {
  auto options = sized<pairlane_submit_options>();
  options.flags = PAIRLANE_SUBMIT_NO_WAIT;
  const auto refused = submit(scheduler.get(), samples.items, options);
  EXPECT_EQ(reasons(await(refused.get())), Names(2, "overloaded"));
  EXPECT_EQ(await(refused.get()).results[0].verdict, PAIRLANE_UNPROCESSED);

  options.priority = PAIRLANE_PRIORITY_HIGH;
  options.deadline_us = UINT64_MAX;
  const auto urgent = submit(scheduler.get(), samples.items, options);
  EXPECT_EQ(reasons(await(urgent.get())), samples.expected);  // It passes the held worker.
  auto counters = sized<pairlane_counters>();
  check(pairlane_scheduler_counters(scheduler.get(), &counters));
  EXPECT_EQ(counters.refused, 2U);
  EXPECT_EQ(counters.accepted, 6U);
  EXPECT_EQ(counters.completed, 4U);
  EXPECT_EQ(counters.queued, 2U);
}

TEST_F(HeldScheduler, WaitingForRoomEndsAtTheDeadline) {
  auto options = sized<pairlane_submit_options>();
  options.deadline_us = 100;
  EXPECT_EQ(reasons(await(submit(scheduler.get(), samples.items, options).get())),
            Names(2, "deadline"));
}

TEST_F(HeldScheduler, CancellingReportsAtOnce) {
  check(pairlane_request_cancel(queued.get()));
  EXPECT_EQ(reasons(await(queued.get())), Names(2, "cancelled"));
}

TEST_F(HeldScheduler, DiscardingDropsTheQueueAndLaterRequests) {
  const std::jthread releaser([this] {
    await(queued.get());
    release();
  });
  check(pairlane_scheduler_shutdown(scheduler.get(), PAIRLANE_SHUTDOWN_DISCARD));
  EXPECT_EQ(reasons(await(queued.get())), Names(2, "shutting_down"));
  EXPECT_EQ(reasons(await(submit(scheduler.get(), samples.items).get())),
            Names(2, "shutting_down"));
}

TEST_F(HeldScheduler, RequestsOutliveTheirScheduler) {
  release();
  scheduler.reset();
  check(pairlane_request_cancel(queued.get()));
  EXPECT_EQ(reasons(await(queued.get())), samples.expected);
}

TEST_F(HeldScheduler, AForkedChildIsRefusedItAndMakesItsOwn) {
  if (kUnderThreadSanitizer) GTEST_SKIP() << "ThreadSanitizer allows no threads after a fork";
  EXPECT_TRUE(child_succeeds(start_child([this] {
    const pairlane_report* report = nullptr;
    pairlane_request* request = nullptr;
    const bool refused = pairlane_request_wait(queued.get(), &report, PAIRLANE_WAIT_FOREVER) ==
                             PAIRLANE_ERROR_FORKED &&
                         pairlane_request_cancel(queued.get()) == PAIRLANE_ERROR_FORKED &&
                         pairlane_submit_items(scheduler.get(), &request, nullptr, 0, nullptr) ==
                             PAIRLANE_ERROR_FORKED;
    queued.reset();
    scheduler.reset();
    return refused &&
           reasons(await(submit(new_scheduler(2).get(), samples.items).get())) == samples.expected;
  })));
  release();
  EXPECT_EQ(reasons(await(queued.get())), samples.expected);
}

TEST(Callbacks, EachRequestOfManyThreadsGetsItsOwnVerdictOnce) {
  constexpr size_t kThreads = 3;
  const Samples samples(30);
  Names reported(samples.items.size());
  std::vector<Callback> callbacks(samples.items.size());
  auto scheduler = new_scheduler(2, 8);
  const auto submit_from = [&](size_t first) {
    for (size_t i = first; i < samples.items.size(); i += kThreads) {
      callbacks[i] = [&reported, i](const pairlane_report& report) {
        reported[i] += reasons(report).at(0);
      };
      const pairlane_submit_options options = calling(callbacks[i]);
      EXPECT_EQ(pairlane_submit_items(scheduler.get(), nullptr, &samples.items[i], 1, &options),
                PAIRLANE_OK);
    }
  };
  {
    std::vector<std::jthread> threads(kThreads);
    for (size_t i = 0; i < kThreads; ++i) threads[i] = std::jthread(submit_from, i);
  }
  scheduler.reset();
  EXPECT_EQ(reported, samples.expected);
}

TEST(Callbacks, MaySubmitButNotWait) {
  const Samples samples(2);
  const auto scheduler = new_scheduler(1);
  Handle<pairlane_request> inner(nullptr, pairlane_request_free);
  Callback callback = [&](const pairlane_report&) {
    inner = submit(scheduler.get(), samples.items);
    const pairlane_report* report = nullptr;
    EXPECT_EQ(pairlane_request_wait(inner.get(), &report, 0), PAIRLANE_PENDING);
    EXPECT_EQ(pairlane_request_wait(inner.get(), &report, 1), PAIRLANE_ERROR_IN_CALLBACK);
    EXPECT_EQ(pairlane_scheduler_shutdown(scheduler.get(), PAIRLANE_SHUTDOWN_DRAIN),
              PAIRLANE_ERROR_IN_CALLBACK);
    throw std::runtime_error("and even this ends nothing");
  };
  await(submit(scheduler.get(), samples.items, calling(callback)).get());
  EXPECT_EQ(reasons(await(inner.get())), samples.expected);
}

TEST(Callbacks, MayFreeTheirSchedulerOnAWorkerOrInSubmit) {
  const Samples samples(1);
  for (const size_t count : {1, 0}) {  // An empty request is reported before submit returns.
    pairlane_scheduler* scheduler = new_scheduler(2).release();
    Callback callback = [scheduler](const pairlane_report&) { pairlane_scheduler_free(scheduler); };
    const auto request =
        submit(scheduler, std::span(samples.items).first(count), calling(callback));
    EXPECT_EQ(await(request.get()).count, count);
  }
}

TEST(Schedulers, TakeANewKeyTable) {
  Samples samples(1, {});
  const ScratchFolder folder;
  const std::string path = folder.path() / "validators.keys";
  check(pairlane_key_table_append(new_verifier().get(), nullptr, nullptr, path.c_str(),
                                  PAIRLANE_SCHEME_MIN_PK_POP, &samples.items[0].key, nullptr, 1));
  samples.items[0].key_source = PAIRLANE_KEYS_INDEXED;

  const auto scheduler = new_scheduler(1);
  EXPECT_EQ(reasons(await(submit(scheduler.get(), samples.items).get())), Names{"unknown_key"});
  check(pairlane_scheduler_set_key_table(scheduler.get(), open_table(path).get()));
  EXPECT_EQ(reasons(await(submit(scheduler.get(), samples.items).get())), Names{"valid"});
}

}  // namespace
}  // namespace pairlane
