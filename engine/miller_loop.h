// The optimal ate Miller loop. The pairs of a lane share one accumulator.
#pragma once

#include <span>
#include <vector>

#include "engine/frobenius.h"
#include "engine/iterated.h"
#include "engine/line_steps.h"

namespace pairlane {

// The loop's schedule. A walker holds pairs and their accumulators, and takes each step for all.
template <class F>
void run_miller_loop(const Curve& curve, const Psi<F>& psi, auto& walker) {
  using Q = Affine<Fp2<F>>;
  const Digits& digits = curve.loop_digits;
  for (size_t i = digits.size() - 1; i-- > 0;) {
    if (i + 2 < digits.size()) walker.square();
    walker.tangents();
    if (digits[i] != 0) walker.chords([&](const Q& q) { return digits[i] > 0 ? q : -q; });
  }
  if (curve.u_negative) walker.negate();
  if constexpr (F::Shape::kFamily == Family::kBn) {
    walker.chords([&](const Q& q) { return psi(q); });
    walker.chords([&](const Q& q) { return -psi(psi(q)); });
  }
}

// A product of lines. It holds one back where it can, since two at a time cost less.
template <class F>
class LineProduct {
 public:
  explicit LineProduct(Twist twist) : twist_(twist) {}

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

// Walks one register's pairs, in projective or Jacobian coordinates.
template <class F, class Steps>
class RegisterWalker {
 public:
  RegisterWalker(Twist twist, const GroupLaw<Fp2<F>>& law, std::span<const LanePair<F>> pairs)
      : law_(law), inputs_(pairs), pairs_(pairs.begin(), pairs.end()), f_(twist) {}

  void square() {
    f_.value().apply([](const Fp12<F>& f) { return sqr(f); });
  }

  void tangents() {
    const auto tangent = [&law = law_](typename Steps::Pair& pair) {
      return Steps::tangent(law, pair);
    };
    for (auto& pair : pairs_) f_.multiply(one_step<F>(tangent, pair));
  }

  // Adds addend(Q) to each T.
  void chords(const auto& addend) {
    for (size_t i = 0; i < pairs_.size(); ++i)
      f_.multiply(as_step<F, Steps::chord>(pairs_[i], addend(inputs_[i].q)));
  }

  // Negates each T, and inverts the product up to a factor that the final exponentiation removes.
  void negate() {
    for (auto& pair : pairs_) pair.t.y = settle(-pair.t.y);
    f_.value().apply([](const Fp12<F>& f) { return conjugate(f); });
  }

  const Fp12<F>& value() { return *f_.value(); }

 private:
  const GroupLaw<Fp2<F>>& law_;
  std::span<const LanePair<F>> inputs_;
  std::vector<typename Steps::Pair> pairs_;
  LineProduct<F> f_;
};

}  // namespace pairlane
