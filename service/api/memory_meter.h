// Keeps a request's share of --max-buffered ahead of what the request takes.
#pragma once

#include <cstddef>

#include "service/api/body.h"
#include "service/http/exchange.h"

namespace pairlane::service {

// Throws Problem: 503 if there is no room now, and 413 if there never could be.
void reserve(Reservation& memory, size_t bytes);

// Its methods throw as reserve() does. Call each before the step that it pays for.
class MemoryMeter {
 public:
  // For parsing the body.
  MemoryMeter(Exchange& exchange, Layout layout);

  // For what is made of a record, until it is answered. Any record takes `fixed_bytes`.
  void add(const records::RawRecord& record, size_t fixed_bytes);
  // The record that was added last has made a job, with this estimated_cost().
  void add_job(size_t cost);
  // Frees the body, and pays for judging the jobs on that many threads.
  void start_work(size_t threads);

 private:
  Exchange* exchange_;
  size_t passing_bytes_;  // The body's and its parser's.
  size_t kept_bytes_;
  size_t last_entries_ = 0;
  size_t working_bytes_ = 0;
  size_t most_working_bytes_ = 0;  // Of one job.
};

}  // namespace pairlane::service
