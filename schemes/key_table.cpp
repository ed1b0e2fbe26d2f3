#include "schemes/key_table.h"

#include <array>
#include <bit>
#include <initializer_list>
#include <utility>

// Inlined, so that programs which link pairlane need not link xxHash.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "schemes/key_table_file.h"

namespace pairlane {
namespace {

static_assert(std::endian::native == std::endian::little, "tables are mapped as they are stored");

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

uint64_t checksum_of(std::initializer_list<Words> pieces) {
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  for (const Words piece : pieces) XXH3_64bits_update(&state, piece.data(), piece.size_bytes());
  return XXH3_64bits_digest(&state);
}

// Returns only a header that is intact, of this format, and true to the file's length.
Header read_header(const KeyTableFile& file) {
  Header header;  // Its magic stands in for bytes that a very short file lacks.
  const size_t length = file.read_start(std::as_writable_bytes(std::span(&header, 1)));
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

struct MappedKeys {
  std::shared_ptr<const std::byte> mapping;
  Words words;
};

MappedKeys map_keys(const KeyTableFile& file, const Header& header) {
  MappedKeys keys{file.map(header.table_bytes()), {}};
  keys.words = {reinterpret_cast<const uint64_t*>(keys.mapping.get() + sizeof(Header)),
                header.key_count * words_per_key(header.group())};
  if (checksum_of({keys.words}) != header.keys_checksum) {
    file.refuse(Kind::kDamaged, "is damaged: its keys do not match their checksum");
  }
  return keys;
}

// The file holds the old table until the last write, and the new one after it. No stored key is
// ever written again, which is why snapshots need no lock.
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

std::shared_ptr<const KeyTable> KeyTable::open(const std::filesystem::path& path) {
  const KeyTableFile file(path, KeyTableFile::Access::kRead);
  const Header header = read_header(file);
  MappedKeys keys = map_keys(file, header);

  KeyTable table;
  table.group_ = header.group();
  table.checksum_ = header.keys_checksum;
  table.words_ = keys.words;
  table.storage_ = std::move(keys.mapping);
  return std::make_shared<const KeyTable>(std::move(table));
}

std::shared_ptr<const KeyTable> KeyTable::in_memory(PackedKeys keys) {
  const auto storage = std::make_shared<const PackedKeys>(std::move(keys));
  KeyTable table;
  table.group_ = storage->group;
  table.checksum_ = checksum_of({storage->words});
  table.words_ = storage->words;
  table.storage_ = storage;
  return std::make_shared<const KeyTable>(std::move(table));
}

uint64_t append_keys(const std::filesystem::path& path, const PackedKeys& keys) {
  const Words added = keys.words;
  Header after;
  after.group_number = keys.group == Group::kG1 ? 1 : 2;
  after.key_count = keys.size();
  after.keys_checksum = checksum_of({added});
  if (KeyTableFile::create(path, {sealed(after), std::as_bytes(added)})) return 0;

  KeyTableFile file(path, KeyTableFile::Access::kWrite);
  const Header before = read_header(file);
  // As in open(), a damaged table is called damaged, whatever its group.
  after.keys_checksum = checksum_of({map_keys(file, before).words, added});
  if (before.group() != keys.group) {
    file.refuse(Kind::kWrongGroup, before.group() == Group::kG1
                                       ? "holds min-pk keys (G1), and these are min-sig keys (G2)"
                                       : "holds min-sig keys (G2), and these are min-pk keys (G1)");
  }
  after.key_count += before.key_count;
  extend(file, before, after, added);
  return before.key_count;
}

}  // namespace pairlane
