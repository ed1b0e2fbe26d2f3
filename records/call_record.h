// The records that `call` runs.
#pragma once

#include <optional>

#include "records/label.h"
#include "scheduler/dispatcher.h"

namespace pairlane::records {

struct CallPins {
  std::optional<Precompile> precompile;
};

Dialect call_dialect();

// Overwrites the label. Empty if the record is refused, and the label then says why.
std::optional<CallRequest> read_call(const RawRecord& record, const CallPins& pins, Label& label);

// Why the record fails, if it does: its call has failed, or has not done what it expects.
std::optional<Refusal> failure_of(const Label& label, const PrecompileResult& result);

}  // namespace pairlane::records
