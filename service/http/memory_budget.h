// Bounds the memory of all requests and responses together.
#pragma once

#include <atomic>
#include <cstddef>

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

 private:
  friend class Reservation;

  size_t limit_bytes_;
  std::atomic<size_t> used_bytes_ = 0;
};

// A share of a budget, for one thread at a time.
class Reservation {
 public:
  explicit Reservation(MemoryBudget& budget) : budget_(&budget) {}
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { set(0); }

  // Whether an otherwise idle server could grant this much.
  [[nodiscard]] bool could_ever_hold(size_t bytes) const {
    return bytes <= budget_->ceiling_for(bytes);
  }

  // Changes nothing if there is no room.
  [[nodiscard]] bool try_grow_to(size_t bytes) {
    if (bytes <= bytes_) return true;
    size_t used = budget_->used_bytes_;
    do {
      if (used + (bytes - bytes_) > budget_->ceiling_for(bytes)) return false;
    } while (!budget_->used_bytes_.compare_exchange_weak(used, used + (bytes - bytes_)));
    bytes_ = bytes;
    return true;
  }

  // For memory that exists already, room or not.
  void set(size_t bytes) {
    budget_->used_bytes_ += bytes - bytes_;  // Wraps round to a subtraction.
    bytes_ = bytes;
  }

 private:
  MemoryBudget* budget_;
  size_t bytes_ = 0;
};

}  // namespace pairlane::service
