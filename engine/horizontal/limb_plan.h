// A recording, scheduled for a machine that keeps each number's limbs side by side. A sum is then a
// few vector additions; and independent products, or reductions, are turned into the lanes
// together. Products are dear here, so Karatsuba's method stays. A chain of single products, as in
// a square root, fills only one lane, and is slower than in words.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/horizontal/frame.h"

namespace pairlane::horizontal {

struct LimbPlan {
  enum class Kind : uint8_t {
    kNarrowSum,
    kWideSum,
    // These take one operation for each lane. Idle lanes repeat the last.
    kProduct,
    kStoredProduct,  // No operand is a sum.
    kReduce,
    kSettle,
  };

  // A sum adds at most this many numbers, and subtracts as many.
  static constexpr size_t kMostOfOneSign = 3;

  // Operations of one kind that do not depend on each other.
  struct Run {
    Kind kind;
    uint8_t added = 0;
    uint8_t subtracted = 0;
    uint32_t count = 0;
  };

  FrameLayout frame;
  std::vector<Run> runs = {};
  // For each operation in turn, its result and then its operands.
  std::vector<Offset> offsets = {};
};

struct LimbGeometry {
  size_t lanes;
  size_t narrow_bytes;
  size_t wide_bytes;
};

LimbPlan plan_limbs(Recording recording, const Machine& machine, LimbGeometry geometry);

}  // namespace pairlane::horizontal
