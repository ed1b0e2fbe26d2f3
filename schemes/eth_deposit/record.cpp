// Beyond its signature, a record of a deposit must be safe to pay.
#include "schemes/eth_deposit/record.h"

#include <fmt/core.h>

#include <algorithm>

#include "fields/text.h"
#include "schemes/ethereum/record.h"

namespace pairlane {
namespace {

constexpr Field kForkVersionField = {"fork_version", Field::Type::kHex};

// The first byte of withdrawal credentials.
constexpr uint8_t kBlsType = 0;
constexpr uint8_t kCompoundingType = 2;

constexpr Payout::Kind kDepositPayout = {
    .noun = "deposit",
    .repeat_code = "repeated_key",
    .repeat_effect = ", so this deposit tops up the same validator",
    .conflict_code = "other_credentials",
    .conflict_effect = " with other credentials, and the chain keeps those that reach it first"};

ForkVersion read_fork_version(const Fields& fields, const Pins& pins) {
  const auto pinned = pins.settings.get(kNetworkPin);
  const auto given = as_array_if_present<ForkVersion>(fields.find(kForkVersionField));
  if (!given && !pinned)
    refuse(Reason::kMissingField, "fork_version", "is missing, and no --network supplies it");
  if (given && pinned && *given != *pinned) {
    refuse(Reason::kContradictsOption, "fork_version",
           fmt::format("is that of {}, but is pinned to {}", describe_network(*given),
                       describe_network(*pinned)));
  }
  return given ? *given : *pinned;
}

// Some tools call it `value`.
uint64_t read_amount(const Fields& fields) {
  const Value* value = fields.find(kValueField);
  const Value& amount = fields.find(kAmountField) == nullptr && value != nullptr
                            ? *value
                            : fields.require(kAmountField);
  if (value != nullptr && as_index(*value) != as_index(amount)) refuse_together(*value, amount);
  return as_index(amount);
}

// Type 0x00 holds the hash of a key, which has no run of zeros as long as an address's padding.
bool holds_padding(const Digest& credentials) {
  constexpr size_t kPaddingBytes = sizeof(Digest) - sizeof(Address) - 1;
  return !std::ranges::search_n(ByteView(credentials).subspan(1), kPaddingBytes, 0).empty();
}

void check_credentials(const Reading& record, const Digest& credentials) {
  const uint8_t type = credentials[0];
  const std::optional<Address> address = withdrawal_address(credentials);
  check_address(record, kCredentialsField.name, address);

  const auto unusable = [&](std::string_view problem) {
    record.refuse_as_unsafe(
        kBadCredentials,
        fmt::format("nobody can withdraw under credentials of type 0x{:02x}{}", type, problem));
  };
  if (type > kCompoundingType) {
    unusable(", which is no known type");
  } else if (type != kBlsType && !address) {
    unusable(" whose padding is wrong: eleven zero bytes must come before the address");
  } else if (type == kBlsType && holds_padding(credentials)) {
    unusable(" that hold an address or padding, in place of the hash of a BLS key");
  }
}

void check_amount(const Reading& record, const DepositClaim& deposit, const Unit& unit) {
  const uint8_t type = deposit.withdrawal_credentials[0];
  const uint64_t cap_gwei = (type == kCompoundingType ? 2048 : 32) * kGweiPerEth;
  const auto amount = [&] {
    return fmt::format("the amount is {} Gwei, or {}", deposit.amount_gwei,
                       unit.text(deposit.amount_gwei));
  };
  if (deposit.amount_gwei < kGweiPerEth) {
    record.refuse_as_unsafe(
        kAmountTooSmall, fmt::format("{}, and the deposit contract takes no less than {}", amount(),
                                     unit.text(kGweiPerEth)));
  } else if (deposit.amount_gwei > cap_gwei) {
    record.warn("amount_above_cap",
                fmt::format("{}, and under credentials of type 0x{:02x} only {} is staked",
                            amount(), type, unit.text(cap_gwei)));
  }
}

void note_deposit(const Reading& record, const DepositClaim& deposit, const Unit& unit) {
  note_terms(record, deposit.key, withdrawal_address(deposit.withdrawal_credentials),
             deposit.fork_version);
  std::string& members = record.remarks().members;
  append_hex_member(members, kCredentialsField.name, deposit.withdrawal_credentials);
  members += fmt::format(R"(,"amount":{},"stake":"{}")", deposit.amount_gwei,
                         unit.text(deposit.amount_gwei));
}

// One that has lost its credentials is still a deposit, and its failure must say so.
bool is_deposit(const Value& object) {
  const auto has = [&](const Field& field) { return first_member(object, field) != nullptr; };
  if (has(kCredentialsField)) return true;
  return (has(kAmountField) || has(kDataRootField)) && has(kPubkeyField) && !has({"message"});
}

const Value* depositor_of(const Value& object) {
  return is_deposit(object) ? first_member(object, kPubkeyField) : nullptr;
}

// The deposit tools leave keystores in the same folder, and a failed download leaves an error.
std::string_view neighbour_of_deposits(const Value& object) {
  const auto has = [&](const Field& field) { return first_member(object, field) != nullptr; };
  if (has(kSignatureField)) return "";
  if (has({"crypto"}) && has({"uuid"})) return "a keystore";
  const bool is_error = has({"code"}) && has({"message"}) && !has(kPubkeyField);
  return is_error ? "an API's report of an error" : "";
}

std::string describe_destination(const Digest& credentials) {
  if (const std::optional<Address> address = withdrawal_address(credentials)) {
    return fmt::format("withdrawals to 0x{} (type 0x{:02x})", hex_digits(*address), credentials[0]);
  }
  if (credentials[0] == 0) return "withdrawals by BLS keys, with no address yet (type 0x00)";
  return fmt::format("withdrawal credentials of no known form (type 0x{:02x})", credentials[0]);
}

}  // namespace

DepositClaim read_signed_deposit(const Value& object, const Pins& pins) {
  const Fields fields(object, Deposits::format().fields);
  return {.key = as_bytes(fields.require(kPubkeyField)),
          .signature = as_bytes(fields.require(kSignatureField)),
          .withdrawal_credentials = as_array<Digest>(fields.require(kCredentialsField)),
          .amount_gwei = read_amount(fields),
          .fork_version = read_fork_version(fields, pins),
          .message_root = as_array_if_present<Digest>(fields.find(kMessageRootField)),
          .data_root = as_array_if_present<Digest>(fields.find(kDataRootField))};
}

const RecordFormat& Deposits::format() {
  static constexpr std::array kFields = {
      &kIdField,          &kSchemeField,        &kPubkeyField,          &kCredentialsField,
      &kAmountField,      &kSignatureField,     &kMessageRootField,     &kDataRootField,
      &kForkVersionField, &kNetworkNameField,   &kOldNetworkNameField,  &kNetworkField,
      &kValueField,       &kStatedAddressField, &kOldStatedAddressField};
  static constexpr auto kPins = std::to_array<const SchemeOption*>({&kNetworkPin, &kAddressPin});
  static constexpr RecordFormat kFormat = {.title = "Deposit",
                                           .kind = "a deposit",
                                           .fields = kFields,
                                           .pins = kPins,
                                           .is_told_by = is_deposit,
                                           .by_default = kEthDeposit,
                                           .signer_of = depositor_of,
                                           .stranger_of = neighbour_of_deposits};
  return kFormat;
}

DepositClaim Deposits::read(const Reading& record) {
  DepositClaim deposit = read_signed_deposit(record.object, record.pins);
  const Unit unit = unit_of(deposit.fork_version);
  note_deposit(record, deposit, unit);
  check_network_names(record, record.object, deposit.fork_version);
  check_network_is_known(record, deposit.fork_version);
  check_credentials(record, deposit.withdrawal_credentials);
  check_amount(record, deposit, unit);
  record.remarks().payout = {.kind = &kDepositPayout,
                             .owner = "the key 0x" + hex_digits(deposit.key),
                             .network = describe_network(deposit.fork_version),
                             .destination = describe_destination(deposit.withdrawal_credentials),
                             .terms = deposit.withdrawal_credentials,
                             .gwei = deposit.amount_gwei,
                             .unit = unit};
  return deposit;
}

void Deposits::write(std::string& out, const DepositClaim& deposit) {
  append_hex_member(out, "pubkey", deposit.key);
  append_hex_member(out, "withdrawal_credentials", deposit.withdrawal_credentials);
  out += fmt::format(R"(,"amount":{})", deposit.amount_gwei);
  append_hex_member(out, "signature", deposit.signature);
  if (deposit.message_root) append_hex_member(out, "deposit_message_root", *deposit.message_root);
  if (deposit.data_root) append_hex_member(out, "deposit_data_root", *deposit.data_root);
  append_hex_member(out, "fork_version", deposit.fork_version);
  if (const Network* network = find_network(deposit.fork_version)) {
    out += fmt::format(R"(,"network_name":"{}")", network->name);
  }
}

}  // namespace pairlane
