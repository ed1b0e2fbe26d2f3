// Algorithm 1 of Yao et al., in the pipeline groups and the letters of their Table 1.
#include "bench/coprocessor/pairing.h"

#include <stdexcept>

#include "bench/coprocessor/tower.h"

namespace pairlane::bench::coprocessor {
namespace {

// 3b', for b' = 2/zeta.
constexpr Factor kThreeTwistB = {3, -3};

// The powers of W, in the order of Gt.
constexpr std::array<size_t, 6> kGtOrder = {0, 2, 4, 1, 3, 5};

struct AffinePoint {
  Operand x;
  Operand y;
};

// Its bits below the top one, from the highest.
std::vector<bool> ladder(const mpz_class& n) {
  std::vector<bool> bits;
  for (size_t i = mpz_sizeinbase(n.get_mpz_t(), 2) - 1; i-- > 0;) {
    bits.push_back(mpz_tstbit(n.get_mpz_t(), i) != 0);
  }
  return bits;
}

class MillerLoop {
 public:
  MillerLoop(Assembler& code, Tower& tower)
      : code_(code),
        tower_(tower),
        p_{{code.input()}, {code.input()}},
        q_{{code.input(), code.input()}, {code.input(), code.input()}},
        x1_(q_.x),
        y1_(q_.y),
        z1_{tower.one().re, tower.zero().re} {
    // In registers of their own, so that the first squaring costs what the others do.
    for (Operand& coefficient : f_) coefficient = {code.constant(0), code.constant(0)};
    f_[0] = z1_;
  }

  // r = |6u + 2| is even, so the last addition's share of f^2 is never wasted.
  Dodecic run(const mpz_class& r) {
    for (const bool bit : ladder(r)) {
      const Sparse tangent = double_point();
      if (bit) {
        add_point(q_, tangent, true);
        square_f_up_to(2);
      } else {
        f_ = tower_.sparse_product(f_, tangent);
      }
      code_.end_group();
    }
    add_frobenius_images();
    return f_;
  }

 private:
  // f^2 is spread over groups that have few reductions of their own.
  void square_f_up_to(size_t end) {
    for (; squared_ < end; ++squared_) square_[squared_] = tower_.square_coefficient(f_, squared_);
    if (squared_ < square_.size()) return;
    f_ = square_;
    squared_ = 0;
  }

  // Steps 1 and 2.
  Sparse double_point() {
    const Operand a = code_.sum({{y1_, y1_}});
    const Operand b = code_.sum({{z1_, z1_, kThreeTwistB}});
    const Operand c = code_.sum({{x1_, y1_, {2}}});
    const Operand d = code_.sum({{x1_, x1_, {3}}});
    const Operand e = code_.sum({{y1_, z1_, {2}}});
    square_f_up_to(3);
    code_.end_group();

    x1_ = code_.sum({{tower_.add(1, a, -3, b), c}});
    y1_ = code_.sum({{a, a}, {a, b, {6}}, {b, b, {-3}}});
    z1_ = code_.sum({{a, e, {4}}});
    const Sparse line = {code_.sum({{p_.y, e}}), code_.sum({{p_.x, d, {-1}}}), std::nullopt,
                         tower_.add(1, a, -1, b)};
    square_f_up_to(6);
    code_.end_group();
    return line;
  }

  // Steps 3 to 6, leaving the last group open. Without `moves`, only the line is computed.
  void add_point(const AffinePoint& q, const std::optional<Sparse>& tangent, bool moves) {
    const Operand a = code_.sum({{y1_, tower_.one()}, {q.y, z1_, {-1}}});
    const Operand b = code_.sum({{x1_, tower_.one()}, {q.x, z1_, {-1}}});
    if (tangent) f_ = tower_.sparse_product(f_, *tangent);
    code_.end_group();

    const Sparse line = {code_.sum({{p_.y, b, {-1}}}), code_.sum({{p_.x, a}}), std::nullopt,
                         code_.sum({{q.y, b}, {q.x, a, {-1}}})};
    if (!moves) {
      code_.end_group();
      f_ = tower_.sparse_product(f_, line);
      return;
    }
    const Operand c = code_.sum({{a, a}});
    const Operand d = code_.sum({{b, b}});
    code_.end_group();

    const Operand e = code_.sum({{b, d}});
    const Operand next_c = code_.continue_sum({{z1_, c}, {x1_, d, {-2}}});
    const Operand next_d = code_.continue_sum({{x1_, d, {-1}}});
    f_ = tower_.sparse_product(f_, line);
    code_.end_group();

    x1_ = code_.sum({{b, next_c}});
    y1_ = code_.sum({{a, next_d, {-1}}, {y1_, e, {-1}}});
    z1_ = code_.sum({{z1_, e}});
  }

