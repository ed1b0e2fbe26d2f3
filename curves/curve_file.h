// A curve as one JSON object. docs/reference/curves.md describes the format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/curves/curve.h"
#include "records/source.h"

namespace pairlane::curves {

// Every release reads every format up to its own.
inline constexpr int kCurveFileFormat = 1;

// Verifies the curve, which then lasts for ever. Throws CurveError, or InputError if the
// source does.
const Curve& read_curve_file(records::Source& source);

struct JsonMember {
  std::string_view name;
  std::string value;  // As JSON.
};

// The members of the curve's file, to which a caller may add others.
std::vector<JsonMember> curve_file_members(const Curve& curve);

// Both end in a line feed.
std::string as_json_line(const std::vector<JsonMember>& members);
std::string as_indented_json(const std::vector<JsonMember>& members);

std::string_view name(CurveFamily family);
std::string_view name(Twist twist);

// The coefficient of the curve on which G2 lies.
Residues<2> twist_b(const Curve& curve);

}  // namespace pairlane::curves
