// `serve`, `worker` and `submit`. A build without the service has them too, and they say so.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/judge.h"
#include "cli/pins.h"
#include "service/nats/submitter.h"
#include "service/nats/worker.h"
#include "service/serve.h"

namespace pairlane::cli {
namespace {

constexpr const char* kServeHelp =
    R"(POST /v1/verify and /v1/pair take one JSON object, an array, or application/x-ndjson
lines; GET /openapi.json describes every route. Each option can also be set in the
environment: --max-body as PAIRLANE_MAX_BODY. A SIZE is in bytes, or ends in K, M or G.
SIGTERM finishes the accepted work. SIGHUP reloads the key table and the token.

Examples:
  pairlane serve --scheme min-pk-pop
  pairlane sample --count 1 | curl --json @- http://127.0.0.1:8490/v1/verify
  pairlane serve --listen 0.0.0.0:8490 --token-file token --keys validators.keys)";

constexpr const char* kWorkerHelp =
    R"(Judges the records that `submit` queues on a NATS server with JetStream. Each option can
also be set in the environment: --nats as PAIRLANE_NATS. SIGTERM finishes the jobs that
the worker has taken. A worker's own pins only refuse: whether records choose their scheme,
and whether what is unsafe is allowed, is for `submit` alone to say.

Examples:
  nats-server -js --addr 127.0.0.1 &
  pairlane worker --nats nats://127.0.0.1:4222
  pairlane worker --nats tls://broker:4222 --nats-creds worker.creds --keys validators.keys)";

constexpr const char* kSubmitHelp =
    R"(Prints what `verify` would, with the same exit status. The broker and the workers are
trusted: whoever controls one of them decides the verdicts. --nats... and --queue can also
be set in the environment: --nats as PAIRLANE_NATS.

Examples:
  pairlane submit --nats nats://127.0.0.1:4222 --json examples/signatures.jsonl
  pairlane submit --nats nats://broker --scheme min-pk-pop --keys validators.keys votes.jsonl)";

constexpr uint64_t kMostOfAnything = 1 << 24;
constexpr uint64_t kLargestSize = uint64_t{1} << 40;
constexpr double kMostSeconds = 1e6;

[[noreturn]] void refuse_as_left_out(Text command) {
  throw std::runtime_error(command + " was left out of this build" +
                           (PAIRLANE_HAS_SERVICE ? ": it needs libnats 3.4 or later"
                                                 : "; configure with -DPAIRLANE_SERVICE=ON"));
}

ExitStatus run_serve(Options& options) {
  if constexpr (PAIRLANE_HAS_SERVICE) {
    pin_curve(options);
    service::Log log(STDERR_FILENO, options.service.log_level);
    service::serve(options, options.service.server, log,
                   [](Text url) { print("listening on " + url + '\n'); });
    return ExitStatus::kSuccess;
  }
  refuse_as_left_out("serve");
}

ExitStatus run_worker(const Options& options) {
  if constexpr (PAIRLANE_HAS_NATS) {
    service::Log log(STDERR_FILENO, options.service.log_level);
    service::work(options, options.service, log, [] { print("ready\n"); });
    return ExitStatus::kSuccess;
  }
  refuse_as_left_out("worker");
}

ExitStatus run_submit(const Options& options) {
  if constexpr (PAIRLANE_HAS_NATS) {
    Report report({.json = options.json, .workers = "queue " + options.service.broker.queue});
    const auto submitter =
        service::open_submitter(options, options.service,
                                {.on_result = [&](const auto&... result) { report.add(result...); },
                                 .on_pause = [&] { report.flush(); }});
    return feed(options.files, records::claim_dialect(), *submitter, report);
  }
  refuse_as_left_out("submit");
}

size_t to_size(std::string_view text, uint64_t least) {
  const size_t unit =
      text.empty() ? std::string_view::npos : std::string_view("KMG").find(text.back());
  const int shift = unit == std::string_view::npos ? 0 : 10 * (static_cast<int>(unit) + 1);
  if (shift > 0) text.remove_suffix(1);
  const uint64_t count = parse_decimal(text).value_or(UINT64_MAX);
  if (count <= kLargestSize >> shift && count << shift >= least) return count << shift;
  throw Expected(fmt::format("a size from {} bytes to 1024G, such as 64M", least));
}

Duration to_duration(Text text, double least_seconds) {
  const std::optional<double> seconds = parse_real(text);
  if (seconds && *seconds >= least_seconds && *seconds <= kMostSeconds) {
    return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(*seconds));
  }
  throw Expected(fmt::format("a number of seconds from {} to {}", least_seconds, kMostSeconds));
}

unsigned to_file_mode(Text text) {
  const bool is_octal = text.find_first_not_of("01234567") == std::string::npos;
  if (is_octal && (text.size() == 3 || (text.size() == 4 && text[0] == '0'))) {
    return std::stoul(text, nullptr, 8);
  }
  throw Expected("three octal digits, such as 660");
}

// It becomes part of NATS subjects and stream names.
std::string to_queue_name(Text text) {
  const auto allowed = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-';
  };
  if (!text.empty() && text.size() <= 32 && std::ranges::all_of(text, allowed)) return text;
  throw Expected("1 to 32 small letters, digits and hyphens");
}

void add_count(CommandLine command, Text name, size_t& count, Text help) {
  command.add_number(name, count, 1, kMostOfAnything, fmt::format("{} (default: {})", help, count));
}

void add_size(CommandLine command, Text name, size_t& bytes, Text help) {
  const bool in_mebibytes = bytes % (1 << 20) == 0;
  const std::string usual =
      fmt::format("{}{}", bytes >> (in_mebibytes ? 20 : 10), in_mebibytes ? 'M' : 'K');
  command.add_value(name, "SIZE", fmt::format("{} (default: {})", help, usual),
                    [&bytes](Text text) { bytes = to_size(text, 256); });
}

