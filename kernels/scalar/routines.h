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
    Word negated_inverse;  // -1/p mod 2^64
  };

  // The factors are not negative, and have N words.
  void (*multiply)(Double& out, const Single& a, const Single& b);
  void (*multiply_add)(Double& out, const Double& sum, const Single& a, const Single& b);
  // (wide + mp) / 2^(64N), for some m in [0, 2^(64N)).
  void (*montgomery)(Single& out, const Double& wide, const Constants& c);

  static Routines choose(Instructions instructions);
};

}  // namespace pairlane::scalar
