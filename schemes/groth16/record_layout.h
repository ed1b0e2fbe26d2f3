// Groth16 keys, proofs and public inputs, as each tool writes them. The names of its members tell a
// layout. The readers throw Refusal.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "schemes/groth16/record_points.h"
#include "schemes/groth16/scheme.h"

namespace pairlane {

inline constexpr PointForm kSnarkjsPoints = {
    .description = "snarkjs does: [x, y] or [x, y, z], in G2 each as [real, imaginary]",
    .may_have_z = true};
inline constexpr PointForm kZokratesPoints = {
    .description = "ZoKrates does: [x, y], in G2 each as [real, imaginary]"};
inline constexpr PointForm kGnarkPoints = {
    .description = "gnark does: {X, Y}, in G2 each as {A0: real, A1: imaginary}",
    .coordinate_names = {"X", "Y"},
    .half_names = {"A0", "A1"}};
inline constexpr PointForm kSolidityPoints = {
    .description = "Solidity calldata does: [x, y], in G2 each as [imaginary, real]",
    .imaginary_first = true};

// In another kind of record, such a name means something else.
constexpr Field local_field(std::string_view name, std::string_view other_name = {}) {
  return {.name = name, .trait = Field::Trait::kLocal, .other_names = {other_name}};
}

struct ProofLayout {
  std::array<Field, 3> points;  // A, B and C.
  const PointForm* form;
};

inline constexpr ProofLayout kSnarkjsProof = {
    {local_field("pi_a"), local_field("pi_b"), local_field("pi_c")}, &kSnarkjsPoints};
inline constexpr ProofLayout kZokratesProof = {
    {local_field("a"), local_field("b"), local_field("c")}, &kZokratesPoints};
inline constexpr ProofLayout kGnarkProof = {
    {local_field("Ar"), local_field("Bs"), local_field("Krs")}, &kGnarkPoints};
// The names are those of the arguments of snarkjs's contract.
inline constexpr ProofLayout kSolidityProof = {
    {local_field("pA", "_pA"), local_field("pB", "_pB"), local_field("pC", "_pC")},
    &kSolidityPoints};
inline constexpr std::array kProofLayouts = {&kSnarkjsProof, &kZokratesProof, &kGnarkProof,
                                             &kSolidityProof};

inline constexpr std::string_view kZokratesSchemeName = "g16";

// What a key or a proof may say of itself, beside kSchemeField.
inline constexpr Field kKeyCurveField = {"curve", Field::Type::kText};
inline constexpr Field kProtocolField = {"protocol", Field::Type::kText, Field::Trait::kLocal};
// Unless they are empty, gnark's verifier checks more than the equation.
inline constexpr Field kProofCommitmentsField = {
    .name = "Commitments", .trait = Field::Trait::kLocal, .other_names = {"Commitment"}};
inline constexpr Field kCommitmentProofField = local_field("CommitmentPok");

Groth16Key read_groth16_key(const Value& key);
// Beside a proof, they would pass for the key that it was judged on.
void refuse_parts_of_a_key(const Value& object);

// `fields` are those of a record, or of its proof, and know all of the above.
// Refuses another protocol, another curve than the key's, and commitments.
void require_plain_groth16(const Fields& fields, const Curve& curve);
// The first of the layout's points that is there, or null.
const Value* first_point(const Fields& fields, const ProofLayout& layout);
// Sets the points of a claim that has its key.
const ProofLayout& read_proof_points(const Fields& fields, Groth16Claim& claim);

// The entries of a list of public inputs, or of points for them.
std::span<const Value> as_short_list(const Value& list, size_t longest);

// As snarkjs writes them. The points must have their curve's lengths.
void append_groth16_key(std::string& out, const Groth16Key& key);
void append_proof(std::string& out, const Groth16Claim& claim);

}  // namespace pairlane