  // Lines 8 to 11 of Algorithm 1.
  void add_frobenius_images() {
    code_.begin_stage(Stage::kFinalAdditions);
    const AffinePoint q1 = {code_.sum({{tower_.conjugate(q_.x), tower_.gamma(1, 2)}}),
                            code_.sum({{tower_.conjugate(q_.y), tower_.gamma(1, 3)}})};
    const AffinePoint minus_q2 = {code_.sum({{q_.x, tower_.gamma(2, 2)}}), q_.y};
    y1_ = tower_.negate(y1_);
    f_ = tower_.conjugate(f_);
    code_.end_group();
    add_point(q1, std::nullopt, true);
    code_.end_group();
    add_point(minus_q2, std::nullopt, false);
    code_.end_group();
  }

  Assembler& code_;
  Tower& tower_;
  AffinePoint p_;
  AffinePoint q_;
  Operand x1_;
  Operand y1_;
  Operand z1_;
  Dodecic f_;
  Dodecic square_;
  size_t squared_ = 0;
};

// Scott et al.'s y0 y1^2 y2^6 y3^12 y4^18 y5^30 y6^36. As Section 5.3 counts: three powers to u,
// 13 products, 4 squarings, six maps to p and one to p^2.
Dodecic hard_part(Tower& tower, const Dodecic& f, const mpz_class& u_magnitude) {
  const auto times = [&](const Dodecic& a, const Dodecic& b) { return tower.multiply(a, b); };
  const auto to_u = [&](const Dodecic& base) {
    Dodecic power = base;
    for (const bool bit : ladder(u_magnitude)) {
      power = tower.square_cyclotomic(power);
      if (bit) power = times(power, base);
    }
    return tower.conjugate(power);
  };
  const Dodecic f_u = to_u(f);
  const Dodecic f_uu = to_u(f_u);
  const Dodecic f_uuu = to_u(f_uu);
  const Dodecic f_pp = tower.to_p_squared(f);
  const Dodecic f_p = tower.to_p(f);
  const Dodecic f_ppp = tower.to_p(f_pp);
  const Dodecic f_uup = tower.to_p(f_uu);

  const Dodecic y0 = times(times(f_p, f_pp), f_ppp);
  const Dodecic y1 = tower.conjugate(f);
  const Dodecic y2 = tower.to_p(f_uup);
  const Dodecic y3 = tower.conjugate(tower.to_p(f_u));
  const Dodecic y4 = tower.conjugate(times(f_u, f_uup));
  const Dodecic y5 = tower.conjugate(f_uu);
  const Dodecic y6 = tower.conjugate(times(f_uuu, tower.to_p(f_uuu)));

  const Dodecic t0 = times(times(tower.square_cyclotomic(y6), y4), y5);
  const Dodecic t1 = tower.square_cyclotomic(times(times(y3, y5), t0));
  const Dodecic t2 = tower.square_cyclotomic(times(t1, times(t0, y2)));
  const Dodecic t3 = tower.square_cyclotomic(times(t2, y1));
  return times(t3, times(t2, y0));
}

}  // namespace

Program pairing_program(const Curve& curve) {
  if (curve.family != CurveFamily::kBn || !curve.u_negative || curve.b != 2 || curve.beta != -1 ||
      curve.xi != std::array{kZeta.re, kZeta.im} || curve.twist != Twist::kD) {
    throw std::invalid_argument("the coprocessor's formulas do not fit the curve " + curve.name);
  }
  const mpz_class p = to_mpz(curve.p);
  const mpz_class u_magnitude = to_mpz(curve.u_magnitude);
  Assembler code(p);
  Tower tower(code, p);

  Dodecic f = MillerLoop(code, tower).run(6 * u_magnitude - 2);
  code.begin_stage(Stage::kToP6Less1);
  f = tower.to_p6_less_1(f);
  code.begin_stage(Stage::kToP2Plus1);
  f = tower.multiply(tower.to_p_squared(f), f);
  code.begin_stage(Stage::kHardPart);
  f = hard_part(tower, f, u_magnitude);

  for (const size_t k : kGtOrder) {
    code.output(f[k].re);
    code.output(f[k].im.value_or(tower.zero().re));
  }
  return std::move(code).finish();
}

Pairings run_pairings(const Program& program, std::span<const PointPair> pairs) {
  std::vector<Values> jobs;
  for (const auto& [p, q] : pairs) {
    Values& inputs = jobs.emplace_back();
    for (const Integer& coordinate : {p.x[0], p.y[0], q.x[0], q.x[1], q.y[0], q.y[1]}) {
      inputs.push_back(to_mpz(coordinate));
    }
  }
  Pairings pairings = {{}, execute(program, jobs)};
  for (const Values& outputs : pairings.execution.outputs) {
    Gt& value = pairings.values.emplace_back();
    for (size_t i = 0; i < value.size(); ++i) value[i] = to_integer(outputs[i]);
  }
  return pairings;
}

}  // namespace pairlane::bench::coprocessor
