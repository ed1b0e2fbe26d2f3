// Signatures, keys and key tables, on the calling thread.
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <iterator>

#include "tests/capi/harness.h"
#include "tests/child_process.h"
#include "tests/key_table/known_keys.h"
#include "tests/scratch_folder.h"

namespace pairlane {
namespace {

constexpr pairlane_scheme kMinPk = PAIRLANE_SCHEME_MIN_PK_POP;
constexpr pairlane_scheme kMinSig = PAIRLANE_SCHEME_MIN_SIG_POP;

Bytes infinity(size_t size) {
  Bytes point(size);
  point[0] = 0xc0;
  return point;
}

TEST(Verify, MixesSchemesAndShapesOnEveryKernel) {
  Samples samples;
  for (const Scheme scheme : bls_schemes()) {
    samples.add(scheme, {.invalid_fraction = 0.5}, 2);
    samples.add(scheme, {.invalid_fraction = 0.5, .shape = BlsShape::kAggregate, .signers = 2}, 2);
  }
  samples.add(kEthSync, {.invalid_fraction = 0.5, .shape = BlsShape::kFastAggregate, .signers = 3},
              2);

  EXPECT_EQ(verify(new_verifier(PAIRLANE_VERIFIER_EACH).get(), samples.items), samples.expected);
  for (const Kernel* kernel : all_kernels()) {
    auto options = sized<pairlane_verifier_options>();
    options.kernel = kernel->name.data();
    pairlane_verifier* made = nullptr;
    EXPECT_EQ(pairlane_verifier_new(&made, &options),
              kernel->runs_here() ? PAIRLANE_OK : PAIRLANE_ERROR_UNSUPPORTED);
    if (made == nullptr) continue;
    const Handle<pairlane_verifier> verifier(made, pairlane_verifier_free);
    EXPECT_EQ(pairlane_verifier_kernel(made), kernel->name);
    EXPECT_EQ(verify(made, samples.items), samples.expected) << kernel->name;
  }
}

TEST(Verify, AnArrayOfSeveralBatchesKeepsItsOrder) {
  const Samples samples(4);
  std::vector<pairlane_item> items(2050, sized<pairlane_item>());
  Names expected(items.size(), verify(new_verifier().get(), {items[0]})[0]);
  size_t next = 0;
  for (const size_t place : {0, 1023, 1024, 2049}) {
    items[place] = samples.items[next];
    expected[place] = samples.expected[next++];
  }
  EXPECT_TRUE(expected[1].ends_with("_bad_length"));
  EXPECT_EQ(verify(new_verifier().get(), items), expected);
}

TEST(Verify, ANullTagIsTheSchemesOwnAndAnEmptyOneIsMalformed) {
  const Bytes tag = {'T', 'A', 'G'};
  const Samples samples(1, {.dst = "TAG"});
  std::vector<pairlane_item> items(3, samples.items[0]);
  items[1].dst = bytes_of(tag);
  items[2].dst = {tag.data(), 0};
  EXPECT_EQ(verify(new_verifier().get(), items), (Names{"equation_fails", "valid", "empty_dst"}));
}

TEST(Verify, StartsNoThreadAndWorksAfterFork) {
  const Samples samples(9);
  const auto verifier = new_verifier();
  ASSERT_EQ(verify(verifier.get(), samples.items), samples.expected);
  EXPECT_TRUE(child_succeeds(start_child([&] {
    const auto threads = [] {
      return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
    };
    const auto before = threads();
    return verify(verifier.get(), samples.items) == samples.expected && threads() == before;
  })));
}

// Made before the library's statics, and so destroyed after them.
struct LastAtExit {
  ~LastAtExit() {
    if (succeeds) _exit(succeeds() ? 0 : 1);
  }

