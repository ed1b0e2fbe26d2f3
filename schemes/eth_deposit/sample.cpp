#include "schemes/eth_deposit/record.h"
#include "schemes/ethereum/record.h"

namespace pairlane {

SchemeOptions Deposits::sample_options() { return format().pins; }

std::vector<DepositClaim> Deposits::sample(const Sampling& range) {
  std::vector<DepositClaim> all(range.count);
  std::vector<Digest> messages;
  const std::vector<Bytes> keys = sampled_keys(range);
  for (size_t i = 0; i < range.count; ++i) {
    all[i].key = keys[i];
    all[i].withdrawal_credentials = credentials_for(sampled_address(range), 1);
    all[i].amount_gwei = 32 * kGweiPerEth;
    all[i].fork_version = sampled_network(range);
    messages.push_back(deposit_signing_root(all[i], all[i].fork_version));
  }
  const std::vector<Bytes> signatures = sampled_signatures(range, messages);
  for (size_t i = 0; i < range.count; ++i) {
    all[i].signature = signatures[i];
    all[i].message_root = deposit_message_root(all[i]);
    all[i].data_root = deposit_data_root(all[i]);
  }
  return all;
}

}  // namespace pairlane
