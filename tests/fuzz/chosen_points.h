// Kernels, numbers and points of the fuzzer's choice. Mutated bytes would hardly ever give a point
// of a curve, and never one of a subgroup, so points are built from their parts.
#pragma once

#include <gmpxx.h>

#include <map>
#include <vector>

#include "dispatch/catalogue.h"
#include "groups/plain_elements.h"
#include "groups/point_codec.h"
#include "tests/engine/reference.h"
#include "tests/fuzz/choices.h"

namespace pairlane::fuzz {

// Every kernel that runs here, in every mode.
inline std::vector<const Kernel*> native_kernels() {
  std::vector<const Kernel*> kernels;
  for (const auto list : {kernels_in_named_modes(), all_kernels()}) {
    std::ranges::copy_if(list, std::back_inserter(kernels),
                         [](const Kernel* kernel) { return kernel->runs_here(); });
  }
  return kernels;
}

inline mpz_class from_big_endian(ByteView bytes) {
  mpz_class value;
  mpz_import(value.get_mpz_t(), bytes.size(), 1, 1, 0, 0, bytes.data());
  return value;
}

inline void append_big_endian(Bytes& bytes, const mpz_class& number, size_t size) {
  bytes.resize(bytes.size() + size);
  to_integer(number).to_big_endian(std::span(bytes).last(size));
}

// Near 0, half of the modulus or a power of two, or anywhere; and of either sign.
inline mpz_class choose_below(Choices& choices, const Integer& modulus) {
  const mpz_class m = to_mpz(modulus);
  const int bits = modulus.bit_length();
  const size_t kind = choices.below(8);
  mpz_class value = from_big_endian(choices.bytes(kind / 2 == 3 ? (bits + 7) / 8 : 1));
  if (kind / 2 == 1) value += m / 2;
  if (kind / 2 == 2) value = (mpz_class(1) << choices.number(2) % bits) - value;
  return modulo(kind % 2 == 0 ? value : -value, m);
}

inline mpz_class choose_residue(Choices& choices, const Curve& curve) {
  return choose_below(choices, curve.p);
}

// The cube root of unity mod r by which scalars are split.
inline mpz_class lambda_of(const Curve& curve) {
  return modulo(-to_mpz(curve.p) * to_mpz(curve.p), to_mpz(curve.r));
}

inline mpz_class value_of(const Curve& curve, const SplitScalar& scalar) {
  const auto value = [](const HalfScalar& half) -> mpz_class {
    Integer magnitude;
    std::ranges::copy(half.magnitude, magnitude.words.begin());
    return to_mpz(magnitude) * (half.negative ? -1 : 1);
  };
  return value(scalar.low) + value(scalar.high) * lambda_of(curve);
}

inline Weight choose_weight(Choices& choices) {
  const size_t kind = choices.below(4);
  const uint64_t bits = choices.number(choices.below(9));
  Weight weight = Weight::from_bits(kind % 2 == 0 ? bits : ~bits);
  weight.negative = kind >= 2;
  return weight;
}

// Of one point of a subgroup, with an addition for each hex digit.
template <size_t Degree>
class Multiples {
 public:
  using P = Point<Degree>;

  Multiples(const Curve& curve, const P& base) : points_(curve), r_(to_mpz(curve.r)), unit_(base) {}

  [[nodiscard]] P times(const mpz_class& k) const {
    const mpz_class shortest = modulo(k + r_ / 2, r_) - r_ / 2;
    mpz_class rest = abs(shortest);
    P sum;
    for (size_t place = 0; rest != 0; ++place, rest /= kRadix) {
      if (place == rows_.size()) add_row();
      sum = points_.add(sum, rows_[place][rest.get_ui() % kRadix]);
    }
    return points_.multiply(sum, sgn(shortest));
  }

 private:
  static constexpr size_t kRadix = 16;

  void add_row() const {
    std::array<P, kRadix>& row = rows_.emplace_back();
    for (size_t digit = 1; digit < kRadix; ++digit) row[digit] = points_.add(row[digit - 1], unit_);
    unit_ = points_.add(row.back(), unit_);
  }

  reference::Points<Degree> points_;
  mpz_class r_;
  mutable P unit_;  // Of the next row.
  mutable std::vector<std::array<P, kRadix>> rows_;
};

// A curve or its twist, for p = 3 mod 4.
template <size_t Degree>
class PointSource : public reference::Points<Degree> {
 public:
  using P = Point<Degree>;

  static const PointSource& of(const Curve& curve) {
    static std::map<const Curve*, PointSource> made;
    return made.try_emplace(&curve, curve).first->second;
  }

  explicit PointSource(const Curve& curve)
      : reference::Points<Degree>(curve),
        curve_(curve),
        generator_(curve, generator<Degree>(curve)) {
    if (this->cofactor() == 1) return;
    reference::Random random;
    strays_.push_back(this->multiply(this->random_point(random), to_mpz(curve.r)));
    for (const unsigned prime : {3, 11, 13, 23, 10069}) {
      if (this->cofactor() % prime == 0) strays_.push_back(this->point_of_order(prime, random));
    }
  }

  [[nodiscard]] P multiple(const mpz_class& log) const { return generator_.times(log); }

  struct Chosen {
    P point;
    bool in_subgroup;
    int log;  // Of its part in the subgroup.
  };

  // A multiple of the generator, perhaps plus a point whose order divides the cofactor.
  Chosen choose(Choices& choices) const {
    const int log = static_cast<int16_t>(choices.number(2));
    const P member = multiple(log);
    const size_t kind = choices.below(16);
    if (kind < 8 || strays_.empty()) return {member, true, log};
    const P stray = this->multiply(strays_[kind % strays_.size()], choices.between(-12, 12));
    return {this->add(member, stray), stray.is_infinity(), log};
  }

  [[nodiscard]] reference::Element y_squared(const Residues<Degree>& residues) const {
    const reference::Element x = reference::from_residues(curve_, residues);
    return x * x * x + this->b();
  }

  // An element of Fp2 is a square exactly when its norm is.
  [[nodiscard]] bool has_point_at(const Residues<Degree>& x) const {
    const reference::Element a = y_squared(x);
    const mpz_class norm = Degree == 1 ? a.re : a.re * a.re - curve_.beta * a.im * a.im;
    return mpz_jacobi(norm.get_mpz_t(), to_mpz(curve_.p).get_mpz_t()) >= 0;
  }

  [[nodiscard]] bool contains(const P& point) const {
    const reference::Element y = reference::from_residues(curve_, point.y);
    return y * y == y_squared(point.x);
  }

  // For a point of the curve.
  [[nodiscard]] bool in_subgroup(const P& point) const {
    return this->multiply(point, to_mpz(curve_.r)).is_infinity();
  }

 private:
  const Curve& curve_;
  Multiples<Degree> generator_;
  std::vector<P> strays_;
};

}  // namespace pairlane::fuzz
