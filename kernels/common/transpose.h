// Turns a square of registers about its diagonal.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "base/shufflevector.h"
#include "base/unrolled.h"

namespace pairlane {

// Swaps the odd blocks of that many lanes in `a` with the even ones in `b`.
template <int Block, class Register, int... Lane>
void exchange_blocks(Register& a, Register& b, std::integer_sequence<int, Lane...> /*lanes*/) {
  constexpr int kLanes = sizeof...(Lane);
  const Register first = a;
  if constexpr (requires { a.raw.size(); }) {  // A model, which is an array.
    a.raw = {((Lane & Block) == 0 ? first.raw[Lane] : b.raw[Lane ^ Block])...};
    b.raw = {((Lane & Block) == 0 ? first.raw[Lane ^ Block] : b.raw[Lane])...};
  } else {
    a.raw = __builtin_shufflevector(first.raw, b.raw,
                                    ((Lane & Block) == 0 ? Lane : kLanes + Lane - Block)...);
    b.raw = __builtin_shufflevector(first.raw, b.raw,
                                    ((Lane & Block) == 0 ? Lane + Block : kLanes + Lane)...);
  }
}

template <int Block = 1, class Register, size_t Lanes>
void transpose(std::array<Register, Lanes>& square) {
  if constexpr (Block < Lanes) {
    unrolled<Lanes>([&](int i) {
      if ((i & Block) == 0) {
        exchange_blocks<Block>(square[i], square[i | Block],
                               std::make_integer_sequence<int, Lanes>{});
      }
    });
    transpose<2 * Block>(square);
  }
}

// Gives each lane the words of its row as limbs. It reads whole registers, and so beyond the rows.
template <class Register, size_t N, size_t Lanes>
[[gnu::flatten]] void gather_rows(std::array<Register, N>& limbs,
                                  const std::array<const uint64_t*, Lanes>& rows) {
  unrolled<(N + Lanes - 1) / Lanes>([&](size_t block) {
    std::array<Register, Lanes> square;
    unrolled<Lanes>([&](size_t lane) {
      std::memcpy(&square[lane].raw, rows[lane] + block * Lanes, sizeof(Register));
    });
    transpose(square);
    unrolled<Lanes>([&](size_t i) {
      if (block * Lanes + i < N) limbs[block * Lanes + i] = square[i];
    });
  });
}

template <class Register, size_t N, size_t Lanes>
[[gnu::flatten]] void scatter_rows(const std::array<uint64_t*, Lanes>& rows,
                                   const std::array<Register, N>& limbs) {
  unrolled<(N + Lanes - 1) / Lanes>([&](size_t block) {
    const size_t count = std::min(Lanes, N - block * Lanes);
    std::array<Register, Lanes> square;
    unrolled<Lanes>([&](size_t i) { square[i] = limbs[block * Lanes + std::min(i, count - 1)]; });
    transpose(square);
    unrolled<Lanes>([&](size_t lane) {
      std::memcpy(rows[lane] + block * Lanes, &square[lane].raw, count * sizeof(uint64_t));
    });
  });
}

}  // namespace pairlane
