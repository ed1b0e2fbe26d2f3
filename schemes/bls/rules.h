// The rules of the BLS schemes that need no arithmetic.
#pragma once

#include <vector>

#include "base/outcome.h"
#include "schemes/bls/scheme.h"

namespace pairlane {

class KeyTable;

// Valid if the claim's counts, tag, bits and indices allow it to go on. `chosen` then holds the
// keys that it selects, from the table or among its decoded ones. The table may be null.
Outcome check_rules(const BlsClaim& claim, const KeyTable* table, std::vector<PackedPoint>& chosen);

// Whether each message is hashed with its signer's key in front.
bool is_augmented(Scheme scheme);

// Whether keys may be summed on one message, which takes proofs of possession.
bool allows_fast_aggregate(Scheme scheme);

}  // namespace pairlane
