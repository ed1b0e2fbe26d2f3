// Sums in affine coordinates. Many registers add in step and share one inversion, so that an
// addition costs about half of a projective one.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <new>
#include <span>
#include <vector>

#include "base/chunks.h"
#include "base/parallel_for.h"
#include "engine/group/point.h"

namespace pairlane {

// A chord's slope in two parts: what has to be inverted, and the rest, given that inverse.
template <class E>
Fp<typename E::Field> chord_denominator(const E& p_x, const E& q_x) {
  if constexpr (InFp2<E>) {
    return norm(q_x - p_x);
  } else {
    return settle(q_x - p_x);
  }
}

template <class E>
E slope_of_chord(const Affine<E>& p, const Affine<E>& q, const Fp<typename E::Field>& inverse) {
  if constexpr (InFp2<E>) {
    return (q.y - p.y) * (conjugate(q.x - p.x) * inverse);
  } else {
    return (q.y - p.y) * inverse;
  }
}

// One register's running sums. They are right for any points of a curve of odd order.
template <class E>
class AffineSum {
 public:
  using F = typename E::Field;

  static constexpr size_t kInterleaved = 4;

  AffineSum() {}  // NOLINT(modernize-use-equals-default): a vector would then fill it with zeros.

  // Where the next point is to be put.
  Affine<E>& addend() { return infinite_ == kAllLanes<F> ? sum_ : addend_; }

  // Begins to add it in those lanes, and returns what has to be inverted. That is zero where the
  // two points have one x.
  [[gnu::noinline]] Fp<F> begin_adding(Mask lanes) {
    const Mask fresh = lanes & infinite_;
    if (fresh != 0 && infinite_ != kAllLanes<F>) sum_ = select(fresh, addend_, sum_);
    infinite_ &= ~lanes;
    moving_ = lanes & ~fresh;
    doubling_ = 0;
    return moving_ == 0 ? one<Fp<F>>() : as_step<F, chord_denominator<E>>(sum_.x, addend_.x);
  }

  // Given that inverse, the same for a tangent in the lanes where it is zero. Opposite points take
  // it too, and are masked.
  [[gnu::noinline]] Fp<F> begin_doubling(const Fp<F>& inverse) {
    doubling_ = moving_ & is_zero(inverse);
    if (doubling_ == 0) return one<Fp<F>>();
    infinite_ |= doubling_ & is_zero(sum_.y + addend_.y);
    return select(doubling_, tangent().denominator, one<Fp<F>>());
  }

  // Each formula waits for the one before, so a few registers take each in turn.
  [[gnu::noinline]] static void finish_adding(std::span<AffineSum> few, const Fp<F>* inverses) {
    std::array<E, kInterleaved> slopes;
    std::array<E, kInterleaved> xs;
    const auto for_each_moving = [&](const auto& work) {
      for (size_t i = 0; i < few.size(); ++i) {
        if (few[i].moving_ != 0) work(few[i], slopes[i], xs[i], inverses[i]);
      }
    };
    for_each_moving([](AffineSum& s, E& slope, E& /*x*/, const Fp<F>& inverse) {
      ::new (&slope) E(as_step<F, slope_of_chord<E>>(s.sum_, s.addend_, inverse));
      if (s.doubling_ != 0) slope = select(s.doubling_, s.tangent().numerator * inverse, slope);
    });
    for_each_moving([](AffineSum& s, E& slope, E& x, const Fp<F>& /*inverse*/) {
      ::new (&x) E(as_step<F, x_of_sum<E>>(slope, s.sum_.x, s.addend_.x));
    });
    for_each_moving([](AffineSum& s, E& slope, E& x, const Fp<F>& /*inverse*/) {
      const E y = as_step<F, y_of_sum<E>>(slope, s.sum_, x);
      s.move(s.sum_.x, x);
      s.move(s.sum_.y, y);
    });
  }

  [[nodiscard]] Mask infinite() const { return infinite_; }
  // Meaningless in those lanes.
  [[nodiscard]] const Affine<E>& value() const { return sum_; }

 private:
  [[gnu::noinline]] [[nodiscard]] Fraction<E> tangent() const {
    return fraction<E>(times<3>(sqr(addend_.x)), addend_.y + addend_.y);
  }

