// Key tables and decoded values hold their points packed.
#pragma once

#include "engine/batch/packed_point.h"
#include "groups/group.h"

namespace pairlane {

constexpr size_t words_per_key(Group group) {
  return (group == Group::kG1 ? 2 : 4) * kWordsInPackedResidue;
}

}  // namespace pairlane
