// A batch that Python fills item by item. Arguments are as in pairlane/_items.py.
#pragma once

#include <span>
#include <vector>

#include "inputs.h"

namespace pairlane::python {

// Only the BLS ciphersuites: under the other schemes, the C API ignores a signature's fields.
pairlane_scheme ciphersuite_named(nb::handle name);

class Items {
 public:
  using Value = nb::handle;

  void add_single(Value scheme, Value dst, Value key, Value message, Value signature);
  void add_aggregate(Value scheme, Value dst, Value keys, Value bits, Value bitlist, bool fast,
                     Value signed_part, Value signature);
  void add_deposit(Value key, Value credentials, Value amount_gwei, Value signature,
                   Value fork_version, Value message_root, Value data_root);
  void add_beacon(Value scheme_id, Value key, Value round, Value signature, Value previous,
                  Value randomness);
  void add_eip197(Value input);
  void add_eip2537(Value input);
  // Returns the number by which proofs name the key.
  size_t add_groth16_key(const Curve& curve, Value alpha, Value beta, Value gamma, Value delta,
                         Value ic);
  [[nodiscard]] bool is_forgeable(size_t key) const;
  void add_groth16(size_t key, Value a, Value b, Value c, Value inputs);
  void add_kzg(Value commitment, Value z, Value y, Value proof);

  [[nodiscard]] std::span<const pairlane_item> all() const { return items_; }

 private:
  pairlane_item signed_item(Value scheme, Value dst, Value signature);
  void read_keys(pairlane_item& item, Value keys, Value bits, Value bitlist);
  const uint8_t* digest_or_null(Value value, const char* name);
  void add_precompile(pairlane_scheme scheme, Value input);

  Inputs inputs_;
  std::vector<pairlane_item> items_;
  std::vector<const pairlane_groth16_key*> groth16_keys_;
};

}  // namespace pairlane::python
