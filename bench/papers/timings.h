// The papers' headline times, beside this machine's for the same curve and method.
#pragma once

#include <span>
#include <vector>

#include "bench/case.h"
#include "bench/report/table.h"

namespace pairlane::bench {

// What paper_timings() needs.
std::vector<Case> paper_cases();

std::vector<Table> paper_timings(std::span<const Measurement> measurements);

}  // namespace pairlane::bench
