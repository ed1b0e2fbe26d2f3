// The p-th power and the p-th root. Both are linear: one spreads the coefficients p apart, and the
// other gathers them. Shifts and masks do it in every lane, where the paper looks up bytes.
#pragma once

#include <array>
#include <cstdint>

#include "base/unrolled.h"
#include "binary_eta/polynomial.h"

namespace pairlane::eta {

// Where the lowest 64/P bits of a part lie once their blocks of `block` bits are P blocks apart.
template <int P>
constexpr uint64_t spaced_blocks(int block) {
  uint64_t mask = 0;
  for (int i = 0; i * P < 64; ++i) mask |= uint64_t{1} << (i / block * block * P + i % block);
  return mask;
}

template <int P>
inline constexpr std::array kSpacedBlocks = {spaced_blocks<P>(1),  spaced_blocks<P>(2),
                                             spaced_blocks<P>(4),  spaced_blocks<P>(8),
                                             spaced_blocks<P>(16), spaced_blocks<P>(32)};

// In each part, bit i goes to bit P i.
template <int P, class W>
W dilated(W word) {
  word = word & W::all(kSpacedBlocks<P>[5]);
#pragma GCC unroll 5
  for (int level = 4; level >= 0; --level) {
    word = (word | word << ((P - 1) << level)) & W::all(kSpacedBlocks<P>[level]);
  }
  return word;
}

// In each part, bit P i goes to bit i, and the others are dropped.
template <int P, class W>
W contracted(W word) {
  word = word & W::all(kSpacedBlocks<P>[0]);
#pragma GCC unroll 5
  for (int level = 0; level < 5; ++level) {
    word = (word | word >> ((P - 1) << level)) & W::all(kSpacedBlocks<P>[level + 1]);
  }
  return word;
}

// A 64-bit part with its bits P apart fills P parts. This gives the one numbered `piece`.
struct SpreadByShifts {
  static constexpr bool kIsShort = false;  // Whether to unroll a loop over it.

  template <int P, class W>
  static W piece_of(W word, int piece) {
    const int first = (64 * piece + P - 1) / P;
    return dilated<P>(word >> first) << (P * first - 64 * piece);
  }
};

// The same in three operations, where a register has them. Each byte fetches the bits that fall in
// it, and repeats each P times, and a mask keeps one of the P.
struct SpreadByBytes {
  static constexpr bool kIsShort = false;

  template <int P, class W>
  static W piece_of(W word, int piece) {
    using Register = typename W::Register;
    uint64_t firsts = 0;
    uint64_t repeat = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
      firsts |= uint64_t((64 * piece + 8 * i + P - 1) / P) << 8 * i;
      repeat = repeat << 8 | 1U << i / P;
    }
    const auto bytes = Register::bytes_at(W::all(firsts).raw, word.raw);
    const W kept = W::all(kSpacedBlocks<P>[0] << (P * (firsts & 0xff) - 64 * piece));
    return W{Register::map_bytes(W::all(repeat).raw, bytes)} & kept;
  }
};

// The reverse: the bits of P successive parts, sorted by their positions modulo P.
template <class W, size_t P>
std::array<W, P> gathered(const std::array<W, P>& pieces) {
  std::array<W, P> shares{};
#pragma GCC unroll 9
  for (size_t i = 0; i < P * P; ++i) {
    const int piece = i / P;
    const int first = i % P;
    const int position = 64 * piece + first;
    W& share = shares[position % P];
    share = share | contracted<P>(pieces[piece] >> first) << (position / P);
  }
  return shares;
}

// Two parts do it in half the operations, by exchanging ever smaller blocks.
template <class W>
std::array<W, 2> gathered(const std::array<W, 2>& pieces) {
  auto [even, odd] = pieces;
#pragma GCC unroll 6
  for (int level = 5; level >= 0; --level) {
    W difference = ((even >> (1 << level)) ^ odd) & W::all(kSpacedBlocks<2>[level]);
    odd = odd ^ difference;
    even = even ^ (difference << (1 << level));
  }
  return {even, odd};
}

// a(x)^p = a(x^p).
template <const FieldShape& Shape, class Spread, class L>
Polynomial<L, Shape.degree> frobenius(const Polynomial<L, Shape.degree>& a) {
  using W = typename L::Word;
  constexpr int kP = L::kCharacteristic;
  std::array<L, kP * limbs_for<L>(Shape.degree)> spread;
  const auto spread_limb = [&](int i) {
    L::each_plane([&](auto plane) {
      std::array<W, kP> pieces;
#pragma GCC unroll 3
      for (int k = 0; k < kP; ++k) pieces[k] = Spread::template piece_of<kP>(plane(a[i]), k);
      pieces = W::interleaved(pieces);
#pragma GCC unroll 3
      for (int k = 0; k < kP; ++k) plane(spread[kP * i + k]) = pieces[k];
    });
  };
  if constexpr (Spread::kIsShort) {
    unrolled<limbs_for<L>(Shape.degree)>(spread_limb);
  } else {
    for (size_t i = 0; i < a.size(); ++i) spread_limb(i);
  }
  return reduced<Shape, kP*(Shape.degree - 1) + 1>(spread);
}

// If a is the sum of x^k a_k(x^p), its root is the sum of x^(k/p) a_k(x).
template <const FieldShape& Shape, class L>
Polynomial<L, Shape.degree> root(const Polynomial<L, Shape.degree>& a) {
  using W = typename L::Word;
  constexpr int kP = L::kCharacteristic;
  constexpr int kShare = (Shape.degree + kP - 1) / kP;
  std::array<Polynomial<L, kShare>, kP> shares;
  for (size_t i = 0; i < shares[0].size(); ++i) {
    L::each_plane([&](auto plane) {
      std::array<W, kP> pieces;
#pragma GCC unroll 3
      for (int k = 0; k < kP; ++k) pieces[k] = kP * i + k < a.size() ? plane(a[kP * i + k]) : W{};
      pieces = gathered(W::deinterleaved(pieces));
#pragma GCC unroll 3
      for (int k = 0; k < kP; ++k) plane(shares[k][i]) = pieces[k];
    });
  }

  constexpr int kLength = kShare + std::max(Shape.roots[1].degree(), Shape.roots[2].degree());
  auto sum = shifted<0, limbs_for<L>(kLength)>(shares[0]);
  add_product<Shape.roots[1], 1, kShare>(sum, shares[1]);
  if constexpr (kP == 3) add_product<Shape.roots[2], 1, kShare>(sum, shares[2]);
  return reduced<Shape, kLength>(sum);
}

}  // namespace pairlane::eta
