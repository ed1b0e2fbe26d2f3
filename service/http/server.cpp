#include "service/http/server.h"

#include <malloc.h>
#include <sys/socket.h>

#include <algorithm>
#include <new>
#include <utility>
#include <vector>

namespace pairlane::service {
namespace {

using namespace std::chrono_literals;

constexpr size_t kAcceptsPerTurn = 64;
constexpr Duration kAcceptPause = 20ms;
// How long a closing connection's input is read and dropped.
constexpr Duration kLinger = 2s;
// A client that is this far behind gives way to a new one when there is no other room. To keep
// every place, somebody would have to flood the server.
constexpr Duration kEvictableAfter = 100ms;
// One that is this far behind gives up its memory when that is short. If it is idle, it is unlikely
// to have a request on the way, and needs no answer.
constexpr Duration kStalledAfter = 1s;
// Acting on deadlines visits every client, so it is done no more often than this.
constexpr Duration kTimerResolution = 20ms;
constexpr Duration kWarningInterval = 10s;

bool is_shortage(int error) {
  return error == EMFILE || error == ENFILE || error == ENOBUFS || error == ENOMEM;
}

}  // namespace

// An evicted client lingers only while there is room to spare, so it never delays a new one.
std::optional<Time> Server::Client::behind_since() const {
  if (connection) return connection->behind_since();
  return evicted ? Time() : linger_until - kLinger;
}

Server::Server(Listener& listener, EventLoop& loop, const HttpLimits& limits, ServerState& state,
               Handler& handler, Log& log)
    : listener_(&listener),
      loop_(&loop),
      limits_(limits),
      state_(&state),
      handler_(&handler),
      log_(&log) {}

void Server::run(Duration shutdown_delay) {
  loop_->watch(listener_->descriptor());
  loop_->watch(state_->mailbox.descriptor());
  while (accepting_ || !clients_.empty()) {
    std::optional<Duration> timeout;
    if (next_wake_) timeout = *next_wake_ - std::chrono::steady_clock::now();
    const std::span<const Event> events = loop_->wait(timeout);
    now_ = std::chrono::steady_clock::now();
    for (const Event& event : events) on_event(event);

    if (state_->stop_requested && !stop_accepting_at_) {
      log_->write(LogLevel::kInfo, "stopping", {{"connections", clients_.size()}});
      stop_accepting_at_ = now_ + shutdown_delay;
      next_wake_ = now_;
    }
    if (next_wake_ && now_ >= *next_wake_) act_on_deadlines();
    watch_memory();
  }
}

void Server::on_event(const Event& event) {
  if (event.descriptor == state_->mailbox.descriptor()) {
    deliver_answers();
    loop_->watch(event.descriptor);
  } else if (event.descriptor == listener_->descriptor()) {
    accept_clients();
  } else if (const auto found = clients_.find(event.descriptor); found != clients_.end()) {
    on_client_event(found->second, event);
  }
}

void Server::on_client_event(Client& client, const Event& event) {
  using Kind = Event::Kind;
  if (event.kind == Kind::kBroken || (!client.connection && event.bytes.empty())) {
    close(client);
    return;
  }
  if (event.kind == Kind::kReceived) client.receiving = false;
  if (Connection* connection = client.connection.get()) {
    try {
      if (event.kind == Kind::kReceived) connection->received(event.bytes, now_);
      if (event.kind == Kind::kSending) connection->sent_some(event.sent_bytes, now_);
      if (event.kind == Kind::kSent) connection->sent(now_);
    } catch (const std::bad_alloc&) {
      close(client);
      warn_rarely("out_of_memory");
      return;
    }
  }
  advance(client);
}

void Server::accept_clients() {
  for (size_t count = 0; count < kAcceptsPerTurn; ++count) {
    if (clients_.size() - places_taken_ >= kSpareConnections &&
        !evict_slowest(/*with_place=*/false)) {
      pause_accepting();
      return;
    }
    Descriptor socket = listener_->accept();
    if (!socket.is_open()) {
      if (!is_shortage(errno)) break;
      warn_rarely("out_of_descriptors");
      if (!evict_slowest(/*with_place=*/false)) evict_slowest(/*with_place=*/true);
      pause_accepting();
      return;
    }
    admit(std::move(socket));
  }
  loop_->watch(listener_->descriptor());
}

void Server::admit(Descriptor socket) {
  const bool is_full = places_taken_ >= limits_.connections;
  if (is_full) warn_rarely("too_many_connections");
  const bool has_place = !is_full || evict_slowest(/*with_place=*/true);

  const int number = socket.get();
  Client& client = clients_[number];
  client.socket = std::move(socket);
  client.connection =
      std::make_unique<Connection>(number, limits_, state_->budget, *handler_, now_);
  client.has_place = has_place;
  if (has_place) {
    ++places_taken_;
  } else {
    client.connection->admit_as_guest();
  }
  state_->connections = clients_.size();
  advance(client);
}

// New connections wait in the kernel's backlog meanwhile.
void Server::pause_accepting() {
  resume_accepting_at_ = now_ + kAcceptPause;
  wake_by(*resume_accepting_at_);
}

bool Server::evict_slowest(bool with_place) {
  Client* slowest = nullptr;
  Time earliest = now_ - kEvictableAfter;
  for (auto& [socket, client] : clients_) {
    const std::optional<Time> since =
        client.has_place == with_place ? client.behind_since() : std::nullopt;
    if (!since || *since > earliest) continue;
    slowest = &client;
    earliest = *since;
  }
  if (slowest != nullptr) evict(*slowest);
  return slowest != nullptr;
}

// A client with a place gives it up at once, and is told if it may have a request on the way.
void Server::evict(Client& client) {
  Connection* connection = client.connection.get();
  if (connection != nullptr) ++state_->evictions;
  if (!client.has_place || connection == nullptr || connection->is_sending() ||
      (connection->is_idle() && connection->behind_since() <= now_ - kStalledAfter)) {
    close(client);
    return;
  }
  client.has_place = false;
  --places_taken_;
  client.evicted = true;
  connection->refuse(overloaded("the server is full, and this connection was its slowest"), now_);
  advance(client);
}

// All answers are filed first, so that those of one connection leave in one send.
void Server::deliver_answers() {
  std::vector<Mailbox::Letter> letters = state_->mailbox.collect();
  for (auto& [exchange, response] : letters) {
    if (exchange->abandoned) continue;
    clients_.at(exchange->socket).connection->answered(*exchange, std::move(response), now_);
  }
  for (const auto& [exchange, response] : letters) {
    const auto found = clients_.find(exchange->socket);
    if (found != clients_.end()) advance(found->second);
  }
}

// May close the client.
void Server::advance(Client& client) {
  const int socket = client.socket.get();
  if (client.connection) {
    try {
      std::string output = client.connection->advance(now_);
      if (!output.empty()) loop_->send(socket, std::move(output));
    } catch (const std::bad_alloc&) {
      close(client);
      warn_rarely("out_of_memory");
      return;
    }
    const Connection::Ending ending = client.connection->ending();
    if (ending != Connection::Ending::kNotYet) {
      client.connection.reset();
      client.linger_until = now_;
    }
    if (ending == Connection::Ending::kLinger) {
      shutdown(socket, SHUT_WR);
      client.linger_until += kLinger;
    }
  }
  if (!client.connection && now_ >= client.linger_until) {
    close(client);
    return;
  }

  if (!client.receiving && (!client.connection || client.connection->wants_bytes())) {
    loop_->receive(socket);
    client.receiving = true;
  }
  const auto deadline = client.connection ? client.connection->deadline() : client.linger_until;
  if (deadline) wake_by(*deadline);
}

void Server::close(Client& client) {
  const int socket = client.socket.get();
  if (client.has_place) --places_taken_;
  loop_->close(std::move(client.socket));
  clients_.erase(socket);
  state_->connections = clients_.size();
}

// The action may close the client.
template <class Action>
void Server::for_each_client(Action action) {
  for (auto next = clients_.begin(); next != clients_.end();) action((next++)->second);
}

// Clients are left only if run() threw. The loop must still be the one to close their sockets.
Server::~Server() {
  for_each_client([this](Client& client) { close(client); });
}

void Server::stop_accepting() {
  accepting_ = false;
  resume_accepting_at_.reset();
  loop_->close(listener_->release());
  for_each_client([this](Client& client) {
    if (client.connection) client.connection->wind_down(now_);
  });
}

void Server::act_on_deadlines() {
  next_wake_.reset();
  if (accepting_ && stop_accepting_at_) {
    if (now_ >= *stop_accepting_at_) stop_accepting();
    if (accepting_) wake_by(*stop_accepting_at_);
  }
  if (resume_accepting_at_ && now_ >= *resume_accepting_at_) {
    resume_accepting_at_.reset();
    loop_->watch(listener_->descriptor());
  }
  if (resume_accepting_at_) wake_by(*resume_accepting_at_);
  if (now_ < memory_short_until_) reclaim_memory();
  for_each_client([this](Client& client) { advance(client); });
}

void Server::watch_memory() {
  MemoryBudget& budget = state_->budget;
  if (budget.take_refusal() || budget.is_half_full())
    memory_short_until_ = now_ + 2 * kStalledAfter;
  if (now_ < memory_short_until_) wake_by(now_ + kEvictableAfter);
#ifdef __GLIBC__
  // What one thread has freed is of no use to the others, so their peaks would add up.
  if (budget.take_ebb()) malloc_trim(0);
#endif
}

void Server::reclaim_memory() {
  for_each_client([this](Client& client) {
    if (!client.connection || client.connection->is_idle()) return;
    if (client.behind_since().value_or(now_) <= now_ - kStalledAfter) evict(client);
  });
}

void Server::wake_by(Time time) {
  time = std::max(time, now_ + kTimerResolution);
  if (!next_wake_ || time < *next_wake_) next_wake_ = time;
}

void Server::warn_rarely(std::string_view event) {
  if (now_ < next_warning_) return;
  next_warning_ = now_ + kWarningInterval;
  log_->write(LogLevel::kWarning, event, {{"connections", clients_.size()}});
}

}  // namespace pairlane::service
