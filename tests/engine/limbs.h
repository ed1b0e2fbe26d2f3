// How each kernel spells a stored element, written out again from its documentation.
#pragma once

#include <gmpxx.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "tests/engine/probe.h"
#include "tests/engine/reference.h"

namespace pairlane::testing {

struct LimbFormat {
  int radix_bits;
  int unit_bits;  // Of Bound::limb. Zero where limbs are plain words.
  bool doubles;
  Bound stored;
};

// An element's limbs in one lane, least significant first.
using LimbValues = std::vector<mpz_class>;

class Speller {
 public:
  Speller(const Curve& curve, LimbFormat format, Probe::Layout layout)
      : format_(format),
        layout_(layout),
        p_(to_mpz(curve.p)),
        used_(layout.montgomery_bits / format.radix_bits + (format.unit_bits == 0 ? 1 : 0)) {
    const mpz_class unit = mpz_class(1) << format.unit_bits;
    lowest_limb_ = unit * format.stored.limb.low;
    highest_limb_ = format.doubles ? mpz_class(unit * format.stored.limb.high) : radix() - 1;
    lowest_ = p_ * format.stored.value.low / kP;
    highest_ = p_ * format.stored.value.high / kP;
  }

  [[nodiscard]] mpz_class value(const LimbValues& limbs) const {
    mpz_class sum = 0;
    for (size_t i = limbs.size(); i-- > 0;) sum = sum * radix() + limbs[i];
    return sum;
  }

  // Whether real limbs keep what their type claims.
  [[nodiscard]] bool within_bound(const LimbValues& limbs) const {
    for (size_t i = 0; i + 1 < limbs.size(); ++i) {
      if (limbs[i] < lowest_limb_ || limbs[i] > highest_limb_) return false;
    }
    return value(limbs) >= lowest_ && value(limbs) <= highest_;
  }

  // Any of the values in the stored range that are congruent to this one.
  LimbValues spell(const mpz_class& residue, reference::Random& random) const {
    mpz_class first;
    mpz_mod(first.get_mpz_t(), mpz_class(residue - lowest_).get_mpz_t(), p_.get_mpz_t());
    first += lowest_;
    LimbValues limbs(used_);
    spread(first + p_ * random.below((highest_ - first) / p_ + 1), limbs, 0);
    return limbs;
  }

  // Bit i of the pattern puts limb i at the top or the bottom of its range. The limbs that p does
  // not fill take the value as far as it may go, in the direction of the pattern's last bit.
  [[nodiscard]] LimbValues extreme(uint64_t pattern) const {
    const size_t full = (mpz_sizeinbase(p_.get_mpz_t(), 2) - 3) / format_.radix_bits;
    LimbValues limbs(used_);
    for (size_t i = 0; i < full; ++i)
      limbs[i] = ((pattern >> i) & 1) != 0 ? highest_limb_ : lowest_limb_;
    const size_t shift = full * format_.radix_bits;
    spread((pattern >> 63) != 0 ? mpz_class((highest_ - value(limbs)) >> shift)
                                : mpz_class(-((value(limbs) - lowest_) >> shift)),
           limbs, full);
    return limbs;
  }

  void write(Probe::Memory& memory, size_t element, size_t lane, const LimbValues& limbs) const {
    for (size_t i = 0; i < limbs.size(); ++i) {
      memory[place(element, i, lane)] =
          format_.doubles ? std::bit_cast<uint64_t>(limbs[i].get_d()) : limbs[i].get_ui();
    }
  }

  [[nodiscard]] LimbValues read(const Probe::Memory& memory, size_t element, size_t lane) const {
    LimbValues limbs(used_);
    for (size_t i = 0; i < limbs.size(); ++i) {
      const uint64_t word = memory[place(element, i, lane)];
      limbs[i] = format_.doubles ? mpz_class(std::bit_cast<double>(word)) : mpz_class(word);
    }
    return limbs;
  }

  [[nodiscard]] Probe::Memory blank() const { return Probe::Memory(place(12, 0, 0)); }

 private:
  // Writes `rest` in carried form, from limb `first` upward.
  void spread(mpz_class rest, LimbValues& limbs, size_t first) const {
    for (size_t i = first; i + 1 < limbs.size(); ++i) {
      const mpz_class carry = (format_.doubles ? rest + radix() / 2 : rest) >> format_.radix_bits;
      limbs[i] = rest - carry * radix();
      rest = carry;
    }
    limbs.back() = rest;
  }

  [[nodiscard]] mpz_class radix() const { return mpz_class(1) << format_.radix_bits; }
  [[nodiscard]] size_t place(size_t element, size_t limb, size_t lane) const {
    return (element * layout_.limbs + limb) * layout_.lanes + lane;
  }

  LimbFormat format_;
  Probe::Layout layout_;
  mpz_class p_;
  size_t used_;
  mpz_class lowest_limb_, highest_limb_, lowest_, highest_;
};

}  // namespace pairlane::testing
