// EIP-4844's point evaluation precompile, whose input is a versioned hash and an opening.
#pragma once

#include "schemes/kzg/scheme.h"

namespace pairlane {

// The name by which a transaction refers to the commitment: kzg_to_versioned_hash of EIP-4844.
Digest versioned_hash(ByteView commitment);

// kValid if the input has the right length, and its hash is that of its commitment.
Reason point_evaluation_fault(ByteView input);
// Of an input without a fault. It borrows nothing.
KzgClaim point_evaluation_claim(ByteView input);

// What every call returns that succeeds: the elements in a blob, and r.
Bytes point_evaluation_output();

}  // namespace pairlane
