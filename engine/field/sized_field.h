// A kernel's field for a number of limbs, whatever the modulus.
#pragma once

#include "engine/field/bound.h"

namespace pairlane {

// Any modulus of at most that many bits.
template <int Bits>
struct SizedShape {
  static constexpr int kBits = Bits;
  static constexpr double kModulusBound = power_of_two(Bits);
};

// The fewest limbs with which the kernel holds a modulus of that many bits.
template <class Fields, int Bits, int Limbs = 3>
constexpr int limbs_for() {
  if constexpr (Fields::most_bits(Limbs) >= Bits) {
    return Limbs;
  } else {
    return limbs_for<Fields, Bits, Limbs + 1>();
  }
}

template <class Fields, int Limbs>
using SizedField = typename Fields::template For<SizedShape<Fields::most_bits(Limbs)>>;

}  // namespace pairlane
