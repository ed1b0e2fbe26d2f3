// Key tables.
#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "base/os.h"
#include "capi/convert.h"
#include "capi/decoded.h"
#include "capi/handles.h"
#include "schemes/keys/add.h"

namespace pairlane::capi {
namespace {

// For the list below, and for additions to tables in memory. A forked child never finds it held.
std::mutex& tables_mutex() {
  static std::mutex mutex;
  static std::once_flag once;
  std::call_once(once, os::around_fork, [] { mutex.lock(); }, [] { mutex.unlock(); });
  return mutex;
}

// The tables that are in use, with their files. An append names only a path, and must give no index
// that this process knows to another key.
class OpenTables {
 public:
  static void note_open(const char* path, const std::shared_ptr<const KeyTable>& table) {
    Entry entry = {Names(path), table, table->prefix()};
    const std::lock_guard lock(tables_mutex());
    std::erase_if(entries(), [](const Entry& other) { return other.table.expired(); });
    entries().push_back(std::move(entry));
  }

  static void note_append(const char* path, const KeyTable& grown) {
    for_each_open(path, [&](Entry& entry) {
      const KeyPrefix& known = entry.known;
      if (known.count < grown.size() && known.checksum == grown.checksum_of_first(known.count)) {
        entry.known = grown.prefix();
      }
    });
  }

  // Those of the table that was opened last.
  static std::optional<KeyPrefix> known_keys(const char* path) {
    std::optional<KeyPrefix> known;
    for_each_open(path, [&](const Entry& entry) { known = entry.known; });
    return known;
  }

 private:
  // A link may reach the same file by another path, or the same path may come to mean another file.
  struct Names {
    explicit Names(const char* path) {
      std::error_code ignored;  // Opening the file reports it.
      given = std::filesystem::absolute(path, ignored).lexically_normal();
      resolved = std::filesystem::weakly_canonical(given, ignored);
    }

    std::filesystem::path given;
    std::filesystem::path resolved;
  };

  struct Entry {
    Names names;
    std::weak_ptr<const KeyTable> table;
    KeyPrefix known;  // Its keys, and those appended since.
  };

  static void for_each_open(const char* path, const auto& use) {
    const Names names(path);
    const std::lock_guard lock(tables_mutex());
    for (Entry& entry : entries()) {
      if (entry.table.expired()) continue;
      if (entry.names.given == names.given || entry.names.resolved == names.resolved) use(entry);
    }
  }

  static std::vector<Entry>& entries() {
    static auto& all = *new std::vector<Entry>;  // Other threads may run while the process exits.
    return all;
  }
};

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
