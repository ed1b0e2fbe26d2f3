// What other commands need to know of pairs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "cli/commands.h"

namespace pairlane::cli {

// Reads the curve file, if there is one. A pinned curve that cannot run as asked is refused here,
// before any record is read.
void pin_curve(Options& options, const Console& console);

bool samples_pairs(const Options& options);
// Records first ... first + count - 1 of the sample, as JSON Lines.
std::string pair_lines(const Options& options, uint64_t first, size_t count);

}  // namespace pairlane::cli
