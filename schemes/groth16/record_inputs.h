// The public inputs of a Groth16 proof, in a record or in the operator's file. The readers throw
// Refusal.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "fields/value.h"
#include "schemes/groth16/scheme.h"

namespace pairlane {

using SharedInputs = std::shared_ptr<const std::vector<Integer>>;

// An array of numbers, none of them negative: a sender may not give one input two values.
SharedInputs read_public_inputs(const Value& list);
void append_public_inputs(std::string& out, const std::vector<Integer>& inputs);

// The operator's file may be gnark's, which has -1 for r - 1. So its meaning depends on the curve.
struct PinnedInputs {
  SharedInputs on_bn254;
  SharedInputs on_bls12_381;

  static PinnedInputs read(const Value& given);
  static void append(std::string& out, const PinnedInputs& inputs);

  [[nodiscard]] const SharedInputs& on(const Curve& curve) const {
    return curve.family == CurveFamily::kBn ? on_bn254 : on_bls12_381;
  }
};

}  // namespace pairlane
