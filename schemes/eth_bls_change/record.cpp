// The entries of a bls_to_execution_change file. A change is made once and for good.
#include "schemes/ethereum/record.h"

#include <fmt/core.h>

#include "fields/text.h"
#include "schemes/eth_bls_change/scheme.h"

namespace pairlane {
namespace {

constexpr Field kChangeField = {"message", Field::Type::kObject};
constexpr Field kValidatorField = {"validator_index", Field::Type::kInteger};
constexpr Field kFromKeyField = {"from_bls_pubkey", Field::Type::kHex};
constexpr Field kToAddressField = {"to_execution_address", Field::Type::kHex};
constexpr std::array kSignedFields = {&kValidatorField, &kFromKeyField, &kToAddressField};

constexpr Field kMetadataField = {"metadata", Field::Type::kObject, Field::Trait::kLocal};
constexpr Field kGenesisRootField = {"genesis_validators_root", Field::Type::kHex};
constexpr std::array kChainFields = {&kNetworkNameField, &kGenesisRootField};

constexpr Payout::Kind kChangePayout = {
    .noun = "change",
    .repeat_code = "repeated_validator",
    .repeat_effect = ", and the chain takes one change for each",
    .conflict_code = "other_address",
    .conflict_effect = " with another address, and the chain keeps the one that reaches it first"};

bool is_change(const Value& object) {
  const Value* message = find_member(object, kChangeField);
  return message != nullptr && message->kind == Value::Kind::kObject &&
         (find_member(*message, kFromKeyField) != nullptr ||
          find_member(*message, kToAddressField) != nullptr);
}

const Value* withdrawal_key_of(const Value& object) {
  const Value* message = first_member(object, kChangeField);
  return message == nullptr ? nullptr : first_member(*message, kFromKeyField);
}

// Validators sign these in the same form. ethdo has put an exit in "exit", and at first had no
// message around its fields.
std::string_view other_signed_message(const Value& object) {
  if (const Value* exit = first_member(object, {"exit"})) return other_signed_message(*exit);
  const Value* message = first_member(object, kChangeField);
  const auto has = [&](const Field& field) {
    return first_member(message != nullptr ? *message : object, field) != nullptr;
  };
  if (has({"fee_recipient"}) && has({"gas_limit"})) return "a registration with a builder";
  const bool is_exit = has({"epoch"}) && has(kValidatorField);
  return is_exit && !has(kPubkeyField) && !has(kFromKeyField) ? "a voluntary exit" : "";
}

// Out of its place, a field would be seen by people and not by us.
void refuse_members(const Value& object, FieldList misplaced, std::string_view place) {
  for (const Value& member : object.children) refuse_if_among(member, misplaced, place);
}

const Network* network_with_root(const std::optional<Digest>& root) {
  const auto* found = std::ranges::find_if(kNetworks, [&](const Network& network) {
    return root && known_genesis_root(network.fork_version) == root;
  });
  return found == kNetworks.end() ? nullptr : found;
}

// A file has no fork version, so its network's name stands for one; or else its root does.
ForkVersion choose_network(const Pins& pins, const Value* name, const std::optional<Digest>& root) {
  const auto pinned = pins.settings.get(kNetworkPin);
  const Network* named = name == nullptr ? nullptr : find_network(lower_case(trim(name->text)));
  if (pinned && named != nullptr && named->fork_version != *pinned) {
    refuse(Reason::kContradictsOption, name->name,
           fmt::format("is {}, but is pinned to {}", named->name, describe_network(*pinned)));
  }
  if (pinned) return *pinned;
  if (named == nullptr) named = network_with_root(root);
  if (named == nullptr) {
    refuse(Reason::kMissingField, kMetadataField.name,
           "names no known network, and no --network supplies one");
  }
  return named->fork_version;
}

Digest choose_root(const Reading& record, const ForkVersion& network,
                   const std::optional<Digest>& given) {
  const std::optional<Digest> known = known_genesis_root(network);
  if (known && given && known != given) {
    refuse(kNetworkMismatch, kGenesisRootField.name, "is not that of " + describe_network(network));
  }
  if (known) return *known;
  if (!given) {
    refuse(Reason::kMissingField, kGenesisRootField.name,
           "is missing, and none is built in for " + describe_network(network));
  }
  record.warn("unknown_genesis_root",
              fmt::format("no root is built in for {}; check that it is 0x{}",
                          describe_network(network), hex_digits(*given)));
  return *given;
}

void read_chain(const Reading& record, BlsChangeClaim& change) {
  static constexpr Value kNone = {.kind = Value::Kind::kObject};
  const Value* given = record.fields.find(kMetadataField);
  const Value& metadata = given == nullptr ? kNone : as_object(*given, given->name);
  refuse_members(metadata, kSignedFields, "the metadata of a change");
  const Fields chain(metadata, kChainFields);
  const Value* name = chain.find(kNetworkNameField);
  const auto root = as_array_if_present<Digest>(chain.find(kGenesisRootField));
  change.fork_version = choose_network(record.pins, name, root);
  change.genesis_validators_root = choose_root(record, change.fork_version, root);
  check_network_names(record, metadata, change.fork_version);
  check_network_names(record, record.object, change.fork_version);
}

}  // namespace

const RecordFormat& BlsChanges::format() {
  static constexpr std::array kFields = {&kIdField, &kSchemeField, &kChangeField, &kSignatureField,
                                         &kMetadataField};
  static constexpr auto kPins = std::to_array<const SchemeOption*>({&kNetworkPin, &kAddressPin});
  static constexpr RecordFormat kFormat = {.title = "BlsChange",
                                           .kind = "a change of withdrawal credentials",
                                           .fields = kFields,
                                           .pins = kPins,
                                           .is_told_by = is_change,
                                           .by_default = kEthBlsChange,
                                           .signer_of = withdrawal_key_of,
                                           .stranger_of = other_signed_message};
  return kFormat;
}

BlsChangeClaim BlsChanges::read(const Reading& record) {
  constexpr std::string_view kTop = "a change, outside its message and metadata";
  refuse_members(record.object, kSignedFields, kTop);
  refuse_members(record.object, std::array{&kGenesisRootField}, kTop);
  const Fields message(as_object(record.fields.require(kChangeField), kChangeField.name),
                       kSignedFields, [](const Value& member) {
                         refuse(Reason::kConflictingFields, member.name,
                                "is in the message, where no signature covers it");
                       });
  BlsChangeClaim change = {.key = as_bytes(message.require(kFromKeyField)),
                           .signature = as_bytes(record.fields.require(kSignatureField)),
                           .validator_index = as_index(message.require(kValidatorField)),
                           .address = as_array<Address>(message.require(kToAddressField))};
  read_chain(record, change);
  note_terms(record, change.key, change.address, change.fork_version);
  record.remarks().members += fmt::format(R"(,"validator_index":{})", change.validator_index);
  check_address(record, kToAddressField.name, change.address);
  record.remarks().payout = {.kind = &kChangePayout,
                             .owner = fmt::format("validator {}", change.validator_index),
                             .network = describe_network(change.fork_version),
                             .destination = "withdrawals to 0x" + hex_digits(change.address),
                             .terms = ssz_leaf(change.address)};
  return change;
}

void BlsChanges::write(std::string& out, const BlsChangeClaim& change) {
  out += fmt::format(R"(,"message":{{"validator_index":"{}")", change.validator_index);
  append_hex_member(out, kFromKeyField.name, change.key);
  append_hex_member(out, kToAddressField.name, change.address);
  out += '}';
  append_hex_member(out, kSignatureField.name, change.signature);
  out += R"(,"metadata":{"genesis_validators_root":)";
  append_json_hex(out, change.genesis_validators_root);
  if (const Network* network = find_network(change.fork_version)) {
    out += fmt::format(R"(,"network_name":"{}")", network->name);
  }
  out += '}';
}

}  // namespace pairlane
