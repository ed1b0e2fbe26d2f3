#include "service/api/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <map>
#include <utility>
#include <vector>

#include "schemes/reasons.h"

namespace pairlane::service {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Histogram;
using prometheus::MetricType;

constexpr auto kLatencyBucketsSeconds = std::to_array<double>(
    {0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10});

std::string label_of(const RouteFacts* route) {
  return std::string(route != nullptr ? route->path : "other");
}

Response exposition(std::vector<prometheus::MetricFamily> families, const Readings& readings) {
  for (const Readings::Reading& reading : readings.all()) {
    if (families.empty() || families.back().name != reading.name) {
      families.push_back({.name = std::string(reading.name),
                          .help = std::string(reading.help),
                          .type = reading.is_counter ? MetricType::Counter : MetricType::Gauge,
                          .metric = {}});
    }
    prometheus::ClientMetric& metric = families.back().metric.emplace_back();
    metric.counter.value = reading.value;
    metric.gauge.value = reading.value;
    for (const auto& [label, value] : reading.labels) metric.label.push_back({label, value});
  }
  return {.media_type = "text/plain; version=0.0.4; charset=utf-8",
          .body = prometheus::TextSerializer().Serialize(families)};
}

}  // namespace

Response metrics_response(const Readings& readings) { return exposition({}, readings); }

struct Metrics::State {
  prometheus::Registry registry;
  Family<Counter>& record_family = prometheus::BuildCounter()
                                       .Name("pairlane_records_total")
                                       .Help("Records answered, by verdict")
                                       .Register(registry);
  Family<Counter>& response_family = prometheus::BuildCounter()
                                         .Name("pairlane_http_responses_total")
                                         .Help("Responses, by status")
                                         .Register(registry);
  Family<Histogram>& latency_family =
      prometheus::BuildHistogram()
          .Name("pairlane_http_request_duration_seconds")
          .Help("From a request's last byte until its response is ready, for status 200")
          .Register(registry);

  // Finding a series by its labels is slow, so each is found once.
  std::map<Route, std::vector<Counter*>> records;
  std::map<std::pair<const RouteFacts*, Status>, Counter*> responses;
  std::map<const RouteFacts*, Histogram*> latencies;
};

Metrics::Metrics() : state_(std::make_unique<State>()) {
  const Histogram::BucketBoundaries buckets(kLatencyBucketsSeconds.begin(),
                                            kLatencyBucketsSeconds.end());
  for (const RouteFacts& facts : kRoutes) {
    if (!facts.takes_body) continue;
    const std::string route = label_of(&facts);
    state_->latencies[&facts] = &state_->latency_family.Add({{"route", route}}, buckets);
    if (facts.route == Route::kAddKeys) continue;
    for (size_t i = 0; i < VerdictCounts().size(); ++i) {
      const std::string verdict(name(static_cast<Verdict>(i)));
      state_->records[facts.route].push_back(
          &state_->record_family.Add({{"route", route}, {"verdict", verdict}}));
    }
  }
}

Metrics::~Metrics() = default;

void Metrics::count_records(Route route, const VerdictCounts& counts) {
  const std::vector<Counter*>& counters = state_->records.at(route);
  for (size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) counters[i]->Increment(static_cast<double>(counts[i]));
  }
}

void Metrics::count_response(const RouteFacts* route, Status status, Duration latency) {
  Counter*& counter = state_->responses[{route, status}];
  if (counter == nullptr) {
    counter = &state_->response_family.Add(
        {{"route", label_of(route)}, {"status", std::to_string(static_cast<int>(status))}});
  }
  counter->Increment();

  const auto histogram = state_->latencies.find(route);
  if (status != Status::kOk || histogram == state_->latencies.end()) return;
  histogram->second->Observe(std::chrono::duration<double>(latency).count());
}

Response Metrics::scrape(const Readings& readings) {
  return exposition(state_->registry.Collect(), readings);
}

}  // namespace pairlane::service
