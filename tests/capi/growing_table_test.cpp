// Key tables in memory.
#include <thread>

#include "tests/capi/decoded_harness.h"
#include "tests/key_table/known_keys.h"
#include "tests/scratch_folder.h"

namespace pairlane {
namespace {

Handle<pairlane_key_table> new_table(pairlane_scheme scheme) {
  pairlane_key_table* table = nullptr;
  check(pairlane_key_table_new(&table, scheme));
  return {table, pairlane_key_table_free};
}

DecodedValue key_at(const pairlane_key_table* table, uint64_t index) {
  DecodedValue key = blank_value(pairlane_key_table_key_size(table));
  check(pairlane_key_table_get(table, key.data(), size_of(key), &index, 1));
  return key;
}

TEST(GrowingTable, TakesAllKeysOrNoneAndGivesThemBack) {
  const auto verifier = new_verifier();
  for (const Scheme scheme : {kMinPkPop, kMinSigPop}) {
    const auto table = new_table(static_cast<pairlane_scheme>(scheme));
    const auto known = known_keys(key_group(scheme));
    const std::vector keys = {bytes_of(known[0].key), bytes_of(known[1].key)};
    std::vector proofs = {bytes_of(known[0].proof), bytes_of(known[0].proof)};
    uint64_t first = 99;
    pairlane_result fault;
    const auto add = [&] {
      return pairlane_key_table_add(table.get(), verifier.get(), &first, &fault, keys.data(),
                                    proofs.data(), 2);
    };
    EXPECT_EQ(add(), PAIRLANE_ERROR_REFUSED);
    EXPECT_EQ(fault.position, 1U);
    proofs[1] = bytes_of(known[1].proof);
    check(add());
    EXPECT_EQ(first, 0U);

    std::vector values = {key_at(table.get(), 1), blank_value(96)};
    EXPECT_EQ(pairlane_key_table_add_decoded(table.get(), &first, pointers_to(values).data(), 2),
              PAIRLANE_ERROR_ARGUMENT);
    check(pairlane_key_table_add_decoded(table.get(), &first, pointers_to(values).data(), 1));
    EXPECT_EQ(first, 2U);
    EXPECT_EQ(pairlane_key_table_count(table.get()), 3U);
    EXPECT_EQ(encoded(key_at(table.get(), 2)), known[1].key);
    EXPECT_THROW(key_at(table.get(), 3), std::runtime_error);
  }
}

TEST(GrowingTable, HasTheKeysAndChecksumsOfAFile) {
  std::vector<Bytes> keys;
  for (const G1Point& key : first_multiples<1>(bls12_381(), 3100)) {
    keys.push_back(compress(bls12_381(), key));
  }
  const auto views = list_of(keys);
  const auto verifier = new_verifier();
  const ScratchFolder folder;
  const std::string path = folder.path() / "validators.keys";
  check(pairlane_key_table_append(verifier.get(), nullptr, nullptr, path.c_str(),
                                  PAIRLANE_SCHEME_MIN_PK_POP, views.data(), nullptr, keys.size()));
  const auto file = open_table(path);
  const auto table = new_table(PAIRLANE_SCHEME_MIN_PK_POP);
  for (size_t first = 0; first < keys.size(); first += 775) {
    check(pairlane_key_table_add(table.get(), verifier.get(), nullptr, nullptr, &views[first],
                                 nullptr, 775));
  }
  for (const uint64_t n : {0, 1, 1023, 1024, 1025, 3071, 3072, 3073, 3099}) {
    EXPECT_EQ(encoded(key_at(table.get(), n)), keys[n]);
    EXPECT_EQ(key_at(file.get(), n), key_at(table.get(), n));
    EXPECT_EQ(pairlane_key_table_checksum(table.get(), n),
              pairlane_key_table_checksum(file.get(), n));
  }
  EXPECT_EQ(pairlane_key_table_checksum(table.get(), UINT64_MAX),
            pairlane_key_table_checksum(file.get(), UINT64_MAX));
  EXPECT_EQ(pairlane_key_table_add_decoded(file.get(), nullptr, nullptr, 0),
            PAIRLANE_ERROR_KEY_TABLE);
}

TEST(GrowingTable, ServesVerifiersAndSchedulersWhileTwoThreadsAddToIt) {
  constexpr size_t kKeysPerAddition = 300;
  constexpr size_t kAdditions = 15;
  const Samples votes(3, {});
  const auto keys = decode_with(pairlane_decode_keys, PAIRLANE_SCHEME_MIN_PK_POP,
                                {votes.items[0].key, votes.items[1].key, votes.items[2].key});
  std::vector<const void*> addition;  // So the key at an index is that of vote index % 3.
  for (size_t i = 0; i < kKeysPerAddition; ++i) addition.push_back(keys.values[i % 3].data());
  const auto vote_of = [&](uint64_t index) {
    pairlane_item item = votes.items[index % 3];
    item.key_source = PAIRLANE_KEYS_INDEXED;
    item.key_index = index;
    return item;
  };

  const auto table = new_table(PAIRLANE_SCHEME_MIN_PK_POP);
  const auto verifier = new_verifier(0, table.get());
  const auto scheduler = new_scheduler(1);
  check(pairlane_scheduler_set_key_table(scheduler.get(), table.get()));
  const auto add_and_use = [&] {
    for (size_t i = 0; i < kAdditions; ++i) {
      uint64_t first = 0;
      check(pairlane_key_table_add_decoded(table.get(), &first, addition.data(), addition.size()));
      const pairlane_item item = vote_of(first + kKeysPerAddition - 1 - i);
      pairlane_request* request = nullptr;
      check(pairlane_submit_items(scheduler.get(), &request, &item, 1, nullptr));
      EXPECT_EQ(reasons(await(request)), Names{"valid"});
      pairlane_request_free(request);
    }
  };
  std::jthread one(add_and_use);
  std::jthread other(add_and_use);
  for (uint64_t count = 0; count < 2 * kAdditions * kKeysPerAddition;) {
    count = pairlane_key_table_count(table.get());
    if (count == 0) continue;
    const Names names = verify(verifier.get(), {vote_of(count - 1), vote_of(count)});
    EXPECT_EQ(names[0], "valid");
    EXPECT_TRUE(names[1] == "valid" || names[1] == "unknown_key") << names[1];
  }
}

}  // namespace
}  // namespace pairlane
