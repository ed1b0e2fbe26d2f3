// Sums of BLS12-381 points that arrive one at a time. An addition is too short to pay for a call of
// a backend, so these run directly on the scalar kernel's field. Thread-safe.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pairlane {

// A point is packed as for op::PackedSum. A sum has twice its words, and all zeros is infinity.
template <size_t Degree>
struct RunningSums {
  static void add(uint64_t* sum, const uint64_t* point);
  // They may be the same.
  static void merge(uint64_t* sum, const uint64_t* other);
  static void to_point(const uint64_t* sum, uint64_t* point);
};

}  // namespace pairlane
