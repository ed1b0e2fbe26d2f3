// Comb multiplication (López and Dahab): take the same window of every word of a, add the multiples
// of b that they name, and go on to the next window. The forms differ in how those multiples reach
// their places. Each is a multiplier for karatsuba.h.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "binary_eta/comb_table.h"
#include "kernels/common/unrolled.h"

namespace pairlane::eta {

// Vertical, as in Algorithm 4 of Bhattacharya et al., and with one lane non-SIMD. Shifting the sum
// is cheap. But each lane names its own row, so a limb of the rows costs a load for each lane.
template <int MostLimbs>
struct CombByLanes {
  static constexpr int kMostLimbs = MostLimbs;

  template <int Length, class L>
  static void multiply(L* product, const L* a, const L* b) {
    using W = typename L::Word;
    using Table = CombTable<L, Length>;
    constexpr int kLimbs = limbs_for<L>(Length);
    const Table table(a, b);
    std::array<L, 2 * kLimbs> sum{};
    for (int window = kWindowsPerPart - 1; window >= 0; --window) {
      sum = shifted<kWindow, 2 * kLimbs>(sum);
#pragma GCC unroll 128
      for (int i = 0; i < kLimbs; ++i) {
        std::array<const L*, W::kLanes> rows;
        unrolled<W::kLanes>([&](int lane) { rows[lane] = table.row(i, lane, window).data(); });
#pragma GCC unroll 128
        for (int k = 0; k < Table::kRowLimbs; ++k) {
          sum[i + k] = sum[i + k] + L::by_planes([&](auto plane) {
                         return W::diagonal([&](int lane) { return plane(rows[lane][k]); });
                       });
        }
      }
    }
    store(product, sum);
  }
};

// Horizontal, as in Algorithm 3. A limb of a row is one load, but the rows that different parts of
// a register name belong at different offsets. So each window's column has a Horner's rule of its
// own, which moves it across the registers a part at a time.
template <int MostLimbs>
struct CombByParts {
  static constexpr int kMostLimbs = MostLimbs;

  template <int Length, class L>
  static void multiply(L* product, const L* a, const L* b) {
    using W = typename L::Word;
    using Table = CombTable<L, Length>;
    constexpr int kLimbs = limbs_for<L>(Length);
    const Table table(a, b);
    std::array<L, 2 * kLimbs> sum{};
    for (int window = kWindowsPerPart - 1; window >= 0; --window) {
      std::array<L, 2 * kLimbs> column{};
      int used = 0;  // The limbs of the column from here on are known to be zero.
      unrolled<W::kSpan>([&](int step) {
        const int part = W::kSpan - 1 - step;
        column = shifted<64, 2 * kLimbs>(column);
        if (used > 0) ++used;
#pragma GCC unroll 128
        for (int i = 0; i < kLimbs; ++i) {
          if (i * W::kBits + 64 * part >= Length) continue;
          const auto& row = table.row(i, part, window);
#pragma GCC unroll 128
          for (int k = 0; k < Table::kRowLimbs; ++k) {
            column[i + k] = i + k < used ? column[i + k] + row[k] : row[k];
          }
          used = std::max(used, i + Table::kRowLimbs);
        }
      });
      sum = shifted<kWindow, 2 * kLimbs>(sum);
      add_shifted<0, 1, 2 * kLimbs * W::kBits>(sum, column);
    }
    store(product, sum);
  }
};

// Horizontal, for a row that fits one register, where that rule would be one long chain of
// shuffles. Rows are rotated to their places instead, so a column's sum has its high half on top of
// its low half. Part r of the low half is complete after row r, and is copied out before the high
// half gets there.
struct CombByRotations {
  static constexpr int kMostLimbs = 1;

  template <int Length, class L>
  static void multiply(L* product, const L* a, const L* b) {
    using W = typename L::Word;
    static_assert(CombTable<L, Length>::kRowLimbs == 1);
    const CombTable<L, Length> table(a, b);
    std::array<L, 2> sum{};
#pragma GCC unroll 2
    for (int window = kWindowsPerPart - 1; window >= 0; --window) {
      L both = table.row(0, 0, window)[0];
      L low = both;
      const auto add_row = [&]<int Part>() {
        const L& row = table.row(0, Part, window)[0];
        both = both + L::by_planes([&](auto plane) {
                 return W::template funnel<W::kBits - 64 * Part>(plane(row), plane(row));
               });
        low = L::by_planes(
            [&](auto plane) { return W::template joined<Part>(plane(low), plane(both)); });
      };
      [&]<int... I>(std::integer_sequence<int, I...>) {
        (add_row.template operator()<I + 1>(), ...);
      }(std::make_integer_sequence<int, W::kSpan - 1>{});
      sum = shifted<kWindow, 2>(sum);
      sum = {sum[0] + low, sum[1] + (both - low)};
    }
    store(product, sum);
  }
};

// Vertical with mask registers, on windows of one coefficient. The multiples of b are then 0 and
// +-b, and a masked addition picks each lane's. Four of those cost less than a load for each of
// eight lanes.
template <int MostLimbs>
struct CombByMasks {
  static constexpr int kMostLimbs = MostLimbs;

  template <int Length, class L>
  static void multiply(L* product, const L* a, const L* b) {
    using W = typename L::Word;
    constexpr int kLimbs = limbs_for<L>(Length);
    std::array<L, 2 * kLimbs> sum{};
    W position = W::all(uint64_t{1} << 63);
    for (int bit = 63; bit >= 0; --bit) {
      sum = shifted<1, 2 * kLimbs>(sum);
#pragma GCC unroll 128
      for (int i = 0; i < kLimbs; ++i) {
        const auto add_multiple = a[i].multiple_adder(position);
#pragma GCC unroll 128
        for (int k = 0; k < kLimbs; ++k) add_multiple(sum[i + k], b[k]);
      }
      position = position >> 1;
    }
    store(product, sum);
  }
};

}  // namespace pairlane::eta
