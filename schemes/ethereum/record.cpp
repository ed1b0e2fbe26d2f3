#include "schemes/ethereum/record.h"

#include <fmt/core.h>

#include <algorithm>

#include "fields/text.h"

namespace pairlane {
namespace {

template <class ByteArray>
std::optional<ByteArray> parse_array(std::string_view text) {
  const std::optional<Bytes> bytes = parse_hex(text);
  ByteArray array;
  if (!bytes || bytes->size() != array.size()) return std::nullopt;
  std::ranges::copy(*bytes, array.begin());
  return array;
}

// EIP-55: a letter is a capital where the hash of the small digits has a digit of 8 or more. An
// address in one case has no checksum.
bool fits_checksum(std::string_view digits) {
  const std::string lower = lower_case(digits);
  if (digits == lower || digits.find_first_of("abcdef") == std::string_view::npos) return true;
  const std::string hash = hex_digits(keccak256({bytes_of(lower)}));
  for (size_t i = 0; i < digits.size(); ++i) {
    if (lower[i] >= 'a' && (digits[i] != lower[i]) != (hash[i] >= '8')) return false;
  }
  return true;
}

Address to_address(const Value& given) {
  const auto address = parse_array<Address>(given.text);
  if (!address) throw Expected("40 hex digits");
  if (!fits_checksum(without_hex_prefix(given.text))) {
    throw Refusal(Reason::kBadField,
                  "it fails its EIP-55 checksum, so it is mistyped: copy it again");
  }
  return *address;
}

ForkVersion to_fork_version(const Value& given) {
  if (const Network* network = find_network(lower_case(given.text))) return network->fork_version;
  if (const auto version = parse_array<ForkVersion>(given.text)) return *version;
  std::string names;
  for (const Network& network : kNetworks) append_to_list(names, network.name);
  throw Expected("a fork version of 8 hex digits, or " + names);
}

template <class ByteArray>
void append_digits(std::string& out, const ByteArray& bytes) {
  out += hex_digits(bytes);
}

// The network whose name the label is, or else the only one whose name it holds.
const Network* network_named_by(const std::string& label) {
  if (const Network* named = find_network(label)) return named;
  const auto is_held = [&](const Network& network) {
    return label.find(network.name) != std::string::npos;
  };
  if (std::ranges::count_if(kNetworks, is_held) != 1) return nullptr;
  return std::ranges::find_if(kNetworks, is_held);
}

void check_network_name(const Reading& record, const Value* name, const ForkVersion& fork_version) {
  if (name == nullptr) return;
  const std::string label = lower_case(trim(name->text));
  const Network* signed_for = find_network(fork_version);
  // A devnet's label may well hold the name of the network that it copies.
  const Network* named = signed_for == nullptr ? find_network(label) : network_named_by(label);
  if (named == signed_for || (name->is_text() && label.empty())) return;
  std::string text = fmt::format("{} says {}, but the record is for {}", name->name,
                                 excerpt(name->text), describe_network(fork_version));
  if (named != nullptr) {
    record.refuse_as_unsafe(kNetworkMismatch, std::move(text));
  } else {
    record.warn("unknown_network_name", std::move(text));
  }
}

}  // namespace

constinit const OptionOf<ForkVersion> kNetworkPin(
    {"network", "NETWORK", "Network of every record, by name or fork version", "mainnet"},
    {to_fork_version, append_digits});
constinit const OptionOf<Address> kAddressPin({"withdrawal-address", "ADDRESS",
                                               "Address to which every record sends withdrawals",
                                               "0x1111111111111111111111111111111111111111"},
                                              {to_address, append_digits});

std::string describe_network(const ForkVersion& fork_version) {
  const Network* network = find_network(fork_version);
  return fmt::format("{} (fork version {})",
                     network != nullptr ? network->name : "an unknown network",
                     hex_digits(fork_version));
}

Unit unit_of(const ForkVersion& fork_version) {
  const Network* known = find_network(fork_version);
  const Network& network = known != nullptr ? *known : kNetworks[0];
  return {network.coin, network.gwei_per_coin};
}

void note_terms(const Reading& record, ByteView key, const std::optional<Address>& address,
                const ForkVersion& fork_version) {
  Remarks& remarks = record.remarks();
  if (key.size() <= kLongestSignerBytes) remarks.signer.assign(key.begin(), key.end());
  if (address) append_hex_member(remarks.members, "withdrawal_address", *address);
  const Network* network = find_network(fork_version);
  remarks.members += R"(,"network":)";
  append_json_string(remarks.members,
                     network != nullptr ? std::string(network->name) : hex_digits(fork_version));
}

void check_network_names(const Reading& record, const Value& part,
                         const ForkVersion& fork_version) {
  for (const Field* field : {&kNetworkNameField, &kOldNetworkNameField, &kNetworkField}) {
    check_network_name(record, find_member(part, *field), fork_version);
  }
}

void check_network_is_known(const Reading& record, const ForkVersion& fork_version) {
  if (find_network(fork_version) != nullptr || record.pins.settings.get(kNetworkPin)) return;
  record.warn("unknown_network", fmt::format("no known network began with the fork version {0}; if "
                                             "yours did, give --network {0}",
                                             hex_digits(fork_version)));
}

void check_address(const Reading& record, std::string_view field,
                   const std::optional<Address>& address) {
  if (const auto pinned = record.pins.settings.get(kAddressPin); pinned && address != *pinned) {
    refuse(Reason::kContradictsOption, field,
           fmt::format("names {}, but the address is pinned to 0x{}",
                       address ? "0x" + hex_digits(*address) : "no address", hex_digits(*pinned)));
  }
  for (const Field* label : {&kStatedAddressField, &kOldStatedAddressField}) {
    const Value* stated = find_member(record.object, *label);
    const bool blank = stated == nullptr || (stated->is_text() && stated->text.empty());
    if (!blank && as_array<Address>(*stated) != address) {
      refuse(Reason::kConflictingFields, stated->name, "is not the address in " + excerpt(field));
    }
  }
  if (!address) return;
  // The precompiles are there, and 0x...dEaD.
  constexpr Address kLastReserved = {0, 0, 0, 0, 0, 0, 0, 0, 0,    0,
                                     0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
  if (address == Address{}) {
    record.refuse_as_unsafe(kZeroAddress, std::string(describe(kZeroAddress)));
  } else if (*address <= kLastReserved) {
    record.warn("burn_address", "nobody has the key of the address 0x" + hex_digits(*address));
  }
}

}  // namespace pairlane
