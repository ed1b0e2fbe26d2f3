// Storing keys. Tables trust what they are given, so most keys here are only distinct numbers.
#include "groups/key_table.h"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <cstring>
#include <set>
#include <string>
#include <vector>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "tests/child_process.h"
#include "tests/scratch_folder.h"

namespace pairlane {
namespace {

namespace fs = std::filesystem;
using Kind = KeyTableError::Kind;

// As docs/reference/key-tables.md gives them.
constexpr size_t kHeaderBytes = 64;
constexpr size_t kG1KeyBytes = 96;
constexpr size_t kFormatOffset = 8;
constexpr size_t kGroupOffset = 12;
constexpr size_t kCountOffset = 16;
constexpr size_t kHeaderChecksumOffset = 56;

G1Point numbered_key(uint64_t number) {
  G1Point key;
  for (size_t i = 0; i < kWordsInPackedResidue; ++i) {
    key.x[0].words[i] = number + i;
    key.y[0].words[i] = ~number - i;
  }
  return key;
}

PackedKeys numbered_keys(uint64_t first, uint64_t count) {
  PackedKeys keys;
  for (uint64_t i = 0; i < count; ++i) keys.push_back(numbered_key(first + i));
  return keys;
}

// Returns the index of the first.
uint64_t append_keys(const fs::path& path, const PackedKeys& keys, const AppendTerms& terms = {}) {
  return KeyTable::append(path, keys, terms)->size() - keys.size();
}

std::optional<Kind> fault_of(const std::function<void()>& action) {
  try {
    action();
    return std::nullopt;
  } catch (const KeyTableError& error) {
    return error.kind();
  }
}

bool counts_from_zero(const KeyTable& table) {
  for (uint64_t i = 0; i < table.size(); ++i) {
    if (table.key<1>(i) != numbered_key(i)) return false;
  }
  return true;
}

// Each holds the generator of its group, its double and its triple. A program that shares no code
// with pairlane wrote them, and 43e08a4 writes the same bytes. Never change these files.
fs::path stored_table(const char* name) {
  return fs::path(PAIRLANE_SOURCE_DIR) / "tests/key_table" / name;
}

class Tables : public testing::Test {
 protected:
  // Both reading and appending must refuse the table by name, and leave it as it is.
  void expect_refused(Kind kind, std::string_view words) const {
    const std::string before = read_file(path);
    const auto expect_error = [&](const std::function<void()>& action) {
      try {
        action();
        ADD_FAILURE() << "the table was accepted";
      } catch (const KeyTableError& error) {
        const std::string message = error.what();
        EXPECT_EQ(error.kind(), kind) << message;
        EXPECT_NE(message.find(path.string()), std::string::npos) << message;
        EXPECT_NE(message.find(words), std::string::npos) << message;
      }
    };
    expect_error([&] { KeyTable::open(path); });
    expect_error([&] { append_keys(path, numbered_keys(0, 1)); });
    EXPECT_EQ(read_file(path), before);
  }

  // Changes a field, and makes the header's checksum agree.
  template <class Field>
  void write_table_with(size_t offset, Field value) const {
    std::string bytes = read_file(stored_table("format-1-g1.keys"));
    std::memcpy(&bytes[offset], &value, sizeof(value));
    const uint64_t checksum = XXH3_64bits(bytes.data(), kHeaderChecksumOffset);
    std::memcpy(&bytes[kHeaderChecksumOffset], &checksum, sizeof(checksum));
    write_file(path, bytes);
  }

  template <size_t Degree>
  void expect_written_alike(const fs::path& stored) const {
    const auto table = KeyTable::open(stored);
    for (uint64_t i = 0; i < table->size(); ++i) {
      PackedKeys key{table->group()};
      key.push_back(table->key<Degree>(i));
      append_keys(path, key);
    }
    EXPECT_EQ(read_file(path), read_file(stored));
  }

