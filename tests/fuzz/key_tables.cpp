// Key tables: any bytes as a table's file, against docs/reference/key-tables.md; tables that grow,
// against a plain list; and signatures that choose their keys by index, against keys whose secrets
// are known.
#include <xxhash.h>

#include <cstring>
#include <numeric>
#include <optional>
#include <variant>

#include "groups/hash_to_curve.h"
#include "groups/key_table.h"
#include "groups/point_codec.h"
#include "schemes/verifier.h"
#include "tests/fuzz/chosen_points.h"
#include "tests/fuzz/targets.h"
#include "tests/scratch_folder.h"

namespace pairlane::fuzz {
namespace {

using TableFault = KeyTableError::Kind;

// Offsets in the file.
constexpr size_t kFormatAt = 8;
constexpr size_t kGroupAt = 12;
constexpr size_t kCountAt = 16;
constexpr size_t kKeysChecksumAt = 24;
constexpr size_t kAppendingAt = 32;
constexpr size_t kHeaderChecksumAt = 56;
constexpr size_t kKeysAt = 64;
constexpr size_t kG1KeyBytes = 96;

uint64_t number_at(std::string_view file, size_t offset, size_t size) {
  return Choices(bytes_of(file.substr(offset))).number(size);
}

uint64_t hash_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

// As much of the keys as is there. The count may be so large that the product wraps round.
std::string_view keys_in(std::string_view file) {
  const uint64_t key_bytes = number_at(file, kGroupAt, 4) * kG1KeyBytes;
  return file.substr(kKeysAt, number_at(file, kCountAt, 8) * key_bytes);
}

// No fuzzer would guess the checksums.
std::string choose_file(Choices& choices) {
  const size_t seals = choices.below(4);
  std::string file(choices.rest_as_text());
  if (file.size() < kKeysAt) return file;
  const auto seal = [&](size_t offset, uint64_t hash) { std::memcpy(&file[offset], &hash, 8); };
  if (seals % 2 == 0) seal(kKeysChecksumAt, hash_of(keys_in(file)));
  if (seals / 2 == 0) seal(kHeaderChecksumAt, hash_of(file.substr(0, kHeaderChecksumAt)));
  return file;
}

std::optional<TableFault> fault_in(std::string_view file) {
  if (file.size() < kKeysAt || !file.starts_with("PLKEYTAB") ||
      number_at(file, kHeaderChecksumAt, 8) != hash_of(file.substr(0, kHeaderChecksumAt))) {
    return TableFault::kDamaged;
  }
  const uint64_t format = number_at(file, kFormatAt, 4);
  if (format > 1) return TableFault::kNewerFormat;
  const uint64_t group = number_at(file, kGroupAt, 4);
  const mpz_class size = kKeysAt + mpz_class(number_at(file, kCountAt, 8)) * group * kG1KeyBytes;
  const bool fits =
      number_at(file, kAppendingAt, 8) == 0 ? size == file.size() : size <= file.size();
  const bool sound = format == 1 && (group == 1 || group == 2) && fits &&
                     number_at(file, kKeysChecksumAt, 8) == hash_of(keys_in(file));
  return sound ? std::nullopt : std::optional(TableFault::kDamaged);
}

std::optional<TableFault> fault_from(const auto& action) {
  try {
    action();
    return std::nullopt;
  } catch (const KeyTableError& error) {
    return error.kind();
  }
}

std::string_view chars_of_words(const std::vector<uint64_t>& words) {
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint64_t)};
}

void require_keys(const KeyTable& table, std::string_view stored) {
  PackedKeys keys{table.group()};
  for (uint64_t i = 0; i < table.size(); ++i) {
    if (table.group() == Group::kG1) keys.push_back(table.key<1>(i));
    if (table.group() == Group::kG2) keys.push_back(table.key<2>(i));
  }
  require(chars_of_words(keys.words) == stored && table.checksum() == hash_of(stored),
          "a table has the keys of its file");
}

