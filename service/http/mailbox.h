// How other threads reach the I/O thread.
#pragma once

#include <sys/eventfd.h>

#include <atomic>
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

  // Rings for its letter only when it is destroyed. The scheduler finishes all of a batch's
  // requests before it destroys any, so the I/O thread wakes once for them, and not for each.
  class Sender {
   public:
    explicit Sender(Mailbox& mailbox) : mailbox_(&mailbox) {}
    Sender(const Sender& other) : mailbox_(other.mailbox_) {}
    Sender& operator=(const Sender&) = delete;
    ~Sender() {
      if (owes_a_ring_ && !mailbox_->rung_.exchange(true)) mailbox_->ring();
    }

    void post(std::shared_ptr<Exchange> exchange, Response response) {
      const std::lock_guard lock(mailbox_->mutex_);
      mailbox_->letters_.push_back({std::move(exchange), std::move(response)});
      owes_a_ring_ = true;
    }

   private:
    Mailbox* mailbox_;
    bool owes_a_ring_ = false;
  };

  void post(std::shared_ptr<Exchange> exchange, Response response) {
    Sender(*this).post(std::move(exchange), std::move(response));
  }

  std::vector<Letter> collect() {
    eventfd_t rings = 0;
    eventfd_read(bell_.get(), &rings);
    rung_ = false;
    const std::lock_guard lock(mutex_);
    return std::exchange(letters_, {});
  }

 private:
  Descriptor bell_{checked(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd")};
  std::atomic<bool> rung_ = false;  // Since the last collection.
  std::mutex mutex_;
  std::vector<Letter> letters_;
};

}  // namespace pairlane::service
