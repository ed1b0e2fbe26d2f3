#include "schemes/outcome.h"

#include <algorithm>
#include <array>

namespace pairlane {
namespace {

struct ReasonText {
  Reason reason;
  std::string_view name;
  std::string_view description;
};

using enum Reason;

constexpr auto kTexts = std::to_array<ReasonText>({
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

    {kNoKeys, "no_keys", "there are no keys"},
    {kCountMismatch, "count_mismatch", "the numbers of keys and messages do not fit"},
    {kRepeatedMessage, "repeated_message", "a basic aggregate may not repeat a message"},
    {kFastAggregateNotAllowed, "fast_aggregate_not_allowed",
     "only the -pop schemes and eth may aggregate keys on one message"},
    {kKeysSumToInfinity, "keys_sum_to_infinity", "the keys sum to infinity"},
    {kKeyIsInfinity, "key_is_infinity", "the key is the point at infinity"},
    {kEmptyDst, "empty_dst", "the domain separation tag is empty"},
    {kBadBits, "bad_bits", "the bits do not fit the list of key indices"},

    {kKeyBadLength, "key_bad_length", "the key has the wrong length for a compressed point"},
    {kKeyBadEncoding, "key_bad_encoding", "the key has wrong flag bits"},
    {kKeyOutOfRange, "key_out_of_range", "the key has a coordinate at or above p"},
    {kKeyNotOnCurve, "key_not_on_curve", "the key is not on the curve"},
    {kKeyNotInSubgroup, "key_not_in_subgroup", "the key is not in the prime-order subgroup"},

    {kSignatureBadLength, "signature_bad_length",
     "the signature has the wrong length for a compressed point"},
    {kSignatureBadEncoding, "signature_bad_encoding", "the signature has wrong flag bits"},
    {kSignatureOutOfRange, "signature_out_of_range",
     "the signature has a coordinate at or above p"},
    {kSignatureNotOnCurve, "signature_not_on_curve", "the signature is not on the curve"},
    {kSignatureNotInSubgroup, "signature_not_in_subgroup",
     "the signature is not in the prime-order subgroup"},

    {kG1BadLength, "g1_bad_length", "g1 has the wrong length for a compressed point"},
    {kG1BadEncoding, "g1_bad_encoding", "g1 has wrong flag bits, or its curve has no compression"},
    {kG1OutOfRange, "g1_out_of_range", "g1 has a coordinate at or above p"},
    {kG1NotOnCurve, "g1_not_on_curve", "g1 is not on the curve"},
    {kG1NotInSubgroup, "g1_not_in_subgroup", "g1 is not in the prime-order subgroup"},

    {kG2BadLength, "g2_bad_length", "g2 has the wrong length for a compressed point"},
    {kG2BadEncoding, "g2_bad_encoding", "g2 has wrong flag bits, or its curve has no compression"},
    {kG2OutOfRange, "g2_out_of_range", "g2 has a coordinate at or above p"},
    {kG2NotOnCurve, "g2_not_on_curve", "g2 is not on the twist"},
    {kG2NotInSubgroup, "g2_not_in_subgroup", "g2 is not in the prime-order subgroup"},
});

ReasonText text_of(Reason reason) {
  const auto* found = std::ranges::find(kTexts, reason, &ReasonText::reason);
  return found == kTexts.end() ? ReasonText{reason, "unknown", "unknown"} : *found;
}

}  // namespace

Verdict Outcome::verdict() const {
  if (reason == kValid) return Verdict::kValid;
  if (reason < kEquationFails) return Verdict::kUnprocessed;
  return reason < kBadJson ? Verdict::kInvalid : Verdict::kMalformed;
}

std::string Outcome::message() const {
  std::string text(describe(reason));
  if (position) text += " (entry " + std::to_string(*position) + ", counting from 0)";
  return text;
}

std::string_view name(Verdict verdict) {
  switch (verdict) {
    case Verdict::kUnprocessed:
      return "unprocessed";
    case Verdict::kValid:
      return "valid";
    case Verdict::kInvalid:
      return "invalid";
    case Verdict::kMalformed:
      return "malformed";
  }
  return "unknown";
}

std::string_view name(Reason reason) { return text_of(reason).name; }

std::string_view describe(Reason reason) { return text_of(reason).description; }

}  // namespace pairlane