  void move(E& coordinate, const E& next) const {
    if (moving_ == kAllLanes<F>) {
      coordinate = next;
    } else {
      coordinate = select(moving_, next, coordinate);
    }
  }

  Affine<E> sum_;
  Affine<E> addend_;
  Mask infinite_ = kAllLanes<F>;
  Mask moving_ = 0;
  Mask doubling_ = 0;
};

// For sums that have all begun to add.
template <class E>
[[gnu::noinline]] void invert_slopes(std::span<AffineSum<E>> sums,
                                     std::span<Fp<typename E::Field>> denominators) {
  using F = typename E::Field;
  if (!invert_all<F>(denominators)) return;
  std::vector<Fp<F>> of_tangents;
  of_tangents.reserve(sums.size());
  for (size_t i = 0; i < sums.size(); ++i)
    of_tangents.push_back(sums[i].begin_doubling(denominators[i]));
  invert_all<F>(std::span(of_tangents));
  for (size_t i = 0; i < sums.size(); ++i)
    denominators[i] = select(is_zero(denominators[i]), of_tangents[i], denominators[i]);
}

// Sums each list in a lane, and calls emit(sum, run) for each register. The lists are not empty,
// and the longest come first. Of their terms, the source has `prefetch`, the term `kInfinity`, and
// `fetch`, which fills a register and returns the lanes that are not infinity.
template <class E, class Term>
void sum_in_step(ListViews<Term> lists, const auto& source, const auto& emit) {
  using F = typename E::Field;
  assert(lists.empty() || !lists.back().empty());
  assert(std::ranges::is_sorted(lists, [](auto a, auto b) { return a.size() > b.size(); }));
  // As many share an inversion as the second cache holds with ease.
  constexpr size_t kMostRegisters = std::min<size_t>(256, (360 << 10) / sizeof(AffineSum<E>));
  const size_t all_registers = (lists.size() + F::kLanes - 1) / F::kLanes;
  const size_t groups = (all_registers + kMostRegisters - 1) / kMostRegisters;

  std::vector<AffineSum<E>> sums;
  std::vector<Fp<F>> inverses(std::min(all_registers, kMostRegisters));
  constexpr size_t kFew = AffineSum<E>::kInterleaved;
  std::array<PerLane<F, Term>, kFew> terms;
  for (size_t group = 0, first = 0; group < groups; ++group, first += sums.size()) {
    sums.clear();
    sums.resize((all_registers - first) / (groups - group));
    const auto run = [&](size_t i) { return LaneRun<F>((first + i) * F::kLanes, lists.size()); };
    const auto look_ahead = [&](size_t i, size_t step) {
      const LaneRun<F> lanes = run(i);
      for (int lane = 0; lane < F::kLanes; ++lane) {
        const std::span<const Term> list = lists[lanes[lane]];
        terms[i % kFew][lane] = step < list.size() ? list[step] : source.kInfinity;
        source.prefetch(terms[i % kFew][lane]);
      }
    };

    // A pass finishes one step and begins the next, whose points are on their way meanwhile.
    for (size_t step = 0, busy = sums.size(); busy > 0; ++step) {
      const size_t finishing = busy;
      while (busy > 0 && step >= lists[run(busy - 1)[0]].size()) --busy;
      for_each_slice(nullptr, finishing, kFew, [&](size_t few, size_t count) {
        const size_t end = std::min(few + count, busy);
        for (size_t i = few; i < end; ++i) look_ahead(i, step);
        AffineSum<E>::finish_adding(std::span(sums).subspan(few, count), &inverses[few]);
        for (size_t i = few; i < end; ++i) {
          const Mask lanes = source.fetch(sums[i].addend(), terms[i % kFew]);
          ::new (&inverses[i]) Fp<F>(sums[i].begin_adding(lanes));
        }
      });
      if (step > 0) invert_slopes<E>(std::span(sums).first(busy), std::span(inverses).first(busy));
    }
    for (size_t i = 0; i < sums.size(); ++i) emit(sums[i], run(i));
  }
}

}  // namespace pairlane
