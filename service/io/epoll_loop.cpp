// The event loop on level-triggered epoll.
#include <sys/epoll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <climits>
#include <unordered_map>
#include <vector>

#include "service/io/event_loop.h"

namespace pairlane::service {
namespace {

bool would_block(ssize_t result) { return result < 0 && (errno == EAGAIN || errno == EINTR); }

int in_milliseconds(std::optional<Duration> timeout) {
  if (!timeout) return -1;
  const int64_t count = std::chrono::ceil<std::chrono::milliseconds>(*timeout).count();
  return static_cast<int>(std::clamp<int64_t>(count, 0, INT_MAX));
}

class EpollLoop final : public EventLoop {
 public:
  [[nodiscard]] std::string_view name() const override { return "epoll"; }

  void watch(int descriptor) override { change(descriptor).input = Input::kWatch; }
  void receive(int socket) override { change(socket).input = Input::kReceive; }
  void send(int socket, std::string bytes) override { change(socket).output = std::move(bytes); }

  void close(Descriptor socket) override {
    sockets_.erase(socket.get());
    closing_.push_back(std::move(socket));
  }

  std::span<const Event> wait(std::optional<Duration> timeout) override {
    events_.clear();
    closing_.clear();
    apply_changes();

    std::array<epoll_event, kReceivesPerTurn> ready;
    const int count = epoll_wait(epoll_.get(), ready.data(), ready.size(),
                                 events_.empty() ? in_milliseconds(timeout) : 0);
    if (errno != EINTR) checked(count, "epoll_wait");
    for (int i = 0; i < count; ++i) serve(ready[i], &buffers_[i * kReceiveBytes]);
    return events_;
  }

 private:
  enum class Input : uint8_t { kNone, kWatch, kReceive };

  struct Socket {
    Input input = Input::kNone;
    std::string output;
    size_t sent = 0;
    uint32_t registered = 0;  // The events that the kernel is looking for.
    bool changed = false;
  };

  Socket& change(int descriptor) {
    Socket& socket = sockets_[descriptor];
    if (!socket.changed) changed_.push_back(descriptor);
    socket.changed = true;
    return socket;
  }

  // A receive that follows another in the same turn costs no system call here.
  void apply_changes() {
    for (const int descriptor : changed_) {
      const auto found = sockets_.find(descriptor);
      if (found == sockets_.end()) continue;
      Socket& socket = found->second;
      socket.changed = false;
      if (!socket.output.empty()) send_some(descriptor, socket);
      register_interest(descriptor, socket);
    }
    changed_.clear();
  }

  // A socket with no operation leaves the set, since epoll would still report its errors.
  void register_interest(int descriptor, Socket& socket) {
    epoll_event wanted{.events = 0, .data = {.fd = descriptor}};
    if (socket.input != Input::kNone) wanted.events |= EPOLLIN;
    if (!socket.output.empty()) wanted.events |= EPOLLOUT;
    if (wanted.events == socket.registered) return;

    int operation = EPOLL_CTL_MOD;
    if (socket.registered == 0) operation = EPOLL_CTL_ADD;
    if (wanted.events == 0) operation = EPOLL_CTL_DEL;
    if (epoll_ctl(epoll_.get(), operation, descriptor, &wanted) == 0) {
      socket.registered = wanted.events;
    } else {
      events_.push_back({Event::Kind::kBroken, descriptor});
    }
  }

  void serve(const epoll_event& ready, char* buffer) {
    const int descriptor = ready.data.fd;
    Socket& socket = change(descriptor);  // Output is tried again with the changes.
    if ((ready.events & (EPOLLIN | EPOLLERR | EPOLLHUP)) == 0) return;
    if (socket.input == Input::kWatch) {
      events_.push_back({Event::Kind::kReadable, descriptor});
    } else if (socket.input == Input::kReceive) {
      const ssize_t count = recv(descriptor, buffer, kReceiveBytes, 0);
      if (would_block(count)) return;
      if (count < 0) {
        events_.push_back({Event::Kind::kBroken, descriptor});
      } else {
        events_.push_back({Event::Kind::kReceived, descriptor, std::string_view(buffer, count)});
      }
    }
    socket.input = Input::kNone;
  }

  void send_some(int descriptor, Socket& socket) {
    const std::string_view rest = std::string_view(socket.output).substr(socket.sent);
    const ssize_t count = ::send(descriptor, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (would_block(count)) return;
    if (count >= 0 && static_cast<size_t>(count) < rest.size()) {
      socket.sent += count;
      events_.push_back({Event::Kind::kSending, descriptor, {}, static_cast<size_t>(count)});
      return;
    }
    events_.push_back({count < 0 ? Event::Kind::kBroken : Event::Kind::kSent, descriptor});
    std::string().swap(socket.output);
    socket.sent = 0;
  }

  Descriptor epoll_{checked(epoll_create1(EPOLL_CLOEXEC), "epoll_create1")};
  std::unique_ptr<char[]> buffers_ =
      std::make_unique_for_overwrite<char[]>(kReceivesPerTurn * kReceiveBytes);
  std::unordered_map<int, Socket> sockets_;
  std::vector<int> changed_;
  std::vector<Descriptor> closing_;
  std::vector<Event> events_;
};

}  // namespace

std::unique_ptr<EventLoop> open_epoll_loop() { return std::make_unique<EpollLoop>(); }

}  // namespace pairlane::service
