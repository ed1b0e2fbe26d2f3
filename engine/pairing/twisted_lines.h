// The twisted ate loop on a BLS12 curve: f(u^2, P) at Q, which walks over P in G1. It is linear on
// the whole twist, so Q may be a hash that still has its cofactor. The proof is in
// docs/internals/soundness.md.
//
// With n = |u|, f(n^2, P) = f(n, P)^n f(n, nP), and a power u of the value at Q is the value at
// psi(Q). So a pair has two walks beside the ate loop, and shares its squarings. The second walk
// starts where the first ends, so both are taken beforehand.
#pragma once

#include <vector>

#include "engine/group/subgroup.h"
#include "engine/pairing/affine_walks.h"
#include "engine/pairing/line_steps.h"

namespace pairlane {

// Two doublings from T multiply by the first tangent's square and by the second tangent. But for
// verticals, that is one function with the divisor 4(T) + (-4T) - 5(O): see Costello et al.,
// "Avoiding full extension field arithmetic in pairing computations". Here it is
//   xy + a y - (b/2) x^2 + (c/4) x + d/2.
// For three doublings, the function's coefficients would cost more than it saves.
template <class F>
struct Parabola {
  // The tangents are at T and at 2T, which have those x.
  Parabola(const AffineLine<Fp<F>>& first, const Fp<F>& x0, const AffineLine<Fp<F>>& second,
           const Fp<F>& x1)
      : Parabola(first, x0, second, x1, first.slope * second.slope) {}

  Fp<F> a, b, c, d;

 private:
  Parabola(const AffineLine<Fp<F>>& first, const Fp<F>& x0, const AffineLine<Fp<F>>& second,
           const Fp<F>& x1, const Fp<F>& slopes)
      : a(settle(linear<2, 3>(slopes + x0, x1))),
        b(settle(linear<4, 2>(first.slope, second.slope))),
        c(reduce_and_combine<-4, -2>(mul_wide(first.slope, linear<1, 2>(slopes, x1)),
                                     second.doubled_constant)),
        d(reduce(linear<1, 2>(mul_wide(x1, first.doubled_constant),
                              mul_wide(x0, second.doubled_constant)))) {}
};

// One walk to |u| P for each pair, and the point that its functions are evaluated at.
template <class F>
class TwistedWalk {
 public:
  // Moves the walks on. No point of the twist has x = 0.
  TwistedWalk(const Digits& digits, AffineWalks<Fp<F>>& walks,
              std::span<const Affine<Fp2<F>>> targets)
      : scales_(line_scales<Fp2<F>>(targets)) {
    for (const Affine<Fp2<F>>& q : targets) over_x_.push_back(q.x);
    invert_all<F>(std::span(over_x_));
    for (size_t i = 0; i < targets.size(); ++i)
      over_2xy_.push_back(times<2>(over_x_[i]) * scales_[i].of_constant);

    const std::vector<Affine<Fp<F>>> bases = walks.points();
    const auto keep = [&](size_t /*i*/, const AffineLine<Fp<F>>& line) { lines_.push_back(line); };
    lines_.reserve(2 * nonzero_digits(digits) * bases.size());
    parabolas_.reserve(digits.size() / 2 * bases.size());
    walks.look_ahead(digits);
    for_each_run(digits, [&](size_t doublings, int digit) {
      for (; doublings >= 2; doublings -= 2) quadruple(walks);
      if (doublings == 1) {
        walks.tangents(keep);
        steps_.push_back(Step::kLine);
      }
      if (digit == 0) return;
      std::vector<Affine<Fp<F>>> addends = bases;
      for (Affine<Fp<F>>& addend : addends) addend = digit > 0 ? addend : -addend;
      walks.chords(addends, keep);
      steps_.push_back(Step::kLine);
    });
  }

  // Calls use(i, factor) with the MonicLine or MonicParabola of each pair at the loop's next step,
  // if it has any. The lines have the form of a D twist's.
  void next(const auto& use) {
    const Step step = steps_[steps_taken_++];
    for (size_t i = 0; i < scales_.size(); ++i) {
      const auto& [of_slope, of_constant] = scales_[i];
      if (step == Step::kLine) {
        const auto& [slope, constant] = lines_[lines_taken_++];
        use(i, MonicLine<F>{of_slope * slope, of_constant * constant});
      } else if (step == Step::kParabola) {
        const Parabola<F>& h = parabolas_[parabolas_taken_++];
        use(i, MonicParabola<F>{over_x_[i] * h.a,
                                {of_slope * h.b, of_constant * h.c, over_2xy_[i] * h.d}});
      }
    }
  }

 private:
  enum class Step : uint8_t { kNothing, kLine, kParabola };

  void quadruple(AffineWalks<Fp<F>>& walks) {
    std::vector<std::pair<AffineLine<Fp<F>>, Fp<F>>> firsts;
    firsts.reserve(scales_.size());
    walks.tangents([&](size_t i, const AffineLine<Fp<F>>& line) {
      firsts.emplace_back(line, walks.points()[i].x);
    });
    walks.tangents([&](size_t i, const AffineLine<Fp<F>>& line) {
      parabolas_.emplace_back(firsts[i].first, firsts[i].second, line, walks.points()[i].x);
    });
    steps_.insert(steps_.end(), {Step::kNothing, Step::kParabola});
  }

  std::vector<LineScales<Fp2<F>>> scales_;
  std::vector<Fp2<F>> over_x_, over_2xy_;
  std::vector<Step> steps_;
  std::vector<AffineLine<Fp<F>>> lines_;  // By step, and then by pair.
  std::vector<Parabola<F>> parabolas_;    // The same.
  size_t steps_taken_ = 0;
  size_t lines_taken_ = 0;
  size_t parabolas_taken_ = 0;
};

template <class F>
class TwistedLines {
 public:
  TwistedLines(const Curve& curve, const Subgroup<Fp<F>>& g1, const Psi<F>& psi,
               std::span<const LanePair<F>> pairs) {
    std::vector<Affine<Fp<F>>> starts;
    std::array<std::vector<Affine<Fp2<F>>>, 2> targets;
    for (const auto& [p, q] : pairs) {
      starts.push_back(p);
      targets[0].push_back(curve.u_negative ? -psi(q) : psi(q));
      targets[1].push_back(q);
    }
    AffineWalks<Fp<F>> walks(g1.law(), starts);
    for (const auto& own : targets) walks_.emplace_back(curve.loop_digits, walks, own);
    // The test of Subgroup::contains.
    for (size_t i = 0; i < starts.size(); ++i)
      outside_.push_back(walks.misses(i, -g1.phi(starts[i])));
  }

  // The lanes of pair i whose P is outside G1.
  [[nodiscard]] Mask outside(size_t i) const { return outside_[i]; }

  // As TwistedWalk::next, for both.
  void next(const auto& use) {
    for (TwistedWalk<F>& walk : walks_) walk.next(use);
  }

 private:
  std::vector<TwistedWalk<F>> walks_;
  std::vector<Mask> outside_;
};

}  // namespace pairlane
