// How a family's records are written, and what its reader is given.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/numbers/plain.h"
#include "fields/fields.h"
#include "schemes/options.h"
#include "schemes/reasons.h"

namespace pairlane {

// Fields that several kinds of record have.
inline constexpr Field kIdField = {"id"};
inline constexpr Field kSchemeField = {"scheme", Field::Type::kText};
inline constexpr Field kPubkeyField = {"pubkey", Field::Type::kHex, {}, {"public_key", "pub_key"}};
inline constexpr Field kSignatureField = {"signature", Field::Type::kHex};

struct RecordFormat {
  std::string_view title;  // "KzgOpening"
  std::string_view kind;   // For messages: "a KZG opening".
  FieldList fields;        // With kIdField and kSchemeField. The commonest come first.
  SchemeOptions pins = {};
  // The fields that tell such a record, though it names no scheme.
  bool (*is_told_by)(const Value& object) = nullptr;
  // The scheme of such a record, if it needs no option. If it does, `advice` names the options.
  std::optional<Scheme> by_default = std::nullopt;
  std::string_view advice = {};
  // What another tool writes in `scheme` for the family's first scheme.
  std::string_view other_scheme_name = {};
  // The fields for which the entries stand, if a record is an array of as many arrays.
  FieldList arguments = {};

  // These two describe an object that was refused, and never throw. The member with the key by
  // which people find it, if it is such a record.
  const Value* (*signer_of)(const Value& object) = nullptr;
  // What it is, if it is a relative of such records that no scheme verifies: "a voluntary exit".
  std::string_view (*stranger_of)(const Value& object) = nullptr;
};

// Something that the operator should know, and that leaves the verdict alone.
struct Warning {
  std::string_view code;  // Static, and stable for programs.
  std::string text;       // Safe to print.
};

// The coin in which people count a network's stake.
struct Unit {
  std::string_view symbol;
  uint64_t gwei = 1;

  // "1,024.5 ETH". It is exact.
  [[nodiscard]] std::string text(Uint128 amount_gwei) const;
  friend auto operator<=>(const Unit&, const Unit&) = default;
};

// Where a record directs money, for the summary and for comparing records.
struct Payout {
  struct Kind {
    std::string_view noun;  // "deposit"
    // If its owner has come before, with the same terms or with others.
    std::string_view repeat_code, repeat_effect;
    std::string_view conflict_code, conflict_effect;
  };

  const Kind* kind = nullptr;
  std::string owner;        // "the key 0x..."
  std::string network;      // "hoodi (fork version 10000910)"
  std::string destination;  // "withdrawals to 0x..."
  Digest terms{};
  std::optional<uint64_t> gwei = std::nullopt;
  Unit unit = {};
};

// A key of the wrong length still tells its record, unless it would flood the result.
inline constexpr size_t kLongestSignerBytes = 96;

// What a few kinds of record leave for their result.
struct Remarks {
  std::vector<Warning> warnings = {};
  Bytes signer = {};         // The key by which people find the record.
  std::string members = {};  // What it says, for scripts: JSON members, each after a comma.
  std::optional<Payout> payout = std::nullopt;
  std::string_view caveat = {};  // Static. For the summary: what "valid" does and does not mean.
  // In place of message_of(), where the record's text tells more of a failure.
  std::function<std::string(const Outcome&)> message = nullptr;
};

struct Reading {
  Scheme scheme;
  const Value& object;
  const Fields& fields;
  const Pins& pins;
  std::shared_ptr<Remarks>& kept_remarks;

  [[nodiscard]] Remarks& remarks() const;
  // Once for each code.
  void warn(std::string_view code, std::string text) const;
  // Throws Refusal; or, if the operator allows what is unsafe, warns.
  void refuse_as_unsafe(Reason reason, std::string text) const;
};

// With the outcome's own words.
Refusal refusal_for(const Outcome& outcome);

}  // namespace pairlane
