// What the scheduler keeps about a request.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "scheduler/options.h"
#include "scheduler/request.h"

namespace pairlane {

inline constexpr size_t kPriorities = 3;

// Level 0 is that of urgent requests: those of high priority that cost at most this. So they do not
// wait behind a bulk of their own priority. The priorities follow, highest first.
inline constexpr size_t kUrgentCost = 8;
inline constexpr size_t kLevels = 1 + kPriorities;

// In a queue a job takes the room of its cost, or of its bytes in these units if that is more.
inline constexpr size_t kBytesPerRoom = size_t{8} << 10;

struct Ticket {
  struct Entry {
    size_t index = 0;
    size_t cost = 0;
    size_t room = 0;
  };

  // The request's jobs of one group, in their order.
  struct Part {
    uint64_t group = 0;
    std::vector<Entry> jobs = {};
    size_t next = 0;  // Those before this one have left the queue.
  };

  // Sorts the jobs into parts. Submitters do this before they take the scheduler's lock.
  Ticket(std::unique_ptr<Request> submitted, const SubmitOptions& submit_options);

  std::shared_ptr<Request> request;
  SubmitOptions options;
  std::vector<Part> parts;
  size_t cost = 0;
  size_t room = 0;
  size_t level = 0;
  size_t unsettled = 0;           // Jobs that are queued or running.
  std::optional<Drop> withdrawn;  // Once it is cancelled, or has expired.
  RequestId id = 0;
  Time admitted;
};

// A ticket moves between such maps without allocating, and keeps its address.
using Tickets = std::map<RequestId, Ticket>;

}  // namespace pairlane
