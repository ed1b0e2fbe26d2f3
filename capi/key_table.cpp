// Key tables.
#include <memory>
#include <mutex>
#include <vector>

#include "capi/convert.h"
#include "capi/decoded.h"
#include "capi/handles.h"
#include "capi/open_tables.h"
#include "schemes/keys/add.h"

namespace pairlane::capi {
namespace {

std::vector<KeyCandidate> read_candidates(const pairlane_bytes* keys, const pairlane_bytes* proofs,
                                          size_t count) {
  std::vector<KeyCandidate> candidates;
  candidates.reserve(count);
  for (const ByteView key : read_views(keys, count, "keys")) candidates.push_back({key});
  if (proofs != nullptr) {
    const std::vector<ByteView> views = read_views(proofs, count, "proofs");
    for (size_t i = 0; i < count; ++i) candidates[i].proof = views[i];
  }
  return candidates;
}

KeyTable& growing_table(pairlane_key_table* table) {
  if (required(table, "table")->growing != nullptr) return *table->growing;
  throw Failure(PAIRLANE_ERROR_KEY_TABLE,
                "a key table from a file cannot grow in memory: append to the file, and open that");
}

void add_to(KeyTable& table, const PackedKeys& keys, uint64_t* first_index) {
  const std::lock_guard lock(tables_mutex());
  const uint64_t first = table.add(keys);
  if (first_index != nullptr) *first_index = first;
}

}  // namespace

extern "C" {

pairlane_status pairlane_key_table_new(pairlane_key_table** table, pairlane_scheme scheme) {
  return guarded([&] {
    pairlane_key_table*& handle = cleared(table, "table");
    const std::shared_ptr<KeyTable> keys = KeyTable::growing(key_group(read_scheme(scheme)));
    handle = new pairlane_key_table{keys, keys.get()};
  });
}

pairlane_status pairlane_key_table_add(pairlane_key_table* table, const pairlane_verifier* verifier,
                                       uint64_t* first_index, pairlane_result* fault,
                                       const pairlane_bytes* keys, const pairlane_bytes* proofs,
                                       size_t count) {
  return guarded([&] {
    clear_fault(fault);
    KeyTable& target = growing_table(table);
    PackedKeys packed;
    const AddKeysResult checked = check_keys(kernel_of(verifier), target.group(),
                                             read_candidates(keys, proofs, count), packed);
    refuse_unless_valid({checked.outcome.reason, checked.bad_key}, fault);
    add_to(target, packed, first_index);
  });
}

pairlane_status pairlane_key_table_add_decoded(pairlane_key_table* table, uint64_t* first_index,
                                               const void* const* keys, size_t count) {
  return guarded([&] {
    KeyTable& target = growing_table(table);
    PackedKeys packed = {target.group()};
    const size_t key_words = words_per_key(packed.group);
    const auto points = read_decoded(keys, count, {PointRole::kKey, packed.group}, "keys");
    packed.words.reserve(count * key_words);
    for (const PackedPoint key : points)
      packed.words.insert(packed.words.end(), key, key + key_words);
    add_to(target, packed, first_index);
  });
}

pairlane_status pairlane_key_table_get(const pairlane_key_table* table, void* decoded,
                                       size_t decoded_size, const uint64_t* indices, size_t count) {
  return guarded([&] {
    const KeyTable& keys = *required(table, "table")->keys;
    const std::span values = room_for_decoded(decoded, decoded_size, keys.group(), count);
    const std::span chosen = array(indices, count, "indices");
    const uint64_t known = keys.size();
    for (const uint64_t index : chosen) {
      if (index < known) continue;
      throw Failure(PAIRLANE_ERROR_ARGUMENT, "the key table has no index " + std::to_string(index));
    }
    for (size_t i = 0; i < count; ++i) {
      seal_point({PointRole::kKey, keys.group()}, keys.packed(chosen[i]),
                 &values[i * decoded_words(keys.group())]);
    }
  });
}

pairlane_status pairlane_key_table_append(const pairlane_verifier* verifier, uint64_t* first_index,
                                          pairlane_result* fault, const char* path,
                                          pairlane_scheme scheme, const pairlane_bytes* keys,
                                          const pairlane_bytes* proofs, size_t count) {
  return guarded([&] {
    clear_fault(fault);
    const std::optional<KeyPrefix> open = OpenTables::known_keys(required(path, "path"));
    const AddKeysResult added = add_keys(kernel_of(verifier), path, read_scheme(scheme),
                                         read_candidates(keys, proofs, count), {.open = open});
    refuse_unless_valid({added.outcome.reason, added.bad_key}, fault);
    OpenTables::note_append(path, *added.table);
    if (first_index != nullptr) *first_index = added.first_index;
  });
}

pairlane_status pairlane_key_table_open(pairlane_key_table** table, const char* path) {
  return guarded([&] {
    pairlane_key_table*& handle = cleared(table, "table");
    const auto keys = KeyTable::open(required(path, "path"));
    OpenTables::note_open(path, keys);
    handle = new pairlane_key_table{keys};
  });
}

void pairlane_key_table_free(pairlane_key_table* table) { delete table; }

uint64_t pairlane_key_table_count(const pairlane_key_table* table) {
  return table == nullptr ? 0 : table->keys->size();
}

uint64_t pairlane_key_table_checksum(const pairlane_key_table* table, uint64_t count) {
  return table == nullptr ? 0 : table->keys->checksum_of_first(count);
}

size_t pairlane_key_table_key_size(const pairlane_key_table* table) {
  return table == nullptr ? 0 : compressed_size(table->keys->group());
}

}  // extern "C"
}  // namespace pairlane::capi
