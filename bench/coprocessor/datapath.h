// A model of the Cox-Rower datapath of Yao et al.: four rowers, each with a channel of both bases.
#pragma once

#include <gmpxx.h>

#include <array>
#include <cstdint>

#include "bench/coprocessor/rower.h"

namespace pairlane::bench::coprocessor {

enum Base : uint8_t { kB, kC };
inline constexpr std::array kBases = {kB, kC};

// Section 3.2.
inline constexpr std::array<std::array<Channel, kRowers>, 2> kChannels = {
    {{{{1}, {7}, {9}, {15}}}, {{{0}, {3}, {5}, {31}}}}};

// An integer's digits in each base.
using Number = std::array<Wires, 2>;

// A sum of products lies within this many p^2 of zero. The accumulators start from as much, because
// a reduction takes no negative number.
inline constexpr int kLargestSum = 750;

// How the cox rounds its estimate of lambda, equation (4).
enum class Rounding : uint8_t {
  kDown,     // For any X in [0, M), the extension gives X or X + M.
  kNearest,  // For X in [0, M/2), it gives X.
};

// The product of a base's moduli.
mpz_class range_of(Base base);

// These two are the host's work. The integer is within M_B M_C / 2 of zero.
Number to_digits(const mpz_class& integer);
mpz_class from_digits(const Number& number);

// Level 2 of the channel reducers.
Wires settle(Base base, const Wires& sums);

// Counts its multiplier's cycles. The adders and reducers are hidden in the pipeline.
class Datapath {
 public:
  // Throws std::invalid_argument if p is too long for the bases.
  explicit Datapath(const mpz_class& p);

  // One cycle. The results have passed level 1, and may be accumulated.
  Wires multiply(Base base, const Wires& x, const Wires& y);
  // One cycle: from the xi_i of a number in one base to its digits in the other.
  Wires extend(Base from, const Wires& xi, Rounding rounding);
  // Six cycles: Algorithm 2, as Section 5.1 arranges it. For T in [0, 2 kLargestSum p^2], it gives
  // T / M_B mod p, in [0, 2p).
  Number reduce(const Number& t);

  // kLargestSum p^2.
  [[nodiscard]] const Number& bias() const { return bias_; }
  [[nodiscard]] uint64_t busy_cycles() const { return busy_cycles_; }

 private:
  Number bias_;
  // The constants of Section 5.1, in its letters.
  Wires p_prime_over_b_;
  Wires m_prime_over_c_;
  Wires p_m_prime_over_c_;
  Wires c_;
  uint64_t busy_cycles_ = 0;
};

}  // namespace pairlane::bench::coprocessor
