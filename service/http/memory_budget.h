// Bounds the memory of all requests and responses together.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <utility>

namespace pairlane::service {

// Any thread may use a budget.
class MemoryBudget {
 public:
  // Only requests up to this size may use the last quarter, so large ones cannot keep them out.
  static constexpr size_t kSmallBytes = size_t{64} << 10;

  explicit MemoryBudget(size_t limit_bytes) : limit_bytes_(limit_bytes) {}

  [[nodiscard]] size_t used_bytes() const { return used_bytes_; }
  [[nodiscard]] bool is_half_full() const { return used_bytes_ > limit_bytes_ / 2; }
  // How far a request of this size may fill the budget.
  [[nodiscard]] size_t ceiling_for(size_t bytes) const {
    return bytes <= kSmallBytes ? limit_bytes_ : limit_bytes_ - limit_bytes_ / 4;
  }

  // Whether a share has been refused since the last call.
  bool take_refusal() { return refused_.exchange(false); }
  // Whether use has fallen far below its peak, since this last said so.
  bool take_ebb() {
    const size_t used = used_bytes_;
    if (peak_bytes_ <= used + limit_bytes_ / 16) return false;
    peak_bytes_ = used;
    return true;
  }

 private:
  friend class Reservation;

  size_t limit_bytes_;
  std::atomic<size_t> used_bytes_ = 0;
  std::atomic<size_t> peak_bytes_ = 0;  // Roughly: threads may overwrite each other's.
  std::atomic<bool> refused_ = false;
};

// A share of a budget, for one thread at a time.
class Reservation {
 public:
  explicit Reservation(MemoryBudget& budget) : budget_(&budget) {}
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { set(0); }

  [[nodiscard]] size_t bytes() const { return bytes_; }

  // Whether an otherwise idle server could grant this much.
  [[nodiscard]] bool could_ever_hold(size_t bytes) const {
    return bytes <= budget_->ceiling_for(bytes);
  }

  // Changes nothing if there is no room.
  [[nodiscard]] bool try_grow_to(size_t bytes) {
    if (bytes <= bytes_) return true;
    const size_t more = bytes - bytes_;
    size_t used = budget_->used_bytes_;
    do {
      if (used + more > budget_->ceiling_for(bytes)) {
        budget_->refused_ = true;
        return false;
      }
    } while (!budget_->used_bytes_.compare_exchange_weak(used, used + more));
    if (used + more > budget_->peak_bytes_) budget_->peak_bytes_ = used + more;
    bytes_ = bytes;
    return true;
  }

  // For memory that exists already, room or not.
  void set(size_t bytes) {
    if (bytes == bytes_) return;
    budget_->used_bytes_ += bytes - bytes_;  // Wraps round to a subtraction.
    bytes_ = bytes;
  }

  // Moves the whole share to a new owner, for memory that may outlive this one.
  [[nodiscard]] std::shared_ptr<Reservation> hand_over() {
    auto heir = std::make_shared<Reservation>(*budget_);
    heir->bytes_ = std::exchange(bytes_, 0);
    return heir;
  }

 private:
  MemoryBudget* budget_;
  size_t bytes_ = 0;
};

}  // namespace pairlane::service
