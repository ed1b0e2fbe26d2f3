// The multiples of b by every window of four coefficients, and the windows of a.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/unrolled.h"
#include "binary_eta/polynomial.h"

namespace pairlane::eta {

inline constexpr int kWindow = 4;
inline constexpr int kWindowsPerPart = 64 / kWindow;

// A row's number is the window_values() of its factor. It holds only the multiple's ones(): in
// characteristic 3 the minus ones are in the row of the negative, which halves the stores.
template <class L, int Length>
class CombTable {
 public:
  using W = typename L::Word;
  static constexpr int kLimbs = limbs_for<L>(Length);
  static constexpr int kRowLimbs = limbs_for<L>(Length + kWindow - 1);
  using Row = std::array<W, kRowLimbs>;

  struct Multiple {
    const Row* plus;
    const Row* minus;

    [[nodiscard]] W ones(int sign, int limb) const { return (sign > 0 ? *plus : *minus)[limb]; }
  };

  explicit CombTable(const L* b) {
#pragma GCC unroll 1
    for (int i = 0; i < kRowLimbs; ++i) fill_limb(b, i);
  }

  // The multiple whose row starts `offset` bytes into the table.
  [[nodiscard]] Multiple at(uint16_t offset) const {
    static_assert(sizeof rows_ <= 1 << 16);
    const Row* plus = moved(rows_.front(), offset);
    return {plus, kP == 2 ? plus : moved(rows_.back(), -ptrdiff_t{offset})};
  }

 private:
  static constexpr int kP = L::kCharacteristic;
  static constexpr int kPairs = kP * kP;
  static constexpr int kZeroPair = kP == 2 ? 0 : kPairs / 2;
  static constexpr int kRows = kPairs * kPairs;

  static const Row* moved(const Row& row, ptrdiff_t bytes) {
    const auto* chosen = reinterpret_cast<const std::byte*>(&row) + bytes;
    // Hidden from the compiler, which would add the table's address again in every load.
    if constexpr (kRowLimbs > 1) asm("" : "+r"(chosen));
    return reinterpret_cast<const Row*>(chosen);
  }

  // Limb i of b x^Shift times each window of two coefficients, in the order of their values.
  template <int Shift>
  static std::array<L, kPairs> pair_multiples(const L* b, int i) {
    L one = shifted_limb<Shift, kLimbs>(b, i);
    L x = shifted_limb<Shift + 1, kLimbs>(b, i);
    if constexpr (kP == 2) {
      return {L{}, one, x, x + one};
    } else {
      return {-(x + one), -x, -(x - one), -one, L{}, one, x - one, x, x + one};
    }
  }

  // In characteristic 3 the values are balanced, so the lower rows are the upper ones negated.
  void fill_limb(const L* b, int i) {
    auto low = pair_multiples<0>(b, i);
    auto high = pair_multiples<2>(b, i);
#pragma GCC unroll 64
    for (int number = kZeroPair * (kPairs + 1); number < kRows; ++number) {
      const int upper = number / kPairs;
      const int lower = number % kPairs;
      L multiple = upper == kZeroPair ? low[lower] : high[upper];
      if (upper != kZeroPair && lower != kZeroPair) multiple = multiple + low[lower];
      rows_[number][i] = multiple.ones();
      if constexpr (kP == 3) rows_[kRows - 1 - number][i] = multiple.negative;
    }
  }

  std::array<Row, kRows> rows_;
};

// Where the rows that a's windows name start in a CombTable.
template <class L, int Length>
class CombWindows {
 public:
  explicit CombWindows(const L* a) {
#pragma GCC unroll 1
    for (int i = 0; i < Table::kLimbs; ++i) find_rows(a[i], i);
  }

  // For a window of one 64-bit part of a's limb. Parts count across all lanes.
  [[nodiscard]] uint16_t offset(int limb, size_t part, size_t window) const {
    const auto* offsets = reinterpret_cast<const std::byte*>(&offsets_[window % 4][limb]);
    uint16_t chosen = 0;
    std::memcpy(&chosen, offsets + 8 * part + window / 4 * 2, sizeof chosen);
    return chosen;
  }

 private:
  using W = typename L::Word;
  using Table = CombTable<L, Length>;

  void find_rows(L limb, int i) {
    unrolled<2>([&](int odd) {
      W numbers =
          L::by_planes([&](auto plane) { return plane(limb) >> kWindow * odd; }).window_values();
      const W low_bytes = W::all(0x00ff00ff00ff00ff);
      offsets_[odd][i] = {(numbers & low_bytes).raw * sizeof(typename Table::Row)};
      offsets_[odd + 2][i] = {(numbers >> 8 & low_bytes).raw * sizeof(typename Table::Row)};
    });
  }

  // In 16 bits each, by the window's number modulo 4.
  std::array<std::array<W, Table::kLimbs>, 4> offsets_;
};

}  // namespace pairlane::eta
