#include "service/serve.h"

#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include "schemes/reasons.h"
#include "schemes/self_test.h"
#include "service/api/api.h"
#include "service/http/server.h"
#include "service/signals.h"

namespace pairlane::service {
namespace {

// For the listener, the event loop, the key table and the like.
constexpr size_t kOwnDescriptors = 32;

std::unique_ptr<EventLoop> open_loop(IoBackend backend, Log& log) {
  if (backend == IoBackend::kEpoll) return open_epoll_loop();
  try {
    return open_uring_loop();
  } catch (const std::system_error& error) {
    if (backend == IoBackend::kUring) {
      throw std::runtime_error(
          fmt::format("io_uring cannot be used here ({}); try --io epoll", error.what()));
    }
    log.write(LogLevel::kWarning, "io_uring_refused", {{"error", error.what()}, {"io", "epoll"}});
    return open_epoll_loop();
  }
}

// Takes all the descriptors that the process may have, and lowers the limit on connections if they
// are too few: a client beyond that limit at least gets an answer.
size_t affordable_connections(size_t wanted, Log& log) {
  rlimit descriptors{};
  checked(getrlimit(RLIMIT_NOFILE, &descriptors), "getrlimit");
  const rlimit raised{.rlim_cur = descriptors.rlim_max, .rlim_max = descriptors.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) descriptors = raised;

  const size_t limit = descriptors.rlim_cur;
  const size_t kept_back = std::min(kOwnDescriptors + Server::kSpareConnections, limit / 2);
  if (wanted <= limit - kept_back) return wanted;
  log.write(LogLevel::kWarning, "few_descriptors",
            {{"descriptors", limit}, {"max_connections", limit - kept_back}});
  return limit - kept_back;
}

bool token_guards_all(const ServerOptions& options, const Listener& listener) {
  const bool guards = options.require_token || (!listener.is_local() && !options.allow_anonymous);
  if (!guards || !options.token_file.empty()) return guards;
  if (options.require_token) throw std::invalid_argument("--require-token needs --token-file");
  throw std::invalid_argument(
      fmt::format("other machines can reach {}: give --token-file, or else --allow-anonymous",
                  options.address));
}

void log_unsafe_pins(const Pins& pins, Log& log) {
  if (pins.allow_unsafe) log.write(LogLevel::kWarning, "unsafe_allowed");
  for (const auto& setting : pins.settings.all()) {
    if (const std::optional<Reason> flaw = setting->flaw) {
      log.write(LogLevel::kWarning, name(*flaw), {{"message", describe(*flaw)}});
    }
  }
}

// The program's own settings suit one stream of batches. Here large bodies come and go, and what
// the allocator kept of them would count against no limit.
void keep_little_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

}  // namespace

void serve(const records::Judging& judging, ServerOptions options, Log& log,
           const std::function<void(const std::string&)>& ready) {
  HttpLimits& limits = options.limits;
  if (limits.body_bytes > limits.buffered_bytes / 2) {
    throw std::invalid_argument("--max-buffered must be at least twice --max-body");
  }
  if (options.require_token && options.allow_anonymous) {
    throw std::invalid_argument("--require-token excludes --allow-anonymous");
  }
  Listener listener(options.address);
  if (options.socket_mode) listener.set_permissions(*options.socket_mode);
  options.require_token = token_guards_all(options, listener);

  keep_little_freed_memory();
  ServerState state(limits);
  const StopSignals signals([&state] { state.request_stop(); });
  self_test(*judging.kernel);
  limits.connections = affordable_connections(limits.connections, log);
  const std::unique_ptr<EventLoop> loop = open_loop(options.io, log);
  Api api(judging, options, loop->name(), state, log);
  const ReloadSignal reload_signal([&api] { api.reload(); });
  log_unsafe_pins(judging.pins, log);
  const std::string& table = judging.key_table;
  if (!table.empty() && !options.token_file.empty() && access(table.c_str(), W_OK) != 0) {
    log.write(LogLevel::kWarning, "key_table_read_only", {{"path", table}});
  }

  listener.listen();
  ready(listener.url());
  log.write(LogLevel::kInfo, "listening",
            {{"url", listener.url()},
             {"version", PAIRLANE_VERSION},
             {"io", loop->name()},
             {"kernel", judging.kernel->name},
             {"threads", api.threads()},
             {"token_guards", options.require_token ? "/v1" : "/v1/keys"}});
  Server(listener, *loop, limits, state, api, log).run(options.shutdown_delay);
  log.write(LogLevel::kInfo, "stopped");
}

}  // namespace pairlane::service
