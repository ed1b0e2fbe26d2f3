// How other threads reach the I/O thread.
#pragma once

#include <sys/eventfd.h>

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "service/http/exchange.h"
#include "service/io/descriptor.h"

namespace pairlane::service {

class Mailbox {
 public:
  struct Letter {
    std::shared_ptr<Exchange> exchange;
    Response response;
  };

  // Readable while there may be letters.
  [[nodiscard]] int descriptor() const { return bell_.get(); }

  // Safe in a signal handler.
  void ring() const { eventfd_write(bell_.get(), 1); }

  // Of a batch's answers, only the first pays for a system call.
  void post(std::shared_ptr<Exchange> exchange, Response response) {
    std::unique_lock lock(mutex_);
    letters_.push_back({std::move(exchange), std::move(response)});
    const bool first = letters_.size() == 1;
    lock.unlock();
    if (first) ring();
  }

  std::vector<Letter> collect() {
    eventfd_t rings = 0;
    eventfd_read(bell_.get(), &rings);
    const std::lock_guard lock(mutex_);
    return std::exchange(letters_, {});
  }

 private:
  Descriptor bell_{checked(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd")};
  std::mutex mutex_;
  std::vector<Letter> letters_;
};

}  // namespace pairlane::service
