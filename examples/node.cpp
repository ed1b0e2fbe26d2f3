// What a consensus client does: store the validators' keys once, and then hand votes to a scheduler
// as they arrive. The argument is where to keep the key table.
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

pairlane_item vote_with(pairlane_bytes signature) {
  pairlane_item item{};
  item.struct_size = sizeof(item);
  item.scheme = kScheme;
  item.key_source = PAIRLANE_KEYS_INDEXED;
  item.message = {kVoteMessage, sizeof(kVoteMessage)};
  item.signature = signature;
  return item;
}

// Single votes are reported to a callback, on a worker thread.
void submit_votes(pairlane_scheduler* scheduler, uint64_t first_index,
                  std::atomic<int>& valid_votes) {
  pairlane_submit_options options{};
  options.struct_size = sizeof(options);
  options.context = &valid_votes;
  options.callback = [](void* context, const pairlane_report* report) {
    if (report->results[0].verdict == PAIRLANE_VALID) ++*static_cast<std::atomic<int>*>(context);
  };

  uint64_t index = first_index;
  for (const pairlane_bytes signature : list_of(kVoteSignatures)) {
    pairlane_item item = vote_with(signature);
    item.key_index = index++;
    check(pairlane_submit_items(scheduler, nullptr, &item, 1, &options));
  }
}

// A block's aggregate goes ahead of them, and is waited for.
pairlane_verdict judge_aggregate(pairlane_scheduler* scheduler, uint64_t first_index,
                                 pairlane_bytes signature) {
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

void run(const char* table_path) {
  pairlane_verifier* verifier = nullptr;
  check(pairlane_verifier_new(&verifier, nullptr));
  const Handle<pairlane_verifier> owned_verifier(verifier, pairlane_verifier_free);

  // With no proofs given, we vouch that the validators have proved possession of their keys.
  uint64_t first_index = 0;
  check(pairlane_key_table_append(verifier, &first_index, nullptr, table_path, kScheme,
                                  list_of(kVoteKeys).data(), nullptr, VOTE_COUNT));
  pairlane_key_table* table = nullptr;
  check(pairlane_key_table_open(&table, table_path));
  const Handle<pairlane_key_table> owned_table(table, pairlane_key_table_free);

  std::atomic<int> valid_votes = 0;  // Outlives the scheduler, whose callbacks use it.
  pairlane_scheduler* scheduler = nullptr;
  check(pairlane_scheduler_new(&scheduler, verifier, nullptr));
  const Handle<pairlane_scheduler> owned_scheduler(scheduler, pairlane_scheduler_free);
  check(pairlane_scheduler_set_key_table(scheduler, table));
  submit_votes(scheduler, first_index, valid_votes);

  std::array<uint8_t, 96> sum{};
  check(pairlane_aggregate_signatures(verifier, sum.data(), sum.size(), nullptr, kScheme,
                                      list_of(kVoteSignatures).data(), VOTE_COUNT));
  const pairlane_verdict verdict =
      judge_aggregate(scheduler, first_index, {sum.data(), sum.size()});

  check(pairlane_scheduler_shutdown(scheduler, PAIRLANE_SHUTDOWN_DRAIN));
  std::cout << "aggregate: " << pairlane_verdict_name(verdict) << "\nvalid votes: " << valid_votes
            << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("usage: example_node TABLE");
    run(argv[1]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
