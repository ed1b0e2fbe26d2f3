// Moves points between the lanes and their rows of words: those of a PointStore, and packed ones.
#pragma once

#include <algorithm>
#include <array>

#include "engine/batch/operations.h"
#include "engine/group/point.h"

namespace pairlane {

// Unless they are inlined early, g++ takes these functions for pure, and drops their calls.
[[gnu::always_inline]] inline void prefetch_words(const uint64_t* words, size_t count) {
  constexpr size_t kWordsPerLine = 8;
  for (size_t i = 0; i < count; i += kWordsPerLine) __builtin_prefetch(words + i);
  if (count % kWordsPerLine != 0) __builtin_prefetch(words + count - 1);
}

// A source for sum_in_step.
template <class E>
struct StoredSource {
  using F = typename E::Field;
  static constexpr StoredPoint kInfinity = {};

  const PointStore& store;

  [[gnu::always_inline]] void prefetch(StoredPoint point) const {
    prefetch_words(store.x_of(point), kWordsInLane<E>);
    prefetch_words(store.y_of(point), kWordsInLane<E>);
  }

  [[gnu::noinline]] Mask fetch(Affine<E>& p, const PerLane<F, StoredPoint>& points) const {
    PerLane<F, const uint64_t*> x;
    PerLane<F, const uint64_t*> y;
    for (int lane = 0; lane < F::kLanes; ++lane) {
      x[lane] = store.x_of(points[lane]);
      y[lane] = store.y_of(points[lane]);
    }
    put_lanes(p.x, x);
    put_lanes(p.y, y);
    return lanes_where<F>([&](int lane) { return !points[lane].is_infinity(); });
  }
};

// `place(lane)` is where that lane's words go.
template <class E>
void store_lanes(const E& x, const auto& place) {
  PerLane<typename E::Field, uint64_t*> rows;
  for (int lane = 0; lane < E::Field::kLanes; ++lane) rows[lane] = place(lane);
  take_lanes(rows, x);
}

// A source for sum_in_step.
template <class E>
struct PackedSource {
  using F = typename E::Field;
  static constexpr size_t kWords = 2 * kDegree<E> * kWordsInPackedResidue;
  static constexpr std::array<uint64_t, kWords> kZeros = {};
  static constexpr const uint64_t* kInfinity = kZeros.data();

  [[gnu::always_inline]] static void prefetch(const uint64_t* point) {
    prefetch_words(point, kWords);
  }

  [[gnu::noinline]] static Mask fetch(Affine<E>& p, const PerLane<F, const uint64_t*>& points) {
    const auto residue = [&](size_t index) {
      const auto& field = PrimeField<F>::current();
      const auto word = [&](int lane, size_t i) {
        return points[lane][index * kWordsInPackedResidue + i];
      };
      return F::load_words(field.modulus, word) * field.r_squared;
    };
    if constexpr (InFp2<E>) {
      p = {{residue(0), residue(1)}, {residue(2), residue(3)}};
    } else {
      p = {residue(0), residue(1)};
    }
    return lanes_where<F>([&](int lane) {
      return points[lane][0] != 0 || !std::equal(kZeros.begin(), kZeros.end(), points[lane]);
    });
  }
};

}  // namespace pairlane
