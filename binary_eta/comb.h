// Comb multiplication (López and Dahab): take the same window of every 64-bit part of a, add the
// multiples of b that they name, shift the sum by a window, and go on to the next.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "binary_eta/polynomial.h"

namespace pairlane::eta {

// Windows of four coefficients and a table of multiples: Algorithms 3 and 4 of Bhattacharya et al.
template <class L, int Length>
class TableComb {
 public:
  TableComb(const L* a, const L* b) {
    fill_table(b);
    for (int i = 0; i < kLimbs; ++i) {
      windows_[0][i] = a[i].window_values();
      windows_[1][i] = L::by_planes([&](auto plane) { return plane(a[i]) >> 4; }).window_values();
    }
  }

  void multiply(L* product) const {
    Sum sum{};
    if constexpr (W::kSpan == 1) {
      for (int window = kWindowsPerPart - 1; window >= 0; --window) {
        sum = shifted<kWindow, 2 * kLimbs>(sum);
        add_rows(sum, window, 0);
      }
    } else {
      std::array<Sum, kWindowsPerPart> columns;
      for (int window = 0; window < kWindowsPerPart; ++window) add_column(columns[window], window);
      for (int window = kWindowsPerPart - 1; window >= 0; --window) {
        sum = shifted<kWindow, 2 * kLimbs>(sum);
        add_shifted<0, 1, 2 * kLimbs * W::kBits>(sum, columns[window]);
      }
    }
#pragma GCC unroll 128
    for (int i = 0; i < 2 * kLimbs; ++i) product[i] = sum[i];
  }

 private:
  using W = typename L::Word;
  static constexpr int kP = L::kCharacteristic;
  static constexpr int kWindow = 4;
  static constexpr int kWindowsPerPart = 64 / kWindow;
  static constexpr int kLimbs = limbs_for<L>(Length);
  static constexpr int kRowLimbs = limbs_for<L>(Length + kWindow - 1);
  static constexpr int kRows = kP * kP * kP * kP;
  static constexpr int kZeroRow = kP == 2 ? 0 : kRows / 2;
  using Row = std::array<L, kRowLimbs>;
  using Sum = std::array<L, 2 * kLimbs>;

  // Row kZeroRow + v is b times the window whose value is v. In characteristic 3 the values are
  // balanced, so half of the rows are the others negated.
  void fill_table(const L* b) {
    Row* const zero = &table_[kZeroRow];
    Row power;
#pragma GCC unroll 128
    for (int i = 0; i < kRowLimbs; ++i) {
      (*zero)[i] = L{};
      power[i] = shifted_limb<0, kLimbs>(b, i);
    }
    for (int place = 1; place < kRows; place *= kP) {
      const int least = kP == 2 ? 0 : -place / 2;
      for (int v = least; v < least + place; ++v) {
#pragma GCC unroll 128
        for (int i = 0; i < kRowLimbs; ++i) {
          const L multiple = zero[v][i] + power[i];
          zero[place + v][i] = multiple;
          if constexpr (kP == 3) zero[-place - v][i] = -multiple;
        }
      }
      power = shifted<1, kRowLimbs>(power);
    }
  }

  // For each limb of a, adds the row that a window of one of its parts names. Each lane has its own
  // row, so the vertical layout pays a load for each lane.
  template <size_t Size>
  void add_rows(std::array<L, Size>& sum, int window, int part) const {
#pragma GCC unroll 128
    for (int i = 0; i < kLimbs; ++i) {
      if (i * W::kBits + 64 * part >= Length) break;
      const auto* values = reinterpret_cast<const uint8_t*>(&windows_[window % 2][i]) + window / 2;
      std::array<const Row*, W::kLanes> rows;
#pragma GCC unroll 4
      for (int lane = 0; lane < W::kLanes; ++lane) rows[lane] = &table_[values[8 * (lane + part)]];
#pragma GCC unroll 128
      for (int k = 0; k < kRowLimbs; ++k) {
        sum[i + k] = sum[i + k] + L::by_planes([&](auto plane) {
                       std::array<W, W::kLanes> words;
#pragma GCC unroll 4
                       for (int lane = 0; lane < W::kLanes; ++lane) {
                         words[lane] = plane((*rows[lane])[k]);
                       }
                       return W::diagonal(words);
                     });
      }
    }
  }

  // The horizontal layout: the rows of one window, each at the offset of its part. The running sum
  // moves down a part at a time, so that rows are added whole and aligned. The part that drops out
  // is final, and storing it is cheaper than shifting it into another register.
  void add_column(Sum& column, int window) const {
    std::array<L, kLimbs + kRowLimbs - 1> running{};
#pragma GCC unroll 8
    for (int part = 0; part < W::kSpan; ++part) {
      add_rows(running, window, part);
      L::each_plane([&](auto plane) {
        const uint64_t lowest = plane(running[0]).raw[0];
        std::memcpy(reinterpret_cast<char*>(&plane(column[0])) + 8 * part, &lowest, 8);
      });
      running = shifted<-64, kLimbs + kRowLimbs - 1>(running);
    }
#pragma GCC unroll 128
    for (int i = 1; i < 2 * kLimbs; ++i) column[i] = running[i - 1];
  }

  std::array<Row, kRows> table_;
  // The row numbers of a's even and odd windows, one in each byte.
  std::array<std::array<W, kLimbs>, 2> windows_;
};

template <int MostLimbs>
struct CombByTable {
  static constexpr int kMostLimbs = MostLimbs;

  template <int Length, class L>
  static void multiply(L* product, const L* a, const L* b) {
    TableComb<L, Length>(a, b).multiply(product);
  }
};

// Windows of one coefficient, for the vertical layout with mask registers. The multiples of b are
// then 0 and +-b, and a masked addition picks each lane's. Four of those cost less than a load for
// each of eight lanes.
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
#pragma GCC unroll 128
    for (int i = 0; i < 2 * kLimbs; ++i) product[i] = sum[i];
  }
};

}  // namespace pairlane::eta
