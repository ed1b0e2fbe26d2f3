// Lanes of doubles and of 64-bit integers, for FmaField. The compiler's vector arithmetic does all
// but the few operations that a kernel's Register provides.
#pragma once

#include <cstdint>

#include "engine/field/bound.h"
#include "kernels/common/shift_and_add.h"

namespace pairlane {

// Arithmetic wraps.
template <class Register>
struct alignas(sizeof(typename Register::Words)) IntegerLanes {
  using Raw = typename Register::Words;
  Raw raw;

  static IntegerLanes all(uint64_t word) { return {Raw{} + word}; }

  IntegerLanes operator+(IntegerLanes b) const { return {raw + b.raw}; }
  IntegerLanes operator-(IntegerLanes b) const { return {raw - b.raw}; }
  IntegerLanes operator&(IntegerLanes b) const { return {raw & b.raw}; }
  IntegerLanes operator|(IntegerLanes b) const { return {raw | b.raw}; }

  template <int Bits>
  [[nodiscard]] IntegerLanes shifted_left() const {
    return {raw << Bits};
  }
  // Shifts zeros in: SSE2 and AVX2 have no signed shift of this width.
  template <int Bits>
  [[nodiscard]] IntegerLanes shifted_right() const {
    return {raw >> Bits};
  }
  template <int K>
  [[nodiscard]] IntegerLanes times() const {
    return shift_and_add<K>(*this);
  }
  [[nodiscard]] IntegerLanes times(int k) const { return {raw * static_cast<uint64_t>(k)}; }
};

// The same limb of independent field elements.
template <class Register>
struct alignas(sizeof(typename Register::Doubles)) DoubleLanes {
  using Raw = typename Register::Doubles;
  using Bits = IntegerLanes<Register>;
  using Environment = typename Register::Environment;
  static constexpr int kCount = sizeof(Raw) / sizeof(double);
  static constexpr bool kHasFma = Register::kHasFma;
  Raw raw;

  static DoubleLanes all(double value) { return {value - Raw{}}; }
  static DoubleLanes from_bits(Bits bits) { return {Raw(bits.raw)}; }
  [[nodiscard]] Bits bits() const { return {typename Bits::Raw(raw)}; }

  DoubleLanes operator+(DoubleLanes b) const { return {raw + b.raw}; }
  DoubleLanes operator-(DoubleLanes b) const { return {raw - b.raw}; }
  DoubleLanes operator*(DoubleLanes b) const { return {raw * b.raw}; }

  template <int K>
  [[nodiscard]] DoubleLanes times() const {
    return K == 2 ? *this + *this : times(K);
  }
  [[nodiscard]] DoubleLanes times(int k) const { return *this * all(k); }

  // With one rounding, if the kernel has a fused multiply-add.
  [[nodiscard]] DoubleLanes plus_product(DoubleLanes a, DoubleLanes b) const {
    return {Register::multiply_add(a.raw, b.raw, raw)};
  }
  [[nodiscard]] DoubleLanes minus_product(DoubleLanes a, DoubleLanes b) const {
    return {Register::multiply_add(-a.raw, b.raw, raw)};
  }

  [[nodiscard]] Mask zero() const { return Register::zero(raw); }

  static DoubleLanes select(Mask mask, DoubleLanes if_set, DoubleLanes if_clear) {
    typename Bits::Raw lane_bits;
    for (int lane = 0; lane < kCount; ++lane) lane_bits[lane] = 1U << lane;
    return {(lane_bits & mask) != 0 ? if_set.raw : if_clear.raw};
  }
};

// A kernel asserts this within its region. Were the types first completed outside it, g++ would
// move them through memory in pieces of 16 bytes.
template <class Lanes>
inline constexpr bool kCompletedHere = sizeof(Lanes) == sizeof(typename Lanes::Bits);

}  // namespace pairlane