  // Appends in a child whose files cannot grow beyond `limit`. True if it reports an error.
  [[nodiscard]] bool append_fails_at(size_t limit, sighandler_t at_limit,
                                     const PackedKeys& keys) const {
    return child_succeeds(start_child([&] {
      const rlimit size{limit, limit};
      if (signal(SIGXFSZ, at_limit) == SIG_ERR || setrlimit(RLIMIT_FSIZE, &size) != 0) return false;
      try {
        append_keys(path, keys);
        return false;
      } catch (const KeyTableError& error) {
        return error.kind() == Kind::kSystem;
      }
    }));
  }

  ScratchFolder folder;
  fs::path path = folder.path() / "validators.keys";
};

void kill_self(int /*signal*/) { kill(getpid(), SIGKILL); }

TEST_F(Tables, Format1OfG1AlwaysOpens) {
  const auto table = KeyTable::open(stored_table("format-1-g1.keys"));
  EXPECT_EQ(table->group(), Group::kG1);
  ASSERT_EQ(table->size(), 3U);
  EXPECT_EQ(table->checksum(), 0xc581a6469d283ee4U);
  EXPECT_EQ(table->key<1>(2).x[0].to_hex(),
            "0x9ece308f9d1f0131765212deca99697b112d61f9be9a5f1"
            "f3780a51335b3ff981747a0b2ca2179b96d2c0c9024e5224");
  EXPECT_EQ(table->key<1>(2).y[0].words[0], 0xa3473b0590ae30d1U);
  expect_written_alike<1>(stored_table("format-1-g1.keys"));
}

TEST_F(Tables, Format1OfG2AlwaysOpens) {
  const auto table = KeyTable::open(stored_table("format-1-g2.keys"));
  EXPECT_EQ(table->group(), Group::kG2);
  ASSERT_EQ(table->size(), 3U);
  const G2Point key = table->key<2>(2);
  EXPECT_EQ(key.x[0].words[0], 0x16020ef82324afaeU);
  EXPECT_EQ(key.x[1].words[0], 0xd6a44aaa56ca66dcU);
  EXPECT_EQ(key.y[0].words[0], 0x455e44813ecfd892U);
  EXPECT_EQ(key.y[1].words[0], 0xea56d53f23a0e849U);
  expect_written_alike<2>(stored_table("format-1-g2.keys"));
}

TEST_F(Tables, IndicesFollowTheOrderOfAppends) {
  EXPECT_EQ(append_keys(path, {}), 0U);
  EXPECT_EQ(KeyTable::open(path)->size(), 0U);
  EXPECT_EQ(append_keys(path, numbered_keys(0, 100)), 0U);
  EXPECT_EQ(append_keys(path, {}), 100U);
  EXPECT_EQ(append_keys(path, numbered_keys(100, 7)), 100U);

  const auto table = KeyTable::open(path);
  EXPECT_EQ(table->size(), 107U);
  EXPECT_TRUE(counts_from_zero(*table));
  EXPECT_EQ(table->checksum(), KeyTable::in_memory(numbered_keys(0, 107))->checksum());
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST_F(Tables, ASnapshotOutlivesAppendsAndItsFile) {
  append_keys(path, numbered_keys(0, 5));
  const auto snapshot = KeyTable::open(path);
  append_keys(path, numbered_keys(5, 500));
  EXPECT_EQ(KeyTable::open(path, snapshot->prefix())->checksum_of_first(5), snapshot->checksum());
  // In place, as cp does.
  for (const std::string& bytes : {std::string(50'000, 'x'), std::string()}) {
    write_file(path, bytes);
    EXPECT_TRUE(counts_from_zero(*snapshot));
  }
  fs::remove(path);
  EXPECT_EQ(snapshot->size(), 5U);
  EXPECT_TRUE(counts_from_zero(*snapshot));
}

TEST_F(Tables, AFileMustStillHoldTheTableThatIsOpen) {
  const auto open = KeyTable::append(path, numbered_keys(0, 5));
  const auto append = [&] { append_keys(path, numbered_keys(6, 1), {.open = open->prefix()}); };
  append_keys(path, numbered_keys(5, 1));  // By another writer.
  append();
  EXPECT_TRUE(counts_from_zero(*KeyTable::open(path, open->prefix())));

  fs::remove(path);
  EXPECT_EQ(fault_of(append), Kind::kChanged);
  EXPECT_FALSE(fs::exists(path));

  PackedKeys last_differs = numbered_keys(0, 9);
  last_differs.words[5 * words_per_key(Group::kG1) - 1] ^= 1;
  const PackedKeys other_group = {Group::kG2, numbered_keys(0, 10).words};
  for (const PackedKeys& other : {numbered_keys(0, 4), last_differs, other_group}) {
    fs::remove(path);
    append_keys(path, other);
    const std::string before = read_file(path);
    EXPECT_EQ(fault_of(append), Kind::kChanged);
    EXPECT_EQ(fault_of([&] { KeyTable::open(path, open->prefix()); }), Kind::kChanged);
    EXPECT_EQ(read_file(path), before);
  }
}

TEST_F(Tables, KeysGetTheExpectedIndexOrAreNotAdded) {
  const auto append_at = [&](uint64_t index) {
    return fault_of([&] { append_keys(path, numbered_keys(index, 2), {.first_index = index}); });
  };
  EXPECT_EQ(append_at(1), Kind::kWrongIndex);
  EXPECT_FALSE(fs::exists(path));
  EXPECT_EQ(append_at(0), std::nullopt);
  EXPECT_EQ(append_at(0), Kind::kWrongIndex);
  EXPECT_EQ(append_at(3), Kind::kWrongIndex);
  EXPECT_EQ(append_at(2), std::nullopt);
  EXPECT_EQ(KeyTable::open(path)->size(), 4U);
}

TEST_F(Tables, KeysOfTheOtherGroupAreRefused) {
  write_file(path, read_file(stored_table("format-1-g2.keys")));
  try {
    append_keys(path, numbered_keys(0, 2));
    FAIL();
  } catch (const KeyTableError& error) {
    EXPECT_EQ(error.kind(), Kind::kWrongGroup);
  }
  EXPECT_EQ(read_file(path), read_file(stored_table("format-1-g2.keys")));
}

TEST_F(Tables, EveryTruncationIsRefused) {
  const std::string whole = read_file(stored_table("format-1-g1.keys"));
  for (size_t length = 0; length < whole.size() && !HasFailure(); ++length) {
    SCOPED_TRACE(length);
    write_file(path, whole.substr(0, length));
    expect_refused(Kind::kDamaged, "truncated");
  }
}

TEST_F(Tables, EveryChangedByteIsRefused) {
  const std::string whole = read_file(stored_table("format-1-g1.keys"));
  for (size_t i = 0; i < whole.size() && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    std::string changed = whole;
    changed[i] = static_cast<char>(changed[i] ^ (1 << (i % 8)));
    write_file(path, changed);
    expect_refused(Kind::kDamaged, "damaged");
  }
  write_file(path, whole + "\n");
  expect_refused(Kind::kDamaged, "stray bytes");
}

TEST_F(Tables, AnIntactHeaderMustStillMakeSense) {
  write_table_with(kFormatOffset, uint32_t{2});
  expect_refused(Kind::kNewerFormat, "format 2");
  write_table_with(kFormatOffset, uint32_t{0});
  expect_refused(Kind::kDamaged, "format");
  write_table_with(kGroupOffset, uint32_t{3});
  expect_refused(Kind::kDamaged, "group");
  write_table_with(kCountOffset, (uint64_t{1} << 59) + 3);  // In bytes, this wraps to three keys.
  expect_refused(Kind::kDamaged, "truncated");
}

TEST_F(Tables, OtherFilesAreRefused) {
  write_file(path, "0x97f1d3a73197d7942695638c4fa9ac0f\n");
  expect_refused(Kind::kDamaged, "not a key table");

  fs::remove(path);
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  EXPECT_THROW(KeyTable::open(path), KeyTableError);
  EXPECT_THROW(KeyTable::open(folder.path()), KeyTableError);

  path = folder.path() / "missing/validators.keys";
  expect_refused(Kind::kSystem, "No such file");
}

TEST_F(Tables, AFullDiskLeavesTheOldBytes) {
  EXPECT_TRUE(append_fails_at(100, SIG_IGN, numbered_keys(0, 2)));
  EXPECT_TRUE(fs::is_empty(folder.path()));

  append_keys(path, numbered_keys(0, 2));
  const std::string before = read_file(path);
  EXPECT_TRUE(append_fails_at(before.size() + 100, SIG_IGN, numbered_keys(2, 5)));
  EXPECT_EQ(read_file(path), before);
}

TEST_F(Tables, AWriterKilledWhileCreatingLeavesNoTable) {
  EXPECT_FALSE(append_fails_at(100, kill_self, numbered_keys(50, 2)));
  EXPECT_FALSE(fs::exists(path));
  EXPECT_EQ(append_keys(path, numbered_keys(0, 2)), 0U);
  EXPECT_TRUE(counts_from_zero(*KeyTable::open(path)));
}

TEST_F(Tables, AWriterKilledAmidItsKeysLeavesTheOldTable) {
  uint64_t count = append_keys(path, numbered_keys(0, 1)) + 1;
  for (const size_t written : {0, 1, 96, 250, 479}) {
    const size_t length = kHeaderBytes + count * kG1KeyBytes + written;
    EXPECT_FALSE(append_fails_at(length, kill_self, numbered_keys(999, 5)));
    ASSERT_EQ(fs::file_size(path), length);
    EXPECT_EQ(KeyTable::open(path)->size(), count);

    EXPECT_EQ(append_keys(path, numbered_keys(count, 1)), count);
    ++count;
    EXPECT_TRUE(counts_from_zero(*KeyTable::open(path)));
  }
}

TEST_F(Tables, AWriterKilledAtAnyMomentLeavesWholeAppends) {
  constexpr uint64_t kKeysPerAppend = 64;
  append_keys(path, {});
  for (int round = 0; round < 20; ++round) {
    uint64_t count = KeyTable::open(path)->size();
    const uint64_t length = fs::file_size(path);
    const pid_t writer = start_child([&]() -> bool {
      for (;; count += kKeysPerAppend) append_keys(path, numbered_keys(count, kKeysPerAppend));
    });
    while (fs::file_size(path) <= length) sched_yield();
    usleep(100 * round);  // Only to vary the moment.
    kill(writer, SIGKILL);
    ASSERT_FALSE(child_succeeds(writer));

    const auto table = KeyTable::open(path);
    ASSERT_GE(table->size(), count);
    ASSERT_EQ(table->size() % kKeysPerAppend, 0U);
    ASSERT_TRUE(counts_from_zero(*table));
  }
}

TEST_F(Tables, WritersDoNotMix) {
  constexpr uint64_t kWriters = 4;
  constexpr uint64_t kAppends = 10;
  constexpr uint64_t kKeysPerAppend = 50;
  const auto write = [&](uint64_t writer) {
    for (uint64_t i = 0; i < kAppends; ++i) {
      const uint64_t number = (writer * kAppends + i) * kKeysPerAppend;
      const uint64_t index = append_keys(path, numbered_keys(number, kKeysPerAppend));
      if (KeyTable::open(path)->key<1>(index) != numbered_key(number)) return false;
    }
    return true;
  };
  std::vector<pid_t> writers(kWriters);  // They race to create the table, too.
  for (uint64_t i = 0; i < kWriters; ++i) writers[i] = start_child([&] { return write(i); });
  for (const pid_t writer : writers) EXPECT_TRUE(child_succeeds(writer));

  const auto table = KeyTable::open(path);
  ASSERT_EQ(table->size(), kWriters * kAppends * kKeysPerAppend);
  std::set<uint64_t> appends;
  for (uint64_t start = 0; start < table->size(); start += kKeysPerAppend) {
    const uint64_t number = table->key<1>(start).x[0].words[0];
    appends.insert(number);
    for (uint64_t i = 0; i < kKeysPerAppend; ++i) {
      ASSERT_EQ(table->key<1>(start + i), numbered_key(number + i));
    }
  }
  EXPECT_EQ(appends.size(), kWriters * kAppends);
}

}  // namespace
}  // namespace pairlane
