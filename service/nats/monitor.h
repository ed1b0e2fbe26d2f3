// A worker's /metrics, /healthz and /readyz, on a thread of their own.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "service/api/readings.h"
#include "service/http/server.h"

namespace pairlane::service {

class Monitor final : private Handler {
 public:
  // The monitor's thread calls these, and they must not wait.
  struct Probes {
    std::function<void(Readings&)> read;
    std::function<bool()> is_ready;
  };

  // Throws what Listener does.
  Monitor(const std::string& address, Probes probes, Log& log);
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor() override { state_.request_stop(); }

 private:
  std::optional<Response> screen(Exchange& exchange) override;
  std::optional<Response> handle(const std::shared_ptr<Exchange>& exchange) override;
  void abandon(const Exchange& /*exchange*/) override {}
  void observe(const Exchange& /*exchange*/, const Response& /*response*/, Time /*now*/) override {}

  Probes probes_;
  Listener listener_;
  std::unique_ptr<EventLoop> loop_ = open_epoll_loop();
  ServerState state_;
  std::jthread thread_;  // Last: it uses all of the above.
};

}  // namespace pairlane::service
