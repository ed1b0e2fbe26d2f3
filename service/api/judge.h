// /v1/verify and /v1/pair: bodies to jobs on the one dispatcher, and results to responses.
#pragma once

#include <cstddef>
#include <memory>

#include "records/judging.h"
#include "service/api/metrics.h"
#include "service/api/task_thread.h"
#include "service/http/exchange.h"
#include "service/http/mailbox.h"

namespace pairlane::service {

// The dispatcher must finish its work before the metrics and the mailbox go.
class Judge {
 public:
  // `max_records` is the limit on one request.
  Judge(const records::Judging& judging, size_t max_records, Dispatcher& dispatcher,
        Metrics& metrics, Mailbox& mailbox);

  // Each throws Problem, or else answers through the mailbox.
  void verify(const std::shared_ptr<Exchange>& exchange);
  void pair(const std::shared_ptr<Exchange>& exchange);

 private:
  template <class Task>
  void start(const std::shared_ptr<Exchange>& exchange);
  template <class Task>
  bool submit(const std::shared_ptr<Exchange>& exchange, size_t most_records);

  const records::Judging* judging_;
  size_t max_records_;
  Dispatcher* dispatcher_;
  Metrics* metrics_;
  Mailbox* mailbox_;
  // Last: their tasks use all of the above.
  TaskThread medium_bodies_;
  TaskThread large_bodies_;
};

}  // namespace pairlane::service
