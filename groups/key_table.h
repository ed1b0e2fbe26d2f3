// Validated BLS12-381 public keys, stored by index. docs/reference/key-tables.md gives the file
// format.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "groups/packed_point.h"

namespace pairlane {

// The message is for people, and names the file.
class KeyTableError : public std::runtime_error {
 public:
  enum class Kind : uint8_t {
    kSystem,       // The operating system refused: no such file, no permission, a full disk.
    kDamaged,      // Truncated, altered, or never a key table.
    kNewerFormat,  // Written by a later release.
    kWrongGroup,   // The table holds keys of the other group.
    kChanged,      // The file is gone, or is no longer the table that is open.
    kWrongIndex,   // The keys would not get the indices that were expected.
  };

  KeyTableError(Kind kind, const std::filesystem::path& path, const std::string& problem)
      : runtime_error("key table " + path.string() + " " + problem), kind_(kind) {}
  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

// Keys in their stored form. Whoever fills this vouches that they are valid.
struct PackedKeys {
  Group group = Group::kG1;
  std::vector<uint64_t> words = {};

  [[nodiscard]] uint64_t size() const { return words.size() / words_per_key(group); }

  template <size_t Degree>
  void push_back(const Point<Degree>& key) {
    assert(group == kGroupOfDegree<Degree>);
    words.resize(words.size() + words_per_key(group));
    pack(key, &words[words.size() - words_per_key(group)]);
  }
};

// The first keys of a table. The checksum tells tables apart, but does not resist forgery.
struct KeyPrefix {
  Group group = Group::kG1;
  uint64_t count = 0;
  uint64_t checksum = 0;
};

// What an append may take for granted. It is checked under the file's lock.
struct AppendTerms {
  std::optional<KeyPrefix> open = std::nullopt;  // The file starts with these keys.
  std::optional<uint64_t> first_index = std::nullopt;
};

// Keys in memory, which nothing that happens to a file can change. A key never moves, and only the
// owner of a table from growing() can add more. Any threads may read it meanwhile.
class KeyTable {
 public:
  static constexpr uint32_t kFormat = 1;

  // Reads the file and verifies its checksums. It must start with `earlier`.
  // Throws KeyTableError.
  static std::shared_ptr<const KeyTable> open(
      const std::filesystem::path& path, const std::optional<KeyPrefix>& earlier = std::nullopt);
  static std::shared_ptr<const KeyTable> in_memory(PackedKeys keys);
  static std::shared_ptr<KeyTable> growing(Group group);

  // Appends all of the keys or none, and returns the longer table. Creates the file if there is
  // none and the terms allow it. Writers in any process take turns. Throws KeyTableError. Keys from
  // outside go through add_keys (schemes/keys/add.h), which validates them.
  static std::shared_ptr<const KeyTable> append(const std::filesystem::path& path,
                                                const PackedKeys& keys,
                                                const AppendTerms& terms = {});

  // Adds all of the keys or none, and returns the first one's index. One thread at a time.
  uint64_t add(const PackedKeys& keys);

  [[nodiscard]] Group group() const { return group_; }
  [[nodiscard]] uint64_t size() const { return size_.load(std::memory_order_acquire); }
  // XXH3-64 of the stored keys. It tells tables apart, but does not resist forgery.
  [[nodiscard]] uint64_t checksum() const { return checksum_of_first(size()); }
  [[nodiscard]] KeyPrefix prefix() const {
    const uint64_t count = size();
    return {group_, count, checksum_of_first(count)};
  }
  // What checksum() was when the table had no more than `count` keys.
  [[nodiscard]] uint64_t checksum_of_first(uint64_t count) const;

  // The index is below a size() that this thread has seen.
  [[nodiscard]] PackedPoint packed(uint64_t index) const {
    return index < fixed_count_ ? fixed_ + index * words_per_key(group_) : in_block(index);
  }

  template <size_t Degree>
  [[nodiscard]] Point<Degree> key(uint64_t index) const {
    assert(group_ == kGroupOfDegree<Degree> && index < size());
    return unpack<Degree>(packed(index));
  }

 private:
  struct Stored;

  // A growing table's blocks double in size, so that few are needed and none is ever copied.
  static constexpr uint64_t kFirstBlockKeys = 1024;
  static size_t block_of(uint64_t index) { return std::bit_width(index / kFirstBlockKeys + 1) - 1; }
  static uint64_t keys_in(size_t block) { return kFirstBlockKeys << block; }
  static uint64_t keys_before(size_t block) { return keys_in(block) - kFirstBlockKeys; }

  KeyTable(Group group, std::span<const uint64_t> words, uint64_t checksum,
           std::shared_ptr<const void> storage);

  [[nodiscard]] uint64_t* in_block(uint64_t index) const {
    const size_t block = block_of(index);
    return reinterpret_cast<uint64_t*>(blocks_[block].get()) +
           (index - keys_before(block)) * words_per_key(group_);
  }

  Group group_;
  // A table has these keys, or blocks.
  const uint64_t* fixed_;
  uint64_t fixed_count_;
  uint64_t fixed_checksum_;
  std::shared_ptr<const void> storage_;  // Keeps them alive.
  std::array<std::shared_ptr<std::byte>, 48> blocks_;
  std::atomic<uint64_t> size_;  // Publishes the keys below it, and their blocks.
};

}  // namespace pairlane
