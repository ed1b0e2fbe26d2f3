// What a consensus client does: keep the validators' keys in a table that grows with the chain,
// hand votes to a scheduler as they arrive, and aggregate them one at a time.
#include <pairlane/pairlane.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <iostream>
#include <memory>
#include <numeric>
#include <stdexcept>

#include "votes.h"

namespace {

constexpr pairlane_scheme kScheme = PAIRLANE_SCHEME_MIN_PK_POP;

template <class T>
using Handle = std::unique_ptr<T, void (*)(T*)>;

void check(pairlane_status status) {
  if (status != PAIRLANE_OK) throw std::runtime_error(pairlane_last_error());
}

std::array<pairlane_bytes, VOTE_COUNT> list_of(const auto& rows) {
  std::array<pairlane_bytes, VOTE_COUNT> list{};
  for (size_t i = 0; i < list.size(); ++i) list[i] = {rows[i], sizeof(rows[i])};
  return list;
}

pairlane_item vote_with(const pairlane_decoded_g2& signature) {
  pairlane_item item{};
  item.struct_size = sizeof(item);
  item.scheme = kScheme;
  item.key_source = PAIRLANE_KEYS_INDEXED;
  item.message = {kVoteMessage, sizeof(kVoteMessage)};
  item.decoded_signature = &signature;
  return item;
}

using Signatures = std::array<pairlane_decoded_g2, VOTE_COUNT>;

Signatures decode_votes(const pairlane_verifier* verifier) {
  Signatures signatures{};
  std::array<pairlane_result, VOTE_COUNT> results{};
  check(pairlane_decode_signatures(verifier, results.data(), signatures.data(), sizeof(signatures),
                                   kScheme, list_of(kVoteSignatures).data(), VOTE_COUNT));
  for (const pairlane_result& result : results) {
    if (result.verdict != PAIRLANE_VALID) {
      throw std::runtime_error(pairlane_reason_description(result.reason));
    }
  }
  return signatures;
}

pairlane_decoded_g2 aggregate(const Signatures& signatures) {
  pairlane_running_sum sum{};
  for (const auto& signature : signatures) check(pairlane_running_sum_add(&sum, &signature));
  pairlane_decoded_g2 total{};
  check(pairlane_running_sum_to_signature(&sum, &total, sizeof(total), kScheme));
  return total;
}

// Single votes are reported to a callback, on a worker thread.
void submit_votes(pairlane_scheduler* scheduler, uint64_t first_index, const Signatures& signatures,
                  std::atomic<int>& valid_votes) {
  pairlane_submit_options options{};
  options.struct_size = sizeof(options);
  options.context = &valid_votes;
  options.callback = [](void* context, const pairlane_report* report) {
    if (report->results[0].verdict == PAIRLANE_VALID) ++*static_cast<std::atomic<int>*>(context);
  };

  uint64_t index = first_index;
  for (const pairlane_decoded_g2& signature : signatures) {
    pairlane_item item = vote_with(signature);
    item.key_index = index++;
    check(pairlane_submit_items(scheduler, nullptr, &item, 1, &options));
  }
}

// A block's aggregate goes ahead of them, and is waited for.
pairlane_verdict judge_aggregate(pairlane_scheduler* scheduler, uint64_t first_index,
                                 const pairlane_decoded_g2& signature) {
  std::array<uint64_t, VOTE_COUNT> committee{};
  std::iota(committee.begin(), committee.end(), first_index);
  pairlane_item item = vote_with(signature);
  item.shape = PAIRLANE_SHAPE_FAST_AGGREGATE;
  item.key_indices = committee.data();
  item.key_count = committee.size();

  pairlane_submit_options options{};
  options.struct_size = sizeof(options);
  options.priority = PAIRLANE_PRIORITY_HIGH;
  pairlane_request* request = nullptr;
  check(pairlane_submit_items(scheduler, &request, &item, 1, &options));
  const Handle<pairlane_request> owned_request(request, pairlane_request_free);

  const pairlane_report* report = nullptr;
  check(pairlane_request_wait(request, &report, PAIRLANE_WAIT_FOREVER));
  return report->results[0].verdict;
}

void run() {
  pairlane_verifier* verifier = nullptr;
  check(pairlane_verifier_new(&verifier, nullptr));
  const Handle<pairlane_verifier> owned_verifier(verifier, pairlane_verifier_free);

  pairlane_key_table* table = nullptr;
  check(pairlane_key_table_new(&table, kScheme));
  const Handle<pairlane_key_table> owned_table(table, pairlane_key_table_free);

  std::atomic<int> valid_votes = 0;  // Outlives the scheduler, whose callbacks use it.
  pairlane_scheduler* scheduler = nullptr;
  check(pairlane_scheduler_new(&scheduler, verifier, nullptr));
  const Handle<pairlane_scheduler> owned_scheduler(scheduler, pairlane_scheduler_free);
  check(pairlane_scheduler_set_key_table(scheduler, table));

  // With no proofs given, we vouch that the validators have proved possession of their keys.
  uint64_t first_index = 0;
  check(pairlane_key_table_add(table, verifier, &first_index, nullptr, list_of(kVoteKeys).data(),
                               nullptr, VOTE_COUNT));

  const Signatures signatures = decode_votes(verifier);
  submit_votes(scheduler, first_index, signatures, valid_votes);
  const pairlane_verdict verdict = judge_aggregate(scheduler, first_index, aggregate(signatures));

  check(pairlane_scheduler_shutdown(scheduler, PAIRLANE_SHUTDOWN_DRAIN));
  std::cout << "aggregate: " << pairlane_verdict_name(verdict) << "\nvalid votes: " << valid_votes
            << '\n';
}

}  // namespace

int main() {
  try {
    run();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
