#include "records/claim_record.h"

#include <array>
#include <cassert>

#include "records/fields.h"
#include "records/text.h"

namespace pairlane::records {
namespace {

using enum Field;

constexpr FieldSet kBlsFields = {kId,  kScheme, kDst,  kSignature, kPubkey,  kPubkeys,
                                 kKey, kKeys,   kBits, kBitlist,   kMessage, kMessages};

Bytes bytes_of(const Value& member) { return as_bytes(member, member.name); }

void read_keys(const Fields& fields, Field source, BlsClaim& claim) {
  const Value& member = fields.require(source);
  if (source == kPubkey) claim.keys.push_back(bytes_of(member));
  if (source == kPubkeys) claim.keys = as_list(member, as_bytes);
  if (source == kKey) claim.key_indices.push_back(as_index(member, member.name));
  if (source == kKeys) claim.key_indices = as_list(member, as_index);

  if (const std::optional<Field> selection = fields.one_of({kBits, kBitlist})) {
    const Value& bits = fields.require(*selection);
    if (source != kKeys) refuse_together(bits, member);
    claim.selection = {.bits = bytes_of(bits), .has_closing_bit = selection == kBitlist};
  }
}

BlsClaim read_bls(const Fields& fields, const Pins& pins, Scheme scheme) {
  fields.allow_only(kBlsFields, "a BLS signature");
  const Field key_field = fields.one_of({kPubkey, kPubkeys, kKey, kKeys}).value_or(kPubkey);
  const Field message_field = fields.one_of({kMessage, kMessages}).value_or(kMessage);
  const bool one_key = key_field == kPubkey || key_field == kKey;

  BlsClaim claim;
  claim.scheme = scheme;
  claim.dst = resolve_dst(fields, pins);
  read_keys(fields, key_field, claim);

  const Value& messages = fields.require(message_field);
  if (message_field == kMessage) {
    claim.shape = one_key ? BlsShape::kSingle : BlsShape::kFastAggregate;
    claim.messages.push_back(bytes_of(messages));
  } else {
    if (one_key) refuse_together(messages, fields.require(key_field));
    claim.shape = BlsShape::kAggregate;
    claim.messages = as_list(messages, as_bytes);
  }
  claim.signature = bytes_of(fields.require(kSignature));
  return claim;
}

}  // namespace

Dialect claim_dialect() {
  static constexpr auto kColumns = std::to_array<std::string_view>(
      {"pubkey", "pubkeys", "key", "keys", "message", "messages", "signature"});
  return {.columns = kColumns};
}

std::optional<Claim> read_claim(const RawRecord& record, const Pins& pins, Label& label) {
  return job_or_refusal(label, [&]() -> Claim {
    const Fields fields = open_record(record, label);
    const Scheme scheme = resolve_scheme(fields, pins).value_or(kDefaultScheme);
    label.scheme = scheme;
    return read_bls(fields, pins, scheme);
  });
}

void append_claim_members(std::string& out, const BlsClaim& claim) {
  assert(claim.key_indices.empty());
  out += ",\"scheme\":";
  append_json_string(out, name(claim.scheme));
  if (claim.dst) {
    out += ",\"dst\":";
    append_json_string(out, *claim.dst);
  }
  if (claim.shape == BlsShape::kSingle) {
    out += ",\"pubkey\":";
    append_json_hex(out, claim.keys.at(0));
  } else {
    out += ",\"pubkeys\":";
    append_json_array(out, claim.keys, append_json_hex);
  }
  if (claim.shape == BlsShape::kAggregate) {
    out += ",\"messages\":";
    append_json_array(out, claim.messages, append_json_hex);
  } else {
    out += ",\"message\":";
    append_json_hex(out, claim.messages.at(0));
  }
  out += ",\"signature\":";
  append_json_hex(out, claim.signature);
}

}  // namespace pairlane::records
