// Where the server meets its routes.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "scheduler/options.h"
#include "service/http/memory_budget.h"
#include "service/http/message.h"

namespace pairlane::service {

// One request on its way to a response.
struct Exchange {
  Exchange(int client_socket, MemoryBudget& budget) : socket(client_socket), memory(budget) {}

  const int socket;
  RequestHead head;
  Time arrived;               // When its last byte did.
  bool is_pipelined = false;  // An earlier request of its connection was unanswered then.

  // The handler's, on any one thread at a time, from handle() until it answers.
  std::string body;
  Reservation memory;

  std::atomic<bool> abandoned = false;  // The client is gone.
  std::atomic<RequestId> scheduled_as = 0;

  // The I/O thread's.
  std::optional<Response> response;
  bool holds_up_later_requests = false;  // They must see what this one changes.
  bool ignores_body = false;             // It is dropped as it arrives.
};

// Its methods are called on the I/O thread, and must not wait.
class Handler {
 public:
  virtual ~Handler() = default;

  // Refuses a request by its head, before any memory goes to its body.
  virtual std::optional<Response> screen(Exchange& exchange) = 0;
  // Answers now, or else exactly once through the server's mailbox.
  virtual std::optional<Response> handle(const std::shared_ptr<Exchange>& exchange) = 0;
  // Nobody waits for the answer any longer.
  virtual void abandon(const Exchange& exchange) = 0;
  // Sees every response, whoever made it. The head is empty if it could not be read.
  virtual void observe(const Exchange& exchange, const Response& response, Time now) = 0;
};

}  // namespace pairlane::service
