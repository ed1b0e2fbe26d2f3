#include "schemes/record_of_call.h"

#include <fmt/core.h>

#include "schemes/precompiles/scheme.h"

namespace pairlane {

void require_few_pairs(size_t pairs) {
  if (pairs <= kMaxPairs) return;
  refuse(Reason::kRecordTooLarge, kCallInputField.name,
         fmt::format("holds more than the limit of {} pairs", kMaxPairs));
}

}  // namespace pairlane
