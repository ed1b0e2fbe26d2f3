#include "schemes/kzg/record.h"

#include "fields/text.h"
#include "schemes/kzg_blob/scheme.h"

namespace pairlane {

const RecordFormat& KzgBlobs::format() {
  static constexpr std::array kFields = {&kIdField,           &kSchemeField,
                                         &kBlobField,         &kCommitmentField,
                                         &kOpeningProofField, &kVersionedHashField};
  static constexpr RecordFormat kFormat = {
      .title = "KzgBlob",
      .kind = "a KZG blob",
      .fields = kFields,
      .is_told_by = [](const Value& object) { return find_member(object, kBlobField) != nullptr; },
      .advice = "--scheme kzg-blob"};
  return kFormat;
}

BlobClaim KzgBlobs::read(const Reading& record) {
  const Fields& fields = record.fields;
  BlobClaim claim = {.blob = as_bytes(fields.require(kBlobField)),
                     .commitment = as_bytes(fields.require(kCommitmentField)),
                     .proof = as_bytes(fields.require(kOpeningProofField))};
  check_versioned_hash(fields, claim.commitment);
  remark_on_sidecar(record, format().fields);
  return claim;
}

void KzgBlobs::write(std::string& out, const BlobClaim& claim) {
  append_hex_member(out, kBlobField.name, claim.blob);
  append_hex_member(out, kCommitmentField.name, claim.commitment);
  append_hex_member(out, kOpeningProofField.name, claim.proof);
}

}  // namespace pairlane
