#include "records/pins.h"

#include <fmt/core.h>

#include "records/fields.h"
#include "records/text.h"

namespace pairlane::records {
namespace {

// The text of a field, if the record has it. It must be the pinned text, if there is one.
std::optional<std::string_view> stated(const Fields& fields, Field field,
                                       std::optional<std::string_view> pinned) {
  const Value* member = fields.find(field);
  if (member == nullptr) return std::nullopt;
  const std::string_view text = as_text(*member, member->name);
  if (pinned && text != *pinned) {
    refuse(Reason::kContradictsOption, member->name,
           fmt::format("is {}, but is pinned to {}", excerpt(text), excerpt(*pinned)));
  }
  return text;
}

void append_name(std::string& list, std::string_view entry) {
  if (!list.empty()) list += ", ";
  list += entry;
}

}  // namespace

std::optional<Scheme> resolve_scheme(const Fields& fields, const Pins& pins) {
  std::optional<std::string_view> pinned;
  if (pins.scheme) pinned = name(*pins.scheme);
  const std::optional<std::string_view> text = stated(fields, Field::kScheme, pinned);
  if (!text) return pins.scheme;
  if (const std::optional<Scheme> scheme = find_scheme(*text)) return scheme;
  throw Refusal(Reason::kUnknownScheme,
                fmt::format("there is no scheme {}; there are {}", excerpt(*text), scheme_names()));
}

std::optional<std::string> resolve_dst(const Fields& fields, const Pins& pins) {
  std::optional<std::string_view> pinned;
  if (pins.scheme) pinned = default_dst(*pins.scheme);
  if (pins.dst) pinned = *pins.dst;
  const std::optional<std::string_view> text = stated(fields, Field::kDst, pinned);
  return text ? std::string(*text) : pins.dst;
}

const Curve& resolve_curve(const Fields& fields, const Pins& pins) {
  std::optional<std::string_view> pinned;
  if (pins.curve != nullptr) pinned = pins.curve->name;
  const std::optional<std::string_view> text = stated(fields, Field::kCurve, pinned);
  if (pins.curve != nullptr) return *pins.curve;
  if (!text) refuse(Reason::kMissingField, "curve", "is missing, and no option supplies it");
  if (const Curve* curve = find_curve(*text)) return *curve;
  throw Refusal(Reason::kUnknownCurve,
                fmt::format("there is no curve {}; there are {}", excerpt(*text), curve_names()));
}

std::string scheme_names() {
  std::string list;
  for (const Scheme scheme : all_schemes()) append_name(list, name(scheme));
  return list;
}

std::string curve_names() {
  std::string list;
  for (const std::string_view curve : built_in_curve_names()) append_name(list, curve);
  return list;
}

}  // namespace pairlane::records
