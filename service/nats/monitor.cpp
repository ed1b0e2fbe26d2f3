#include "service/nats/monitor.h"

#include <utility>

#include "service/api/metrics.h"
#include "service/api/routes.h"

namespace pairlane::service {
namespace {

constexpr HttpLimits kMonitorLimits = {
    .body_bytes = size_t{1} << 10, .buffered_bytes = size_t{4} << 20, .connections = 64};

}  // namespace

Monitor::Monitor(const std::string& address, Probes probes, Log& log)
    : probes_(std::move(probes)), listener_(address), state_(kMonitorLimits) {
  listener_.listen();
  log.write(LogLevel::kInfo, "listening", {{"url", listener_.url()}});
  thread_ = std::jthread([this, &log] {
    try {
      Server(listener_, *loop_, kMonitorLimits, state_, *this, log).run(Duration::zero());
    } catch (const std::exception& error) {
      // The jobs go on, and whoever probes the worker finds nobody there.
      listener_.release();
      log.write(LogLevel::kError, "monitor_failed", {{"error", error.what()}});
    }
  });
}

std::optional<Response> Monitor::screen(Exchange& exchange) {
  const RouteFacts* facts = find_route(exchange.head);
  for (const Route offered : {Route::kMetrics, Route::kHealth, Route::kReady}) {
    if (facts != nullptr && facts->route == offered) {
      return check_method(*facts, exchange.head.method);
    }
  }
  return Problem(Status::kNotFound, "not_found", "a worker has /metrics, /healthz and /readyz")
      .response();
}

std::optional<Response> Monitor::handle(const std::shared_ptr<Exchange>& exchange) {
  try {
    const Route route = find_route(exchange->head)->route;
    if (route == Route::kHealth) return plain_text("ok\n");
    if (route == Route::kReady) {
      if (probes_.is_ready()) return plain_text("ready\n");
      throw Problem(Status::kServiceUnavailable, "not_ready",
                    "the worker is stopping, or has lost its broker");
    }
    Readings readings;
    probes_.read(readings);
    readings.add_process();
    return metrics_response(readings);
  } catch (const std::exception& error) {
    return response_to(error);
  }
}

}  // namespace pairlane::service
