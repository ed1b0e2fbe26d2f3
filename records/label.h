#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "records/errors.h"
#include "schemes/claim.h"

namespace pairlane::records {

// Something that the operator should know, and that leaves the verdict alone.
struct Warning {
  enum class Kind : uint8_t {
    kNetworkName,
    kSmallAmount,
    kRepeatedKey,
    kOtherCredentials,
    kForgeableKey
  };
  Kind kind;
  std::string text;  // Safe to print.
};

// What a few kinds of record leave for the summary.
struct Remarks {
  std::vector<Warning> warnings = {};
  std::optional<DepositClaim> deposit = std::nullopt;
};

// What is kept of a record while its job runs: all that its result says besides the verdict.
struct Label {
  uint64_t line = 0;
  std::string id = {};  // As JSON, and safe to print. Empty if the record has none.
  std::optional<Scheme> scheme = std::nullopt;
  // Set when the record's text makes no job, and for a key that a table refuses.
  std::optional<Refusal> refusal = std::nullopt;
  std::shared_ptr<const Remarks> remarks = nullptr;
};

}  // namespace pairlane::records
