// The study's combs beside those of Bhattacharya et al., who asked the same question.
#pragma once

#include <span>

#include "bench/case.h"
#include "bench/report/table.h"

namespace pairlane::bench {

// A row for each of the paper's comparisons that was repeated.
Table against_bhattacharya(std::span<const Measurement> measurements);

}  // namespace pairlane::bench
