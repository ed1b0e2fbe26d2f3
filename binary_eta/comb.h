// Comb multiplication (López and Dahab): take the same window of every word of a, add the multiples
// of b that they name, and go on to the next window. The forms differ in how those multiples reach
// their places. Each is a multiplier for karatsuba.h.
#pragma once

#include <array>
#include <cstdint>

#include "base/unrolled.h"
#include "binary_eta/comb_columns.h"
#include "binary_eta/comb_table.h"

namespace pairlane::eta {

// Vertical, as in Algorithm 4 of Bhattacharya et al., and with one lane non-SIMD. Shifting the sum
// is cheap. But each lane names its own row, so a limb of the rows costs a load for each lane.
struct CombByLanes {
  template <int Length, class L>
  static void multiply(L* product, const L* a, const L* b) {
    using W = typename L::Word;
    using Table = CombTable<L, Length>;
    const Table table(b);
    const CombWindows<L, Length> windows(a);
    std::array<L, 2 * Table::kLimbs> sum{};
    for (int window = kWindowsPerPart - 1; window >= 0; --window) {
      sum = shifted<kWindow, 2 * Table::kLimbs>(sum);
#pragma GCC unroll 128
      for (int i = 0; i < Table::kLimbs; ++i) {
        std::array<typename Table::Multiple, W::kLanes> rows;
        unrolled<W::kLanes>(
            [&](int lane) { rows[lane] = table.at(windows.offset(i, lane, window)); });
#pragma GCC unroll 128
        for (int k = 0; k < Table::kRowLimbs; ++k) {
          sum[i + k] = sum[i + k].plus_ones([&](int sign) {
            return W::diagonal([&](int lane) { return rows[lane].ones(sign, k); });
          });
        }
      }
    }
    store(product, sum);
  }
};

// Horizontal, as in Algorithm 3. A limb of a row is one load, but the rows that different parts of
// a register name belong at different offsets. So each window's column slides down the registers,
// a part at a time, and the part that drops out is complete.
struct CombByParts {
  template <int Length, class L>
  static void multiply(L* product, const L* a, const L* b) {
    const CombWindows<L, Length> windows(a);
    const CombTable<L, Length> table(b);
    slide<Length>(product, [&](auto& column, int part, size_t window) {
      add_rows<1>(column, table, windows, part, window);
    });
  }

  // ab - cd. The two products share their columns, and d's table may serve other calls.
  template <int Length, class L>
  static void subtract_products(L* difference, const L* a, const L* b, const L* c,
                                const CombTable<L, Length>& d_table) {
    const CombWindows<L, Length> a_windows(a);
    const CombWindows<L, Length> c_windows(c);
    const CombTable<L, Length> b_table(b);
    slide<Length>(difference, [&](auto& column, int part, size_t window) {
      add_rows<1>(column, b_table, a_windows, part, window);
      add_rows<-1>(column, d_table, c_windows, part, window);
    });
  }

 private:
  // add(column, part, window) adds what that window of that part of each limb names.
  template <int Length, class L>
  static void slide(L* result, const auto& add) {
    using Table = CombTable<L, Length>;
    // A column of one limb is a single chain of dependent steps, so several go side by side.
    constexpr int kAbreast = Table::kRowLimbs == 1 ? 4 : 1;
    constexpr int kColumnLimbs = Table::kLimbs + Table::kRowLimbs - 1;
    CombColumns<L, kColumnLimbs + 1> kept;
    constexpr size_t kRounds = kWindowsPerPart / kAbreast;
    for (size_t round = 0; round < kRounds; ++round) {
      // Written so that the compiler sees that these windows' offsets lie together.
      const auto window = [&](size_t i) { return i * kRounds | round % kRounds; };
      std::array<std::array<L, kColumnLimbs>, kAbreast> columns{};
      unrolled<L::Word::kSpan>([&](int part) {
        unrolled<kAbreast>([&](int i) {
          kept.keep_part(window(i), part, columns[i][0]);
          if (part > 0) columns[i] = shifted<-64, kColumnLimbs>(columns[i]);
          add(columns[i], part, window(i));
        });
      });
      unrolled<kAbreast>([&](int i) { kept.keep_rest(window(i), columns[i]); });
    }
    kept.add_up(result, 2 * Table::kLimbs);
  }

  // The positive rows come first.
  template <int Sign, class L, size_t Size, int Length>
  static void add_rows(std::array<L, Size>& column, const CombTable<L, Length>& table,
                       const CombWindows<L, Length>& windows, int part, size_t window) {
    using Table = CombTable<L, Length>;
#pragma GCC unroll 128
    for (int i = 0; i < Table::kLimbs; ++i) {
      if (i * L::Word::kBits + 64 * part >= Length) continue;
      const auto row = table.at(windows.offset(i, part, window));
#pragma GCC unroll 128
      for (int k = 0; k < Table::kRowLimbs; ++k) {
        const bool is_zero = Sign > 0 && part == 0 && (i == 0 || k == Table::kRowLimbs - 1);
        const auto ones = [&](int sign) { return row.ones(Sign * sign, k); };
        column[i + k] = is_zero ? L::from_ones(ones) : column[i + k].plus_ones(ones);
      }
    }
  }
};

// Vertical with mask registers, on windows of one coefficient. The multiples of b are then 0 and
// +-b, and a masked addition picks each lane's. Four of those cost less than a load for each of
// eight lanes.
struct CombByMasks {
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
