// The caller's groups and lists of terms. A mistake throws Failure.
#pragma once

#include <vector>

#include "groups/elements.h"
#include "pairlane/pairlane.h"

namespace pairlane::capi {

ElementGroup read_group(const pairlane_group* group);

// They borrow the caller's bytes.
std::vector<GroupTerm> read_terms(const pairlane_terms& list, bool with_scalars);

}  // namespace pairlane::capi
