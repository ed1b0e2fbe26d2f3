// Groth16 keys, proofs and public inputs in the layout of snarkjs.
#pragma once

#include <string>
#include <vector>

#include "records/fields.h"
#include "records/pins.h"

namespace pairlane::records {

// All three throw Refusal. A record has `proof`, or is one. Any warning is left in the label.
Groth16Key read_groth16_key(const Value& key);
std::vector<Integer> read_public_inputs(const Value& list);
Groth16Claim read_groth16(const Value& object, const Fields& fields, const Pins& pins,
                          Label& label);

// The points must have their curve's lengths.
void append_groth16_key(std::string& out, const Groth16Key& key);
void append_public_inputs(std::string& out, const std::vector<Integer>& inputs);
void append_members(std::string& out, const Groth16Claim& claim);

}  // namespace pairlane::records