  std::function<bool()> succeeds;
};
LastAtExit last_at_exit;

TEST(Verify, WorksWhileTheProcessExits) {
  const Samples samples(9);
  const auto verifier = new_verifier();
  const auto judges = [&] { return verify(verifier.get(), samples.items) == samples.expected; };
  EXPECT_TRUE(child_succeeds(start_child([&]() -> bool {
    alarm(60);  // On a destroyed curve, the arithmetic may never end.
    last_at_exit.succeeds = judges;
    std::exit(1);
  })));
}

class Points : public testing::TestWithParam<pairlane_scheme> {
 protected:
  std::vector<KnownKey> known = known_keys(key_group(static_cast<Scheme>(GetParam())));
  Handle<pairlane_verifier> verifier = new_verifier();
  pairlane_result fault{};
};

TEST_P(Points, OnlyASignatureMayBeInfinity) {
  const std::vector<Bytes> keys = {known[0].key, infinity(known[0].key.size()), known[0].proof};
  const std::vector<Bytes> signatures = {known[0].proof, infinity(known[0].proof.size()), {}};
  std::vector<pairlane_result> results(3);
  check(
      pairlane_validate_keys(verifier.get(), results.data(), GetParam(), list_of(keys).data(), 3));
  EXPECT_EQ(reasons(results), (Names{"valid", "key_is_infinity", "key_bad_length"}));
  check(pairlane_validate_signatures(verifier.get(), results.data(), GetParam(),
                                     list_of(signatures).data(), 3));
  EXPECT_EQ(reasons(results), (Names{"valid", "valid", "signature_bad_length"}));
}

TEST_P(Points, KeysOfOneAndTwoSumToThatOfThree) {
  std::vector<Bytes> keys = {known[0].key, known[1].key};
  Bytes sum(pairlane_key_size(GetParam()));
  const auto aggregate = [&] {
    return pairlane_aggregate_keys(verifier.get(), sum.data(), sum.size(), &fault, GetParam(),
                                   list_of(keys).data(), keys.size());
  };
  check(aggregate());
  EXPECT_EQ(sum, known[2].key);

  keys[1].pop_back();
  EXPECT_EQ(aggregate(), PAIRLANE_ERROR_REFUSED);
  EXPECT_EQ(fault.reason, PAIRLANE_REASON_KEY_BAD_LENGTH);
  EXPECT_EQ(fault.position, 1U);

  keys[1] = keys[0];
  keys[1][0] ^= 0x20;  // The sign of y.
  EXPECT_EQ(aggregate(), PAIRLANE_ERROR_REFUSED);
  EXPECT_EQ(fault.reason, PAIRLANE_REASON_KEYS_SUM_TO_INFINITY);
  EXPECT_EQ(fault.position, PAIRLANE_NO_POSITION);

  sum.push_back(0);
  EXPECT_EQ(aggregate(), PAIRLANE_ERROR_ARGUMENT);
}

TEST_P(Points, AggregatedSignaturesVerifyUnderTheirKeys) {
  Samples votes;
  votes.add(static_cast<Scheme>(GetParam()), {.same_message = true}, 2);
  const std::vector signatures = {votes.items[0].signature, votes.items[1].signature};
  const std::vector keys = {votes.items[0].key, votes.items[1].key};
  Bytes sum(pairlane_signature_size(GetParam()));
  check(pairlane_aggregate_signatures(verifier.get(), sum.data(), sum.size(), nullptr, GetParam(),
                                      signatures.data(), 2));

  pairlane_item item = votes.items[0];
  item.shape = PAIRLANE_SHAPE_FAST_AGGREGATE;
  item.keys = keys.data();
  item.key_count = 2;
  item.signature = bytes_of(sum);
  EXPECT_EQ(verify(verifier.get(), {item}), Names{"valid"});
}

TEST_P(Points, ATableTakesAllKeysOrNone) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "validators.keys";
  const std::vector keys = {bytes_of(known[0].key), bytes_of(known[1].key)};
  std::vector proofs = {bytes_of(known[0].proof), bytes_of(known[1].proof)};
  uint64_t first_index = 99;
  const auto append = [&] {
    return pairlane_key_table_append(verifier.get(), &first_index, &fault, path.c_str(), GetParam(),
                                     keys.data(), proofs.data(), 2);
  };
  check(append());
  check(append());
  EXPECT_EQ(first_index, 2U);

  proofs[1] = proofs[0];
  EXPECT_EQ(append(), PAIRLANE_ERROR_REFUSED);
  EXPECT_EQ(fault.reason, PAIRLANE_REASON_EQUATION_FAILS);
  EXPECT_EQ(fault.position, 1U);

