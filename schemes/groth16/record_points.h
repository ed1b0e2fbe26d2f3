// The numbers and points of Groth16's files, to and from a claim's. The readers throw Refusal.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/outcome.h"
#include "engine/batch/backend.h"
#include "fields/fields.h"

namespace pairlane {

// How a tool writes points. One with only x and y is infinity if both are 0.
struct PointForm {
  std::string_view description;  // For messages, of G1 and G2.
  // If the parts are an object's members, and not an array's entries.
  std::array<std::string_view, 2> coordinate_names = {};
  std::array<std::string_view, 2> half_names = {};
  bool imaginary_first = false;
  bool may_have_z = false;
};

// A decimal string, a JSON integer, or hex with 0x.
Integer as_number(const Value& value, std::string_view field);

// Reads the points of a key, or of a proof, into the bytes of a claim.
struct ProofPointReader {
  const Curve& curve;
  const PointForm& form;
  Reason bad_length;  // The first of the five reasons for these points.

  template <size_t Degree>
  [[nodiscard]] Bytes read(const Value& value, std::string_view field) const;
};

// For a key that names no curve: the one whose coordinates are as long as this point's in G1. Both
// of a point on BLS12-381 are below 2^256 only by design, and the point then fails on bn254.
const Curve& curve_of_length(const Value& point, const PointForm& form);

// Whether a point in the bytes of G2 is on the twist once its real and imaginary parts change
// places. Its coordinates are below p.
bool is_on_curve_if_exchanged(const Curve& curve, ByteView point);

// As snarkjs writes them. The bytes have their curve's length.
void append_number(std::string& out, const Integer& number);
template <size_t Degree>
void append_proof_point(std::string& out, ByteView bytes);

}  // namespace pairlane
