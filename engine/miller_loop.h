// The optimal ate Miller loop, over several pairs in each lane that share one accumulator.
#pragma once

#include <span>

#include "engine/frobenius.h"
#include "engine/group_law.h"
#include "engine/iterated.h"
#include "engine/lines.h"

namespace pairlane {

// A pair (P, Q), and the multiple T of Q that the loop has reached.
//
// Q may not be infinity. P may be (0, 0): every line then lies in a subfield, so the pair
// contributes nothing after the final exponentiation. That is how idle lanes are masked.
template <class F>
struct MillerPair {
  MillerPair(const Affine<Fp<F>>& p, const Affine<Fp2<F>>& q_in)
      : x(p.x),
        x_tripled(settle(times<3>(p.x))),
        y_negated(settle(-p.y)),
        q(q_in),
        t(Projective<Fp2<F>>::from(q_in)) {}

  Fp<F> x, x_tripled, y_negated;
  Affine<Fp2<F>> q;
  Projective<Fp2<F>> t;
};

template <class F>
class MillerLoop {
 public:
  MillerLoop(const Curve& curve, const GroupLaw<Fp2<F>>& law, const Psi<F>& psi)
      : curve_(curve), law_(law), psi_(psi) {}

  // There is at least one pair.
  [[gnu::noinline]] Fp12<F> operator()(std::span<MillerPair<F>> pairs) const {
    const Digits& digits = curve_.loop_digits;
    Accumulator f;
    for (size_t i = digits.size() - 1; i-- > 0;) {
      f.square();
      for (MillerPair<F>& pair : pairs) {
        f.multiply(tangent(pair));
        if (digits[i] > 0) f.multiply(chord(pair, pair.q));
        if (digits[i] < 0) f.multiply(chord(pair, -pair.q));
      }
    }
    if (curve_.u_negative) f.invert();
    if constexpr (F::Shape::kFamily == Family::kBn) {
      for (MillerPair<F>& pair : pairs) {
        if (curve_.u_negative) pair.t = -pair.t;
        const Affine<Fp2<F>> image = psi_(pair.q);
        f.multiply(chord(pair, image));
        f.multiply(chord(pair, -psi_(image)));
      }
    }
    return f.value();
  }

 private:
  static constexpr Twist kTwist = F::Shape::kTwist;

  // A product of lines. It holds one back where it can, since two at a time cost less.
  class Accumulator {
   public:
    void multiply(const Line<F>& line) {
      if (!started_) {
        product_.apply([&](const Fp12<F>&) { return to_fp12<kTwist>(line); });
        started_ = true;
      } else if (holding_) {
        product_.apply([&](const Fp12<F>& f) { return times_lines<kTwist>(f, held_, line); });
        holding_ = false;
      } else {
        held_ = line;
        holding_ = true;
      }
    }

    void square() {
      flush();
      if (started_) product_.apply([](const Fp12<F>& f) { return sqr(f); });
    }

    // Up to a factor that the final exponentiation removes.
    void invert() {
      flush();
      product_.apply([](const Fp12<F>& f) { return conjugate(f); });
    }

    const Fp12<F>& value() {
      flush();
      return *product_;
    }

   private:
    void flush() {
      if (holding_) product_.apply([&](const Fp12<F>& f) { return times_line<kTwist>(f, held_); });
      holding_ = false;
    }

    Iterated<Fp12<F>> product_{one<Fp12<F>>()};
    Line<F> held_;
    bool started_ = false;
    bool holding_ = false;
  };

  // Doubles T. Azarderakhsh et al., section 4.2.1, scaled by 4 to avoid halving.
  [[gnu::noinline, gnu::flatten]] Line<F> tangent(MillerPair<F>& pair) const {
    Projective<Fp2<F>>& t = pair.t;
    const auto xx_wide = sqr_wide(t.x);
    const auto yy_wide = sqr_wide(t.y);
    const auto zz_wide = sqr_wide(t.z);
    const Fp2<F> xy2 = reduce(cross_terms(sqr_wide(t.x + t.y), xx_wide, yy_wide));
    const Fp2<F> yz2 = reduce(cross_terms(sqr_wide(t.y + t.z), yy_wide, zz_wide));
    const Fp2<F> xx = reduce(xx_wide);
    const Fp2<F> yy = reduce(yy_wide);
    const Fp2<F> bzz = law_.reduce_3b(zz_wide);
    t = GroupLaw<Fp2<F>>::finish_double(xy2, yz2, yy, bzz);
    return {yz2 * pair.y_negated, xx * pair.x_tripled, settle(bzz - yy)};
  }

  // Adds q to T. Azarderakhsh et al., section 4.2.2.
  [[gnu::noinline]] static Line<F> chord(MillerPair<F>& pair, const Affine<Fp2<F>>& q) {
    Projective<Fp2<F>>& t = pair.t;
    const Fp2<F> theta = reduce_and_combine<-1, 1>(mul_wide(q.y, t.z), t.y);
    const Fp2<F> lambda = reduce_and_combine<-1, 1>(mul_wide(q.x, t.z), t.x);
    const Fp2<F> d = sqr(lambda);
    const Fp2<F> e = lambda * d;
    const Fp2<F> g = t.x * d;
    const Fp2<F> h = settle(t.z * sqr(theta) + linear<1, -2>(e, g));
    t = {lambda * h, reduce(mul_wide(theta, g - h) - mul_wide(t.y, e)), t.z * e};
    return {lambda * pair.y_negated, theta * pair.x,
            reduce(mul_wide(lambda, q.y) - mul_wide(theta, q.x))};
  }

  const Curve& curve_;
  const GroupLaw<Fp2<F>>& law_;
  const Psi<F>& psi_;
};

}  // namespace pairlane
