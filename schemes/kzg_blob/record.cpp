#include "fields/text.h"
#include "schemes/format.h"
#include "schemes/kzg_blob/scheme.h"

namespace pairlane {
namespace {

constexpr Field kBlobField = {"blob", Field::Type::kHex};
constexpr Field kBlobCommitmentField = {"commitment", Field::Type::kHex, {}, {"kzg_commitment"}};
constexpr Field kBlobProofField = {"proof", Field::Type::kHex, {}, {"kzg_proof"}};

}  // namespace

const RecordFormat& KzgBlobs::format() {
  static constexpr std::array kFields = {&kIdField, &kSchemeField, &kBlobField,
                                         &kBlobCommitmentField, &kBlobProofField};
  static constexpr RecordFormat kFormat = {
      .title = "KzgBlob", .kind = "a KZG blob", .fields = kFields, .advice = "--scheme kzg-blob"};
  return kFormat;
}

BlobClaim KzgBlobs::read(const Reading& record) {
  const Fields& fields = record.fields;
  return {.blob = as_bytes(fields.require(kBlobField)),
          .commitment = as_bytes(fields.require(kBlobCommitmentField)),
          .proof = as_bytes(fields.require(kBlobProofField))};
}

void KzgBlobs::write(std::string& out, const BlobClaim& claim) {
  append_hex_member(out, "blob", claim.blob);
  append_hex_member(out, "commitment", claim.commitment);
  append_hex_member(out, "proof", claim.proof);
}

}  // namespace pairlane
