#include "groups/key_table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

// Inlined, so that programs which link pairlane need not link xxHash.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "groups/key_table_file.h"

namespace pairlane {
namespace {

static_assert(std::endian::native == std::endian::little, "tables are used as they are stored");

using Kind = KeyTableError::Kind;
using Words = std::span<const uint64_t>;

constexpr std::array<char, 8> kMagic = {'P', 'L', 'K', 'E', 'Y', 'T', 'A', 'B'};

// The start of the file. It lies within one disk sector, so a write replaces all of it or none.
// Every later format keeps `magic`, `format` and `header_checksum` as they are here.
struct Header {
  std::array<char, 8> magic = kMagic;
  uint32_t format = KeyTable::kFormat;
  uint32_t group_number = 0;  // 1 for G1, 2 for G2.
  uint64_t key_count = 0;
  uint64_t keys_checksum = 0;
  uint64_t appending = 0;  // 1 if the bytes after the last key are those of an unfinished append.
  std::array<uint64_t, 2> reserved{};
  uint64_t header_checksum = 0;

  [[nodiscard]] Group group() const { return group_number == 1 ? Group::kG1 : Group::kG2; }
  [[nodiscard]] uint64_t key_bytes() const { return words_per_key(group()) * sizeof(uint64_t); }
  [[nodiscard]] uint64_t table_bytes() const { return sizeof(Header) + key_count * key_bytes(); }
  [[nodiscard]] uint64_t own_checksum() const {
    return XXH3_64bits(this, offsetof(Header, header_checksum));
  }
};
static_assert(sizeof(Header) == 64);

std::array<std::byte, sizeof(Header)> sealed(Header header) {
  header.header_checksum = header.own_checksum();
  return std::bit_cast<std::array<std::byte, sizeof(Header)>>(header);
}

uint64_t checksum_of(Words words) { return XXH3_64bits(words.data(), words.size_bytes()); }

Header header_of(const KeyTable& table) {
  return {.group_number = table.group() == Group::kG1 ? 1U : 2U,
          .key_count = table.size(),
          .keys_checksum = table.checksum()};
}

// Returns only a header that is intact, of this format, and true to the file's length.
Header read_header(const KeyTableFile& file) {
  Header header;  // Its magic stands in for bytes that a very short file lacks.
  const size_t length = file.read(0, std::as_writable_bytes(std::span(&header, 1)));
  if (header.magic != kMagic) file.refuse(Kind::kDamaged, "is damaged, or is not a key table");
  if (length < sizeof(Header)) file.refuse(Kind::kDamaged, "is truncated within its header");
  if (header.header_checksum != header.own_checksum()) {
    file.refuse(Kind::kDamaged, "is damaged: its header does not match its checksum");
  }
  if (header.format > KeyTable::kFormat) {
    file.refuse(Kind::kNewerFormat,
                "has format " + std::to_string(header.format) + ", which needs a newer pairlane");
  }
  if (header.format == 0 || (header.group_number != 1 && header.group_number != 2)) {
    file.refuse(Kind::kDamaged, "is damaged: its header names no known format and group");
  }

  const uint64_t keys_present = (file.size() - sizeof(Header)) / header.key_bytes();
  if (keys_present < header.key_count) {
    file.refuse(Kind::kDamaged, "is truncated: it holds " + std::to_string(keys_present) +
                                    " of its " + std::to_string(header.key_count) + " keys");
  }
  if (header.appending == 0 && file.size() != header.table_bytes()) {
    file.refuse(Kind::kDamaged, "is damaged: stray bytes follow its last key");
  }
  return header;
}

void require_first_index(const std::filesystem::path& path, uint64_t key_count,
                         const AppendTerms& terms) {
  if (terms.first_index.value_or(key_count) == key_count) return;
  throw KeyTableError(Kind::kWrongIndex, path,
                      "would give the first key the index " + std::to_string(key_count) +
                          ", and not " + std::to_string(terms.first_index.value_or(0)));
}

// The file holds the old table until the last write, and the new one after it. No stored key is
// ever written again.
void extend(KeyTableFile& file, const Header& before, const Header& after, Words added) {
  Header during = before;
  during.appending = 1;
  const auto return_to_old_keys = [&] {
    file.write(0, sealed(during));
    file.truncate(before.table_bytes());
  };

  return_to_old_keys();  // A killed writer may have left some of its own.
  try {
    file.write(before.table_bytes(), std::as_bytes(added));
    file.write(0, sealed(after));
  } catch (const KeyTableError&) {
    return_to_old_keys();
    file.write(0, sealed(before));
    throw;
  }
}

}  // namespace

// A file's keys, checked and in memory.
struct KeyTable::Stored {
  Header header;
  std::shared_ptr<std::byte> memory;
  std::span<uint64_t> words;  // The keys, and then `spare_words` more.

