// What an operator chooses for `serve`, `worker` and `submit`, beyond the options of `verify`.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "scheduler/options.h"
#include "service/http/limits.h"
#include "service/log.h"

namespace pairlane::service {

enum class IoBackend : uint8_t { kAuto, kUring, kEpoll };

struct ServerOptions {
  std::string address = "127.0.0.1:8490";
  std::optional<unsigned> socket_mode;  // Of a Unix socket, in place of what the umask leaves.
  IoBackend io = IoBackend::kAuto;
  std::string token_file;
  bool require_token = false;    // On every /v1 route. A public address implies it.
  bool allow_anonymous = false;  // On every route but /v1/keys, even on a public address.
  HttpLimits limits;
  size_t max_records = 65536;
  Duration shutdown_delay = {};
};

struct BrokerOptions {
  std::string urls;  // With commas between them. They may hold passwords.
  std::string queue = "pairlane";
  // Files, each empty if there is none.
  std::string credentials;
  std::string token;
  std::string authority;
  std::string certificate;
  std::string private_key;
};

struct SubmitterOptions {
  Duration timeout = std::chrono::seconds(60);
  size_t job_records = 1024;
  size_t jobs_in_flight = 64;
};

struct ServiceOptions {
  ServerOptions server;
  BrokerOptions broker;
  SubmitterOptions submitter;
  std::string monitor_address;  // Where a worker answers probes. Empty if nowhere.
  LogLevel log_level = LogLevel::kInfo;
};

}  // namespace pairlane::service
