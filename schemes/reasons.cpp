#include "schemes/reasons.h"

#include <algorithm>
#include <array>

#include "schemes/registry.h"

namespace pairlane {
namespace {

using enum Reason;

constexpr auto kSharedReasons = std::to_array<ReasonText>({
    {kNotJudged, "not_judged", "the record was not judged"},
    {kOverloaded, "overloaded", "the queue is full"},
    {kDeadline, "deadline", "the deadline passed before the record's turn"},
    {kCancelled, "cancelled", "the request was cancelled"},
    {kShuttingDown, "shutting_down", "the verifier is shutting down"},
    {kUnknownKey, "unknown_key", "no key table holds a key with this index"},
    {kWrongKeyTable, "wrong_key_table", "the key table holds keys of the other group"},
    {kInternalError, "internal_error", "the verifier failed, probably for lack of memory"},
    {kUnsupported, "unsupported",
     "the record's curve lacks the mode or variant that was asked for"},
    {kValid, "valid", "the record verifies"},
    {kEquationFails, "equation_fails", "the pairing equation does not hold"},
    {kBadJson, "bad_json", "the text is not JSON"},
    {kBadCsv, "bad_csv", "the row does not fit the table"},
    {kNotAnObject, "not_an_object", "a record must be a JSON object"},
    {kRecordTooLarge, "record_too_large", "the record is larger than the limit"},
    {kDuplicateField, "duplicate_field", "a field is given twice"},
    {kMissingField, "missing_field", "a field is missing"},
    {kBadField, "bad_field", "a field has the wrong type or form"},
    {kBadHex, "bad_hex", "a field is not hexadecimal"},
    {kConflictingFields, "conflicting_fields", "the fields give the record two meanings"},
    {kUnknownScheme, "unknown_scheme", "there is no such scheme"},
    {kUnknownCurve, "unknown_curve", "there is no such curve"},
    {kContradictsOption, "contradicts_option", "the record contradicts an option"},
    {kSchemeNotChosen, "scheme_not_chosen", "no option admits the record's scheme or tag"},
    {kWrongIndex, "wrong_index", "the key would not get the index that its record states"},
    {kNoKeys, "no_keys", "there are no keys"},
    {kKeysSumToInfinity, "keys_sum_to_infinity", "the keys of one message sum to infinity"},
    {kKeyIsInfinity, "key_is_infinity", "the key is the point at infinity"},
    {kInputBadLength, "input_bad_length", "the precompile takes no input of that length"},
    {kKeyBadLength, "key_bad_length", "the key has the wrong length for its scheme"},
    {kKeyBadEncoding, "key_bad_encoding", "the key has wrong flag bits"},
    {kKeyOutOfRange, "key_out_of_range", "the key has a coordinate at or above p"},
    {kKeyNotOnCurve, "key_not_on_curve", "the key is not on the curve"},
    {kKeyNotInSubgroup, "key_not_in_subgroup", "the key is not in the prime-order subgroup"},
    {kSignatureBadLength, "signature_bad_length",
     "the signature has the wrong length for its scheme"},
    {kSignatureBadEncoding, "signature_bad_encoding", "the signature has wrong flag bits"},
    {kSignatureOutOfRange, "signature_out_of_range",
     "the signature has a coordinate at or above p"},
    {kSignatureNotOnCurve, "signature_not_on_curve", "the signature is not on the curve"},
    {kSignatureNotInSubgroup, "signature_not_in_subgroup",
     "the signature is not in the prime-order subgroup"},
    {kG1BadLength, "g1_bad_length", "g1 has the wrong length for a compressed point"},
    {kG1BadEncoding, "g1_bad_encoding", "g1 has wrong flag bits, or its curve has no compression"},
    {kG1OutOfRange, "g1_out_of_range", "g1 has a coordinate too large for its field"},
    {kG1NotOnCurve, "g1_not_on_curve", "g1 is not on the curve"},
    {kG1NotInSubgroup, "g1_not_in_subgroup", "g1 is not in the prime-order subgroup"},
    {kG2BadLength, "g2_bad_length", "g2 has the wrong length for a compressed point"},
    {kG2BadEncoding, "g2_bad_encoding", "g2 has wrong flag bits, or its curve has no compression"},
    {kG2OutOfRange, "g2_out_of_range", "g2 has a coordinate too large for its field"},
    {kG2NotOnCurve, "g2_not_on_curve", "g2 is not on the twist"},
    {kG2NotInSubgroup, "g2_not_in_subgroup", "g2 is not in the prime-order subgroup"},
    {kGtBadLength, "gt_bad_length", "the value has the wrong length for GT"},
    {kGtOutOfRange, "gt_out_of_range", "the value has a coefficient at or above p"},
    {kGtNotInSubgroup, "gt_not_in_subgroup", "the value is not in GT"},
    {kScalarTooLong, "scalar_too_long", "the scalar has more than 80 bytes"},
    {kResidueBadLength, "residue_bad_length", "the field element has the wrong length"},
    {kResidueOutOfRange, "residue_out_of_range", "the field element is at or above p"},
});

constexpr auto kAllReasons = []<class... Family>(std::type_identity<std::tuple<Family...>>) {
  return concatenated(kSharedReasons, Family::kReasons...);
}(std::type_identity<Families>());
static_assert(are_distinct(kAllReasons, &ReasonText::reason) &&
              are_distinct(kAllReasons, &ReasonText::name));

ReasonText text_of(Reason reason) {
  const auto* found = std::ranges::find(kAllReasons, reason, &ReasonText::reason);
  return found == kAllReasons.end() ? ReasonText{reason, "unknown", "unknown"} : *found;
}

}  // namespace

std::string_view name(Verdict verdict) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"unprocessed", "valid", "invalid", "malformed"});
  const auto number = static_cast<size_t>(verdict);
  return number < kNames.size() ? kNames[number] : "unknown";
}

std::string_view name(Reason reason) { return text_of(reason).name; }

std::string_view describe(Reason reason) { return text_of(reason).description; }

std::optional<Reason> find_reason(std::string_view name) {
  const auto* found = std::ranges::find(kAllReasons, name, &ReasonText::name);
  return found == kAllReasons.end() ? std::nullopt : std::optional(found->reason);
}

std::string message_of(const Outcome& outcome) {
  const ReasonText text = text_of(outcome.reason);
  if (!outcome.position) return std::string(text.description);
  const std::string place =
      text.place != nullptr ? text.place(*outcome.position)
                            : "entry " + std::to_string(*outcome.position) + ", counting from 0";
  return std::string(text.description) + " (" + place + ")";
}

}  // namespace pairlane
