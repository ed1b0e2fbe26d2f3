#include "schemes/kzg/record.h"

#include <algorithm>

#include "fields/text.h"
#include "schemes/kzg/point_evaluation.h"

namespace pairlane {
namespace {

using ScalarBytes = std::array<uint8_t, 32>;

constexpr Field kZField = {"z", Field::Type::kHex};
constexpr Field kYField = {"y", Field::Type::kHex};
constexpr Field kEvaluationInputField = {"input", Field::Type::kHex};

// The bytes of a call to the point evaluation precompile stand for all the other fields.
KzgClaim opening_of_call(const Fields& fields, const Value& member) {
  for (const Field* field :
       {&kCommitmentField, &kZField, &kYField, &kOpeningProofField, &kVersionedHashField}) {
    if (const Value* other = fields.find(*field)) refuse_together(member, *other);
  }
  const Bytes input = as_bytes(member);
  const Reason fault = point_evaluation_fault(input);
  if (fault != Reason::kValid) throw refusal_for({fault});
  return point_evaluation_claim(input);
}

// Those of blob sidecars and data column sidecars, from the drafts of Deneb to Gloas.
constexpr auto kPlacesInABlock = std::to_array<Field>({
    {"index"},
    {"signed_block_header"},
    {"kzg_commitment_inclusion_proof"},
    {"kzg_commitments_inclusion_proof"},
    {"slot"},
    {"beacon_block_root"},
    {"block_root"},
    {"block_parent_root"},
    {"proposer_index"},
});

// A blob has a commitment too.
bool is_opening(const Value& object) {
  return find_member(object, kCommitmentField) != nullptr &&
         find_member(object, kBlobField) == nullptr;
}

}  // namespace

void check_versioned_hash(const Fields& fields, ByteView commitment) {
  const auto hash = as_array_if_present<Digest>(fields.find(kVersionedHashField));
  if (hash && *hash != versioned_hash(commitment)) throw refusal_for({kVersionedHashMismatch});
}

void remark_on_sidecar(const Reading& record, FieldList verified) {
  std::vector<std::string_view> names;
  for (const Field& field : kPlacesInABlock) {
    if (first_member(record.object, field) != nullptr &&
        std::ranges::count(verified, field.name, &Field::name) == 0) {
      names.push_back(field.name);
    }
  }
  if (names.empty()) return;
  Remarks& remarks = record.remarks();
  append_json_array(remarks.members.append(R"(,"unverified":)"), names, append_json_string);
  remarks.caveat =
      "the data match their commitments; their place in a block (header, inclusion proof) was not "
      "verified";
}

const RecordFormat& Kzg::format() {
  static constexpr std::array kFields = {
      &kIdField, &kSchemeField,       &kCommitmentField,    &kZField,
      &kYField,  &kOpeningProofField, &kVersionedHashField, &kEvaluationInputField};
  static constexpr RecordFormat kFormat = {.title = "KzgOpening",
                                           .kind = "a KZG opening",
                                           .fields = kFields,
                                           .is_told_by = is_opening,
                                           .advice = "--scheme kzg"};
  return kFormat;
}

KzgClaim Kzg::read(const Reading& record) {
  const Fields& fields = record.fields;
  if (const Value* input = fields.find(kEvaluationInputField))
    return opening_of_call(fields, *input);
  const auto scalar = [&](const Field& field) {
    return Integer::from_big_endian(as_array<ScalarBytes>(fields.require(field)));
  };
  KzgClaim opening = {.commitment = as_bytes(fields.require(kCommitmentField)),
                      .proof = as_bytes(fields.require(kOpeningProofField)),
                      .z = scalar(kZField),
                      .y = scalar(kYField)};
  check_versioned_hash(fields, opening.commitment);
  return opening;
}

void Kzg::write(std::string& out, const KzgClaim& claim) {
  const auto append_scalar = [&](std::string_view field, const Integer& scalar) {
    ScalarBytes bytes;
    scalar.to_big_endian(bytes);
    append_hex_member(out, field, bytes);
  };
  append_hex_member(out, "commitment", claim.commitment);
  append_scalar("z", claim.z);
  append_scalar("y", claim.y);
  append_hex_member(out, "proof", claim.proof);
}

}  // namespace pairlane
