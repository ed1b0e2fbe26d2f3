// Mode::kAuto: full registers run vertically, and the few items beyond them run one by one
// wherever that finishes first.
#pragma once

#include <cstddef>
#include <memory>

#include "dispatch/kernel.h"
#include "engine/batch/backend.h"

namespace pairlane {

// Up to `most` items take less time on this kernel, one by one, than a register of them. A list
// counts as half an item for its shared squarings or doublings, and as half for each term.
struct Alone {
  const Kernel* kernel = nullptr;
  size_t most = 0;
};

// For each kind of work. dispatch/catalogue.cpp has the values.
struct Crossovers {
  Alone miller = {};
  Alone final_exponentiation = {};
  Alone g1_ladders = {};  // Subgroup checks, weights and cofactors.
  Alone g2_ladders = {};
  Alone roots = {};  // Decompression.
  Alone light = {};  // Curve equations, sums and products.
};

// Recording a curve's steps takes some milliseconds. So a mode other than the vertical one is taken
// up only after this many Miller loops and final exponentiations that it would have shortened. A
// ladder counts as a fraction of one.
inline constexpr size_t kChancesBeforeRecording = 16;

std::unique_ptr<Backend> bind_automatic(const Kernel& vertical, const Crossovers& crossovers,
                                        const Curve& curve);

}  // namespace pairlane
