// Prometheus metrics. Every label's values are ours, so no client can make a new series.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "scheduler/options.h"
#include "service/api/readings.h"
#include "service/api/routes.h"
#include "service/http/message.h"

namespace pairlane::service {

using VerdictCounts = std::array<uint64_t, 4>;  // By Verdict.

// The answer to GET /metrics. Like Metrics::scrape(), it throws Problem in a build without them.
Response metrics_response(const Readings& readings);

// The server's own counters.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  // Any thread may call this, for Route::kVerify or Route::kPair.
  void count_records(Route route, const VerdictCounts& counts);

  // For the I/O thread. The route is null if the request had none of ours.
  void count_response(const RouteFacts* route, Status status, Duration latency);
  Response scrape(const Readings& readings);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pairlane::service
