#include "service/api/key_store.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "fields/text.h"
#include "groups/point_codec.h"
#include "records/key_record.h"
#include "service/api/body.h"
#include "service/api/memory_meter.h"
#include "service/api/query.h"

namespace pairlane::service {
namespace {

// Beyond its own text: its record, perhaps with a claim, and its stored form.
constexpr size_t kBytesPerKey = 1024;
// A key of G2 in quotes, in the response and in its copy that is sent.
constexpr size_t kBytesPerListedKey = 400;

Bytes compressed_key(const KeyTable& table, uint64_t index) {
  return table.group() == Group::kG1 ? compress(bls12_381(), table.key<1>(index))
                                     : compress(bls12_381(), table.key<2>(index));
}

// The first candidate's index, if their own indices put every one where the table has it already.
std::optional<uint64_t> find_in(const KeyTable& table, std::span<const KeyCandidate> candidates) {
  std::optional<uint64_t> first;
  for (size_t i = 0; i < candidates.size() && !first; ++i) {
    if (const std::optional<uint64_t> index = candidates[i].index) first = *index - i;
  }
  if (!first || *first > table.size() || candidates.size() > table.size() - *first) return {};
  for (uint64_t index = *first; const KeyCandidate& candidate : candidates) {
    if (candidate.index.value_or(index) != index) return std::nullopt;
    if (!std::ranges::equal(candidate.key, compressed_key(table, index++))) return std::nullopt;
  }
  return first;
}

Response refuse_key(size_t entry, Reason reason, std::string_view message) {
  const std::string detail =
      fmt::format("entry {}, counting from 0: {}; no keys were added", entry, message);
  return Problem(Status::kBadRequest, "bad_key", detail)
      .response(fmt::format(R"(,"entry":{},"reason":"{}")", entry, name(reason)));
}

}  // namespace

KeyStore::KeyStore(const records::Judging& judging, size_t max_keys, Dispatcher& dispatcher,
                   Mailbox& mailbox, Log& log)
    : judging_(&judging),
      max_keys_(max_keys),
      dispatcher_(&dispatcher),
      mailbox_(&mailbox),
      log_(&log) {
  reload();
}

Response KeyStore::read(Exchange& exchange) const {
  const KeyRange range = read_key_range(exchange.head.query);
  const std::shared_ptr<const KeyTable> keys = table();
  const uint64_t first = std::min(range.first_index, keys->size());
  const uint64_t count = std::min(range.count, keys->size() - first);
  reserve(exchange.memory, count * kBytesPerListedKey);

  std::string text =
      fmt::format(R"({{"total":{},"first_index":{},"keys":[)", keys->size(), range.first_index);
  for (uint64_t i = 0; i < count; ++i) {
    if (i > 0) text += ',';
    append_json_hex(text, compressed_key(*keys, first + i));
  }
  return {.body = std::move(text) + "]}\n"};
}

void KeyStore::add(const std::shared_ptr<Exchange>& exchange) {
  writer_.post([this, exchange, index = read_expected_index(exchange->head.query)] {
    try {
      if (!exchange->abandoned) mailbox_->post(exchange, append(*exchange, index));
    } catch (const KeyTableError& error) {
      if (error.kind() == KeyTableError::Kind::kWrongGroup) {
        const Outcome outcome{Reason::kWrongKeyTable};
        mailbox_->post(exchange, refuse_key(0, outcome.reason, message_of(outcome)));
      } else if (error.kind() == KeyTableError::Kind::kChanged) {
        log_->write(LogLevel::kError, "key_table_changed", {{"error", error.what()}});
        mailbox_->post(exchange,
                       Problem(Status::kConflict, "key_table_changed", error.what()).response());
      } else {
        mailbox_->post(exchange, response_to(error));
      }
    } catch (const std::exception& error) {
      mailbox_->post(exchange, response_to(error));
    }
  });
}

void KeyStore::reload() {
  if (!has_table()) return;
  const std::lock_guard lock(mutex_);
  use(KeyTable::open(judging_->key_table, in_use_));
}

void KeyStore::use(std::shared_ptr<const KeyTable> table) {
  dispatcher_->set_keys(table);
  in_use_ = table->prefix();
  const std::lock_guard lock(table_mutex_);
  table_.swap(table);
}

std::shared_ptr<const KeyTable> KeyStore::table() const {
  const std::lock_guard lock(table_mutex_);
  return table_;
}

Response KeyStore::append(Exchange& exchange, std::optional<uint64_t> expected_index) {
  const Layout layout = layout_of(exchange.head.media_type, exchange.body);
  MemoryMeter meter(exchange, layout);
  std::vector<KeyRecord> keys;
  records::Label label;
  const auto read = [&](const records::RawRecord& record) {
    if (keys.size() == max_keys_) {
      throw Problem(Status::kContentTooLarge, "too_many_records",
                    fmt::format("a request may hold {} keys at most", max_keys_));
    }
    meter.add(record, kBytesPerKey);
    std::optional<KeyRecord> key = records::read_key(record, judging_->pins, label);
    if (key) keys.push_back(std::move(*key));
    return key.has_value();
  };
  for_each_record(exchange.body, layout, records::key_dialect(), read);
  if (label.refusal) return refuse_key(keys.size(), label.refusal->reason(), label.refusal->what());
  if (keys.empty()) throw Problem(Status::kBadRequest, "no_records", "there are no keys to add");

  std::vector<KeyCandidate> candidates;
  candidates.reserve(keys.size());
  for (const KeyRecord& key : keys) candidates.push_back(key.candidate());
  if (expected_index) {
    if (candidates[0].index.value_or(*expected_index) != *expected_index) {
      return refuse_key(0, Reason::kWrongIndex, "its index is not first_index");
    }
    candidates[0].index = expected_index;
  }
  return store(keys[0].scheme, candidates);
}

Response KeyStore::store(Scheme scheme, std::span<const KeyCandidate> candidates) {
  const std::lock_guard lock(mutex_);
  AddKeysResult result = add_keys(*judging_->kernel, judging_->key_table, scheme, candidates,
                                  {.open = in_use_, .parallel_for = dispatcher_->parallel_for()});
  if (result.outcome.reason == Reason::kWrongIndex) {
    // It may be a repeat, also of what another process has put into the file. Indices that agree
    // with each other are refused last, so the proofs have been checked.
    use(KeyTable::open(judging_->key_table, in_use_));
    if (const std::optional<uint64_t> first = find_in(*table(), candidates)) {
      result.first_index = *first;
      result.with_proof = std::ranges::count_if(candidates, &KeyCandidate::proves_possession);
      return {.body = records::added_keys_json(result, 0) + '\n'};
    }
  }
  if (!result.outcome.valid()) {
    return refuse_key(result.bad_key, result.outcome.reason, result.message);
  }
  use(result.table);
  log_->write(LogLevel::kInfo, "keys_added",
              {{"added", candidates.size()},
               {"first_index", result.first_index},
               {"with_proof", result.with_proof}});
  return {.body = records::added_keys_json(result, candidates.size()) + '\n'};
}

}  // namespace pairlane::service
