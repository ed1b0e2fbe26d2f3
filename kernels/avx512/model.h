// A portable model of avx512::Lanes, with which any machine can test that kernel's logic and count
// its operations. It is slow, and is no part of the product.
#pragma once

#include <array>
#include <cstdint>

#include "engine/field/bounded.h"
#include "kernels/common/shift_and_add.h"

namespace pairlane::avx512 {

// Vector instructions on this thread, other than loads, stores and broadcasts.
struct OperationCounts {
  uint64_t multiplications = 0;
  uint64_t others = 0;
};

inline thread_local OperationCounts model_counts;

struct ModelLanes {
  static constexpr int kCount = 8;
  std::array<uint64_t, kCount> raw;

  struct Environment {};

  static ModelLanes all(uint64_t word) {
    ModelLanes lanes;
    lanes.raw.fill(word);
    return lanes;
  }

  friend ModelLanes operator+(const ModelLanes& a, const ModelLanes& b);
  friend ModelLanes operator-(const ModelLanes& a, const ModelLanes& b);
  friend ModelLanes operator&(const ModelLanes& a, const ModelLanes& b);
  friend ModelLanes operator|(const ModelLanes& a, const ModelLanes& b);

  [[nodiscard]] ModelLanes shifted(int bits_left) const;
  template <int Bits>
  [[nodiscard]] ModelLanes shifted_left() const {
    return shifted(Bits);
  }
  template <int Bits>
  [[nodiscard]] ModelLanes shifted_right() const {
    return shifted(-Bits);
  }
  template <int K>
  [[nodiscard]] ModelLanes times() const {
    return shift_and_add<K>(*this);
  }
  [[nodiscard]] ModelLanes times(int k) const;

  [[nodiscard]] ModelLanes plus_low(const ModelLanes& a, const ModelLanes& b) const;
  [[nodiscard]] ModelLanes plus_high(const ModelLanes& a, const ModelLanes& b) const;

  [[nodiscard]] ModelLanes look_up(const std::array<uint64_t, 16>& table) const;
  [[nodiscard]] ModelLanes at_least_zero() const;

  [[nodiscard]] Mask negative() const;
  [[nodiscard]] Mask zero() const;

  static ModelLanes select(Mask mask, const ModelLanes& if_set, const ModelLanes& if_clear);
};

}  // namespace pairlane::avx512
