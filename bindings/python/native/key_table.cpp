// Key tables, in files and in memory.
#include <cstring>
#include <vector>

#include "items.h"

namespace pairlane::python {
namespace {

const char* c_path(const nb::bytes& path) {
  if (std::strlen(path.c_str()) != path.size()) throw nb::value_error("embedded null byte");
  return path.c_str();
}

KeyTable open_key_table(const nb::bytes& path) {
  const char* const name = c_path(path);
  pairlane_key_table* table = nullptr;
  check(without_gil([&] { return pairlane_key_table_open(&table, name); }));
  return {{table, pairlane_key_table_free}};
}

KeyTable new_key_table(nb::handle scheme_name) {
  pairlane_key_table* table = nullptr;
  check(pairlane_key_table_new(&table, ciphersuite_named(scheme_name)));
  return {{table, pairlane_key_table_free}};
}

size_t key_size(const KeyTable& table) { return pairlane_key_table_key_size(table.handle.get()); }

// call(first_index, fault, keys, proofs, count) validates the keys and keeps them.
template <class Call>
nb::tuple admit(nb::handle given_keys, nb::handle given_proofs, const Call& call) {
  Inputs inputs;
  const std::span keys = inputs.list(given_keys, "each key");
  std::span<const pairlane_bytes> proofs;
  if (!given_proofs.is_none()) {
    proofs = inputs.list(given_proofs, "each proof");
    if (proofs.size() != keys.size()) throw nb::value_error("there must be a proof for each key");
  }
  uint64_t first_index = 0;
  const nb::object fault = fault_of([&](pairlane_result* written) {
    return call(&first_index, written, keys.data(), proofs.data(), keys.size());
  });
  return nb::make_tuple(fault, first_index);
}

nb::tuple append_keys(const Verifier& verifier, const nb::bytes& path, nb::handle scheme_name,
                      nb::handle keys, nb::handle proofs) {
  const char* const name = c_path(path);
  const pairlane_scheme scheme = ciphersuite_named(scheme_name);
  return admit(keys, proofs, [&](uint64_t* first, pairlane_result* fault, auto... lists) {
    return pairlane_key_table_append(verifier.handle.get(), first, fault, name, scheme, lists...);
  });
}

nb::tuple add_keys(const KeyTable& table, const Verifier& verifier, nb::handle keys,
                   nb::handle proofs) {
  return admit(keys, proofs, [&](auto... arguments) {
    return pairlane_key_table_add(table.handle.get(), verifier.handle.get(), arguments...);
  });
}

uint64_t add_decoded(const KeyTable& table, nb::handle given) {
  Inputs inputs;
  const std::span keys = inputs.decoded_list(given, decoded_size(key_size(table)), "each key");
  uint64_t first = 0;
  check(without_gil([&] {
    return pairlane_key_table_add_decoded(table.handle.get(), &first, keys.data(), keys.size());
  }));
  return first;
}

nb::bytes get(const KeyTable& table, uint64_t index) {
  std::vector<uint8_t> key(decoded_size(key_size(table)));
  check(pairlane_key_table_get(table.handle.get(), key.data(), key.size(), &index, 1));
  return to_python(key);
}

}  // namespace

void bind_key_table(nb::module_& module) {
  const auto required = nb::arg();
  const auto optional = nb::arg().none();

  nb::class_<KeyTable>(module, "KeyTable")
      .def("count",
           [](const KeyTable& self) { return pairlane_key_table_count(self.handle.get()); })
      .def("checksum",
           [](const KeyTable& self, uint64_t count) {
             return pairlane_key_table_checksum(self.handle.get(), count);
           })
      .def("key_size", key_size)
      .def("add", add_keys, required, required, optional)
      .def("add_decoded", add_decoded)
      .def("get", get);
  module.def("open_key_table", open_key_table);
  module.def("new_key_table", new_key_table);
  module.def("append_keys", append_keys, required, required, required, required, optional);
}

}  // namespace pairlane::python
