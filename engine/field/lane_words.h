// Copies lanes of an element to or from consecutive words. On every kernel, an element is an
// array of vectors with a 64-bit word for each lane.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace pairlane {

template <class E>
inline constexpr size_t kWordsInLane = sizeof(E) / sizeof(uint64_t) / E::Field::kLanes;

template <class E>
constexpr size_t offset_of_word(size_t word, int lane) {
  static_assert(kWordsInLane<E> * sizeof(uint64_t) * E::Field::kLanes == sizeof(E));
  return (word * E::Field::kLanes + lane) * sizeof(uint64_t);
}

template <class E>
[[gnu::noinline]] void take_lane(uint64_t* to, const E& from, int lane) {
  const auto* bytes = reinterpret_cast<const std::byte*>(&from);
#pragma GCC unroll 16
  for (size_t i = 0; i < kWordsInLane<E>; ++i) {
    std::memcpy(&to[i], bytes + offset_of_word<E>(i, lane), sizeof(uint64_t));
  }
}

template <class E>
void put_lane(E& to, int lane, const uint64_t* from) {
  auto* bytes = reinterpret_cast<std::byte*>(&to);
#pragma GCC unroll 16
  for (size_t i = 0; i < kWordsInLane<E>; ++i) {
    std::memcpy(bytes + offset_of_word<E>(i, lane), &from[i], sizeof(uint64_t));
  }
}

template <class Rows>
Rows advanced(Rows rows, size_t words) {
  for (auto& row : rows) row += words;
  return rows;
}

// All lanes at once. A whole register may be read from any word of a row.
template <class E, class F = typename E::Field>
[[gnu::noinline]] void put_lanes(E& to, const std::array<const uint64_t*, F::kLanes>& from) {
  if constexpr (requires { to.c0; }) {
    put_lanes(to.c0, from);
    put_lanes(to.c1, advanced(from, kWordsInLane<E> / 2));
  } else if constexpr (requires { F::gather(to.limbs, from); }) {
    F::gather(to.limbs, from);
  } else {
    for (int lane = 0; lane < F::kLanes; ++lane) put_lane(to, lane, from[lane]);
  }
}

template <class E, class F = typename E::Field>
[[gnu::noinline]] void take_lanes(const std::array<uint64_t*, F::kLanes>& to, const E& from) {
  if constexpr (requires { from.c0; }) {
    take_lanes(to, from.c0);
    take_lanes(advanced(to, kWordsInLane<E> / 2), from.c1);
  } else if constexpr (requires { F::scatter(to, from.limbs); }) {
    F::scatter(to, from.limbs);
  } else {
    for (int lane = 0; lane < F::kLanes; ++lane) take_lane(to[lane], from, lane);
  }
}

}  // namespace pairlane
