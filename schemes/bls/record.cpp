#include "schemes/bls/record.h"

#include <fmt/core.h>

#include <cassert>
#include <utility>

#include "fields/field_name.h"
#include "fields/text.h"

namespace pairlane {
namespace {

constexpr Field kKeyField = {"key", Field::Type::kInteger};
constexpr Field kKeysField = {"keys", Field::Type::kIntegerList};
constexpr Field kBitsField = {"bits", Field::Type::kHex};
constexpr Field kBitlistField = {"bitlist", Field::Type::kHex};
constexpr Field kMessagesField = {"messages", Field::Type::kHexList};

std::string to_dst(const Value& given) {
  if (given.text.empty() || !is_utf8(given.text)) throw Expected("UTF-8 text that is not empty");
  return std::string(given.text);
}

HeldBytes as_held_bytes(const Value& value, std::string_view field) {
  return as_bytes(value, field);
}

// The positions of the chosen keys, under the rules for indices.
std::vector<uint32_t> chosen_positions(const KeySelection& selection, size_t count,
                                       std::string_view field) {
  const size_t bytes = (count + (selection.has_closing_bit ? 1 : 0) + 7) / 8;
  if (selection.bits.size() != bytes) {
    refuse(
        kBadBits, field,
        fmt::format("must have {} bytes for {} keys, not {}", bytes, count, selection.bits.size()));
  }
  std::vector<uint32_t> positions;
  for (uint32_t i = 0; i < 8 * bytes; ++i) {
    const bool is_set = ((selection.bits[i / 8] >> (i % 8)) & 1) != 0;
    if (i < count) {
      if (is_set) positions.push_back(i);
    } else if (is_set != (selection.has_closing_bit && i == count)) {
      refuse(kBadBits, field, fmt::format("does not end after its bits for {} keys", count));
    }
  }
  return positions;
}

// Leaves the claim only the keys that have signed. A fault in one is told by its place among all.
void keep_chosen_keys(const Reading& record, const std::vector<uint32_t>& positions,
                      BlsClaim& claim) {
  std::vector<HeldBytes> all = std::exchange(claim.keys, {});
  for (const uint32_t position : positions) claim.keys.push_back(std::move(all[position]));
  record.remarks().message = [positions](Outcome outcome) {
    const bool is_of_a_key =
        outcome.reason == Reason::kKeyIsInfinity || outcome.reason == Reason::kKeysSumToInfinity ||
        (outcome.reason >= Reason::kKeyBadLength && outcome.reason <= Reason::kKeyNotInSubgroup);
    if (is_of_a_key && outcome.position && *outcome.position < positions.size()) {
      outcome.position = positions[*outcome.position];
    }
    return message_of(outcome);
  };
}

void read_keys(const Reading& record, const Field* source, BlsClaim& claim) {
  const Fields& fields = record.fields;
  const Value& member = fields.require(*source);
  if (source == &kPubkeyField) claim.keys.emplace_back(as_bytes(member));
  if (source == &kPubkeysField) claim.keys = as_list(member, as_held_bytes);
  if (source == &kKeyField) claim.key_indices = {as_index(member)};
  if (source == &kKeysField) claim.key_indices = as_list<uint64_t>(member, as_index);

  const Field* selection = fields.one_of({&kBitsField, &kBitlistField});
  if (selection == nullptr) return;
  const Value& bits = fields.require(*selection);
  if (source != &kKeysField && source != &kPubkeysField) refuse_together(bits, member);
  // A parser that saw the keys and missed the bits would take every key for a signer.
  if (!have_one_case(bits.name, member.name)) {
    refuse(Reason::kBadField, bits.name, "must be in the same case as " + excerpt(member.name));
  }
  KeySelection chosen = {.bits = as_bytes(bits), .has_closing_bit = selection == &kBitlistField};
  if (source == &kKeysField) {
    claim.selection = std::move(chosen);
  } else {
    keep_chosen_keys(record, chosen_positions(chosen, claim.keys.size(), bits.name), claim);
  }
}

// Or its failure would be blamed on its key.
void require_scheme_of_long_key(const Reading& record, const BlsClaim& claim) {
  const bool swapped =
      !claim.keys.empty() && claim.keys[0].size() == 96 && claim.signature.size() == 48;
  if (!swapped || record.pins.scheme || record.fields.find(kSchemeField) != nullptr) return;
  throw Refusal(Reason::kSchemeNotChosen,
                "the key has 96 bytes and the signature 48: give --scheme min-sig-pop, "
                "min-sig-basic or min-sig-aug");
}

}  // namespace

constinit const OptionOf<std::string> kDstPin({"dst", "TAG",
                                               "Domain separation tag, if not the scheme's own",
                                               "MY-APP-V1", default_dst},
                                              {to_dst});

std::optional<std::string> read_dst(const Reading& record) {
  const std::string_view own = default_dst(record.scheme);
  const auto pin = record.pins.settings.get(kDstPin);
  const std::string_view usual = pin ? *pin : own;
  const bool pinned = pin || record.pins.scheme;
  const std::string_view tag =
      stated(record.fields.find(kDstField), pinned ? std::optional(usual) : std::nullopt)
          .value_or(usual);
  if (tag != usual && !record.pins.any_scheme) {
    refuse(Reason::kSchemeNotChosen, "dst",
           "is not the scheme's own tag; give that tag as --dst, or let records choose with "
           "--scheme any");
  }
  return tag == own ? std::nullopt : std::optional(std::string(tag));
}

const RecordFormat& Bls::format() {
  static constexpr std::array kFields = {&kIdField,      &kSchemeField,    &kPubkeyField,
                                         &kMessageField, &kSignatureField, &kKeyField,
                                         &kDstField,     &kPubkeysField,   &kMessagesField,
                                         &kKeysField,    &kBitsField,      &kBitlistField};
  static constexpr auto kPins = std::to_array<const SchemeOption*>({&kDstPin});
  static constexpr RecordFormat kFormat = {.title = "Signature",
                                           .kind = "a BLS signature",
                                           .fields = kFields,
                                           .pins = kPins,
                                           .by_default = kMinPkPop};
  return kFormat;
}

BlsClaim Bls::read(const Reading& record) {
  const Fields& fields = record.fields;
  const Field* keys = fields.one_of({&kPubkeyField, &kPubkeysField, &kKeyField, &kKeysField});
  const bool one_key = keys != &kPubkeysField && keys != &kKeysField;

  BlsClaim claim;
  claim.scheme = record.scheme;
  claim.dst = read_dst(record);
  read_keys(record, keys != nullptr ? keys : &kPubkeyField, claim);
  if (fields.one_of({&kMessageField, &kMessagesField}) == &kMessagesField) {
    if (one_key) refuse_together(fields.require(kMessagesField), fields.require(*keys));
    claim.shape = BlsShape::kAggregate;
    claim.messages = as_list(fields.require(kMessagesField), as_held_bytes);
  } else {
    claim.shape = one_key ? BlsShape::kSingle : BlsShape::kFastAggregate;
    claim.messages.emplace_back(as_bytes(fields.require(kMessageField)));
  }
  claim.signature = as_bytes(fields.require(kSignatureField));
  require_scheme_of_long_key(record, claim);
  return claim;
}

void Bls::write(std::string& out, const BlsClaim& claim) {
  assert(claim.key_indices.empty());
  if (claim.dst) {
    out += ",\"dst\":";
    append_json_string(out, *claim.dst);
  }
  if (claim.shape == BlsShape::kSingle) {
    append_hex_member(out, "pubkey", claim.keys.at(0));
  } else {
    out += ",\"pubkeys\":";
    append_json_array(out, claim.keys, append_json_hex);
  }
  if (claim.shape == BlsShape::kAggregate) {
    out += ",\"messages\":";
    append_json_array(out, claim.messages, append_json_hex);
  } else {
    append_hex_member(out, "message", claim.messages.at(0));
  }
  append_hex_member(out, "signature", claim.signature);
}

}  // namespace pairlane
