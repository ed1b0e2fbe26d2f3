// The p-th power and the p-th root. Both are linear: one spreads the coefficients p apart, and the
// other gathers them. Shifts and masks do it in every lane, where the paper looks up bytes.
#pragma once

#include <array>
#include <cstdint>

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
  template <int P, class W>
  static W piece_of(W word, int piece) {
    const int first = (64 * piece + P - 1) / P;
    return dilated<P>(word >> first) << (P * first - 64 * piece);
  }
};

// The reverse: of the bits of P successive parts, those at `residue` modulo P.
template <int P, class W>
W gathered(const std::array<W, P>& pieces, int residue) {
  W word{};
#pragma GCC unroll 3
  for (int piece = 0; piece < P; ++piece) {
    const int first = (residue + (P - 1) * 64 * piece) % P;
    word = word | contracted<P>(pieces[piece] >> first) << ((64 * piece + first) / P);
  }
  return word;
}

// a(x)^p = a(x^p).
template <const FieldShape& Shape, class Spread, class L>
Polynomial<L, Shape.degree> frobenius(const Polynomial<L, Shape.degree>& a) {
  using W = typename L::Word;
  constexpr int kP = L::kCharacteristic;
  std::array<L, kP * limbs_for<L>(Shape.degree)> spread;
  for (size_t i = 0; i < a.size(); ++i) {
    L::each_plane([&](auto plane) {
      std::array<W, kP> pieces;
#pragma GCC unroll 3
      for (int k = 0; k < kP; ++k) pieces[k] = Spread::template piece_of<kP>(plane(a[i]), k);
      pieces = W::interleaved(pieces);
#pragma GCC unroll 3
      for (int k = 0; k < kP; ++k) plane(spread[kP * i + k]) = pieces[k];
    });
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
      pieces = W::deinterleaved(pieces);
#pragma GCC unroll 3
      for (int k = 0; k < kP; ++k) plane(shares[k][i]) = gathered<kP>(pieces, k);
    });
  }

  constexpr int kLength = kShare + std::max(Shape.roots[1].degree(), Shape.roots[2].degree());
  auto sum = shifted<0, limbs_for<L>(kLength)>(shares[0]);
  add_product<Shape.roots[1], 1, kShare>(sum, shares[1]);
  if constexpr (kP == 3) add_product<Shape.roots[2], 1, kShare>(sum, shares[2]);
  return reduced<Shape, kLength>(sum);
}

}  // namespace pairlane::eta
