// The records that `verify` judges.
#pragma once

#include <optional>
#include <string>

#include "records/label.h"
#include "records/pins.h"
#include "records/reader.h"
#include "schemes/claim.h"

namespace pairlane::records {

// When neither a record nor a pin names one.
inline constexpr Scheme kDefaultScheme = Scheme::kMinPkPop;

Dialect claim_dialect();

// Overwrites the label. Empty if the record is refused, and the label then says why.
std::optional<Claim> read_claim(const RawRecord& record, const Pins& pins, Label& label);

// Appends the claim's fields as members of a JSON object, each after a comma. A signature must
// hold its keys, not indices.
void append_claim_members(std::string& out, const Claim& claim);

}  // namespace pairlane::records
