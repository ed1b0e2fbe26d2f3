#include "fields/text.h"
#include "schemes/format.h"
#include "schemes/precompiles/scheme.h"
#include "schemes/record_of_call.h"

namespace pairlane {
namespace {

// An empty cell is the empty call only where the scheme is known: a table may mix records.
bool is_call(const Value& object) {
  const Value* input = find_member(object, kCallInputField);
  return input != nullptr && input->is_text() && !is_empty_cell(*input);
}

// Empty if the record has none.
Bytes expected_output(const Value& object) {
  const Value* result = first_member(object, kExpectedField);
  return result == nullptr ? Bytes() : parse_hex(trim(result->text)).value_or(Bytes());
}

bool expects_other_than_one(const Value& object) {
  const Value* error = first_member(object, kExpectedErrorField);
  if (error != nullptr && !error->text.empty()) return true;
  const Bytes expected = expected_output(object);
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
  // Only on bn254 is the empty call valid. A total under `result` is shorter than a check's output.
  if (call.scheme == kEip197 && expected_output(record.object).size() != kEvmWordBytes) {
    refuse_if_empty_cell(input);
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