void check_table_file(Choices& choices) {
  static const ScratchFolder kFolder;
  const std::filesystem::path path = kFolder.path() / "table";
  PackedKeys added{choices.one_of({Group::kG1, Group::kG2})};
  added.words.assign(choices.below(3) * words_per_key(added.group), 0x0123456789abcdef);
  const std::string file = choose_file(choices);
  write_file(path, file);

  std::shared_ptr<const KeyTable> table;
  std::optional<TableFault> fault = fault_in(file);
  require(fault_from([&] { table = KeyTable::open(path); }) == fault,
          "a file opens exactly if it is sound");
  if (table && table->group() != added.group) fault = TableFault::kWrongGroup;
  uint64_t first_index = 0;
  require(fault_from([&] { first_index = KeyTable::append(path, added)->size() - added.size(); }) ==
              fault,
          "only a sound table of their group takes keys");
  if (table) require_keys(*table, keys_in(file));

  const std::string after = read_file(path);
  if (fault) {
    require(after == file, "a file that is refused is left alone");
    return;
  }
  require(
      first_index == table->size() && !fault_in(after) && number_at(after, kAppendingAt, 8) == 0,
      "an append leaves a sound table");
  require_keys(*KeyTable::open(path),
               std::string(keys_in(file)).append(chars_of_words(added.words)));
}

// Every word differs from all others in the table.
PackedKeys numbered_keys(const PackedKeys& earlier, size_t count) {
  PackedKeys keys = {earlier.group, std::vector<uint64_t>(count * words_per_key(earlier.group))};
  std::iota(keys.words.begin(), keys.words.end(), earlier.words.size());
  return keys;
}

KeyPrefix prefix_of(const PackedKeys& keys, uint64_t count) {
  const size_t key_bytes = words_per_key(keys.group) * sizeof(uint64_t);
  return {keys.group, count, hash_of(chars_of_words(keys.words).substr(0, count * key_bytes))};
}

// Its first blocks end after 1024 and 3072 keys.
void check_growing_table(Choices& choices) {
  PackedKeys all{choices.one_of({Group::kG1, Group::kG2})};
  const std::shared_ptr<KeyTable> table = KeyTable::growing(all.group);
  const auto choose_count = [&] { return choices.one_of({0, 0, 1020}) + choices.below(8); };
  for (size_t left = choices.below(6); left > 0; --left) {
    const PackedKeys added = numbered_keys(all, choose_count());
    require(table->add(added) == all.size(), "new keys follow the old");
    all.words.insert(all.words.end(), added.words.begin(), added.words.end());
    const uint64_t count = all.size() - std::min<uint64_t>(all.size(), choose_count());
    require(table->checksum_of_first(count) == prefix_of(all, count).checksum,
            "a table knows its earlier checksums");
  }
  require_keys(*table, chars_of_words(all.words));
}

void check_appends(Choices& choices) {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.path() / "table";
  PackedKeys all{choices.one_of({Group::kG1, Group::kG2})};
  bool exists = false;
  for (size_t left = choices.below(5); left > 0; --left) {
    AppendTerms terms;
    if (choices.flag()) terms.first_index = all.size() + choices.between(-1, 1);
    std::optional<TableFault> fault;
    if (terms.first_index.value_or(all.size()) != all.size()) fault = TableFault::kWrongIndex;
    if (choices.flag()) {
      KeyPrefix& open = terms.open.emplace(prefix_of(all, choices.below(all.size() + 2)));
      const bool is_another_table = choices.flag();
      if (is_another_table) ++open.checksum;
      if (is_another_table || !exists || open.count > all.size()) fault = TableFault::kChanged;
    }
    const PackedKeys added = numbered_keys(all, choices.below(3));
    require(fault_from([&] { KeyTable::append(path, added, terms); }) == fault,
            "keys are appended exactly if the terms hold");
    if (!fault) all.words.insert(all.words.end(), added.words.begin(), added.words.end());
    exists = exists || !fault;
    require(std::filesystem::exists(path) == exists, "a refused append makes no file");
    if (exists) require_keys(*KeyTable::open(path), chars_of_words(all.words));
  }
}

