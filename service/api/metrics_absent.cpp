// Stands in for metrics.cpp in a build without prometheus-cpp.
#include "service/api/metrics.h"

namespace pairlane::service {

struct Metrics::State {};

Metrics::Metrics() = default;
Metrics::~Metrics() = default;

void Metrics::count_records(Route /*route*/, const VerdictCounts& /*counts*/) {}
void Metrics::count_response(const RouteFacts* /*route*/, Status /*status*/, Duration /*latency*/) {
}

Response Metrics::scrape(const Readings& readings) { return metrics_response(readings); }

Response metrics_response(const Readings& /*readings*/) {
  throw Problem(Status::kNotFound, "not_found",
                "there are no metrics: this build was made without prometheus-cpp");
}

}  // namespace pairlane::service
