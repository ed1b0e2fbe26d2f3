#include "items.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace pairlane::python {
namespace {

constexpr size_t kWordBytes = 32;

pairlane_item item_of(pairlane_scheme scheme) {
  auto item = sized<pairlane_item>();
  item.scheme = scheme;
  return item;
}

void fill(std::span<uint8_t> field, Inputs& inputs, nb::handle value, const char* name) {
  std::copy_n(inputs.exactly(field.size(), value, name), field.size(), field.begin());
}

using Value = nb::handle;

const uint8_t* digest_or_null(Inputs& inputs, Value value, const char* name) {
  return value.is_none() ? nullptr : inputs.exactly(kWordBytes, value, name);
}

void add_deposit(Items& items, Value key, Value credentials, Value amount_gwei, Value signature,
                 Value fork_version, Value message_root, Value data_root) {
  Inputs& inputs = items.inputs;
  auto deposit = sized<pairlane_deposit>();
  deposit.key = inputs.bytes(key, "key");
  deposit.signature = inputs.bytes(signature, "signature");
  fill(deposit.withdrawal_credentials, inputs, credentials, "withdrawal_credentials");
  deposit.amount_gwei = to_uint64(amount_gwei, "amount_gwei");
  fill(deposit.fork_version, inputs, fork_version, "fork_version");
  deposit.message_root = digest_or_null(inputs, message_root, "message_root");
  deposit.data_root = digest_or_null(inputs, data_root, "data_root");
  items.add(PAIRLANE_SCHEME_ETH_DEPOSIT).deposit = inputs.keep(deposit);
}

void add_bls_change(Items& items, Value key, Value validator_index, Value address, Value signature,
                    Value fork_version, Value root) {
  Inputs& inputs = items.inputs;
  auto change = sized<pairlane_bls_change>();
  change.key = inputs.bytes(key, "key");
  change.signature = inputs.bytes(signature, "signature");
  change.validator_index = to_uint64(validator_index, "validator_index");
  fill(change.address, inputs, address, "address");
  fill(change.fork_version, inputs, fork_version, "fork_version");
  change.genesis_validators_root = digest_or_null(inputs, root, "genesis_validators_root");
  items.add(PAIRLANE_SCHEME_ETH_BLS_CHANGE).bls_change = inputs.keep(change);
}

void add_beacon(Items& items, Value scheme_id, Value key, Value round, Value signature,
                Value previous, Value randomness) {
  Inputs& inputs = items.inputs;
  auto beacon = sized<pairlane_beacon>();
  beacon.scheme_id = inputs.text(scheme_id, "scheme_id");
  beacon.key = inputs.bytes(key, "key");
  beacon.round = to_uint64(round, "round");
  beacon.signature = inputs.bytes(signature, "signature");
  beacon.previous_signature = inputs.bytes(previous, "previous_signature");
  beacon.randomness = digest_or_null(inputs, randomness, "randomness");
  items.add(PAIRLANE_SCHEME_DRAND).beacon = inputs.keep(beacon);
}

template <pairlane_scheme Scheme>
void add_precompile(Items& items, Value input) {
  const pairlane_bytes bytes = items.inputs.bytes(input, "input");
  items.add(Scheme).input = bytes;
}

void add_kzg(Items& items, Value commitment, Value z, Value y, Value proof) {
  Inputs& inputs = items.inputs;
  auto opening = sized<pairlane_kzg_opening>();
  opening.commitment = inputs.bytes(commitment, "commitment");
  opening.proof = inputs.bytes(proof, "proof");
  fill(opening.z, inputs, z, "z");
  fill(opening.y, inputs, y, "y");
  items.add(PAIRLANE_SCHEME_KZG).kzg = inputs.keep(opening);
}

void add_kzg_blob(Items& items, Value blob, Value commitment, Value proof) {
  Inputs& inputs = items.inputs;
  auto raw = sized<pairlane_kzg_blob>();
  raw.blob = inputs.bytes(blob, "blob");
  raw.commitment = inputs.bytes(commitment, "commitment");
  raw.proof = inputs.bytes(proof, "proof");
  items.add(PAIRLANE_SCHEME_KZG_BLOB).blob = inputs.keep(raw);
}

// Has neither indices nor a column.
pairlane_kzg_cells read_cells(Inputs& inputs, Value commitments, Value cells, Value proofs) {
  auto raw = sized<pairlane_kzg_cells>();
  const auto read = [&](Value values, const char* name) {
    const std::span list = inputs.list(values, name);
    return std::pair(list.data(), list.size());
  };
  std::tie(raw.commitments, raw.commitment_count) = read(commitments, "each commitment");
  std::tie(raw.cells, raw.cell_count) = read(cells, "each cell");
  std::tie(raw.proofs, raw.proof_count) = read(proofs, "each proof");
  return raw;
}

void add_kzg_cells(Items& items, Value commitments, Value indices, Value cells, Value proofs) {
  pairlane_kzg_cells raw = read_cells(items.inputs, commitments, cells, proofs);
  const std::span numbers = items.inputs.numbers(indices, "each index");
  raw.indices = numbers.data();
  raw.index_count = numbers.size();
  items.add(PAIRLANE_SCHEME_KZG_CELLS).cells = items.inputs.keep(raw);
}

void add_kzg_column(Items& items, Value commitments, Value index, Value cells, Value proofs) {
  pairlane_kzg_cells raw = read_cells(items.inputs, commitments, cells, proofs);
  raw.column = items.inputs.keep(to_uint64(index, "index"));
  items.add(PAIRLANE_SCHEME_KZG_CELLS).cells = items.inputs.keep(raw);
}

pairlane_item signed_item(Inputs& inputs, Value scheme, Value dst, Value signature) {
  pairlane_item item = item_of(ciphersuite_named(scheme));
  if (is_decoded(signature)) {
    const size_t size = decoded_size(pairlane_signature_size(item.scheme));
    item.decoded_signature = inputs.decoded(signature, size, "signature");
  } else {
    item.signature = inputs.bytes(signature, "signature");
  }
  if (!dst.is_none()) item.dst = inputs.bytes(dst, "dst");
  return item;
}

void add_single(Items& items, Value scheme, Value dst, Value key, Value message, Value signature) {
  Inputs& inputs = items.inputs;
  pairlane_item item = signed_item(inputs, scheme, dst, signature);
  item.message = inputs.bytes(message, "message");
  if (is_integer(key)) {
    item.key_source = PAIRLANE_KEYS_INDEXED;
    item.key_index = to_uint64(key, "key");
  } else if (is_decoded(key)) {
    item.key_source = PAIRLANE_KEYS_DECODED;
    item.decoded_key = inputs.decoded(key, decoded_size(pairlane_key_size(item.scheme)), "key");
  } else {
    item.key = inputs.bytes(key, "key");
  }
  items.all.push_back(item);
}

void read_keys(Inputs& inputs, pairlane_item& item, Value keys, Value bits, Value bitlist) {
  // Iterating over one key would give small numbers, which would pass for indices.
  const bool views_bytes =
      PyMemoryView_Check(keys.ptr()) && PyMemoryView_GET_BUFFER(keys.ptr())->itemsize == 1;
  if (views_bytes || nb::isinstance<nb::bytes>(keys) || nb::isinstance<nb::bytearray>(keys)) {
    throw nb::type_error("keys must be a sequence of keys or indices, not bytes");
  }
  if (!bits.is_none() && !bitlist.is_none())
    throw nb::value_error("give bits or bitlist, not both");
  const nb::tuple all(keys);
  item.key_count = all.size();
  const bool chosen = !bits.is_none() || !bitlist.is_none();
  if (chosen) item.bits = inputs.bytes(bitlist.is_none() ? bits : bitlist, "bits");

  // Decoded keys among bytes count as their bytes.
  if (item.key_count > 0 && std::all_of(all.begin(), all.end(), is_decoded)) {
    item.key_source =
        bitlist.is_none() ? PAIRLANE_KEYS_DECODED_BITS : PAIRLANE_KEYS_DECODED_BITLIST;
    if (!chosen) item.key_source = PAIRLANE_KEYS_DECODED;
    const size_t size = decoded_size(pairlane_key_size(item.scheme));
    item.decoded_keys = inputs.decoded_list(all, size, "each key").data();
  } else if (chosen || (item.key_count > 0 && is_integer(all[0]))) {
    item.key_source = bitlist.is_none() ? PAIRLANE_KEYS_BITS : PAIRLANE_KEYS_BITLIST;
    if (!chosen) item.key_source = PAIRLANE_KEYS_INDEXED;
    item.key_indices = inputs.numbers(all, "each key's index").data();
  } else {
    item.keys = inputs.list(all, "each key").data();
  }
}

void add_aggregate(Items& items, Value scheme, Value dst, Value keys, Value bits, Value bitlist,
                   bool fast, Value signed_part, Value signature) {
  Inputs& inputs = items.inputs;
  pairlane_item item = signed_item(inputs, scheme, dst, signature);
  read_keys(inputs, item, keys, bits, bitlist);
  if (fast) {
    item.shape = PAIRLANE_SHAPE_FAST_AGGREGATE;
    item.message = inputs.bytes(signed_part, "message");
  } else {
    const std::span messages = inputs.list(signed_part, "each message");
    item.shape = PAIRLANE_SHAPE_AGGREGATE;
    item.messages = messages.data();
    item.message_count = messages.size();
  }
  items.all.push_back(item);
}

size_t add_groth16_key(Items& items, const Curve& curve, Value alpha, Value beta, Value gamma,
                       Value delta, Value ic) {
  Inputs& inputs = items.inputs;
  auto key = sized<pairlane_groth16_key>();
  key.curve = curve.handle;
  key.alpha = inputs.bytes(alpha, "alpha");
  key.beta = inputs.bytes(beta, "beta");
  key.gamma = inputs.bytes(gamma, "gamma");
  key.delta = inputs.bytes(delta, "delta");
  const std::span points = inputs.list(ic, "each point of ic");
  key.ic = points.data();
  key.ic_count = points.size();
  items.groth16_keys.push_back(inputs.keep(key));
  return items.groth16_keys.size() - 1;
}

bool is_forgeable(const Items& items, size_t key) {
  int forgeable = 1;
  check(pairlane_groth16_key_is_forgeable(&forgeable, items.groth16_keys.at(key)));
  return forgeable != 0;
}

void add_groth16(Items& items, size_t key, Value a, Value b, Value c, Value public_inputs) {
  Inputs& inputs = items.inputs;
  auto proof = sized<pairlane_groth16_proof>();
  proof.key = items.groth16_keys.at(key);
  proof.a = inputs.bytes(a, "a");
  proof.b = inputs.bytes(b, "b");
  proof.c = inputs.bytes(c, "c");
  const pairlane_bytes words = inputs.bytes(public_inputs, "inputs");
  proof.inputs = words.data;
  proof.input_count = words.size / kWordBytes;
  items.add(PAIRLANE_SCHEME_GROTH16).groth16 = inputs.keep(proof);
}

}  // namespace

