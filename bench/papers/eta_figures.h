// Tables 1 to 3 of Bhattacharya et al., which time the comb method on a Haswell.
#pragma once

#include <array>

namespace pairlane::bench {

inline constexpr double kHaswellGigahertz = 3.1;

struct EtaRow {
  const char* curve;
  const char* kernel;
  const char* mode;
  std::array<double, 4> field;  // Cycles for one sum, product, square or cube, and root.
  double pairing;               // Millions of cycles.
};

inline constexpr auto kEtaRows = std::to_array<EtaRow>({
    {"eta2-1223", "scalar", "vertical", {52.5, 10546.2, 279.7, 2806.9}, 40.6},
    {"eta2-1223", "sse2", "horizontal", {27.2, 11780.3, 415.0, 2565.1}, 41.5},
    {"eta2-1223", "sse2", "vertical", {27.5, 8192.6, 285.5, 1663.7}, 29.5},
    {"eta2-1223", "avx2", "horizontal", {10.3, 5525.1, 276.9, 3140.5}, 29.1},
    {"eta2-1223", "avx2", "vertical", {6.6, 5478.9, 244.4, 853.7}, 27.2},
    {"eta3-509", "scalar", "vertical", {132.3, 14928.4, 773.9, 4311.9}, 53.7},
    {"eta3-509", "sse2", "horizontal", {64.1, 11025.2, 835.4, 5710.6}, 37.7},
    {"eta3-509", "sse2", "vertical", {54.4, 6494.6, 442.8, 1953.3}, 24.9},
});

}  // namespace pairlane::bench