  Stored(const KeyTableFile& file, const std::optional<KeyPrefix>& earlier, size_t spare_words)
      : header(read_header(file)) {
    const size_t key_words = header.key_count * words_per_key(header.group());
    memory = os::allocate_pages((key_words + spare_words) * sizeof(uint64_t));
    words = {reinterpret_cast<uint64_t*>(memory.get()), key_words + spare_words};

    const std::span keys = words.first(key_words);
    const size_t length = file.read(sizeof(Header), std::as_writable_bytes(keys));
    if (length != keys.size_bytes() || checksum_of(keys) != header.keys_checksum) {
      file.refuse(Kind::kDamaged, "is damaged: its keys do not match their checksum");
    }
    if (earlier && !starts_with(keys, *earlier)) {
      file.refuse(Kind::kChanged,
                  "is no longer the table that is open, whose indices must keep their keys");
    }
  }

  [[nodiscard]] bool starts_with(Words keys, const KeyPrefix& prefix) const {
    return header.group() == prefix.group && header.key_count >= prefix.count &&
           checksum_of(keys.first(prefix.count * words_per_key(prefix.group))) == prefix.checksum;
  }

  [[nodiscard]] std::shared_ptr<const KeyTable> table(uint64_t checksum) const {
    return std::shared_ptr<const KeyTable>(new KeyTable(header.group(), words, checksum, memory));
  }
};

KeyTable::KeyTable(Group group, Words words, uint64_t checksum, std::shared_ptr<const void> storage)
    : group_(group),
      fixed_(words.data()),
      fixed_count_(words.size() / words_per_key(group)),
      fixed_checksum_(checksum),
      storage_(std::move(storage)),
      size_(fixed_count_) {}

std::shared_ptr<const KeyTable> KeyTable::open(const std::filesystem::path& path,
                                               const std::optional<KeyPrefix>& earlier) {
  const Stored stored(KeyTableFile(path, KeyTableFile::Access::kRead), earlier, 0);
  return stored.table(stored.header.keys_checksum);
}

std::shared_ptr<const KeyTable> KeyTable::in_memory(PackedKeys keys) {
  const auto storage = std::make_shared<const PackedKeys>(std::move(keys));
  return std::shared_ptr<const KeyTable>(
      new KeyTable(storage->group, storage->words, checksum_of(storage->words), storage));
}

std::shared_ptr<KeyTable> KeyTable::growing(Group group) {
  return std::shared_ptr<KeyTable>(new KeyTable(group, {}, checksum_of({}), nullptr));
}

uint64_t KeyTable::add(const PackedKeys& keys) {
  assert(keys.group == group_ && fixed_count_ == 0);
  const size_t key_words = words_per_key(group_);
  const uint64_t first = size();
  for (uint64_t i = 0; i < keys.size(); ++i) {
    const size_t block = block_of(first + i);
    if (!blocks_.at(block)) {
      blocks_[block] = os::allocate_pages(keys_in(block) * key_words * sizeof(uint64_t));
    }
    std::copy_n(&keys.words[i * key_words], key_words, in_block(first + i));
  }
  size_.store(first + keys.size(), std::memory_order_release);
  return first;
}

std::shared_ptr<const KeyTable> KeyTable::append(const std::filesystem::path& path,
                                                 const PackedKeys& keys, const AppendTerms& terms) {
  const Words added = keys.words;
  std::error_code ignored;  // Opening the file reports it.
  if (std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found) {
    if (terms.open) {
      throw KeyTableError(Kind::kChanged, path,
                          "is open but its file is gone, and a new one would reuse its indices");
    }
    require_first_index(path, 0, terms);
    auto table = in_memory(keys);
    if (KeyTableFile::create(path, {sealed(header_of(*table)), std::as_bytes(added)})) return table;
  }

  KeyTableFile file(path, KeyTableFile::Access::kWrite);
  // As in open(), a damaged table is called damaged, whatever its group.
  const Stored stored(file, terms.open, added.size());
  if (stored.header.group() != keys.group) {
    file.refuse(Kind::kWrongGroup, keys.group == Group::kG2
                                       ? "holds min-pk keys (G1), and these are min-sig keys (G2)"
                                       : "holds min-sig keys (G2), and these are min-pk keys (G1)");
  }
  require_first_index(path, stored.header.key_count, terms);
  std::ranges::copy(added, stored.words.last(added.size()).begin());
  auto table = stored.table(checksum_of(stored.words));
  extend(file, stored.header, header_of(*table), added);
  return table;
}

uint64_t KeyTable::checksum_of_first(uint64_t count) const {
  count = std::min(count, size());
  if (count == fixed_count_) return fixed_checksum_;
  const size_t key_words = words_per_key(group_);
  if (count < fixed_count_) return checksum_of({fixed_, count * key_words});

  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  for (size_t block = 0; keys_before(block) < count; ++block) {
    const uint64_t keys = std::min(keys_in(block), count - keys_before(block));
    XXH3_64bits_update(&state, blocks_[block].get(), keys * key_words * sizeof(uint64_t));
  }
  return XXH3_64bits_digest(&state);
}

}  // namespace pairlane