void add_seconds(CommandLine command, Text name, Duration& duration, double least, Text help) {
  command.add_value(name, "SECONDS",
                    fmt::format("{} (default: {})", help, duration / std::chrono::seconds(1)),
                    [&duration, least](Text text) { duration = to_duration(text, least); });
}

void add_log_level(CommandLine command) {
  using enum service::LogLevel;
  command.add_choice("--log-level", "LEVEL", command.options().service.log_level,
                     {{"debug", kDebug}, {"info", kInfo}, {"warning", kWarning}, {"error", kError}},
                     "debug, info (default), warning or error");
}

void add_access(CommandLine serve, service::ServerOptions& server) {
  serve.add_path("--token-file", server.token_file, "Holds the bearer token");
  serve.add_flag("--require-token", server.require_token,
                 "Ask for it on every /v1 route, even on loopback");
  serve.add_flag("--allow-anonymous", server.allow_anonymous,
                 "Ask for it only on /v1/keys, even off loopback");
}

void add_limits(CommandLine serve, service::ServerOptions& server) {
  service::HttpLimits& limits = server.limits;
  add_size(serve, "--max-header", limits.header_bytes, "Of a request line and its headers");
  add_size(serve, "--max-body", limits.body_bytes, "Of a request's body");
  add_size(serve, "--max-buffered", limits.buffered_bytes, "Of all requests and responses");
  add_count(serve, "--max-records", server.max_records, "In a request");
  add_count(serve, "--max-connections", limits.connections, "Open at once");
  serve.add_number("--max-queue", serve.options().dispatcher.scheduler.capacity, 1, kMostOfAnything,
                   "Signatures queued at each priority (default: 16384 or more)");
  add_seconds(serve, "--read-timeout", limits.read_timeout, 0.01,
              "For a request to arrive, or a response to be read");
  add_seconds(serve, "--idle-timeout", limits.idle_timeout, 0.01, "Between requests");
  add_seconds(serve, "--shutdown-delay", server.shutdown_delay, 0,
              "Serve on after SIGTERM, while /readyz fails");
}

void add_broker(CommandLine command) {
  service::BrokerOptions& broker = command.options().service.broker;
  command
      .add_value("--nats", "URL", "The broker, or several with commas between (required)",
                 [&broker](Text text) { broker.urls = text; })
      .require();
  command.add_value("--queue", "NAME", "The work queue (default: pairlane)",
                    [&broker](Text text) { broker.queue = to_queue_name(text); });
  command.add_path("--nats-creds", broker.credentials, "A NATS credentials file");
  command.add_path("--nats-token-file", broker.token, "Holds the broker's token");
  command.add_path("--nats-ca", broker.authority,
                   "Insist on TLS, and trust only these authorities");
  command.add_path("--nats-cert", broker.certificate, "Our TLS certificate");
  command.add_path("--nats-key", broker.private_key, "Its private key");
}

void add_serve_command(CommandLine program) {
  CommandLine serve =
      program.add_command("serve", "Verify and pair over HTTP", kServeHelp, run_serve);
  service::ServerOptions& server = serve.options().service.server;
  serve.add_value("--listen", "ADDRESS",
                  fmt::format("HOST:PORT or unix:PATH (default: {})", server.address),
                  [&server](Text text) { server.address = text; });
  serve.add_value("--socket-mode", "MODE", "Permissions of a Unix socket (default: by the umask)",
                  [&server](Text text) { server.socket_mode = to_file_mode(text); });
  using enum service::IoBackend;
  serve.add_choice("--io", "LOOP", server.io,
                   {{"auto", kAuto}, {"uring", kUring}, {"epoll", kEpoll}},
                   "auto (default), uring or epoll");
  add_access(serve, server);
  add_verdict_options(serve);
  add_curve_pin(serve, "Curve of every pair");
  serve.add_flag("--exact", serve.options().dispatcher.pairing.exact, "As for `pair`");
  add_limits(serve, server);
  serve.add_workers();
  serve.add_max_batch();
  add_log_level(serve);
  serve.read_options_from_environment();
}

void add_worker_command(CommandLine program) {
  CommandLine worker =
      program.add_command("worker", "Judge records from a NATS queue", kWorkerHelp, run_worker);
  add_broker(worker);
  worker.add_value(
      "--metrics-listen", "ADDRESS",
      "Serve /metrics, /healthz and /readyz on HOST:PORT or unix:PATH",
      [&address = worker.options().service.monitor_address](Text text) { address = text; });
  add_verdict_options(worker);
  worker.add_workers();
  worker.add_max_batch();
  add_log_level(worker);
  worker.read_options_from_environment();
}

void add_submit_command(CommandLine program) {
  CommandLine submit =
      program.add_command("submit", "Have the workers judge files", kSubmitHelp, run_submit);
  add_broker(submit);
  // The rest is as for `verify`, which takes no pins from the environment.
  submit.read_options_from_environment();
  submit.add_files();
  add_verdict_options(submit);
  submit.add_json("One JSON result a line, in input order");
  service::SubmitterOptions& submitter = submit.options().service.submitter;
  add_seconds(submit, "--timeout", submitter.timeout, 0.01,
              "Give up when no worker has a job of ours this long");
  add_count(submit, "--job-size", submitter.job_records, "Most records in a job");
  add_count(submit, "--in-flight", submitter.jobs_in_flight, "Most jobs that await their results");
}

}  // namespace

void add_service_commands(CommandLine program) {
  add_serve_command(program);
  add_worker_command(program);
  add_submit_command(program);
}

}  // namespace pairlane::cli