// Key i has the secret i - kSecretOffset, so that sums can cancel, or one more from 0 upward.
constexpr int kTableKeys = 12;
constexpr int kSecretOffset = 3;

int secret_of(uint64_t index) {
  const int secret = static_cast<int>(index) - kSecretOffset;
  return secret < 0 ? secret : secret + 1;
}

std::shared_ptr<const KeyTable> table_of_small_secrets() {
  PackedKeys keys;
  for (int i = 0; i < kTableKeys; ++i) {
    keys.push_back(PointSource<1>::of(bls12_381()).multiple(secret_of(i)));
  }
  return KeyTable::in_memory(keys);
}

// The sum of the chosen keys' secrets, or why there is none.
std::variant<int, Reason> secret_of(const BlsClaim& claim) {
  const size_t count = claim.key_indices.size();
  mpz_class bits = (mpz_class(1) << count) - 1;
  if (claim.selection) {
    const auto& [bytes, closed] = *claim.selection;
    bits = from_big_endian(Bytes(ByteView(bytes).rbegin(), ByteView(bytes).rend()));
    const size_t closing = closed ? 1 : 0;
    if (bytes.size() != (count + closing + 7) / 8 || (bits >> count) != closing) {
      return kBadBits;
    }
  }
  std::optional<int> sum;
  for (size_t i = 0; i < count; ++i) {
    if ((bits >> i) % 2 == 0) continue;
    if (claim.key_indices[i] >= kTableKeys) return Reason::kUnknownKey;
    sum = sum.value_or(0) + secret_of(claim.key_indices[i]);
  }
  if (!sum) return Reason::kNoKeys;
  if (sum == 0) return Reason::kKeysSumToInfinity;
  return *sum;
}

void check_indexed_signature(Choices& choices) {
  static const auto kTable = table_of_small_secrets();
  static const G2Point kHash =
      hash_to_curve<2>(backend_for(best_kernel(), bls12_381()),
                       std::array{HashInput{.dst = default_dst(kMinPkPop)}})[0]
          .plain();
  BlsClaim claim;
  claim.shape = BlsShape::kFastAggregate;
  claim.messages = {Bytes()};
  const int error = choices.between(-1, 1);
  claim.key_indices.edit().resize(choices.below(40));
  for (uint64_t& index : claim.key_indices.edit()) {
    index = choices.byte();
    // An index that is cut short would name a key.
    index = index < 0xf0 ? index % kTableKeys : choices.number(8);
  }
  if (choices.flag()) {
    const bool closed = choices.flag();
    claim.selection = {copy_of(bytes_of(choices.rest_as_text())), closed};
  }

  const std::variant<int, Reason> secret = secret_of(claim);
  const int* sum = std::get_if<int>(&secret);
  const mpz_class signer = sum != nullptr ? *sum + error : 1;
  claim.signature = compress(bls12_381(), PointSource<2>::of(bls12_381()).multiply(kHash, signer));
  const Reason if_judged = error == 0 ? Reason::kValid : Reason::kEquationFails;

  const Claim any = claim;
  Outcome outcome;
  Verifier(best_kernel(), {.keys = kTable}).verify(std::array{&any}, {&outcome, 1});
  require(outcome.reason == (sum != nullptr ? if_judged : std::get<Reason>(secret)),
          "a signature is judged by exactly the keys that it chooses");
}

}  // namespace

void fuzz_key_tables(ByteView input) {
  Choices choices(input);
  choices.one_of({check_table_file, check_indexed_signature, check_growing_table, check_appends})(
      choices);
}

}  // namespace pairlane::fuzz
