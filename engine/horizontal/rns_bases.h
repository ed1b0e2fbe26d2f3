// The residue number system that suits IFMA: two bases of 50-bit primes, a register each.
//
// A number is a signed integer X, held modulo the n primes of each of the bases B and C. M_B and
// M_C are the bases' products, and Montgomery's R is M_B. The method is that of Yao et al.; folding
// the constants into the extensions follows VROOM (ePrint 2026/393). A reduction has four steps:
//
// 1. T is a signed sum of products, in both bases.
// 2. Channel b holds Xs, where s^2 = +-1/(p M_B/b). One sign gives a square, since b = 3 mod 4. So
//    the residues of T are already the coefficients eta of a quotient Q = sum(+-eta M_B/b), for
//    which T + Qp is a multiple of M_B.
// 3. The first extension computes U = (T + Qp)/M_B in C, by a matrix that holds p/b, the signs, and
//    a small common factor k of the sum. Q is not reduced mod M_B, which leaves U a few p larger.
// 4. Channel c holds xi = X/(M_C/c), so U = sum(xi M_C/c) - lambda M_C. The second extension must
//    be exact: lambda = floor(1/2 + sum(xi)/2^50).
//
// The bounds, at which tests/horizontal compares the machine with GMP:
//
// - A stored residue is below 2^50 + 2^34. A channel reduction leaves 50 bits, and a carry below
//   2^23 times a gap below 2^10.
// - A sum's high word is below 2^52. It has at most 15 products, each about 2^48.
// - So is the high word in the first extension: 2^50 for each half of T, of which the upper is
//   15/16 full, and 2^48 for each of 8 rows.
// - A reduction gives at most |T|/M_B + k(n + 0.01)p, since |Q| is at most n M_B but for the
//   residues' excess.
// - A stored number is within 128p of zero. The planner follows each number's bound, and M_B is at
//   least 2^18 p.
// - The sum for lambda errs by at most 2^-10: 128p/M_C is at most 2^-11, and the gaps add 2^-38.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/horizontal/machine.h"
#include "engine/numbers/plain.h"

namespace pairlane::horizontal {

inline constexpr size_t kChannels = 8;
inline constexpr int kChannelBits = 50;
// One word for each channel of a base.
using Channels = std::array<uint64_t, kChannels>;

// Each modulus is 2^50 less one of these. All are prime, and those of B are 3 mod 4.
inline constexpr Channels kGapsOfB = {113, 117, 161, 233, 341, 377, 545, 653};
inline constexpr Channels kGapsOfC = {27, 35, 51, 71, 131, 195, 267, 351};

// A stored residue is below this, and a stored number at most so many times p in magnitude.
inline constexpr uint64_t kResidueBound = (uint64_t{1} << kChannelBits) + (uint64_t{1} << 34);
inline constexpr int64_t kStoredInP = 128;
// A product of residues adds about 2^48 to a high word, which must stay below 2^52.
inline constexpr size_t kMostProductsInSum = 15;
// The largest coefficient, which leaves a channel reduction below kResidueBound.
inline constexpr int64_t kLargestScale = 1 << 20;

// A slot holds X s mod B and then X t mod C, where the scales s and t save the reduction its
// constant factors. Every table is zero in the channels that a short prime leaves idle.
struct RnsBases {
  // The channels of each base that a prime of that length needs: 6 or 8, or 0 if there are too few.
  static size_t channels_for(int bits);

  explicit RnsBases(const Integer& prime);

  // The integer that a slot spells, mod p.
  [[nodiscard]] Integer residue(const Slot& x) const;
  [[nodiscard]] bool is_zero(const Slot& x) const;

  // By how many times M_C the terms of the Chinese remainder theorem exceed the number. The half
  // makes that exact for small and negative numbers too.
  static size_t excess(const uint64_t* in_c, size_t count) {
    uint64_t sum = uint64_t{1} << (kChannelBits - 1);
#pragma GCC unroll 8
    for (size_t j = 0; j < count; ++j) sum += in_c[j];
    return sum >> kChannelBits;
  }

  // Of the reduction of a sum of that size, both in multiples of p.
  [[nodiscard]] double reduction_bound(double size, int64_t scale) const {
    return size / headroom + static_cast<double>(scale) * (static_cast<double>(channels) + 0.01);
  }

  using Matrix = std::array<Channels, kChannels>;

  // A row for each channel of B, and two for the halves of the sum in C.
  struct alignas(Slot) FirstExtension {
    Matrix rows;
    Channels low, high;
  };

  // It also multiplies the result by `scale`.
  [[nodiscard]] const FirstExtension& first_extension(int64_t scale) const {
    return first_extensions_.at(scale - 1);
  }

  // low + 2^52 high is zero in each channel, and both exceed those of a sum of products.
  struct Zero {
    Channels low_b, high_b, low_c, high_c;
  };

  alignas(Slot) Channels gaps_b = {}, gaps_c = {};
  // By the number of products.
  std::array<Zero, kMostProductsInSum + 1> zeros = {};
  // The second extension, and what it adds for each excess.
  Matrix c_to_b = {};
  std::array<Channels, kChannels + 1> corrections = {};
  // From an integer's 50-bit digits.
  Matrix digits_to_b = {}, digits_to_c = {};
  Slot twice_moduli = {};

  Integer p;
  size_t channels;
  Integer radix;    // M_B mod p
  double headroom;  // At most M_B / p.
  Limits limits;

 private:
  std::vector<FirstExtension> first_extensions_;
  std::array<Integer, kChannels> cofactors_;    // M_C / c_j
  std::array<Integer, kChannels + 1> offsets_;  // -k M_C mod p
  uint64_t quotient_factor_ = 0;                // 1 / (t p), in the first channel of C.
};

}  // namespace pairlane::horizontal
