#include <fmt/core.h>

#include "fields/text.h"
#include "schemes/format.h"
#include "schemes/precompiles/scheme.h"

namespace pairlane {
namespace {

constexpr Field kInputField = {"input", Field::Type::kHex, Field::Trait::kMayBeEmpty};

// An empty cell is the empty call only where the scheme is known: a table may mix records.
bool is_call(const Value& object) {
  const Value* input = find_member(object, kInputField);
  return input != nullptr && (input->kind != Value::Kind::kCell || !input->text.empty());
}

}  // namespace

const RecordFormat& Precompiles::format() {
  static constexpr std::array kFields = {&kIdField, &kSchemeField, &kInputField};
  static constexpr RecordFormat kFormat = {.title = "PrecompileCall",
                                           .kind = "a precompile's call",
                                           .fields = kFields,
                                           .is_told_by = is_call,
                                           .advice = "--scheme eip197 or --scheme eip2537"};
  return kFormat;
}

PrecompileClaim Precompiles::read(const Reading& record) {
  PrecompileClaim call = {record.scheme, as_bytes(record.fields.require(kInputField))};
  if (call.input.size() / precompile_pair_bytes(call.scheme) > kMaxPairs) {
    refuse(Reason::kRecordTooLarge, "input",
           fmt::format("holds more than the limit of {} pairs", kMaxPairs));
  }
  return call;
}

void Precompiles::write(std::string& out, const PrecompileClaim& claim) {
  append_hex_member(out, "input", claim.input);
}

}  // namespace pairlane
