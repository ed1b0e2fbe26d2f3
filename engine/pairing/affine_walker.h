// The Miller loop in affine coordinates, for many registers at once.
#pragma once

#include <span>
#include <vector>

#include "engine/field/iterated.h"
#include "engine/pairing/twisted_lines.h"

namespace pairlane {

// The pairs of several registers.
template <class F>
struct RegisterPairs {
  std::vector<LanePair<F>> pairs;
  std::vector<size_t> registers;  // That of each pair.
};

template <class F>
class AffineWalker {
 public:
  using E = Fp2<F>;
  static constexpr bool kHasTwistedLoop = F::Shape::kFamily == CurveFamily::kBls12;

  AffineWalker(Twist twist, const GroupLaw<E>& law, size_t registers, const RegisterPairs<F>& ate)
      : twist_(twist),
        ate_(ate),
        walks_(law, each_q([](const Affine<E>& q) { return q; })),
        products_(registers, Iterated(one<Fp12<F>>())),
        outside_(registers) {
    std::vector<Affine<Fp<F>>> targets;
    targets.reserve(ate.pairs.size());
    for (const LanePair<F>& pair : ate.pairs) targets.push_back(pair.p);
    scales_ = line_scales<Fp<F>>(targets);
  }

  // Before the loop. Pair i of the lines belongs to registers[i].
  void add_twisted(const Digits& digits, TwistedLines<F>& lines,
                   std::span<const size_t> registers) {
    walks_.look_ahead(digits);
    twisted_ = &lines;
    twisted_registers_ = registers;
    for (size_t i = 0; i < registers.size(); ++i) outside_[registers[i]] |= lines.outside(i);
  }

  void square_and_tangents(size_t times) {
    for (; times > 0; --times) {
      for (auto& product : products_) product.apply([](const Fp12<F>& f) { return sqr(f); });
      tangents();
    }
  }

  void tangents() {
    walks_.tangents([this](size_t i, const AffineLine<E>& line) { multiply(i, line); });
    multiply_twisted();
  }

  // Adds addend(Q) to each T.
  void chords(const auto& addend) { add(each_q(addend)); }

  // Negates each T, and inverts the products up to factors that the final exponentiation removes.
  void negate() {
    walks_.negate();
    for (auto& product : products_) product.apply([](const Fp12<F>& f) { return conjugate(f); });
  }

  // Notes the lanes in which a T is not end(Q).
  void expect(const auto& end) {
    for (size_t i = 0; i < ate_.pairs.size(); ++i) {
      outside_[ate_.registers[i]] |= walks_.misses(i, end(ate_.pairs[i].q));
    }
  }

  [[nodiscard]] Fp12<F> value(size_t index) const {
    return zero_in(outside_[index], *products_[index]);
  }

 private:
  [[nodiscard]] std::vector<Affine<E>> each_q(const auto& map) const {
    std::vector<Affine<E>> points;
    points.reserve(ate_.pairs.size());
    for (const LanePair<F>& pair : ate_.pairs) points.push_back(map(pair.q));
    return points;
  }

  void add(std::span<const Affine<E>> addends) {
    walks_.chords(addends, [this](size_t i, const AffineLine<E>& line) { multiply(i, line); });
    multiply_twisted();
  }

  [[gnu::noinline]] void multiply(size_t i, const AffineLine<E>& line) {
    const MonicLine<F> at_p = {line.slope * scales_[i].of_slope,
                               line.doubled_constant * scales_[i].of_constant};
    products_[ate_.registers[i]].apply([&](const Fp12<F>& f) {
      return with_twist<typename F::Shape>(
          twist_, [&]<Twist T>() { return as_step<F, times_monic_line<T, F>>(f, at_p); });
    });
  }

  [[gnu::noinline]] void multiply_twisted() {
    if constexpr (kHasTwistedLoop) {
      static_assert(F::Shape::kTwist == Twist::kM);
      if (twisted_ == nullptr) return;
      twisted_->next([this]<class Factor>(size_t i, const Factor& factor) {
        products_[twisted_registers_[i]].apply([&](const Fp12<F>& f) {
          if constexpr (std::is_same_v<Factor, MonicLine<F>>) {
            return as_step<F, times_monic_line<Twist::kD, F>>(f, factor);
          } else {
            return as_step<F, times_monic_parabola<F>>(f, factor);
          }
        });
      });
    }
  }

  Twist twist_;
  const RegisterPairs<F>& ate_;
  AffineWalks<E> walks_;
  std::vector<LineScales<Fp<F>>> scales_;
  TwistedLines<F>* twisted_ = nullptr;
  std::span<const size_t> twisted_registers_;
  std::vector<Iterated<Fp12<F>>> products_;
  std::vector<Mask> outside_;
};

}  // namespace pairlane
