// Which points lie in their subgroup: one by one, or after a screen that can pass them all at once.
#pragma once

#include <span>
#include <vector>

#include "engine/backend.h"
#include "schemes/weights.h"

namespace pairlane {

// If any point lies outside its subgroup, a screen passes with probability at most 2^-kScreenBits.
// docs/soundness.md has the proof.
inline constexpr int kScreenBits = 72;

// How points are shown to lie in their subgroup. The default is exact, and uses no randomness.
struct SubgroupCheck {
  bool skip = false;
  // If set, many points are screened first, and tested one by one only if that fails.
  EntropySource screen = nullptr;
};

// The points are on the curve.
template <size_t Degree>
std::vector<bool> members(const Backend& backend, std::span<const Point<Degree>> points,
                          const SubgroupCheck& check, const ParallelFor& parallel_for);

}  // namespace pairlane
