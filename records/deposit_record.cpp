#include "records/deposit_record.h"

#include <fmt/core.h>

#include <algorithm>

#include "records/text.h"
#include "schemes/deposit.h"

namespace pairlane::records {
namespace {

using enum Field;

constexpr FieldSet kDepositFields = {kId,
                                     kScheme,
                                     kPubkey,
                                     kWithdrawalCredentials,
                                     kAmount,
                                     kSignature,
                                     kDepositMessageRoot,
                                     kDepositDataRoot,
                                     kForkVersion};

ForkVersion resolve_fork_version(const Fields& fields, const Pins& pins) {
  if (fields.find(kForkVersion) == nullptr) {
    if (pins.network) return *pins.network;
    refuse(Reason::kMissingField, "fork_version", "is missing, and no --network supplies it");
  }
  const auto given = as_array<ForkVersion>(fields.require(kForkVersion));
  if (pins.network && given != *pins.network) {
    refuse(Reason::kContradictsOption, "fork_version",
           fmt::format("is that of {}, but is pinned to {}", describe_network(given),
                       describe_network(*pins.network)));
  }
  return given;
}

void require_address(const Digest& credentials, const Address& pinned) {
  const std::optional<Address> address = withdrawal_address(credentials);
  if (address == pinned) return;
  refuse(Reason::kContradictsOption, "withdrawal_credentials",
         fmt::format("names {}, but the address is pinned to 0x{}",
                     address ? "0x" + hex_digits(*address) : "no address", hex_digits(pinned)));
}

// The signature covers the fork version and not the name, yet the name is what people read.
void check_network_name(const Value& member, const ForkVersion& fork_version, Remarks& remarks) {
  const std::string lower = lower_case(trim(member.text));
  if (lower.empty() || find_network(lower) == find_network(fork_version)) return;
  remarks.warnings.push_back({Warning::Kind::kNetworkName,
                              fmt::format("{} says {}, but the deposit is for {}", member.name,
                                          excerpt(member.text), describe_network(fork_version))});
}

Remarks remarks_on(const Value& object, const DepositClaim& deposit) {
  Remarks remarks = {.deposit = deposit};
  for (const std::string_view field : {"network_name", "eth2_network_name"}) {
    const Value* member = find_member(object, {field});
    if (member != nullptr) check_network_name(*member, deposit.fork_version, remarks);
  }
  if (deposit.amount_gwei < kGweiPerEth) {
    remarks.warnings.push_back(
        {Warning::Kind::kSmallAmount,
         fmt::format("the amount is {} Gwei, and the deposit contract takes no less than 1 ETH",
                     deposit.amount_gwei)});
  }
  return remarks;
}

}  // namespace

DepositClaim read_deposit(const Value& object, const Fields& fields, const Pins& pins,
                          Label& label) {
  fields.allow_only(kDepositFields, "a deposit");
  DepositClaim deposit = {
      .key = as_bytes(fields.require(kPubkey), "pubkey"),
      .signature = as_bytes(fields.require(kSignature), "signature"),
      .withdrawal_credentials = as_array<Digest>(fields.require(kWithdrawalCredentials)),
      .amount_gwei = as_index(fields.require(kAmount), "amount"),
      .fork_version = resolve_fork_version(fields, pins),
      .message_root = as_array_if_present<Digest>(fields.find(kDepositMessageRoot)),
      .data_root = as_array_if_present<Digest>(fields.find(kDepositDataRoot))};
  if (pins.withdrawal_address) {
    require_address(deposit.withdrawal_credentials, *pins.withdrawal_address);
  }
  label.remarks = std::make_shared<const Remarks>(remarks_on(object, deposit));
  return deposit;
}

void append_members(std::string& out, const DepositClaim& deposit) {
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

std::string describe_network(const ForkVersion& fork_version) {
  const Network* network = find_network(fork_version);
  return fmt::format("{} (fork version {})",
                     network != nullptr ? network->name : "an unknown network",
                     hex_digits(fork_version));
}

}  // namespace pairlane::records
