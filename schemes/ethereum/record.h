// What the records of Ethereum's staking tools share: their pins, and the checks of a network's
// name and of an address.
#pragma once

#include <string>

#include "schemes/ethereum/networks.h"
#include "schemes/format.h"
#include "schemes/sampling.h"

namespace pairlane {

// None of these is signed, yet they are what people read.
inline constexpr Field kNetworkNameField = {"network_name", Field::Type::kText,
                                            Field::Trait::kLocal};
inline constexpr Field kOldNetworkNameField = {"eth2_network_name", Field::Type::kText,
                                               Field::Trait::kLocal};
inline constexpr Field kNetworkField = {"network", Field::Type::kOther, Field::Trait::kLocal};
inline constexpr Field kStatedAddressField = {"withdrawal_address", Field::Type::kHex,
                                              Field::Trait::kLocal};
inline constexpr Field kOldStatedAddressField = {"execution_address", Field::Type::kHex,
                                                 Field::Trait::kLocal};

extern const OptionOf<ForkVersion> kNetworkPin;
extern const OptionOf<Address> kAddressPin;

// "hoodi (fork version 10000910)"
std::string describe_network(const ForkVersion& fork_version);

// That of Ethereum, unless the network is known to have another.
Unit unit_of(const ForkVersion& fork_version);

// Keeps the key, the address and the network for the record's result.
void note_terms(const Reading& record, ByteView key, const std::optional<Address>& address,
                const ForkVersion& fork_version);

// Every name of a network in the record, or in that part of it, must fit the signed fork version.
void check_network_names(const Reading& record, const Value& part, const ForkVersion& fork_version);
// Warns of a network that is neither known nor pinned.
void check_network_is_known(const Reading& record, const ForkVersion& fork_version);

// `address` is where the field sends withdrawals, if anywhere. It must be the pinned one and any
// that the record states, and have an owner.
void check_address(const Reading& record, std::string_view field,
                   const std::optional<Address>& address);

// For samples: the pinned ones, or else mainnet and an address from the seed.
ForkVersion sampled_network(const Sampling& range);
Address sampled_address(const Sampling& range);
// Each record's key, and its signature of a message, compressed.
std::vector<Bytes> sampled_keys(const Sampling& range);
std::vector<Bytes> sampled_signatures(const Sampling& range, std::span<const Digest> messages);

}  // namespace pairlane
