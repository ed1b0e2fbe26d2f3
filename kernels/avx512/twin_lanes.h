// Two registers that take every step together, each filling the other's waits.
#pragma once

#include <array>
#include <cstdint>

namespace pairlane::avx512 {

template <class L>
struct TwinLanes {
  using Environment = typename L::Environment;
  static constexpr int kCount = 2 * L::kCount;
  L first, second;

  static TwinLanes all(uint64_t word) { return {L::all(word), L::all(word)}; }

  TwinLanes operator+(const TwinLanes& b) const { return {first + b.first, second + b.second}; }
  TwinLanes operator-(const TwinLanes& b) const { return {first - b.first, second - b.second}; }
  TwinLanes operator&(const TwinLanes& b) const { return {first & b.first, second & b.second}; }

  template <int Bits>
  [[nodiscard]] TwinLanes shifted_left() const {
    return {first.template shifted_left<Bits>(), second.template shifted_left<Bits>()};
  }
  template <int Bits>
  [[nodiscard]] TwinLanes shifted_right() const {
    return {first.template shifted_right<Bits>(), second.template shifted_right<Bits>()};
  }
  [[nodiscard]] TwinLanes shifted(int bits) const {
    return {first.shifted(bits), second.shifted(bits)};
  }
  template <int K>
  [[nodiscard]] TwinLanes times() const {
    return {first.template times<K>(), second.template times<K>()};
  }

  [[nodiscard]] TwinLanes plus_low(const TwinLanes& a, const TwinLanes& b) const {
    return {first.plus_low(a.first, b.first), second.plus_low(a.second, b.second)};
  }
  [[nodiscard]] TwinLanes plus_high(const TwinLanes& a, const TwinLanes& b) const {
    return {first.plus_high(a.first, b.first), second.plus_high(a.second, b.second)};
  }

  [[nodiscard]] TwinLanes look_up(const std::array<uint64_t, 16>& table) const {
    return {first.look_up(table), second.look_up(table)};
  }
  [[nodiscard]] TwinLanes at_least_zero() const {
    return {first.at_least_zero(), second.at_least_zero()};
  }
};

}  // namespace pairlane::avx512
