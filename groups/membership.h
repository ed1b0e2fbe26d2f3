// Which points lie in their subgroup: one by one, or after a screen that can pass them all at once.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "engine/batch/backend.h"
#include "groups/weights.h"

namespace pairlane {

// If any point lies outside its subgroup, a screen passes with probability at most 2^-kScreenBits.
// docs/internals/soundness.md has the proof.
inline constexpr int kScreenBits = 72;
// Below this, the tests of a screen's planes cost about as much as those of the points.
inline constexpr size_t kFewestToScreen = 128;
// Points that share their planes. More would gain little, and leave the processor's caches.
inline constexpr size_t kPointsPerScreen = 4096;

// Tests random sums of many points in place of the points. It serves one thread at a time.
class Screen {
 public:
  explicit Screen(EntropySource entropy) : entropy_(std::move(entropy)) {}

  // False says nothing about the points, which the caller then tests one by one.
  template <size_t Degree>
  bool passes(const Backend& backend, std::span<const NativePoint<Degree>> points,
              std::span<const NativePoint<Degree>> planes, const ParallelFor& parallel_for);

 private:
  EntropySource entropy_;
  // For each group, the points to let by before the next attempt. A failed one costs at most as
  // much as testing its points, so failures add at most an eighth to the tests' work.
  std::array<size_t, 2> pauses_ = {};
};

// How points are shown to lie in their subgroup. The default is exact, and uses no randomness.
struct SubgroupCheck {
  bool skip = false;
  Screen* screen = nullptr;  // Tried first, unless the check is skipped.
};

// The points are on the curve. `planes` stand in for as many of a screen's sums. They are the bit
// planes of a sum in which each of the points has a random weight of its own.
template <size_t Degree>
std::vector<bool> members(const Backend& backend, std::span<const NativePoint<Degree>> points,
                          const SubgroupCheck& check, const ParallelFor& parallel_for,
                          std::span<const NativePoint<Degree>> planes = {});

}  // namespace pairlane
