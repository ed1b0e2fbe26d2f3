#include "schemes/eth_deposit/scheme.h"

#include <algorithm>
#include <cassert>

#include "schemes/reducer.h"

namespace pairlane {
namespace {

constexpr uint8_t kDepositDomain = 3;

// Both roots have this left half, and the amount beside their last leaf.
Digest root_with_last_leaf(const DepositClaim& deposit, const Digest& last) {
  assert(deposit.key.size() == kValidatorKeyBytes);
  const Digest left = sha256({ssz_key_root(deposit.key), deposit.withdrawal_credentials});
  return sha256({left, sha256({ssz_leaf(deposit.amount_gwei), last})});
}

BlsClaim signature_on(const DepositClaim& deposit, const ForkVersion& fork_version) {
  return single_signature(deposit.key, deposit_signing_root(deposit, fork_version),
                          deposit.signature);
}

Outcome check_deposit(const DepositClaim& deposit) {
  if (deposit.key.size() != kValidatorKeyBytes) return {Reason::kKeyBadLength};
  if (deposit.signature.size() != kValidatorSignatureBytes) return {Reason::kSignatureBadLength};
  if (deposit.message_root && deposit.message_root != deposit_message_root(deposit)) {
    return {kMessageRootMismatch};
  }
  if (deposit.data_root && deposit.data_root != deposit_data_root(deposit)) {
    return {kDataRootMismatch};
  }
  return {Reason::kValid};
}

}  // namespace

Digest deposit_message_root(const DepositClaim& deposit) {
  return root_with_last_leaf(deposit, Digest{});
}

Digest deposit_data_root(const DepositClaim& deposit) {
  assert(deposit.signature.size() == kValidatorSignatureBytes);
  const ByteView signature = deposit.signature;
  return root_with_last_leaf(
      deposit, sha256({sha256({signature.first(64)}), sha256({signature.last(32), Digest{}})}));
}

Digest deposit_signing_root(const DepositClaim& deposit, const ForkVersion& fork_version) {
  // Deposits are made before genesis too, so the root of the genesis validators is zero.
  return signing_root(deposit_message_root(deposit), kDepositDomain, fork_version, Digest{});
}

std::optional<Address> withdrawal_address(const Digest& credentials) {
  Address address;
  std::ranges::copy(std::span(credentials).last(address.size()), address.begin());
  const bool names_it =
      credentials == credentials_for(address, 1) || credentials == credentials_for(address, 2);
  return names_it ? std::optional(address) : std::nullopt;
}

Digest credentials_for(const Address& address, uint8_t type) {
  Digest credentials = {type};
  std::ranges::copy_backward(address, credentials.end());
  return credentials;
}

void Deposits::reduce(Cases cases, Reducer& reducer) {
  for (const auto& c : cases) {
    if (settle_if_faulty(c, check_deposit(*c.claim))) continue;
    reducer.add_signature(signature_on(*c.claim, c.claim->fork_version), c.outcome);
  }
}

void Deposits::explain(Cases cases, const CurveBatch& batch) {
  struct Attempt {
    BlsClaim signature;
    uint32_t network;
    Outcome* of_deposit;
    Outcome outcome = {};
  };
  std::vector<Attempt> attempts;
  for (const auto& [deposit, outcome] : cases) {
    if (outcome->reason != Reason::kEquationFails) continue;
    for (uint32_t i = 0; i < kNetworks.size(); ++i) {
      if (kNetworks[i].fork_version == deposit->fork_version) continue;
      attempts.push_back({signature_on(*deposit, kNetworks[i].fork_version), i, outcome});
    }
  }

  // Most attempts fail, so a random combination would only add work.
  for_each_slice(nullptr, attempts.size(), 4 * kPointsPerSlice, [&](size_t first, size_t count) {
    std::vector<BlsCase> signatures;
    for (Attempt& attempt : std::span(attempts).subspan(first, count)) {
      signatures.push_back({&attempt.signature, &attempt.outcome});
    }
    CurveBatch retry = {batch.backend, batch.parallel_for};
    reduce_bls(signatures, nullptr, retry);
    retry.settle(check_each(retry.backend, retry.equations, retry.parallel_for));
  });
  for (const Attempt& attempt : attempts) {
    if (attempt.outcome.valid()) *attempt.of_deposit = {kOtherNetwork, attempt.network};
  }
}

}  // namespace pairlane
