// What the records of openings, blobs and cells share.
#pragma once

#include "schemes/format.h"

namespace pairlane {

inline constexpr Field kCommitmentField = {"commitment", Field::Type::kHex, {}, {"kzg_commitment"}};
inline constexpr Field kOpeningProofField = {"proof", Field::Type::kHex, {}, {"kzg_proof"}};
inline constexpr Field kVersionedHashField = {
    "versioned_hash", Field::Type::kHex, {}, {"blob_versioned_hash", "blob_hash"}};
inline constexpr Field kBlobField = {"blob", Field::Type::kHex};

// Refuses a record with a versioned hash that is not that of the commitment.
void check_versioned_hash(const Fields& fields, ByteView commitment);

// A sidecar of the beacon API also says where in which block it belongs, which no scheme verifies.
// Has the result list those of such members that are not among the record's fields, and the summary
// say so.
void remark_on_sidecar(const Reading& record, FieldList verified);

}  // namespace pairlane
