// BLS claims to equations.
#pragma once

#include "schemes/bls/scheme.h"
#include "verify/reduction.h"

namespace pairlane {

class KeyTable;

using BlsCase = Case<BlsClaim>;

// With so many hashes to G2 in a batch, the twisted loop costs less than clearing their cofactor.
inline size_t fewest_for_twisted_loop(const Backend& backend) {
  return (3 * backend.width() + 1) / 2;
}

// The batch is on BLS12-381. The table may be null.
void reduce_bls(Cases<BlsClaim> cases, const KeyTable* table, CurveBatch& batch);

// The claim that `key` signed `message`. It borrows the key and the signature.
inline BlsClaim single_signature(ByteView key, ByteView message, ByteView signature) {
  BlsClaim claim;
  claim.keys = {HeldBytes::borrowed(key)};
  claim.messages = {copy_of(message)};
  claim.signature = HeldBytes::borrowed(signature);
  return claim;
}

}  // namespace pairlane
