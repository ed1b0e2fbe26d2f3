// The optimal ate Miller loop. The pairs of a lane share one accumulator.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "engine/field/iterated.h"
#include "engine/pairing/line_steps.h"
#include "engine/tower/frobenius.h"

namespace pairlane {

// The loop's schedule. A walker holds pairs and their accumulators, and takes each step for all.
// Where the loop ends is a test of membership in G2: see docs/internals/soundness.md.
template <class F>
void run_miller_loop(const Curve& curve, const Psi<F>& psi, auto& walker) {
  using Q = Affine<Fp2<F>>;
  walker.tangents();  // The first doubling has nothing to square.
  size_t taken = 1;
  for_each_run(curve.loop_digits, [&](size_t doublings, int digit) {
    walker.square_and_tangents(doublings - std::exchange(taken, 0));
    if (digit != 0) walker.chords([&](const Q& q) { return digit > 0 ? q : -q; });
  });
  if (curve.u_negative) walker.negate();
  if constexpr (F::Shape::kFamily == CurveFamily::kBn) {
    walker.chords([&](const Q& q) { return psi(q); });
    walker.chords([&](const Q& q) { return -psi(psi(q)); });
    walker.expect([&](const Q& q) { return -psi(psi(psi(q))); });
  } else {
    walker.expect(psi);
  }
}

// A product of lines. It holds one back where it can, since two at a time cost less.
template <class F>
class LineProduct {
 public:
  [[gnu::noinline]] explicit LineProduct(Twist twist) : twist_(twist) {}

  [[gnu::noinline]] void multiply(const Line<F>& line) {
    if (started_ && !holding_) {
      held_ = line;
      holding_ = true;
      return;
    }
    apply([&]<Twist T>(const Fp12<F>& f) {
      return started_ ? as_step<F, times_lines<T, F>>(f, held_, line) : to_fp12<T>(line);
    });
    started_ = true;
    holding_ = false;
  }

  [[gnu::noinline]] Iterated<Fp12<F>>& value() {
    if (holding_)
      apply([&]<Twist T>(const Fp12<F>& f) { return as_step<F, times_line<T, F>>(f, held_); });
    holding_ = false;
    return product_;
  }

 private:
  void apply(const auto& product) {
    product_.apply([&](const Fp12<F>& f) {
      return with_twist<typename F::Shape>(
          twist_, [&]<Twist T>() { return product.template operator()<T>(f); });
    });
  }

  Twist twist_;
  Iterated<Fp12<F>> product_{one<Fp12<F>>()};
  Line<F> held_;
  bool started_ = false;
  bool holding_ = false;
};

// Walks one register's pairs, in projective or Jacobian coordinates. Its steps are out of line, so
// that their temporaries do not add up on the stack.
template <class F, class Steps>
class RegisterWalker {
 public:
  RegisterWalker(Twist twist, const GroupLaw<Fp2<F>>& law, std::span<const LanePair<F>> pairs)
      : twist_(twist), law_(law), inputs_(pairs), pairs_(pairs.begin(), pairs.end()), f_(twist) {}

  [[gnu::noinline]] void square_and_tangents(size_t times) {
    if constexpr (SpreadsSteps<F>) {
      // The usual pairing or signature, with the points' work beside the squaring.
      if (pairs_.size() == 1) return as_one_step(times, pairs_[0]);
      if (pairs_.size() == 2) return as_one_step(times, pairs_[0], pairs_[1]);
    }
    for (; times > 0; --times) {
      f_.value().apply([](const Fp12<F>& f) { return sqr(f); });
      tangents();
    }
  }

  [[gnu::noinline]] void tangents() {
    const auto tangent = [&law = law_](typename Steps::Pair& pair) {
      return Steps::tangent(law, pair);
    };
    for (auto& pair : pairs_) f_.multiply(one_step<F>(tangent, pair));
  }

  // Adds addend(Q) to each T.
  [[gnu::noinline]] void chords(const auto& addend) {
    for (size_t i = 0; i < pairs_.size(); ++i)
      f_.multiply(as_step<F, Steps::chord>(pairs_[i], addend(inputs_[i].q)));
  }

  // Negates each T, and inverts the product up to a factor that the final exponentiation removes.
  [[gnu::noinline]] void negate() {
    for (auto& pair : pairs_) pair.t.y = settle(-pair.t.y);
    f_.value().apply([](const Fp12<F>& f) { return conjugate(f); });
  }

  // Notes the lanes in which a T is not end(Q).
  [[gnu::noinline]] void expect(const auto& end) {
    for (size_t i = 0; i < pairs_.size(); ++i) {
      const auto& [x, y, z] = pairs_[i].t;
      const Affine<Fp2<F>> wanted = Steps::over_z(end(inputs_[i].q), z);
      const Mask arrived = is_zero(x - wanted.x) & is_zero(y - wanted.y);
      outside_ |= is_zero(z) | (kAllLanes<F> & ~arrived);
    }
  }

  Fp12<F> value() { return zero_in(outside_, *f_.value()); }

 private:
  template <class... Pair>
  void as_one_step(size_t times, Pair&... pairs) {
    const auto iteration = [&law = law_, twist = twist_](Fp12<F>& f, Pair&... pair) {
      const Fp12<F> square = sqr(f);
      const std::array lines = {Steps::tangent(law, pair)...};
      f = with_twist<typename F::Shape>(twist, [&]<Twist T>() {
        return lines.size() == 1 ? times_line<T>(square, lines[0])
                                 : times_lines<T>(square, lines[0], lines.back());
      });
    };
    F::repeat_step(times, iteration, *f_.value(), pairs...);
  }

  Twist twist_;
  const GroupLaw<Fp2<F>>& law_;
  std::span<const LanePair<F>> inputs_;
  std::vector<typename Steps::Pair> pairs_;
  LineProduct<F> f_;
  Mask outside_ = 0;
};

}  // namespace pairlane
