// The simplified Shallue-van de Woestijne-Ulas map and its isogeny: RFC 9380,
// sections 6.6.2, 6.6.3.
#pragma once

#include <span>
#include <vector>

#include "engine/curves/curve.h"
#include "engine/group/point.h"
#include "engine/tower/square_root.h"

namespace pairlane {

// The lanes whose sgn0 is 1: RFC 9380, section 4.1.
template <class E>
Mask sign_of(const E& a) {
  using F = typename E::Field;
  if constexpr (InFp2<E>) {
    const Mask zero = is_zero(a.c0);
    return sign_of(a.c0) | (zero == 0 ? 0 : zero & sign_of(a.c1));
  } else {
    const auto residues = from_lanes(a);
    return lanes_where<F>([&](int lane) { return residues[lane].bit(0); });
  }
}

template <class E>
class Sswu {
 public:
  using F = typename E::Field;
  using Constants = SswuMap<kDegree<E>>;

  Sswu(const Curve& curve, const Constants& map)
      : z_(constant<E>(map.z)),
        a_(constant<E>(map.a)),
        b_(constant<E>(map.b)),
        minus_b_over_a_(-b_ * inverse(a_)),
        b_over_za_(b_ * inverse(z_ * a_)),
        x_numerator_(polynomial(map.x_numerator)),
        x_denominator_(polynomial(map.x_denominator)),
        y_numerator_(polynomial(map.y_numerator)),
        y_denominator_(polynomial(map.y_denominator)),
        roots_(curve, z_) {}

  [[nodiscard]] const SquareRoots<E>& roots() const { return roots_; }

  // The sum of two maps, on the curve but not yet in the subgroup. There is a register of inputs
  // for each map in turn; but if the last has no partner, its two halves are the inputs.
  [[gnu::noinline]] [[nodiscard]] std::vector<Projective<E>> sums(
      std::span<const E> u, const TakeRoots<E>& take_roots) const {
    std::vector<Affine<E>> mapped = before_isogeny(u, take_roots);
    if (u.size() % 2 == 1) {
      const auto [x, y] = mapped.back();
      mapped.push_back({swap_lanes(x, F::kLanes / 2), swap_lanes(y, F::kLanes / 2)});
    }
    // An isogeny is a homomorphism, so the points are added first.
    std::vector<E> numerators;
    std::vector<Fp<F>> inverses;
    std::vector<Mask> infinite;
    for (size_t i = 0; i < mapped.size(); i += 2) {
      const Affine<E>& p = mapped[i];
      Fraction<E> slope = as_step<F, chord_slope<E>>(p, mapped[i + 1]);
      const Mask same_x = is_zero(slope.denominator);
      if (same_x != 0)
        slope = select(same_x, fraction<E>(times<3>(sqr(p.x)) + a_, p.y + p.y), slope);
      infinite.push_back(same_x == 0 ? 0 : same_x & is_zero(p.y + mapped[i + 1].y));
      numerators.push_back(slope.numerator);
      inverses.push_back(slope.denominator);
    }
    invert_all<F>(std::span(inverses));

    std::vector<Projective<E>> points;
    points.reserve(inverses.size());
    for (size_t i = 0; i < inverses.size(); ++i) {
      const Affine<E> sum = as_step<F, sum_by_slope<E>>(mapped[2 * i], numerators[i] * inverses[i],
                                                        mapped[2 * i + 1].x);
      points.push_back(image_of(sum, infinite[i]));
    }
    return points;
  }

  // One map for each input.
  [[nodiscard]] std::vector<Projective<E>> maps(std::span<const E> u,
                                                const TakeRoots<E>& take_roots) const {
    std::vector<Projective<E>> points;
    for (const Affine<E>& p : before_isogeny(u, take_roots)) points.push_back(image_of(p, 0));
    return points;
  }

 private:
  using Polynomial = std::vector<E>;

  [[gnu::noinline]] [[nodiscard]] std::vector<Affine<E>> before_isogeny(
      std::span<const E> u, const TakeRoots<E>& take_roots) const {
    std::vector<E> t(u.size());
    std::vector<E> x(u.size());
    std::vector<E> y(u.size());
    for (size_t i = 0; i < u.size(); ++i) {
      t[i] = z_ * sqr(u[i]);
      x[i] = (t[i] + one<E>()) * t[i];
    }
    invert_all<F>(std::span(x));
    for (size_t i = 0; i < u.size(); ++i) {
      x[i] = select(is_zero(x[i]), b_over_za_, (x[i] + one<E>()) * minus_b_over_a_);
      y[i] = settle((sqr(x[i]) + a_) * x[i] + b_);
    }
    const std::vector<Mask> squares = take_roots(y);

    std::vector<Affine<E>> points;
    points.reserve(u.size() + 1);
    for (size_t i = 0; i < u.size(); ++i) {
      // With g for the right-hand side, g(tx) = (tu)^2 z g(x).
      const E root = select(squares[i], y[i], t[i] * u[i] * y[i]);
      points.push_back({select(squares[i], x[i], t[i] * x[i]),
                        select(sign_of(root) ^ sign_of(u[i]), settle(-root), root)});
    }
    return points;
  }

  [[gnu::noinline]] [[nodiscard]] Projective<E> image_of(const Affine<E>& point,
                                                         Mask infinite) const {
    const Projective<E> image =
        one_step<F>([this](const Affine<E>& p) { return isogeny(p); }, point);
    return select(infinite | is_zero(image.z), Projective<E>::infinity(), image);
  }

  static Polynomial polynomial(const typename Constants::Polynomial& coefficients) {
    Polynomial in_lanes;
    for (const auto& coefficient : coefficients) in_lanes.push_back(constant<E>(coefficient));
    return in_lanes;
  }

  static E evaluate(const Polynomial& f, const E& x) {
    auto value = f.back() + E{};
    for (size_t i = f.size() - 1; i-- > 0;) value = value * x + f[i];
    return settle(value);
  }

  // Its kernel goes to z = 0.
  [[nodiscard]] Projective<E> isogeny(const Affine<E>& p) const {
    const auto& [x, y] = p;
    const E x_denominator = evaluate(x_denominator_, x);
    const E y_denominator = evaluate(y_denominator_, x);
    return {evaluate(x_numerator_, x) * y_denominator,
            evaluate(y_numerator_, x) * x_denominator * y, x_denominator * y_denominator};
  }

  E z_, a_, b_, minus_b_over_a_, b_over_za_;
  Polynomial x_numerator_, x_denominator_, y_numerator_, y_denominator_;
  SquareRoots<E> roots_;
};

}  // namespace pairlane
