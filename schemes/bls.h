// Reduces BLS claims to pairing equations: the product of e(key, H(message)) is e(generator,
// signature), with the groups swapped under min-sig.
#pragma once

#include <span>
#include <vector>

#include "schemes/claim.h"
#include "schemes/reduction.h"

namespace pairlane {

class KeyTable;

using BlsCase = Case<BlsClaim>;

// Settles the cases that need no pairing. For each of the others it appends an equation, and to
// `pending` the outcome that waits for it. The table may be null.
void reduce_bls(const Backend& backend, const KeyTable* table, const ParallelFor& parallel_for,
                std::span<const BlsCase> cases, Equations& equations,
                std::vector<Outcome*>& pending);

}  // namespace pairlane
