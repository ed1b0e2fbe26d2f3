// Sockets as operations that finish later, on io_uring or epoll.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "scheduler/options.h"
#include "service/io/descriptor.h"

namespace pairlane::service {

// A socket gets at most this much in one turn of the loop, so that all get their turns.
inline constexpr size_t kReceiveBytes = size_t{16} << 10;
inline constexpr size_t kReceivesPerTurn = 256;

struct Event {
  enum class Kind : uint8_t {
    kReadable,  // Ends watch().
    kReceived,  // Ends receive(). No bytes means that the peer will send no more.
    kSending,   // Ends nothing: the kernel has taken `sent_bytes` more, and others are left.
    kSent,      // Ends send(): the kernel has every byte.
    kBroken,    // Ends receive() or send(): the connection is lost.
  };

  Kind kind = Kind::kBroken;
  int descriptor = -1;
  std::string_view bytes = {};  // Lasts until the next wait().
  size_t sent_bytes = 0;
};

// Each operation ends in one event. A descriptor, which must be non-blocking, may have one send()
// pending, and one watch() or receive(). For one thread only.
class EventLoop {
 public:
  virtual ~EventLoop() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;

  virtual void watch(int descriptor) = 0;
  virtual void receive(int socket) = 0;
  virtual void send(int socket, std::string bytes) = 0;

  // Abandons the socket's operations: no later wait() reports them. Its number stays taken until
  // the next wait() at least, so the events in hand cannot be mistaken for another socket's.
  virtual void close(Descriptor socket) = 0;

  // May return early with no events.
  virtual std::span<const Event> wait(std::optional<Duration> timeout) = 0;
};

// Both throw std::system_error. Containers, among others, often refuse io_uring.
std::unique_ptr<EventLoop> open_uring_loop();
std::unique_ptr<EventLoop> open_epoll_loop();

}  // namespace pairlane::service
