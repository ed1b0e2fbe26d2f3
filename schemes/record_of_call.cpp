#include "schemes/record_of_call.h"

#include <fmt/core.h>

#include "schemes/precompiles/scheme.h"

namespace pairlane {

void require_few_pairs(size_t pairs) {
  if (pairs <= kMaxPairs) return;
  refuse(Reason::kRecordTooLarge, kCallInputField.name,
         fmt::format("holds more than the limit of {} pairs", kMaxPairs));
}

bool is_empty_cell(const Value& value) {
  return value.kind == Value::Kind::kCell && value.text.empty();
}

void refuse_if_empty_cell(const Value& input) {
  if (!is_empty_cell(input)) return;
  refuse(Reason::kMissingField, input.name,
         "is empty, and the row has no call's output; if it is the empty call, write 0x");
}

}  // namespace pairlane