  const auto table = open_table(path);
  EXPECT_EQ(pairlane_key_table_count(table.get()), 4U);
  EXPECT_EQ(pairlane_key_table_key_size(table.get()), pairlane_key_size(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Groups, Points, testing::Values(kMinPk, kMinSig));

TEST(KeyTables, ItemsChooseKeysByIndexBitsAndBitlist) {
  Samples samples(1, {.shape = BlsShape::kFastAggregate, .signers = 2});
  samples.add(kMinPkPop, {.seed = 2}, 1);
  const std::vector keys = {samples.items[0].keys[0], samples.items[1].key,
                            samples.items[0].keys[1]};
  const ScratchFolder folder;
  const std::string path = folder.path() / "validators.keys";
  check(pairlane_key_table_append(new_verifier().get(), nullptr, nullptr, path.c_str(), kMinPk,
                                  keys.data(), nullptr, 3));
  const auto verifier = new_verifier(0, open_table(path).get());  // Outlives the table's handle.

  pairlane_item single = samples.items[1];
  single.key_source = PAIRLANE_KEYS_INDEXED;
  const auto by_index = [&](uint64_t index) {
    single.key_index = index;
    return verify(verifier.get(), {single})[0];
  };
  EXPECT_EQ(by_index(1), "valid");
  EXPECT_EQ(by_index(0), "equation_fails");
  EXPECT_EQ(by_index(3), "unknown_key");
  single.scheme = kMinSig;
  const Bytes signature = infinity(48);
  single.signature = bytes_of(signature);
  EXPECT_EQ(by_index(1), "wrong_key_table");

  const std::vector<uint64_t> committee = {0, 1, 2};
  const auto by_bits = [&](pairlane_key_source source, uint8_t bits) {
    pairlane_item item = samples.items[0];
    item.key_source = source;
    item.key_indices = committee.data();
    item.key_count = committee.size();
    item.bits = {&bits, 1};
    return verify(verifier.get(), {item})[0];
  };
  EXPECT_EQ(by_bits(PAIRLANE_KEYS_BITS, 0b101), "valid");
  EXPECT_EQ(by_bits(PAIRLANE_KEYS_BITS, 0b1101), "bad_bits");
  EXPECT_EQ(by_bits(PAIRLANE_KEYS_BITLIST, 0b1101), "valid");
  EXPECT_EQ(by_bits(PAIRLANE_KEYS_INDEXED, 0b101), "equation_fails");
}

TEST(KeyTables, AnAppendNeverGivesAnOpenTablesIndexToAnotherKey) {
  const Samples samples(2, {});
  const ScratchFolder folder;
  const std::string path = folder.path() / "validators.keys";
  const auto append = [&](const std::string& to, size_t signer) {
    return pairlane_key_table_append(new_verifier().get(), nullptr, nullptr, to.c_str(), kMinPk,
                                     &samples.items[signer].key, nullptr, 1);
  };
  check(append(path, 0));
  auto verifier = new_verifier(0, open_table(path).get());
  const uint64_t checksum = pairlane_key_table_checksum(open_table(path).get(), 1);
  check(append(path, 1));
  EXPECT_EQ(pairlane_key_table_checksum(open_table(path).get(), 1), checksum);
  EXPECT_NE(pairlane_key_table_checksum(open_table(path).get(), 2), checksum);

  std::filesystem::remove(path);
  EXPECT_EQ(append(folder.path() / "." / "validators.keys", 1), PAIRLANE_ERROR_KEY_TABLE);
  std::filesystem::create_symlink(path, path + ".link");
  EXPECT_NE(append(path + ".link", 1), PAIRLANE_OK);
  check(append(path + ".other", 1));
  std::filesystem::rename(path + ".other", path);
  EXPECT_EQ(append(path, 1), PAIRLANE_ERROR_KEY_TABLE);
  {
    const auto replacement = open_table(path);
    EXPECT_EQ(append(path, 1), PAIRLANE_OK);
  }
  verifier.reset();
  EXPECT_EQ(append(path, 1), PAIRLANE_OK);
}

TEST(KeyTables, AnAppendNeverIssuesAnIndexTwice) {
  const Samples samples(2, {});
  const ScratchFolder folder;
  const std::string path = folder.path() / "validators.keys";
  const auto append = [&](size_t signer) {
    return pairlane_key_table_append(new_verifier().get(), nullptr, nullptr, path.c_str(), kMinPk,
                                     &samples.items[signer].key, nullptr, 1);
  };
  check(append(0));
  const auto table = open_table(path);
  std::filesystem::copy_file(path, path + ".backup");
  {
    const auto newer = open_table(path);
    check(append(1));
  }
  std::filesystem::rename(path + ".backup", path);
  EXPECT_EQ(append(0), PAIRLANE_ERROR_KEY_TABLE);
}

TEST(KeyTables, OneThatCannotBeOpenedIsNamed) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "validators.keys";
  pairlane_key_table* table = nullptr;
  EXPECT_EQ(pairlane_key_table_open(&table, path.c_str()), PAIRLANE_ERROR_SYSTEM);
  write_file(path, "PLKEYTAB");
  EXPECT_EQ(pairlane_key_table_open(&table, path.c_str()), PAIRLANE_ERROR_KEY_TABLE);
  EXPECT_NE(std::string(pairlane_last_error()).find(path), std::string::npos);
  EXPECT_EQ(table, nullptr);
}

}  // namespace
}  // namespace pairlane
