// The I/O thread: it accepts connections, moves their bytes and keeps their time.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <unordered_map>

#include "service/http/connection.h"
#include "service/http/exchange.h"
#include "service/http/limits.h"
#include "service/http/mailbox.h"
#include "service/io/event_loop.h"
#include "service/io/listener.h"
#include "service/log.h"

namespace pairlane::service {

// What the server shares with its handler. It must outlive both.
struct ServerState {
  explicit ServerState(const HttpLimits& limits) : budget(limits.buffered_bytes) {}

  // Safe in a signal handler.
  void request_stop() {
    stop_requested = true;
    mailbox.ring();
  }

  MemoryBudget budget;
  Mailbox mailbox;
  std::atomic<bool> stop_requested = false;
  // The I/O thread's.
  size_t connections = 0;
  uint64_t evictions = 0;
};

class Server {
 public:
  // Connections that may exceed the limit, as guests or while they are sent away.
  static constexpr size_t kSpareConnections = 64;

  Server(Listener& listener, EventLoop& loop, const HttpLimits& limits, ServerState& state,
         Handler& handler, Log& log);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // Serves until a stop is requested and for `shutdown_delay` more, and then returns when every
  // accepted request has been answered.
  void run(Duration shutdown_delay);

 private:
  struct Client {
    Descriptor socket;
    std::unique_ptr<Connection> connection;  // Null while it lingers.
    Time linger_until = {};
    bool receiving = false;
    bool has_place = false;  // It counts against the limit.
    bool evicted = false;

    [[nodiscard]] std::optional<Time> behind_since() const;
  };

  void on_event(const Event& event);
  void on_client_event(Client& client, const Event& event);
  void accept_clients();
  void admit(Descriptor socket);
  void pause_accepting();
  bool evict_slowest(bool with_place);
  void evict(Client& client);
  void watch_memory();
  void reclaim_memory();
  void deliver_answers();
  void advance(Client& client);
  void close(Client& client);
  void stop_accepting();
  void act_on_deadlines();
  void wake_by(Time time);
  void warn_rarely(std::string_view event);
  template <class Action>
  void for_each_client(Action action);

  Listener* listener_;
  EventLoop* loop_;
  HttpLimits limits_;
  ServerState* state_;
  Handler* handler_;
  Log* log_;

  std::unordered_map<int, Client> clients_;  // By socket.
  size_t places_taken_ = 0;
  Time now_;                       // Read once a turn.
  std::optional<Time> next_wake_;  // No deadline is earlier.
  std::optional<Time> resume_accepting_at_;
  std::optional<Time> stop_accepting_at_;
  bool accepting_ = true;
  Time memory_short_until_;
  Time next_warning_;
};

}  // namespace pairlane::service