pairlane_scheme ciphersuite_named(nb::handle name) {
  pairlane_scheme scheme = 0;
  check(pairlane_scheme_find(&scheme, Inputs().text(name, "scheme")));
  if (pairlane_key_size(scheme) != 0) return scheme;
  PyErr_Format(PyExc_ValueError, "%s is no BLS ciphersuite", pairlane_scheme_name(scheme));
  throw nb::python_error();
}

pairlane_item& Items::add(pairlane_scheme scheme) { return all.emplace_back(item_of(scheme)); }

void bind_items(nb::module_& module) {
  // None gets as far as our own checks, which know where it is allowed and name the argument.
  const auto any = nb::arg().none();
  nb::class_<Items>(module, "Items")
      .def(nb::init<>())
      .def("add_single", add_single, any, any, any, any, any)
      .def("add_aggregate", add_aggregate, any, any, any, any, any, nb::arg(), any, any)
      .def("add_deposit", add_deposit, any, any, any, any, any, any, any)
      .def("add_bls_change", add_bls_change, any, any, any, any, any, any)
      .def("add_beacon", add_beacon, any, any, any, any, any, any)
      .def("add_eip197", add_precompile<PAIRLANE_SCHEME_EIP197>, any)
      .def("add_eip2537", add_precompile<PAIRLANE_SCHEME_EIP2537>, any)
      .def("add_groth16_key", add_groth16_key, nb::arg(), any, any, any, any, any)
      .def("is_forgeable", is_forgeable)
      .def("add_groth16", add_groth16, nb::arg(), any, any, any, any)
      .def("add_kzg", add_kzg, any, any, any, any)
      .def("add_kzg_blob", add_kzg_blob, any, any, any)
      .def("add_kzg_cells", add_kzg_cells, any, any, any, any)
      .def("add_kzg_column", add_kzg_column, any, any, any, any);
}

}  // namespace pairlane::python
