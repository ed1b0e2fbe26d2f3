#include "service/api/api.h"

#include <cryptopp/misc.h>
#include <fmt/core.h>

#include <utility>

#include "fields/text.h"
#include "records/results.h"
#include "service/api/routes.h"
#include "service/secret_file.h"

namespace pairlane::service {
namespace {

// The time that this takes says nothing of the secret, not even its length.
bool matches(const Digest& secret, std::string_view offered) {
  const Digest digest = sha256({bytes_of(offered)});
  return CryptoPP::VerifyBufsEqual(digest.data(), secret.data(), secret.size());
}

}  // namespace

Api::Api(const records::Judging& judging, const ServerOptions& options, std::string_view io,
         ServerState& state, Log& log)
    : kernel_(judging.kernel),
      options_(&options),
      io_(io),
      state_(&state),
      log_(&log),
      token_(read_token()),
      dispatcher_(*kernel_, judging.dispatcher),
      judge_(judging, options.max_records, dispatcher_, metrics_, state.mailbox),
      keys_(judging, options.max_records, dispatcher_, state.mailbox, log) {}

void Api::reload() {
  try {
    const std::optional<Digest> token = read_token();
    keys_.reload();
    const std::lock_guard lock(token_mutex_);
    token_ = token;
  } catch (const std::exception& error) {
    log_->write(LogLevel::kError, "reload_failed", {{"error", error.what()}});
    return;
  }
  log_->write(LogLevel::kInfo, "reloaded", {{"keys", keys_.size()}});
}

std::optional<Digest> Api::read_token() const {
  if (options_->token_file.empty()) return std::nullopt;
  return sha256({bytes_of(read_token_file(options_->token_file))});
}

std::optional<Response> Api::screen(Exchange& exchange) {
  const RequestHead& head = exchange.head;
  const RouteFacts* route = find_route(head);
  const bool is_for_keys = route != nullptr && route->takes(head.method) &&
                           (route->route == Route::kAddKeys || route->route == Route::kReadKeys);
  if (is_for_keys || (options_->require_token && head.path.starts_with("/v1/"))) {
    if (std::optional<Response> refusal = check_token(head)) return refusal;
  }
  if (route == nullptr) {
    return Problem(
               Status::kNotFound, "not_found",
               fmt::format("there is no route {}; /openapi.json lists them", excerpt(head.path)))
        .response();
  }
  if (is_for_keys && !keys_.has_table()) {
    return Problem(Status::kNotFound, "no_key_table", "the server was started without --keys")
        .response();
  }
  exchange.holds_up_later_requests = route->route == Route::kAddKeys;
  // Or a client with no token could fill the buffers through /healthz.
  exchange.ignores_body = !route->takes_body;
  return check_method(*route, head.method);
}

std::optional<Response> Api::handle(const std::shared_ptr<Exchange>& exchange) {
  try {
    switch (find_route(exchange->head)->route) {
      case Route::kVerify:
        judge_.verify(exchange);
        break;
      case Route::kPair:
        judge_.pair(exchange);
        break;
      case Route::kAddKeys:
        keys_.add(exchange);
        break;
      case Route::kReadKeys:
        return keys_.read(*exchange);
      case Route::kInfo:
        return info();
      case Route::kHealth:
        return plain_text("ok\n");
      case Route::kReady:
        return state_->stop_requested ? shutting_down().response() : plain_text("ready\n");
      case Route::kMetrics:
        return scrape();
      case Route::kOpenApi:
        return Response{.body = std::string(openapi_document())};
    }
    return std::nullopt;
  } catch (const std::exception& error) {
    return response_to(error);
  }
}

void Api::abandon(const Exchange& exchange) {
  if (const RequestId id = exchange.scheduled_as; id != 0) dispatcher_.cancel(id);
}

void Api::observe(const Exchange& exchange, const Response& response, Time now) {
  const Duration latency = now - exchange.arrived;
  metrics_.count_response(find_route(exchange.head), response.status, latency);
  if (response.status == Status::kInternalServerError) {
    log_->write(LogLevel::kError, "request_failed",
                {{"path", exchange.head.path}, {"problem", trim(response.body)}});
  }
  if (!log_->shows(LogLevel::kDebug)) return;
  log_->write(LogLevel::kDebug, "request",
              {{"method", exchange.head.method},
               {"path", exchange.head.path},
               {"status", static_cast<uint64_t>(response.status)},
               {"duration_us", static_cast<uint64_t>(latency / std::chrono::microseconds(1))}});
}

std::optional<Response> Api::check_token(const RequestHead& head) const {
  const std::lock_guard lock(token_mutex_);
  if (token_ && matches(*token_, head.bearer_token)) return std::nullopt;
  return Problem(Status::kUnauthorized, "unauthorized",
                 token_ ? "this route needs Authorization: Bearer with the server's token"
                        : "this route is closed, since the server has no --token-file")
      .response();
}

Response Api::info() const {
  std::string text = fmt::format(R"({{"version":"{}")", PAIRLANE_VERSION);
  records::append_kernel_members(text, *kernel_);
  text += fmt::format(R"(,"mode":"{}","threads":{},"io":"{}","keys":{},)"
                      R"("max_body_bytes":{},"max_records":{}}})"
                      "\n",
                      name(kernel_->mode), threads(), io_, keys_.size(),
                      options_->limits.body_bytes, options_->max_records);
  return {.body = std::move(text)};
}

Response Api::scrape() {
  Readings readings;
  readings.add_build_info({{"kernel", std::string(kernel_->name)}, {"io", std::string(io_)}});
  readings.add_gauge("pairlane_http_connections", "Open connections", state_->connections);
  readings.add_gauge("pairlane_http_buffered_bytes", "Memory counted against --max-buffered",
                     state_->budget.used_bytes());
  readings.add_counter("pairlane_http_evictions_total",
                       "Slow clients sent away for lack of places or memory", state_->evictions);
  readings.add_gauge("pairlane_keys", "Keys in the table", keys_.size());
  readings.add_scheduler(dispatcher_.counters());
  readings.add_process();
  return metrics_.scrape(readings);
}

}  // namespace pairlane::service
