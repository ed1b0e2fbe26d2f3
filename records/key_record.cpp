#include "records/key_record.h"

#include <array>

#include "records/fields.h"

namespace pairlane::records {
namespace {

constexpr size_t kCompressedG2Bytes = 96;

KeyRecord read_object(const Fields& fields) {
  // A second key would be left out, and later indices would not be the ones that the user expects.
  const Value& key = fields.require(Field::kPubkey);
  if (const Value* others = fields.find(Field::kPubkeys)) refuse_together(key, *others);

  KeyRecord record{.key = as_bytes(key, key.name)};
  if (const Value* proof = fields.find(Field::kProof)) record.proof = as_bytes(*proof, proof->name);
  return record;
}

}  // namespace

Dialect key_dialect() {
  static constexpr auto kColumns = std::to_array<std::string_view>({"pubkey"});
  return {.columns = kColumns, .min_columns = 1, .bare_lines = true};
}

std::optional<KeyRecord> read_key(const RawRecord& record, const Pins& pins, Label& label) {
  return job_or_refusal(label, [&] {
    KeyRecord key;
    std::optional<Scheme> named = pins.scheme;
    if (record.value.is_text()) {
      label = {.line = record.line};
      if (record.value.text.starts_with('#') || record.value.text.starts_with("//")) {
        throw Refusal(Reason::kBadField, "the line is a comment, and a list of keys may have none");
      }
      key.key = as_bytes(record.value, "pubkey");
    } else {
      const Fields fields = open_record(record, label);
      named = resolve_scheme(fields, pins);
      key = read_object(fields);
    }

    // The key of a deposit is a min-pk-pop key.
    if (named == Scheme::kEthDeposit) named = Scheme::kMinPkPop;
    if (named && !is_bls(*named)) {
      throw Refusal(Reason::kUnknownScheme,
                    "a key table holds no keys of " + std::string(name(*named)));
    }
    const bool in_g2 = key.key.size() == kCompressedG2Bytes;
    if (named && (key_group(*named) == Group::kG2) != in_g2) {
      throw Refusal(Reason::kKeyBadLength);
    }
    label.scheme = named.value_or(in_g2 ? Scheme::kMinSigPop : Scheme::kMinPkPop);
    return key;
  });
}

}  // namespace pairlane::records
