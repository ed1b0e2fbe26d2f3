// The chains that follow Ethereum's consensus specification, and how their messages are signed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "base/digest.h"
#include "base/outcome.h"

namespace pairlane {

inline constexpr Reason kNetworkMismatch{320};
inline constexpr Reason kZeroAddress{321};

using ForkVersion = std::array<uint8_t, 4>;
using Address = std::array<uint8_t, 20>;

inline constexpr size_t kValidatorKeyBytes = 48;
inline constexpr size_t kValidatorSignatureBytes = 96;

inline constexpr uint64_t kGweiPerEth = 1'000'000'000;

struct Network {
  std::string_view name;     // NUL-terminated.
  ForkVersion fork_version;  // That of its genesis, under which all deposits are signed.
  std::string_view coin = "ETH";
  uint64_t gwei_per_coin = kGweiPerEth;  // On Gnosis, 1 GNO is deposited as 32 ETH would be.
};

// The positions are part of the C API: append, never reorder.
inline constexpr auto kNetworks = std::to_array<Network>({
    {"mainnet", {0x00, 0x00, 0x00, 0x00}},
    {"sepolia", {0x90, 0x00, 0x00, 0x69}},
    {"holesky", {0x01, 0x01, 0x70, 0x00}},
    {"hoodi", {0x10, 0x00, 0x09, 0x10}},
    {"goerli", {0x00, 0x00, 0x10, 0x20}},
    {"gnosis", {0x00, 0x00, 0x00, 0x64}, "GNO", 32 * kGweiPerEth},
    {"chiado", {0x00, 0x00, 0x00, 0x6f}, "GNO", 32 * kGweiPerEth},
    {"lukso", {0x42, 0x00, 0x00, 0x01}, "LYX"},
    {"ephemery", {0x10, 0x00, 0x10, 0x1b}},
    {"plataberget", {0x10, 0x73, 0x31, 0x83}},
});

// Each is null if there is no such network.
inline const Network* find_network(std::string_view name) {
  if (name == "prater") name = "goerli";  // The name of its beacon chain.
  const auto* found = std::ranges::find(kNetworks, name, &Network::name);
  return found == kNetworks.end() ? nullptr : found;
}

inline const Network* find_network(const ForkVersion& fork_version) {
  const auto* found = std::ranges::find(kNetworks, fork_version, &Network::fork_version);
  return found == kNetworks.end() ? nullptr : found;
}

// A leaf of SSZ's Merkle trees: a field of up to 32 bytes, padded with zeros.
inline Digest ssz_leaf(ByteView bytes) {
  Digest leaf{};
  std::ranges::copy(bytes, leaf.begin());
  return leaf;
}

inline Digest ssz_leaf(uint64_t number) {
  Digest leaf{};
  for (size_t i = 0; i < sizeof(number); ++i) leaf[i] = static_cast<uint8_t>(number >> (8 * i));
  return leaf;
}

// The key has kValidatorKeyBytes.
inline Digest ssz_key_root(ByteView key) {
  return sha256({key.first(32), ssz_leaf(key.subspan(32))});
}

// compute_signing_root, under compute_domain.
inline Digest signing_root(const Digest& message_root, uint8_t domain_type,
                           const ForkVersion& fork_version, const Digest& genesis_validators_root) {
  const Digest fork_root = sha256({ssz_leaf(fork_version), genesis_validators_root});
  const std::array<uint8_t, 4> type = {domain_type};
  return sha256({message_root, type, ByteView(fork_root).first(28)});
}

}  // namespace pairlane
