#include "schemes/eth_bls_change/scheme.h"

#include <algorithm>
#include <cassert>

#include "engine/numbers/plain.h"
#include "schemes/reducer.h"

namespace pairlane {
namespace {

constexpr uint8_t kBlsChangeDomain = 0x0a;  // DOMAIN_BLS_TO_EXECUTION_CHANGE.

struct GenesisRoot {
  std::string_view network;
  std::string_view number;
};

constexpr auto kGenesisRoots = std::to_array<GenesisRoot>({
    {"mainnet", "0x4b363db94e286120d76eb905340fdd4e54bfe9f06bf33ff6cf5ad27f511bfe95"},
    {"sepolia", "0xd8ea171f3c94aea21ebc42a1ed61052acf3f9209c00e4efbaaddac09ed9b8078"},
    {"holesky", "0x9143aa7c615a7f7115e2b6aac319c03529df8242ae705fba9df39b79c59fa8b1"},
    {"hoodi", "0x212f13fc4df078b6cb7db228f1c8307566dcecf900867401a92023d7ba99cb5f"},
    {"goerli", "0x043db0d9a83813551ee2f33450d23797757d430911a9320530ad8a0eabc43efb"},
    {"gnosis", "0xf5dcb5564e829aab27264b9becd5dfaa017085611224cb3036f573368dbb9d47"},
    {"chiado", "0x9d642dac73058fbf39c0ae41ab1e34e4d889043cb199851ded7095bc99eb4c1e"},
    {"lukso", "0xa27edd68cde5c396f499157945d062a010308ce5ed5719a6b1e12ad2a51b97e6"},
});

Outcome check_change(const BlsChangeClaim& change) {
  return {change.key.size() == kValidatorKeyBytes ? Reason::kValid : Reason::kKeyBadLength};
}

}  // namespace

std::optional<Digest> known_genesis_root(const ForkVersion& fork_version) {
  const Network* network = find_network(fork_version);
  if (network == nullptr) return std::nullopt;
  const auto* known = std::ranges::find(kGenesisRoots, network->name, &GenesisRoot::network);
  if (known == kGenesisRoots.end()) return std::nullopt;
  Digest root;
  Integer::from_literal(known->number).to_big_endian(root);
  return root;
}

Digest change_signing_root(const BlsChangeClaim& change) {
  assert(change.key.size() == kValidatorKeyBytes);
  const Digest left = sha256({ssz_leaf(change.validator_index), ssz_key_root(change.key)});
  const Digest right = sha256({ssz_leaf(change.address), Digest{}});
  return signing_root(sha256({left, right}), kBlsChangeDomain, change.fork_version,
                      change.genesis_validators_root);
}

void BlsChanges::reduce(Cases cases, Reducer& reducer) {
  for (const auto& c : cases) {
    const BlsChangeClaim& change = *c.claim;
    if (settle_if_faulty(c, check_change(change))) continue;
    reducer.add_signature(
        single_signature(change.key, change_signing_root(change), change.signature), c.outcome);
  }
}

}  // namespace pairlane
