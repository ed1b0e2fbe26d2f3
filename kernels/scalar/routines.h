// The scalar kernel's multiplying routines, in the best form that the CPU can run.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/scalar/words.h"

namespace pairlane::scalar {

enum class Instructions : uint8_t { kBest, kPortable };

// For a modulus of N words.
template <size_t N>
struct Routines {
  using Single = Words<N + 1>;
  using Double = Words<2 * N + 1>;

  struct Constants {
    Single p;
    Single minus_p;
    Word negated_inverse;  // -1/p mod 2^64
    int estimate_bit;      // p has 32 bits from here up.
    Word reciprocal;       // Just below 2^64 2^estimate_bit / p.
  };

  // The factors are not negative, and have N words.
  void (*multiply)(Double& out, const Single& a, const Single& b);
  void (*multiply_add)(Double& out, const Double& sum, const Single& a, const Single& b);
  // (wide + mp) / 2^(64N), for some m in [0, 2^(64N)).
  void (*montgomery)(Single& out, const Double& wide, const Constants& c);
  // For |a| up to 2^24 p: takes away a multiple of p, and leaves a value in [0, 17/16 p).
  void (*subtract_quotient)(Single& out, const Single& a, const Constants& c);

  static Routines choose(Instructions instructions);
};

}  // namespace pairlane::scalar
