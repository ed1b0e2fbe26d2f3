#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "records/errors.h"
#include "schemes/claim.h"

namespace pairlane::records {

// What is kept of a record while its job runs: all that its result says besides the verdict.
struct Label {
  uint64_t line = 0;
  std::string id = {};  // As JSON, and safe to print. Empty if the record has none.
  std::optional<Scheme> scheme = std::nullopt;
  // Set exactly when the record's text makes no job.
  std::optional<Refusal> refusal = std::nullopt;
};

}  // namespace pairlane::records
