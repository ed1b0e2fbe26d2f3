// Sample claims of any scheme as items of the C API.
#pragma once

#include <algorithm>

#include "schemes/drand/scheme.h"
#include "tests/capi/harness.h"

namespace pairlane {

// Holds all that its items point to. Of each two, one is valid.
class Items {
 public:
  void add(Scheme scheme, SampleOptions options = {}) {
    options.invalid_fraction = 0.5;
    const char* failure = scheme == kKzgCells ? "cell_fails" : "equation_fails";
    for (Sample& sample : sample_claims(best_kernel(), scheme, options, 0, 2)) {
      expected.emplace_back(sample.valid ? "valid" : failure);
      pairlane_item& item = items.emplace_back(sized<pairlane_item>());
      item.scheme = static_cast<pairlane_scheme>(scheme);
      std::visit([&](const auto& claim) { fill(item, claim); }, claims.emplace_back(sample.claim));
    }
  }

  std::vector<pairlane_item> items;
  Names expected;
  std::deque<Claim> claims;
  std::deque<pairlane_deposit> deposits;
  std::deque<pairlane_bls_change> changes;
  std::deque<pairlane_beacon> beacons;
  std::deque<pairlane_groth16_key> keys;
  std::deque<pairlane_groth16_proof> proofs;
  std::deque<pairlane_kzg_blob> blobs;
  std::deque<pairlane_kzg_cells> columns;

 private:
  static void fill(pairlane_item& item, const BlsClaim& claim) {
    item.key = bytes_of(claim.keys[0]);
    item.message = bytes_of(claim.messages[0]);
    item.signature = bytes_of(claim.signature);
  }

  static void fill(pairlane_item& item, const PrecompileClaim& claim) {
    item.input = bytes_of(claim.input);
  }

  void fill(pairlane_item& item, const DepositClaim& claim) {
    pairlane_deposit& deposit = deposits.emplace_back(sized<pairlane_deposit>());
    deposit.key = bytes_of(claim.key);
    deposit.signature = bytes_of(claim.signature);
    std::ranges::copy(claim.withdrawal_credentials, deposit.withdrawal_credentials);
    deposit.amount_gwei = claim.amount_gwei;
    std::ranges::copy(claim.fork_version, deposit.fork_version);
    if (claim.data_root) deposit.data_root = claim.data_root->data();
    item.deposit = &deposit;
  }

  void fill(pairlane_item& item, const BlsChangeClaim& claim) {
    pairlane_bls_change& change = changes.emplace_back(sized<pairlane_bls_change>());
    change.key = bytes_of(claim.key);
    change.signature = bytes_of(claim.signature);
    change.validator_index = claim.validator_index;
    std::ranges::copy(claim.address, change.address);
    std::ranges::copy(claim.fork_version, change.fork_version);
    change.genesis_validators_root = claim.genesis_validators_root.data();
    item.bls_change = &change;
  }

  void fill(pairlane_item& item, const BeaconClaim& claim) {
    // NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): names are literals.
    item.beacon = &beacons.emplace_back(pairlane_beacon{
        sizeof(pairlane_beacon), name(claim.chain.scheme).data(), bytes_of(claim.chain.key),
        claim.round, bytes_of(claim.signature), bytes_of(claim.previous_signature), nullptr});
    // NOLINTEND(bugprone-suspicious-stringview-data-usage)
  }

  void fill(pairlane_item& item, const Groth16Claim& claim) {
    const Groth16Key& key = *claim.key;
    const pairlane_curve* curve = nullptr;
    check(pairlane_curve_find(&curve, key.curve->name.c_str()));
    keys.push_back({sizeof(pairlane_groth16_key), curve, bytes_of(key.alpha), bytes_of(key.beta),
                    bytes_of(key.gamma), bytes_of(key.delta),
                    lists_.emplace_back(list_of(key.ic)).data(), key.ic.size()});
    Bytes& inputs = inputs_.emplace_back(32 * claim.inputs->size());
    for (size_t i = 0; i < claim.inputs->size(); ++i) {
      claim.inputs->at(i).to_big_endian(std::span(inputs).subspan(32 * i, 32));
    }
    item.groth16 = &proofs.emplace_back(pairlane_groth16_proof{
        sizeof(pairlane_groth16_proof), &keys.back(), bytes_of(claim.a), bytes_of(claim.b),
        bytes_of(claim.c), inputs.data(), claim.inputs->size()});
  }

  void fill(pairlane_item& item, const KzgClaim& claim) {
    pairlane_kzg_opening& opening = openings_.emplace_back(sized<pairlane_kzg_opening>());
    opening.commitment = bytes_of(claim.commitment);
    opening.proof = bytes_of(claim.proof);
    claim.z.to_big_endian(opening.z);
    claim.y.to_big_endian(opening.y);
    item.kzg = &opening;
  }

  void fill(pairlane_item& item, const BlobClaim& claim) {
    item.blob =
        &blobs.emplace_back(pairlane_kzg_blob{sizeof(pairlane_kzg_blob), bytes_of(claim.blob),
                                              bytes_of(claim.commitment), bytes_of(claim.proof)});
  }

  void fill(pairlane_item& item, const CellsClaim& claim) {
    pairlane_kzg_cells& column = columns.emplace_back(sized<pairlane_kzg_cells>());
    column.commitments = lists_.emplace_back(list_of(claim.commitments)).data();
    column.indices = claim.indices.data();
    column.cells = lists_.emplace_back(list_of(claim.cells)).data();
    column.proofs = lists_.emplace_back(list_of(claim.proofs)).data();
    column.commitment_count = column.index_count = column.cell_count = column.proof_count =
        claim.cells.size();
    item.cells = &column;
  }

  std::deque<pairlane_kzg_opening> openings_;
  std::deque<std::vector<pairlane_bytes>> lists_;
  std::deque<Bytes> inputs_;
};

}  // namespace pairlane
