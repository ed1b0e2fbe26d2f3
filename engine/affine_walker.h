// The Miller loop in affine coordinates: Azarderakhsh et al., section 4.1. Many registers walk in
// step, so that all their slopes share one inversion.
#pragma once

#include <span>
#include <vector>

#include "engine/chunks.h"
#include "engine/iterated.h"
#include "engine/line_steps.h"

namespace pairlane {

// Moves T along the line of that slope through T and a point with abscissa x.
template <class F, class E = Fp2<F>>
MonicLine<F> follow_slope(Affine<E>& t, const E& slope, const E& x, const Fp<F>& x_scale,
                          const Fp<F>& constant_scale) {
  const E constant = reduce_and_combine<1, -1>(mul_wide(slope, t.x), t.y);
  t.x = reduce_and_combine<1, -1>(sqr_wide(slope), t.x + x);
  t.y = reduce_and_combine<-1, 1>(mul_wide(slope, t.x), constant);
  return {slope * x_scale, constant * constant_scale};
}

template <class F>
class AffineWalker {
 public:
  using E = Fp2<F>;

  // A list of pairs for each register. Where P is (0, 0), every line comes out as 1.
  AffineWalker(Twist twist, const Lists<LanePair<F>>& lists)
      : twist_(twist), products_(lists.size(), Iterated(one<Fp12<F>>())) {
    std::vector<Fp<F>> inverses;
    for (size_t list = 0; list < lists.size(); ++list) {
      for (const LanePair<F>& pair : lists[list]) {
        pairs_.push_back({&pair.q, pair.q, settle(-pair.p.x), {}, list});
        inverses.push_back(pair.p.y);
      }
    }
    invert_all<F>(std::span(inverses));
    for (size_t i = 0; i < pairs_.size(); ++i) {
      pairs_[i].x_scale = pairs_[i].x_scale * inverses[i];
      pairs_[i].constant_scale = inverses[i];
    }
    norms_.resize(pairs_.size());
  }

  void square_and_tangents(size_t times) {
    for (; times > 0; --times) {
      for (auto& product : products_) product.apply([](const Fp12<F>& f) { return sqr(f); });
      tangents();
    }
  }

  [[gnu::noinline]] void tangents() {
    for (size_t i = 0; i < pairs_.size(); ++i) norms_[i] = norm(pairs_[i].t.y);
    invert_all<F>(std::span(norms_), three_halves_);
    for (size_t i = 0; i < pairs_.size(); ++i) {
      const Affine<E>& t = pairs_[i].t;
      advance(pairs_[i], sqr(t.x) * conjugate(t.y) * norms_[i], t.x);
    }
  }

  // Adds addend(Q) to each T.
  void chords(const auto& addend) {
    std::vector<Affine<E>> addends;
    addends.reserve(pairs_.size());
    for (const Pair& pair : pairs_) addends.push_back(addend(*pair.q));
    add(addends);
  }

  // Negates each T, and inverts the products up to factors that the final exponentiation removes.
  void negate() {
    for (Pair& pair : pairs_) pair.t = -pair.t;
    for (auto& product : products_) product.apply([](const Fp12<F>& f) { return conjugate(f); });
  }

  [[nodiscard]] const Fp12<F>& value(size_t list) const { return *products_[list]; }

 private:
  struct Pair {
    const Affine<E>* q;
    Affine<E> t;
    Fp<F> x_scale;         // -xP / yP
    Fp<F> constant_scale;  // 1 / yP
    size_t list;
  };

  [[gnu::noinline]] void add(std::span<const Affine<E>> addends) {
    const auto run = [&](size_t i) { return settle(addends[i].x - pairs_[i].t.x); };
    for (size_t i = 0; i < pairs_.size(); ++i) norms_[i] = norm(run(i));
    invert_all<F>(std::span(norms_));
    for (size_t i = 0; i < pairs_.size(); ++i) {
      advance(pairs_[i], (addends[i].y - pairs_[i].t.y) * conjugate(run(i)) * norms_[i],
              addends[i].x);
    }
  }

  [[gnu::noinline]] void advance(Pair& pair, const E& slope, const E& x) {
    const MonicLine<F> line =
        as_step<F, follow_slope<F>>(pair.t, slope, x, pair.x_scale, pair.constant_scale);
    products_[pair.list].apply([&](const Fp12<F>& f) {
      return with_twist<typename F::Shape>(
          twist_, [&]<Twist T>() { return as_step<F, times_monic_line<T, F>>(f, line); });
    });
  }

  Twist twist_;
  std::vector<Iterated<Fp12<F>>> products_;
  std::vector<Pair> pairs_;
  std::vector<Fp<F>> norms_;  // Of the slopes' denominators; and then their inverses.
  Fp<F> three_halves_ = small_constant<F>(3) * inverse(small_constant<F>(2));
};

}  // namespace pairlane
