// Sums of points with 64-bit weights: multi-scalar multiplication in lanes.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "engine/backend.h"
#include "engine/subgroup.h"

namespace pairlane {

// Infinity is no input to a mixed addition, so it is given weight zero.
template <size_t Degree>
Weight effective_weight(const WeightedPoint<Degree>& term) {
  return term.point->is_infinity() ? Weight{} : term.weight;
}

// One term in each lane, ready to be added for any pair of its weight's bits.
template <class E>
class WeightedTerm {
 public:
  using F = typename E::Field;

  WeightedTerm(const Subgroup<E>& group, const Affine<E>& p, const PerLane<F, Weight>& weights)
      : p_(p), phi_x_(group.phi(p).x), both_(-group.phi(group.phi(p))), weights_(weights) {}

  void add_bit(const GroupLaw<E>& law, int bit, Projective<E>& sum) const {
    const Mask low = lanes_where<F>([&](int lane) { return (weights_[lane].low >> bit) & 1; });
    const Mask high = lanes_where<F>([&](int lane) { return (weights_[lane].high >> bit) & 1; });
    if ((low | high) == 0) return;
    const Affine<E> addend = {select(low & high, both_.x, select(low, p_.x, phi_x_)),
                              select(low & high, both_.y, p_.y)};
    sum = select(low | high, law.add(sum, addend), sum);
  }

 private:
  Affine<E> p_;
  E phi_x_;
  Affine<E> both_;  // P + phi(P), since 1 + lambda = -lambda^2.
  PerLane<F, Weight> weights_;
};

// Straus's method: the terms of a lane share their doublings.
template <class E>
[[gnu::noinline]] Projective<E> sum_with_shared_doublings(const GroupLaw<E>& law,
                                                          std::span<const WeightedTerm<E>> terms) {
  auto sum = Projective<E>::infinity();
  for (int bit = Weight::kHalfBits - 1; bit >= 0; --bit) {
    sum = law.twice(sum);
    for (const WeightedTerm<E>& term : terms) term.add_bit(law, bit, sum);
  }
  return sum;
}

// Pippenger's method, with one window of the weights in each lane.
//
// A lane adds up the points in order of falling digit. Its running sum, taken after the last point
// whose digit is at least d, is the sum of buckets d and above; and those sums add up to the
// window's. So no lane ever scatters into buckets.
template <class E>
class BucketSum {
 public:
  using F = typename E::Field;
  using Term = WeightedPoint<kDegree<E>>;

  BucketSum(const Subgroup<E>& group, std::span<const Term> terms)
      : group_(group), window_bits_(terms.size() < kShortestForWideWindows ? 4 : 8) {
    for (size_t first = 0; first < terms.size(); first += F::kLanes) {
      const LaneRun<F> run(first, terms.size());
      points_.push_back(load_affine<E>([&](int lane) -> auto& { return *terms[run[lane]].point; }));
    }
    for (const Term& term : terms) {
      const Weight weight = effective_weight(term);
      weights_.push_back(uint64_t{weight.high} << Weight::kHalfBits | weight.low);
    }
  }

  // The sum, in every lane.
  [[gnu::noinline]] [[nodiscard]] Projective<E> total() const {
    const GroupLaw<E>& law = group_.law();
    auto sum = Projective<E>::infinity();
    for (int first_bit = 0; first_bit < 2 * Weight::kHalfBits;
         first_bit += F::kLanes * window_bits_) {
      sum = law.add(sum, shifted(window_sums(first_bit), first_bit));
    }
    for (int distance = 1; distance < F::kLanes; distance *= 2) {
      Projective<E> partner;
      for (int lane = 0; lane < F::kLanes; ++lane) copy_lane(partner, lane, sum, lane ^ distance);
      sum = law.add(sum, partner);
    }
    return sum;
  }

 private:
  // n terms take 16(n + 15) additions with 4 bits, and 8(n + 255) with 8.
  static constexpr size_t kShortestForWideWindows = 225;

  // The terms by falling digit, and for each d how many have a digit of at least d.
  struct Order {
    std::vector<size_t> terms;
    std::vector<size_t> at_least;
  };

  [[nodiscard]] size_t digit_count() const { return size_t{1} << window_bits_; }

  [[nodiscard]] Order sorted_by_digit(int first_bit) const {
    const auto digit = [&](size_t term) { return (weights_[term] >> first_bit) % digit_count(); };
    Order order = {std::vector<size_t>(weights_.size()), std::vector<size_t>(digit_count())};
    for (size_t i = 0; i < weights_.size(); ++i) ++order.at_least[digit(i)];
    std::partial_sum(order.at_least.rbegin(), order.at_least.rend(), order.at_least.rbegin());
    std::vector<size_t> next = order.at_least;
    for (size_t i = 0; i < weights_.size(); ++i) order.terms[--next[digit(i)]] = i;
    return order;
  }

  [[nodiscard]] Projective<E> window_sums(int first_bit) const {
    const GroupLaw<E>& law = group_.law();
    PerLane<F, Order> orders;
    PerLane<F, size_t> due;  // The next digit whose sum the lane has to record.
    for (int lane = 0; lane < F::kLanes; ++lane) {
      orders[lane] = sorted_by_digit(first_bit + lane * window_bits_);
      due[lane] = digit_count() - 1;
    }

    std::vector<Projective<E>> recorded(digit_count());
    auto running = Projective<E>::infinity();
    for (size_t added = 0;; ++added) {
      for (int lane = 0; lane < F::kLanes; ++lane) {
        for (size_t& d = due[lane]; d > 0 && orders[lane].at_least[d] == added; --d) {
          copy_lane(recorded[d], lane, running, lane);
        }
      }
      if (std::ranges::max(due) == 0) break;
      // A lane that has finished goes on adding, to no effect.
      Affine<E> next;
      for (int lane = 0; lane < F::kLanes; ++lane) {
        const size_t term = orders[lane].terms[added];
        copy_lane(next, lane, points_[term / F::kLanes], static_cast<int>(term % F::kLanes));
      }
      running = law.add(running, next);
    }

    Projective<E> sum = recorded[1];
    for (size_t d = 2; d < digit_count(); ++d) sum = law.add(sum, recorded[d]);
    return sum;
  }

  // Multiplies each lane by the place value of its window.
  [[nodiscard]] Projective<E> shifted(Projective<E> sums, int first_bit) const {
    const auto place = [&](int lane) { return first_bit + lane * window_bits_; };
    for (int done = 0;; ++done) {
      const Mask more = lanes_where<F>([&](int k) { return place(k) % Weight::kHalfBits > done; });
      if (more == 0) break;
      sums = select(more, group_.law().twice(sums), sums);
    }
    const Mask high = lanes_where<F>([&](int lane) { return place(lane) >= Weight::kHalfBits; });
    return select(high, group_.phi(sums), sums);
  }

  const Subgroup<E>& group_;
  int window_bits_;
  std::vector<Affine<E>> points_;
  std::vector<uint64_t> weights_;
};

}  // namespace pairlane
