// A software model of the RNS coprocessor in Yao, Fan, Cheung and Verbauwhede, "Faster Pairing
// Coprocessor Architecture", and its counts beside their Table 4. The model's parts are:
//
//   rower.h         One channel: four 69 x 18-bit multipliers, and the two levels of its reducer.
//   datapath        The eight 67-bit moduli, the cox, both base extensions, and the reduction.
//   microcode       Pipeline groups of sums of products. Its assembler bounds every sum.
//   tower, pairing  The program: the formulas and groups of Table 1, and those of Section 5.3.
//   machine         Runs a program for interleaved jobs, and counts.
//   schedule        Gives each product its cycle in the pipeline.
//
// The digits are bit-exact. The idle cycles are an estimate, since the paper does not list its
// microcode. The adder's delay, the memory's size and ports, and the host's work are left out.
//
// The model departs from the paper in three ways. The second base extension rounds to nearest, and
// the accumulators start above zero: see datapath.h. And each step of Table 1 is read as assigning
// simultaneously, with the share of f^2 in step 6 belonging to the next iteration.
#pragma once

#include <vector>

#include "bench/report/table.h"

namespace pairlane::bench::coprocessor {

// Runs one pairing and three interleaved ones on both of the paper's curves. Throws
// std::runtime_error if a value differs from the library's.
std::vector<Table> tables();

}  // namespace pairlane::bench::coprocessor
