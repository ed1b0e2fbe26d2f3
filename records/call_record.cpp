#include "records/call_record.h"

#include <fmt/core.h>

#include <array>

#include "fields/text.h"
#include "records/pair_record.h"
#include "schemes/catalogue.h"
#include "schemes/record_of_call.h"

namespace pairlane::records {
namespace {

constexpr Field kPrecompileField = {"precompile", Field::Type::kText};
constexpr Field kCallNameField = {"name"};  // As in the test files of geth.
constexpr std::array kCallFields = {&kIdField,       &kPrecompileField, &kCallInputField,
                                    &kCallNameField, &kExpectedField,   &kExpectedErrorField};

Precompile resolve_precompile(const Fields& fields, const CallPins& pins) {
  std::optional<std::string_view> pinned;
  if (pins.precompile) pinned = name(*pins.precompile);
  const std::optional<std::string_view> text = stated(fields.find(kPrecompileField), pinned);
  if (pins.precompile) return *pins.precompile;
  if (!text) refuse(Reason::kMissingField, "precompile", "is missing; give it, or --precompile");
  if (const std::optional<Precompile> precompile = find_precompile(*text)) return *precompile;
  throw Refusal(Reason::kUnknownScheme, fmt::format("there is no precompile {}; there are {}",
                                                    excerpt(*text), precompile_names()));
}

std::optional<Bytes> expectation(const Fields& fields) {
  const Value* output = fields.find(kExpectedField);
  const Value* error = fields.find(kExpectedErrorField);
  std::optional<Bytes> expected;
  if (output != nullptr) expected = as_bytes(*output);
  if (error == nullptr || as_text(*error).empty()) return expected;
  if (expected && !expected->empty()) refuse_together(*output, *error);
  return Bytes();
}

CallRequest call_of_text(const RawRecord& record, const CallPins& pins, Label& label) {
  label = {.line = record.line, .entry = record.entry};
  if (!pins.precompile) {
    throw Refusal(
        Reason::kNotAnObject,
        "a record must be a JSON object or a table's row; an input alone needs --precompile");
  }
  return {*pins.precompile, as_bytes(record.value, kCallInputField.name)};
}

CallRequest call_of_object(const RawRecord& record, const CallPins& pins, Label& label) {
  open_record(record, label);
  const Fields fields(record.value, kCallFields, [](const Value& member) {
    refuse_if_among(member, all_fields(), "a call");
    refuse_if_among(member, pair_fields(), "a call");
  });
  const Value* title = fields.find(kCallNameField);
  if (label.id.empty() && title != nullptr && title->is_text()) label.id = json_string(title->text);

  label.expected_output = expectation(fields);
  const Precompile precompile = resolve_precompile(fields, pins);
  const Value& input = fields.require(kCallInputField);
  if (!label.expected_output) refuse_if_empty_cell(input);
  return {precompile, as_bytes(input)};
}

}  // namespace

Dialect call_dialect() {
  static constexpr auto kColumns =
      std::to_array<std::string_view>({"input", "precompile", "expected", "output", "result"});
  return {
      .columns = kColumns, .sufficient_columns = std::span(kColumns).first(1), .bare_lines = true};
}

std::optional<CallRequest> read_call(const RawRecord& record, const CallPins& pins, Label& label) {
  return job_or_refusal(label, [&] {
    const bool is_bare = record.value.is_text() && !record.refusal;
    CallRequest call = (is_bare ? call_of_text : call_of_object)(record, pins, label);
    require_few_pairs(pair_count({call.precompile, call.input}));
    return call;
  });
}

std::optional<Refusal> failure_of(const Label& label, const PrecompileResult& result) {
  const auto& [outcome, output] = result;
  const std::optional<Bytes>& expected = label.expected_output;
  if (!outcome.valid()) {
    std::string message = message_of(outcome);
    if (expected && outcome.verdict() != Verdict::kUnprocessed) {
      message += expected->empty() ? "; the record expects a failure too"
                                   : "; the record expects an output instead";
    }
    return Refusal(outcome.reason, message);
  }
  if (!expected || *expected == output) return std::nullopt;
  return Refusal(kOutputMismatch, fmt::format("the record expects {}, and the call returns 0x{}",
                                              expected->empty() ? "a failure" : "another output",
                                              hex_digits(output)));
}

}  // namespace pairlane::records
