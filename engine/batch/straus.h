// Short multi-scalar products, one in each lane. engine/batch/buckets.h has the long ones.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/batch/unit_digits.h"
#include "engine/batch/units.h"

namespace pairlane {

// One term in each lane, with the multiples that its digits call for.
template <class E>
class LaneTerm {
 public:
  using F = typename E::Field;

  // A lane without a scalar has no term.
  [[gnu::noinline]] LaneTerm(const Subgroup<E>& group, const Affine<E>& p,
                             const PerLane<F, const SplitScalar*>& scalars) {
    for (const SplitScalar* scalar : scalars) {
      if (scalar != nullptr) places_ = std::max(places_, unit_digits_for(scalar->bit_length()));
    }
    digits_.resize(places_ * F::kLanes);
    for (int lane = 0; lane < F::kLanes; ++lane) {
      if (scalars[lane] == nullptr) continue;
      write_unit_digits(*scalars[lane], std::span(digits_).subspan(lane * places_, places_));
    }
    const auto is_wanted = [&](UnitDigit::Base base) {
      return std::ranges::find(digits_, base, &UnitDigit::base) != digits_.end();
    };
    const auto keep = [&](UnitDigit::Base base, const Projective<E>& multiple) {
      bases_[base] = {unit_coordinates(group, Affine<E>{multiple.x, multiple.y}), multiple.z};
    };
    const auto point = Projective<E>::from(p);
    keep(UnitDigit::kOne, point);
    if (is_wanted(UnitDigit::kTwo)) keep(UnitDigit::kTwo, group.law().twice(point));
    if (is_wanted(UnitDigit::kOneLessLambda)) {
      const auto& [x, y] = bases_[UnitDigit::kOne].units;
      keep(UnitDigit::kOneLessLambda, group.law().add(point, Affine<E>{x[1], y[1]}));
    }
  }

  [[nodiscard]] size_t places() const { return places_; }

  // Returns whether any lane has a digit there.
  [[gnu::noinline]] bool add_digit(const GroupLaw<E>& law, size_t place, Projective<E>& sum) const {
    if (place >= places_) return false;
    const auto digit_in = [&](int lane) { return digits_[lane * places_ + place]; };
    const Mask busy =
        lanes_where<F>([&](int lane) { return digit_in(lane).base != UnitDigit::kZero; });
    if (busy == 0) return false;
    auto addend = Projective<E>::infinity();
    for (int lane = 0; lane < F::kLanes; ++lane) {
      if (!has_lane(busy, lane)) continue;
      const UnitDigit digit = digit_in(lane);
      const auto& [units, z] = bases_[digit.base];
      copy_lane(addend.x, lane, units.x[digit.turns], lane);
      copy_lane(addend.y, lane, units.y[digit.negative ? 1 : 0], lane);
      copy_lane(addend.z, lane, z, lane);
    }
    sum = law.add(sum, addend);
    return true;
  }

 private:
  struct Base {
    UnitCoordinates<E> units;
    E z;
  };

  std::array<Base, UnitDigit::kBases> bases_;
  size_t places_ = 0;
  std::vector<UnitDigit> digits_;  // By lane, and then by place.
};

// Straus's method: the terms of a lane share their doublings.
template <class E>
[[gnu::noinline]] Projective<E> sum_with_shared_doublings(const GroupLaw<E>& law,
                                                          std::span<const LaneTerm<E>> terms) {
  size_t places = 0;
  for (const LaneTerm<E>& term : terms) places = std::max(places, term.places());
  auto sum = Projective<E>::infinity();
  bool begun = false;
  for (size_t place = places; place-- > 0;) {
    if (begun) sum = law.twice(law.twice(sum));
    for (const LaneTerm<E>& term : terms) begun = term.add_digit(law, place, sum) || begun;
  }
  return sum;
}

}  // namespace pairlane
