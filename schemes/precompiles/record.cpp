#include <algorithm>

#include "fields/text.h"
#include "schemes/format.h"
#include "schemes/precompiles/scheme.h"
#include "schemes/record_of_call.h"

namespace pairlane {
namespace {

bool is_empty_cell(const Value& value) {
  return value.kind == Value::Kind::kCell && value.text.empty();
}

// An empty cell is the empty call only where the scheme is known: a table may mix records.
bool is_call(const Value& object) {
  const Value* input = find_member(object, kCallInputField);
  return input != nullptr && input->is_text() && !is_empty_cell(*input);
}

Bytes bytes_or_none(const Value& value) { return parse_hex(trim(value.text)).value_or(Bytes()); }

// Of a row with an empty input. A heading or a total has no result, and a rule has only strokes.
bool is_decoration(const Value& row) {
  if (const Value* result = first_member(row, kExpectedField))
    return bytes_or_none(*result).empty();
  const auto is_stroke = [](const Value& cell) {
    return cell.text.find_first_not_of(" -=_*#.") == std::string_view::npos;
  };
  if (row.children.size() > 1 && std::ranges::all_of(row.children, is_stroke)) return true;

  // A worker is sent only the named columns, so the others must not make a rule into a call.
  const auto is_named = [](const Value& cell) { return !cell.name.empty() && is_utf8(cell.name); };
  const auto says_something = [&](const Value& cell) { return is_named(cell) && !is_stroke(cell); };
  return std::ranges::count_if(row.children, is_named) > 1 &&
         std::ranges::none_of(row.children, says_something);
}

bool expects_other_than_one(const Value& object) {
  const Value* error = first_member(object, kExpectedErrorField);
  if (error != nullptr && !error->text.empty()) return true;
  const Value* result = first_member(object, kExpectedField);
  const Bytes expected = result == nullptr ? Bytes() : bytes_or_none(*result);
  return !expected.empty() && expected.back() != 1;
}

}  // namespace

const RecordFormat& Precompiles::format() {
  static constexpr std::array kFields = {&kIdField, &kSchemeField, &kCallInputField};
  static constexpr RecordFormat kFormat = {
      .title = "PrecompileCall",
      .kind = "a precompile's call",
      .fields = kFields,
      .is_told_by = is_call,
      .advice = "--scheme eip197, eip2537 or kzg, or use `pairlane call`"};
  return kFormat;
}

PrecompileClaim Precompiles::read(const Reading& record) {
  const Value& input = record.fields.require(kCallInputField);
  PrecompileClaim call = {record.scheme, as_bytes(input)};
  require_few_pairs(call.input.size() / precompile_pair_bytes(call.scheme));
  // Only on bn254 is the empty call valid.
  if (call.scheme == kEip197 && is_empty_cell(input) && is_decoration(record.object)) {
    refuse(Reason::kMissingField, input.name,
           "is empty, and the row has no result either; if it is the empty call, write 0x");
  }
  if (expects_other_than_one(record.object)) {
    record.remarks().caveat =
        "the check returns 1 where the record expects otherwise; `pairlane call` compares them";
  }
  return call;
}

void Precompiles::write(std::string& out, const PrecompileClaim& claim) {
  append_hex_member(out, "input", claim.input);
}

}  // namespace pairlane
