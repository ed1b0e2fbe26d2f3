// /v1/keys: reads the server's key table, or appends to it and puts the longer table to use.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "records/judging.h"
#include "schemes/keys/add.h"
#include "service/api/task_thread.h"
#include "service/http/exchange.h"
#include "service/http/mailbox.h"
#include "service/log.h"

namespace pairlane::service {

class KeyStore {
 public:
  // Gives the table to the dispatcher. `max_keys` is the limit on one request. Throws
  // KeyTableError.
  KeyStore(const records::Judging& judging, size_t max_keys, Dispatcher& dispatcher,
           Mailbox& mailbox, Log& log);

  [[nodiscard]] bool has_table() const { return !judging_->key_table.empty(); }
  [[nodiscard]] uint64_t size() const { return has_table() ? table()->size() : 0; }

  // Both need a table, and throw Problem.
  Response read(Exchange& exchange) const;
  // Answers through the mailbox, once the keys are on the disk and in use.
  void add(const std::shared_ptr<Exchange>& exchange);

  // Takes the keys that others have appended to the file, if there is one. Throws KeyTableError,
  // and keeps its table, if the file is bad or gives an index another key. Any thread may call it.
  void reload();

 private:
  void use(std::shared_ptr<const KeyTable> table);
  [[nodiscard]] std::shared_ptr<const KeyTable> table() const;
  Response append(Exchange& exchange, std::optional<uint64_t> expected_index);
  Response store(Scheme scheme, std::span<const KeyCandidate> candidates);

  const records::Judging* judging_;
  size_t max_keys_;
  Dispatcher* dispatcher_;
  Mailbox* mailbox_;
  Log* log_;
  std::mutex mutex_;  // Held from reading the file until its table is in use.
  std::optional<KeyPrefix> in_use_;
  mutable std::mutex table_mutex_;  // Never held for long.
  std::shared_ptr<const KeyTable> table_;
  TaskThread writer_;  // Last: its tasks use all of the above.
};

}  // namespace pairlane::service
