// Records come from strangers, and options from the operator. A pin supplies a field that a record
// lacks, and a record that contradicts it is refused.
#pragma once

#include <optional>
#include <string>

#include "engine/curve.h"
#include "schemes/claim.h"

namespace pairlane::records {

class Fields;

struct Pins {
  std::optional<Scheme> scheme = std::nullopt;  // Pins its own tag too, unless `dst` is set.
  std::optional<std::string> dst = std::nullopt;
  const Curve* curve = nullptr;
};

// Each throws Refusal. The first two are empty if neither the record nor a pin names one.
std::optional<Scheme> resolve_scheme(const Fields& fields, const Pins& pins);
std::optional<std::string> resolve_dst(const Fields& fields, const Pins& pins);
const Curve& resolve_curve(const Fields& fields, const Pins& pins);

// For messages: "min-pk-pop, min-pk-basic, ...".
std::string scheme_names();
std::string curve_names();

}  // namespace pairlane::records
