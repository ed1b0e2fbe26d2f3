// What holds across releases, and what becomes of a caller's mistakes.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <map>
#include <sstream>
#include <thread>

#include "base/outcome.h"
#include "tests/capi/harness.h"
#include "tests/scratch_folder.h"

namespace pairlane {
namespace {

// Programs that are already compiled rely on these. Fields may only be added after them.
static_assert(sizeof(pairlane_bytes) == 16 && sizeof(pairlane_result) == 16);
static_assert(sizeof(pairlane_pair) == 32 && sizeof(pairlane_product) == 16);
static_assert(offsetof(pairlane_item, key) == 24 && offsetof(pairlane_item, dst) == 136);
static_assert(offsetof(pairlane_verifier_options, flags) == 24);
static_assert(offsetof(pairlane_verifier_options, reserved) == 36);
static_assert(offsetof(pairlane_curve_parameters, g2) == 64);
static_assert(offsetof(pairlane_scheduler_options, capacity) == 24);
static_assert(offsetof(pairlane_submit_options, context) == 32);
static_assert(offsetof(pairlane_report, gt_size) == 32);
static_assert(offsetof(pairlane_item, decoded_signature) == 224);
static_assert(sizeof(pairlane_terms) == 24 && sizeof(pairlane_call) == 24);
static_assert(offsetof(pairlane_counters, longest_wait_us) == 120);

// With padding, the check that unknown fields are zero could meet bytes that nobody set.
static_assert(std::has_unique_object_representations_v<pairlane_item>);
static_assert(std::has_unique_object_representations_v<pairlane_group>);
static_assert(std::has_unique_object_representations_v<pairlane_verifier_options>);
static_assert(std::has_unique_object_representations_v<pairlane_curve_parameters>);
static_assert(std::has_unique_object_representations_v<pairlane_scheduler_options>);
static_assert(std::has_unique_object_representations_v<pairlane_submit_options>);

// A struct as a later release may declare it.
template <class T>
struct Grown {
  explicit Grown(T old_fields) : known(old_fields) { known.struct_size = sizeof(Grown); }
  T known;
  uint64_t added = 0;
};

// The header's constants that start with `prefix`, by number, as lower-case words.
std::map<uint32_t, std::string> constants(const std::string& prefix, char separator) {
  std::istringstream header(read_file(PAIRLANE_SOURCE_DIR "/include/pairlane/pairlane.h"));
  std::map<uint32_t, std::string> found;
  for (std::string line; getline(header, line);) {
    std::string word;
    char equals = 0;
    uint32_t number = 0;
    if (!(std::istringstream(line) >> word >> equals >> number) || !word.starts_with(prefix))
      continue;
    for (char& letter : word)
      letter = letter == '_' ? separator : static_cast<char>(std::tolower(letter));
    found[number] = word.substr(prefix.size());
  }
  return found;
}

TEST(Names, TheHeaderListsEveryReasonButThoseOfRecordText) {
  std::map<uint32_t, std::string> named;
  for (uint32_t number = 0; number < 2000; ++number) {
    const std::string text = pairlane_reason_name(number);
    const bool about_text = number / 100 == static_cast<uint32_t>(Reason::kBadJson) / 100 &&
                            number != static_cast<uint32_t>(kVersionedHashMismatch);
    if (text != "unknown" && !about_text) named[number] = text;
  }
  EXPECT_EQ(constants("PAIRLANE_REASON_", '_'), named);
}

TEST(Names, TheHeaderListsEveryScheme) {
  const auto schemes = constants("PAIRLANE_SCHEME_", '-');
  EXPECT_EQ(schemes.size(), all_schemes().size());
  for (const auto& [number, text] : schemes) {
    pairlane_scheme found = 99;
    check(pairlane_scheme_find(&found, text.c_str()));
    EXPECT_EQ(found, number);
    EXPECT_EQ(pairlane_scheme_name(number), text);
    const size_t key_size = text.starts_with("min-sig") ? 96 : 48;
    const bool bls = number <= PAIRLANE_SCHEME_ETH_SYNC;
    EXPECT_EQ(pairlane_key_size(number), bls ? key_size : 0);
    EXPECT_EQ(pairlane_signature_size(number), bls ? 144 - key_size : 0);
  }
}

TEST(Names, TheHeaderListsEveryPrecompile) {
  const auto precompiles = constants("PAIRLANE_PRECOMPILE_", '-');
  for (const auto& [number, text] : precompiles) {
    pairlane_precompile found = 99;
    check(pairlane_precompile_find(&found, text.c_str()));
    EXPECT_EQ(found, number);
    EXPECT_EQ(pairlane_precompile_name(number), text);
  }
  EXPECT_STREQ(pairlane_precompile_name(precompiles.size()), "unknown");
}

TEST(Names, VerdictsHaveTheirsAndNumbersDoNotWrap) {
  EXPECT_STREQ(pairlane_verdict_name(PAIRLANE_UNPROCESSED), "unprocessed");
  EXPECT_STREQ(pairlane_verdict_name(PAIRLANE_VALID), "valid");
  EXPECT_STREQ(pairlane_verdict_name(PAIRLANE_INVALID), "invalid");
  EXPECT_STREQ(pairlane_verdict_name(PAIRLANE_MALFORMED), "malformed");
  EXPECT_STREQ(pairlane_verdict_name(256 + PAIRLANE_VALID), "unknown");
  EXPECT_STREQ(pairlane_reason_description(65536 + PAIRLANE_REASON_VALID), "unknown");
  EXPECT_STREQ(pairlane_scheme_name(256), "unknown");
  EXPECT_EQ(pairlane_key_size(256), 0U);
  EXPECT_EQ(std::ranges::count(std::string_view(pairlane_version()), '.'), 2);
}

TEST(Growth, ALaterCallersItemsWorkWhileTheirNewFieldsAreZero) {
  const Samples samples(4);
  const auto verifier = new_verifier();
  std::vector<Grown<pairlane_item>> items(samples.items.begin(), samples.items.end());
  std::vector<pairlane_result> results(items.size());
  check(pairlane_verify(verifier.get(), results.data(), &items[0].known, items.size()));
  EXPECT_EQ(reasons(results), samples.expected);

  items[2].added = 1;
  EXPECT_EQ(pairlane_verify(verifier.get(), results.data(), &items[0].known, items.size()),
            PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_EQ(reasons(results), Names(4, "not_judged"));
}

TEST(Growth, ALaterCallersCountersEndInZeros) {
  Grown<pairlane_counters> counters({});
  counters.added = 7;
  check(pairlane_scheduler_counters(new_scheduler(1).get(), &counters.known));
  EXPECT_EQ(counters.known.struct_size, sizeof(counters));
  EXPECT_EQ(counters.known.threads, 1U);
  EXPECT_EQ(counters.added, 0U);
}

TEST(Mistakes, ASizeThatNoStructCouldHaveIsRefused) {
  const Samples samples(1, {});
  std::array<pairlane_item, 2> room = {samples.items[0], {}};
  room[0].struct_size += 1;
  pairlane_result result;
  EXPECT_EQ(pairlane_verify(new_verifier().get(), &result, room.data(), 1),
            PAIRLANE_ERROR_ARGUMENT);
}

TEST(Mistakes, ABadItemFailsTheCallAndLeavesNothingValid) {
  const Samples samples(1, {});
  const auto verifier = new_verifier();
  const auto status_with = [&](void (*spoil)(pairlane_item&)) {
    std::vector<pairlane_item> items(2, samples.items[0]);
    spoil(items.back());
    std::vector<pairlane_result> results(2, {PAIRLANE_VALID, PAIRLANE_REASON_VALID, 0});
    const pairlane_status status = pairlane_verify(verifier.get(), results.data(), items.data(), 2);
    EXPECT_EQ(results[0].verdict, PAIRLANE_UNPROCESSED);
    return status;
  };
  EXPECT_EQ(status_with([](auto& item) { item.struct_size = 0; }), PAIRLANE_ERROR_ARGUMENT);
  EXPECT_EQ(status_with([](auto& item) { item.struct_size -= 8; }), PAIRLANE_ERROR_ARGUMENT);
  EXPECT_EQ(status_with([](auto& item) { item.key_source = PAIRLANE_KEYS_BITS; }),
            PAIRLANE_ERROR_ARGUMENT);
  EXPECT_EQ(status_with([](auto& item) { item.signature.data = nullptr; }),
            PAIRLANE_ERROR_ARGUMENT);
  EXPECT_STREQ(pairlane_last_error(), "item 1: signature is null");
  EXPECT_EQ(status_with([](auto& item) { item.scheme = 256; }), PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_EQ(status_with([](auto& item) { item.shape = 3; }), PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_EQ(status_with([](auto& item) { item.key_source = 7; }), PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_EQ(status_with([](auto& item) { item.reserved = 1; }), PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_EQ(status_with([](auto& item) {
              item.shape = PAIRLANE_SHAPE_AGGREGATE;
              item.messages = &item.message;
              item.message_count = SIZE_MAX;
            }),
            PAIRLANE_ERROR_MEMORY);
}

TEST(Mistakes, BadOptionsMakeNoHandle) {
  const auto existing = new_verifier();
  const auto status_with = [&](const pairlane_verifier_options& options) {
    pairlane_verifier* verifier = existing.get();
    const pairlane_status status = pairlane_verifier_new(&verifier, &options);
    EXPECT_EQ(verifier, nullptr);
    return status;
  };
  constexpr size_t kSize = sizeof(pairlane_verifier_options);
  EXPECT_EQ(status_with({sizeof(void*), nullptr, nullptr, 0, 0, 0, 0, 0}), PAIRLANE_ERROR_ARGUMENT);
  EXPECT_EQ(status_with({SIZE_MAX - 7, nullptr, nullptr, 0, 0, 0, 0, 0}), PAIRLANE_ERROR_ARGUMENT);
  EXPECT_EQ(status_with({kSize - 1, nullptr, nullptr, 0, 0, 0, 0, 0}), PAIRLANE_ERROR_ARGUMENT);
  EXPECT_EQ(status_with({kSize, nullptr, nullptr, 16, 0, 0, 0, 0}), PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_EQ(status_with({kSize, nullptr, nullptr, 0, 4, 0, 0, 0}), PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_EQ(status_with({kSize, nullptr, nullptr, 0, 0, 1, 0, 0}), PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_EQ(status_with({kSize, nullptr, nullptr, 0, 0, 0, 4, 0}), PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_EQ(status_with({kSize, nullptr, nullptr, 0, 0, 0, 0, 3}), PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_EQ(status_with({kSize, "scalar", nullptr, 0, 0, 0, PAIRLANE_MODE_HORIZONTAL, 0}),
            PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_EQ(status_with({kSize, "abacus", nullptr, 0, 0, 0, 0, 0}), PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_NE(std::string(pairlane_last_error()).find("abacus"), std::string::npos);

  auto options = sized<pairlane_scheduler_options>();
  options.threads = 1025;
  pairlane_scheduler* scheduler = nullptr;
  EXPECT_EQ(pairlane_scheduler_new(&scheduler, existing.get(), &options), PAIRLANE_ERROR_ARGUMENT);
}

TEST(Mistakes, NullsGiveErrorsOrNothing) {
  const auto verifier = new_verifier();
  const auto scheduler = new_scheduler(1);
  pairlane_result result{};
  const pairlane_bytes nothing{};
  pairlane_request* request = nullptr;
  const pairlane_report* report = nullptr;
  for (const pairlane_status status : {
           pairlane_verifier_new(nullptr, nullptr),
           pairlane_scheme_find(nullptr, "eth-sync"),
           pairlane_curve_find(nullptr, "bn254"),
           pairlane_verify(nullptr, nullptr, nullptr, 0),
           pairlane_verify(verifier.get(), &result, nullptr, 1),
           pairlane_validate_keys(verifier.get(), nullptr, 0, &nothing, 1),
           pairlane_validate_keys(verifier.get(), nullptr, 0, nullptr, 1),
           pairlane_validate_signatures(verifier.get(), &result, 0, nullptr, 1),
           pairlane_aggregate_keys(verifier.get(), nullptr, 48, nullptr, 0, nullptr, 0),
           pairlane_key_table_append(verifier.get(), nullptr, nullptr, nullptr, 0, nullptr, nullptr,
                                     0),
           pairlane_key_table_open(nullptr, "table"),
           pairlane_compute_pairings(verifier.get(), nullptr, nullptr, 0, nullptr, nullptr, 0),
           pairlane_check_products(verifier.get(), nullptr, nullptr, nullptr, 0),
           pairlane_scheduler_new(nullptr, verifier.get(), nullptr),
           pairlane_scheduler_shutdown(nullptr, 0),
           pairlane_scheduler_set_key_table(nullptr, nullptr),
           pairlane_scheduler_counters(scheduler.get(), nullptr),
           pairlane_submit_items(scheduler.get(), nullptr, nullptr, 0, nullptr),
           pairlane_submit_items(scheduler.get(), &request, nullptr, 1, nullptr),
           pairlane_submit_pairings(scheduler.get(), &request, nullptr, nullptr, 0, nullptr),
           pairlane_submit_products(nullptr, &request, nullptr, nullptr, 0, nullptr),
           pairlane_request_wait(nullptr, &report, 0),
           pairlane_request_cancel(nullptr),
       }) {
    EXPECT_EQ(status, PAIRLANE_ERROR_ARGUMENT);
  }
  EXPECT_EQ(pairlane_verify(verifier.get(), nullptr, nullptr, 0), PAIRLANE_OK);
  EXPECT_EQ(pairlane_key_table_count(nullptr) + pairlane_curve_gt_size(nullptr), 0U);
  pairlane_verifier_free(nullptr);
  pairlane_key_table_free(nullptr);
  pairlane_scheduler_free(nullptr);
  pairlane_request_free(nullptr);
}

TEST(Mistakes, EachThreadHasItsOwnLastError) {
  const pairlane_curve* curve = nullptr;
  EXPECT_EQ(pairlane_curve_find(&curve, "circle"), PAIRLANE_ERROR_UNSUPPORTED);
  std::jthread([&curve] {
    EXPECT_STREQ(pairlane_last_error(), "");
    EXPECT_EQ(pairlane_curve_find(&curve, std::string(5000, 'x').c_str()),
              PAIRLANE_ERROR_UNSUPPORTED);
  }).join();
  EXPECT_STREQ(pairlane_last_error(), "there is no curve named \"circle\"");
}

}  // namespace
}  // namespace pairlane
