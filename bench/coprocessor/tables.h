// The model's counts, beside Table 4 of Yao et al.
#pragma once

#include <vector>

#include "bench/report/table.h"

namespace pairlane::bench::coprocessor {

// Runs one pairing and three interleaved ones on both of the paper's curves. Throws
// std::runtime_error if a value differs from the library's.
std::vector<Table> tables();

}  // namespace pairlane::bench::coprocessor
