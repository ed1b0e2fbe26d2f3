// What `curve list` and `curve show` say of an eta curve.
#pragma once

#include <string>
#include <string_view>

#include "binary_eta/curve.h"

namespace pairlane::cli {

inline constexpr std::string_view kEtaSecurity = "broken";

// The length of the field's largest element, as an integer.
size_t field_bits(const eta::Curve& curve);

std::string as_json(const eta::Curve& curve);
std::string description(const eta::Curve& curve);

}  // namespace pairlane::cli
