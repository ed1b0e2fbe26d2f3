#include "records/label.h"

#include <fmt/core.h>

#include "fields/text.h"
#include "schemes/catalogue.h"

namespace pairlane::records {
namespace {

// False if the value cannot be an id.
bool append_id(std::string& out, const Value& id) {
  if (id.kind == Value::Kind::kInteger || (id.kind == Value::Kind::kCell && is_integer(id.text))) {
    out += id.text;
    return true;
  }
  if (id.is_text()) append_json_string(out, id.text);
  return id.is_text();
}

std::optional<Scheme> scheme_called(std::string_view text) {
  if (const std::optional<Scheme> scheme = find_scheme(text)) return scheme;
  for (const CatalogueEntry& entry : catalogue()) {
    if (!text.empty() && text == entry.format.other_scheme_name) return entry.schemes[0].scheme;
  }
  return std::nullopt;
}

}  // namespace

void open_record(const RawRecord& record, Label& label) {
  label = {.line = record.line, .entry = record.entry};
  // Even a record that gives its id twice is known by the first.
  const Value* id = first_member(record.value, kIdField);
  const bool id_fits = id == nullptr || append_id(label.id, *id);

  if (record.refusal) throw Refusal(*record.refusal);
  if (record.value.kind != Value::Kind::kObject) throw refusal_for({Reason::kNotAnObject});
  if (!id_fits) refuse(Reason::kBadField, "id", "must be a string or an integer");
}

std::optional<Scheme> named_scheme(const Value& object, const Pins& pins) {
  const Value* member = find_member(object, kSchemeField);
  if (member == nullptr) return pins.scheme;
  const std::string_view text = as_text(*member);
  const std::optional<Scheme> scheme = scheme_called(text);
  if (pins.scheme && scheme != pins.scheme) refuse_as_not_pinned(*member, name(*pins.scheme));
  if (scheme) return scheme;
  throw Refusal(Reason::kUnknownScheme,
                fmt::format("there is no scheme {}; {}", excerpt(text), scheme_advice(text)));
}

}  // namespace pairlane::records
