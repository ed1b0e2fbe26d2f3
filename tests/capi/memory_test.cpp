// Memory runs out at each allocation in turn. No call may throw, lose a request or misjudge.
#include <malloc.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <functional>
#include <new>
#include <string_view>
#include <thread>

#include "dispatch/automatic.h"
#include "tests/capi/decoded_harness.h"
#include "tests/capi/scheme_items.h"

namespace {

// Once this is down to zero, every allocation fails.
constexpr int64_t kPlenty = INT64_MAX;
std::atomic<int64_t> allocations_left = kPlenty;
std::atomic<size_t> bytes_allocated = 0;

}  // namespace

// Out of line, or the compiler takes malloc and delete for a mismatched pair.
[[gnu::noinline]] void* operator new(size_t size) {
  bytes_allocated += size;
  void* memory = allocations_left-- > 0 ? std::malloc(size) : nullptr;
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}

namespace pairlane {
namespace {

constexpr size_t kItems = 2;
using Results = std::array<pairlane_result, kItems>;

// Allows `call` one more allocation each time, until it gives the right verdicts.
void expect_no_wrong_verdict(const Samples& samples,
                             const std::function<pairlane_status(Results&)>& call) {
  // Steps are recorded once, with thousands of allocations. This gets that over with.
  for (size_t i = 0; i < 2 * kChancesBeforeRecording; ++i) {
    Results results{};
    ASSERT_EQ(call(results), PAIRLANE_OK);
  }
  int64_t allowed = 0;
  for (;; ++allowed) {
    Results results{};
    allocations_left = allowed;
    const pairlane_status status = call(results);
    const bool ran_out = allocations_left.exchange(kPlenty) < 0;
    if (!ran_out) {
      EXPECT_EQ(reasons(results), samples.expected);
      break;
    }
    ASSERT_TRUE(status == PAIRLANE_OK || status == PAIRLANE_ERROR_MEMORY) << allowed;
    for (size_t i = 0; i < kItems; ++i) {
      ASSERT_TRUE(results[i].verdict == PAIRLANE_UNPROCESSED ||
                  reasons(results)[i] == samples.expected[i])
          << allowed;
    }
  }
  EXPECT_GT(allowed, 0);
}

TEST(Inputs, ACallThatWaitsCopiesNone) {
  Samples samples(1, {});
  const Bytes message(size_t{8} << 20);
  samples.items[0].message = bytes_of(message);
  const auto verifier = new_verifier();
  bytes_allocated = 0;
  EXPECT_EQ(verify(verifier.get(), samples.items), Names{"equation_fails"});
  EXPECT_LT(bytes_allocated, message.size());
}

TEST(Inputs, ACallThatWaitsCopiesNoBlobOrCell) {
  Items made;
  made.add(kKzgBlob);
  made.add(kKzgCells, {.blobs = 1});
  // Too long, so that nothing else that is allocated comes near their size.
  const Bytes large(size_t{8} << 20);
  const pairlane_bytes cell = bytes_of(large);
  for (pairlane_kzg_blob& blob : made.blobs) blob.blob = bytes_of(large);
  for (pairlane_kzg_cells& column : made.columns) column.cells = &cell;
  const auto verifier = new_verifier();
  bytes_allocated = 0;
  EXPECT_EQ(verify(verifier.get(), made.items),
            (Names{"blob_bad_length", "blob_bad_length", "cell_bad_length", "cell_bad_length"}));
  EXPECT_LT(bytes_allocated, large.size());
}

TEST(RunningSums, AllocateNothing) {
  const Samples samples(1, {});
  const pairlane_item& item = samples.items[0];
  DecodedValue key = decode_with(pairlane_decode_keys, item.scheme, {item.key}).values[0];
  pairlane_running_sum sum{};
  check(pairlane_running_sum_add(&sum, key.data()));
  bytes_allocated = 0;
  for (int i = 0; i < 3; ++i) check(pairlane_running_sum_add(&sum, key.data()));
  check(pairlane_running_sum_merge(&sum, &sum));
  check(pairlane_running_sum_to_key(&sum, key.data(), size_of(key), nullptr, item.scheme));
  EXPECT_EQ(bytes_allocated, 0U);
}

TEST(Threads, LeaveNothingAfterACallFromTheirLastDestructor) {
  const Samples samples(9);
  const auto verifier = new_verifier();
  const std::function<void()> calls = [&] {
    EXPECT_EQ(verify(verifier.get(), samples.items), samples.expected);
    EXPECT_EQ(pairlane_running_sum_add(nullptr, nullptr), PAIRLANE_ERROR_ARGUMENT);
  };
  struct AtExit {
    ~AtExit() { run(); }
    std::function<void()> run;
  };
  const auto bytes_after = [&](size_t threads) {
    for (size_t i = 0; i < threads; ++i) {
      std::jthread([&] {
        thread_local const AtExit last = {calls};
        calls();
      }).join();
    }
    return mallinfo2().uordblks;
  };
  const size_t settled = bytes_after(2 * kChancesBeforeRecording);
  EXPECT_LT(bytes_after(16), settled + (8 << 10));
}

TEST(OutOfMemory, AThreadsFirstErrorIsStillExplained) {
  std::jthread([] {
    EXPECT_STREQ(pairlane_last_error(), "");
    allocations_left = 0;
    const pairlane_status status = pairlane_running_sum_add(nullptr, nullptr);
    allocations_left = kPlenty;
    EXPECT_EQ(status, PAIRLANE_ERROR_MEMORY);
    EXPECT_STREQ(pairlane_last_error(), "out of memory");
    EXPECT_EQ(pairlane_running_sum_add(nullptr, nullptr), PAIRLANE_ERROR_ARGUMENT);
    EXPECT_TRUE(std::string_view(pairlane_last_error()).ends_with("is null"));
  }).join();
}

TEST(OutOfMemory, OnTheCallingThread) {
  const Samples samples(kItems, {.invalid_fraction = 0.5});
  const auto verifier = new_verifier();
  ASSERT_EQ(verify(verifier.get(), samples.items), samples.expected);
  expect_no_wrong_verdict(samples, [&](Results& results) {
    return pairlane_verify(verifier.get(), results.data(), samples.items.data(), kItems);
  });
}

TEST(OutOfMemory, InAScheduler) {
  const Samples samples(kItems, {.invalid_fraction = 0.5});
  const auto verifier = new_verifier();
  auto options = sized<pairlane_scheduler_options>();
  options.threads = 2;
  expect_no_wrong_verdict(samples, [&](Results& results) {
    pairlane_scheduler* scheduler = nullptr;
    pairlane_request* request = nullptr;
    pairlane_status status = pairlane_scheduler_new(&scheduler, verifier.get(), &options);
    if (status == PAIRLANE_OK)
      status = pairlane_submit_items(scheduler, &request, samples.items.data(), kItems, nullptr);
    if (status == PAIRLANE_OK) std::copy_n(await(request).results, kItems, results.begin());
    pairlane_request_free(request);
    pairlane_scheduler_free(scheduler);
    return status;
  });
}

}  // namespace
}  // namespace pairlane
