// Key tables.
#include <vector>

#include "capi/convert.h"
#include "capi/handles.h"
#include "schemes/key_table_add.h"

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

}  // namespace

extern "C" {

pairlane_status pairlane_key_table_append(const pairlane_verifier* verifier, uint64_t* first_index,
                                          pairlane_result* fault, const char* path,
                                          pairlane_scheme scheme, const pairlane_bytes* keys,
                                          const pairlane_bytes* proofs, size_t count) {
  return guarded([&] {
    clear_fault(fault);
    const AddKeysResult added = add_keys(kernel_of(verifier), required(path, "path"),
                                         read_scheme(scheme), read_candidates(keys, proofs, count));
    refuse_unless_valid({added.outcome.reason, added.bad_key}, fault);
    if (first_index != nullptr) *first_index = added.first_index;
  });
}

pairlane_status pairlane_key_table_open(pairlane_key_table** table, const char* path) {
  return guarded([&] {
    pairlane_key_table*& handle = cleared(table, "table");
    handle = new pairlane_key_table{KeyTable::open(required(path, "path"))};
  });
}

void pairlane_key_table_free(pairlane_key_table* table) { delete table; }

uint64_t pairlane_key_table_count(const pairlane_key_table* table) {
  return table == nullptr ? 0 : table->keys->size();
}

size_t pairlane_key_table_key_size(const pairlane_key_table* table) {
  return table == nullptr ? 0 : compressed_size(table->keys->group());
}

}  // extern "C"
}  // namespace pairlane::capi
