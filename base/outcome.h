// Verdicts, and the stable reasons behind them.
#pragma once

#include <cstdint>
#include <optional>

namespace pairlane {

enum class Verdict : uint8_t { kUnprocessed, kValid, kInvalid, kMalformed };

// The hundreds of a reason give its verdict. These are shared, and each scheme declares more of its
// own. The numbers are part of the C API: never renumber.
enum class Reason : uint16_t {
  // Unprocessed. Zero is among these, so that an outcome nobody wrote is never valid.
  kNotJudged = 0,
  kOverloaded,
  kDeadline,
  kCancelled,
  kShuttingDown,
  kUnknownKey,
  kWrongKeyTable,
  kInternalError,
  kUnsupported,

  kValid = 100,

  // Invalid.
  kEquationFails = 200,

  // Malformed: the record's text.
  kBadJson = 300,
  kBadCsv,
  kNotAnObject,
  kRecordTooLarge,
  kDuplicateField,
  kMissingField,
  kBadField,
  kBadHex,
  kConflictingFields,
  kUnknownScheme,
  kUnknownCurve,
  kContradictsOption,
  kSchemeNotChosen = 313,
  kWrongIndex = 315,

  // Malformed: a list of keys.
  kNoKeys = 400,
  kKeysSumToInfinity = 404,
  kKeyIsInfinity,

  // Malformed: the input of a precompile.
  kInputBadLength = 424,

  // Malformed: a point. Each run of five follows the order of PointFault.
  kKeyBadLength = 500,
  kKeyBadEncoding,
  kKeyOutOfRange,
  kKeyNotOnCurve,
  kKeyNotInSubgroup,
  kSignatureBadLength = 510,
  kSignatureBadEncoding,
  kSignatureOutOfRange,
  kSignatureNotOnCurve,
  kSignatureNotInSubgroup,
  kG1BadLength = 520,
  kG1BadEncoding,
  kG1OutOfRange,
  kG1NotOnCurve,
  kG1NotInSubgroup,
  kG2BadLength = 530,
  kG2BadEncoding,
  kG2OutOfRange,
  kG2NotOnCurve,
  kG2NotInSubgroup,
  kProofBadLength = 550,
  kProofBadEncoding,
  kProofOutOfRange,
  kProofNotOnCurve,
  kProofNotInSubgroup,

  // Malformed: the other inputs of group operations.
  kGtBadLength = 590,
  kGtOutOfRange = 592,
  kGtNotInSubgroup = 594,
  kScalarTooLong,
  kResidueBadLength,
  kResidueOutOfRange,
};

struct Outcome {
  Reason reason = Reason::kNotJudged;
  // Which of a record's several keys, messages, pairs or inputs is at fault, counted from 0.
  std::optional<uint32_t> position = std::nullopt;

  [[nodiscard]] bool valid() const { return reason == Reason::kValid; }
  [[nodiscard]] Verdict verdict() const {
    if (valid()) return Verdict::kValid;
    if (reason < Reason::kEquationFails) return Verdict::kUnprocessed;
    return reason < Reason::kBadJson ? Verdict::kInvalid : Verdict::kMalformed;
  }

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

}  // namespace pairlane
