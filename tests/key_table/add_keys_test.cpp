// Keys from outside, on their way into a table.
#include <gtest/gtest.h>

#include <filesystem>
#include <vector>

#include "groups/key_table.h"
#include "schemes/keys/add.h"
#include "schemes/verifier.h"
#include "tests/key_table/known_keys.h"
#include "tests/samples.h"
#include "tests/scratch_folder.h"

namespace pairlane {
namespace {

class AddKeys : public testing::TestWithParam<Scheme> {
 protected:
  // The known keys over and over, each with its proof.
  [[nodiscard]] std::vector<KeyCandidate> candidates(size_t count) const {
    std::vector<KeyCandidate> list(count);
    for (size_t i = 0; i < count; ++i) list[i] = {known[i % 3].key, known[i % 3].proof};
    return list;
  }

  AddKeysResult add(const std::vector<KeyCandidate>& list,
                    const ParallelFor& parallel_for = nullptr) const {
    return add_keys(best_kernel(), path, GetParam(), list, {.parallel_for = parallel_for});
  }

  void expect_refused(const std::vector<KeyCandidate>& list, size_t bad_key, Reason reason) const {
    const std::string before = read_file(path);
    const AddKeysResult result = add(list);
    EXPECT_EQ(name(result.outcome.reason), name(reason));
    EXPECT_EQ(result.bad_key, bad_key);
    EXPECT_EQ(read_file(path), before);
  }

  Group group = key_group(GetParam());
  std::vector<KnownKey> known = known_keys(group);
  ScratchFolder folder;
  std::filesystem::path path = folder.path() / "validators.keys";
};

TEST_P(AddKeys, StoresThemAsFormat1Does) {
  ASSERT_TRUE(add(candidates(3)).outcome.valid());
  const char* stored = group == Group::kG1 ? "/tests/key_table/format-1-g1.keys"
                                           : "/tests/key_table/format-1-g2.keys";
  EXPECT_EQ(read_file(path), read_file(std::string(PAIRLANE_SOURCE_DIR) + stored));
  EXPECT_EQ(add(candidates(1)).first_index, 3U);
}

TEST_P(AddKeys, ABadKeyAddsNothing) {
  Bytes infinity(known[0].key.size());
  infinity[0] = 0xc0;
  std::vector<KeyCandidate> list = candidates(12);
  list[9] = {infinity};
  expect_refused(list, 9, Reason::kKeyIsInfinity);
  EXPECT_FALSE(std::filesystem::exists(path));

  ASSERT_TRUE(add(candidates(2)).outcome.valid());
  list[4].key = list[4].key.subspan(1);
  expect_refused(list, 4, Reason::kKeyBadLength);
}

TEST_P(AddKeys, ABadProofAddsNothing) {
  std::vector<KeyCandidate> list = candidates(12);
  list[2].proof = std::nullopt;
  list[7].proof = known[0].proof;
  expect_refused(list, 7, Reason::kEquationFails);
  list[5].proof = ByteView();
  expect_refused(list, 5, Reason::kSignatureBadLength);
}

TEST_P(AddKeys, ProofsAreCountedAndIndicesChecked) {
  std::vector<KeyCandidate> list = candidates(4);
  list[0].proof = std::nullopt;
  EXPECT_EQ(add(list).with_proof, 3U);
  list[1].index = 0;
  expect_refused(list, 1, Reason::kWrongIndex);
  list[1].index = 1;
  expect_refused(list, 1, Reason::kWrongIndex);
  list[1].index = 5;
  list[3].index = 6;
  expect_refused(list, 3, Reason::kWrongIndex);
  list[3].index = 7;
  EXPECT_EQ(add(list).first_index, 4U);
}

TEST_P(AddKeys, PartsMayRunInAnyOrder) {
  const ParallelFor backward = [](size_t count, const auto& part) {
    while (count > 0) part(--count);
  };
  std::vector<KeyCandidate> list = candidates(2100);
  for (KeyCandidate& candidate : list) candidate.proof = std::nullopt;
  ASSERT_TRUE(add(list, backward).outcome.valid());
  const auto table = KeyTable::open(path);
  ASSERT_EQ(table->size(), list.size());
  const auto word_of = [&](size_t i) {
    return (group == Group::kG1 ? table->key<1>(i).x[0] : table->key<2>(i).x[0]).words[0];
  };
  for (size_t i = 0; i < list.size(); ++i) ASSERT_EQ(word_of(i), word_of(i % 3)) << i;

  list[1024].key = list[2099].key = {};
  EXPECT_EQ(add(list, backward).bad_key, 1024U);
}

INSTANTIATE_TEST_SUITE_P(Schemes, AddKeys, testing::Values(kMinPkPop, kMinPkAug, kMinSigPop));

TEST(Proofs, AnOrdinarySignatureOfTheKeyIsNone) {
  const ScratchFolder folder;
  const Bytes key = known_keys(Group::kG1)[0].key;
  const Bytes signature = signature_of_own_key();
  const std::vector<KeyCandidate> list = {{key, signature}};
  EXPECT_EQ(add_keys(best_kernel(), folder.path() / "t", kMinPkPop, list).outcome.reason,
            Reason::kEquationFails);
}

TEST(Growth, AKeyThatArrivesDuringABatchStaysUnknownToIt) {
  std::vector<Sample> samples = sample_claims(best_kernel(), kMinPkPop, {}, 0, 20);
  auto& early = std::get<BlsClaim>(samples[0].claim);
  PackedKeys key;
  const std::vector<KeyCandidate> candidates = {{early.keys[0]}};
  ASSERT_TRUE(check_keys(best_kernel(), Group::kG1, candidates, key).outcome.valid());
  early.keys.clear();
  early.key_indices = {0};
  std::vector<const Claim*> claims(samples.size());
  for (size_t i = 0; i < samples.size(); ++i) claims[i] = &samples[i].claim;

  const auto table = KeyTable::growing(Group::kG1);
  const auto grow_and_draw = [&](std::span<std::byte> bytes) {
    table->add(key);
    return system_entropy(bytes);
  };
  Verifier verifier(best_kernel(), {.keys = table, .entropy = grow_and_draw});
  std::vector<Outcome> outcomes(claims.size());
  for (const Reason expected : {Reason::kUnknownKey, Reason::kValid}) {
    verifier.verify(claims, outcomes);
    EXPECT_EQ(outcomes[0].reason, expected);
  }
}

}  // namespace
}  // namespace pairlane
