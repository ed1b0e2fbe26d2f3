// Checks many equations through one random linear combination. docs/soundness.md has the proof.
#pragma once

#include <span>
#include <vector>

#include "schemes/equations.h"

namespace pairlane {

// Which equations hold. There is a weight for each, drawn after the equations were fixed. An
// equation is only ever found to fail by a check of its own.
std::vector<bool> check_combined(const Backend& backend, const Equations& equations,
                                 std::span<const Weight> weights, const ParallelFor& parallel_for);

}  // namespace pairlane
