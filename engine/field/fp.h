// The prime field, with one element in each lane.
#pragma once

#include <array>
#include <type_traits>
#include <utility>

#include "engine/curves/shape.h"
#include "engine/field/lane_words.h"
#include "engine/field/limbwise.h"
#include "engine/field/step.h"
#include "engine/numbers/integers.h"
#include "engine/numbers/inverter.h"
#include "engine/numbers/native.h"

namespace pairlane {

// Whether its points leave the lanes as limbs. Those of the others leave as plain residues.
template <class F>
concept KeepsLimbs = FixedShape<typename F::Shape>;

// The processor's state that the field needs, unless only its modulus knows the kernel.
template <class F>
auto enter(const typename F::Modulus& m) {
  if constexpr (requires { m.enter(); }) {
    return m.enter();
  } else {
    return typename F::Environment{};
  }
}

// The field of coordinates, unless the shape is that of scalars.
template <class Shape>
const Integer& prime_of(const Curve& curve) {
  return requires { Shape::kIsOrder; } ? curve.r : curve.p;
}

// The constants of one curve's field. Operators have no room for them, so a Scope lends them to the
// thread.
template <class F>
class PrimeField final : public LimbForm {
 public:
  // What follows the curve goes to the field's modulus.
  template <class... Extra>
  explicit PrimeField(const Curve& curve_in, Extra... extra)
      : curve(curve_in), modulus(prime(), std::move(extra)...), inverter(prime()) {
    const Scope scope(*this);
    one = times_radix(1);
    r_squared = times_radix(1, 2);
    r_cubed = times_radix(1, 3);
    r_inverse = times_radix(1, 0);
    beta = times_radix(curve.beta);
    xi = {times_radix(curve.xi[0]), times_radix(curve.xi[1])};
  }

  class Scope {
   public:
    explicit Scope(const PrimeField& field)
        : outer_(current_), environment_(enter<F>(field.modulus)) {
      current_ = &field;
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { current_ = outer_; }

   private:
    const PrimeField* outer_;
    decltype(enter<F>(std::declval<typename F::Modulus>())) environment_;
  };

  static const PrimeField& current() { return *current_; }

  // The number whose limbs spell `value`, which is below p, in every lane.
  [[nodiscard]] Fp<F> in_every_lane(const Integer& value) const {
    std::array<const Integer*, F::kLanes> lanes;
    lanes.fill(&value);
    return F::load(modulus, lanes);
  }

  // The number whose limbs spell k R^power. With power 1, that is k in Montgomery form.
  [[nodiscard]] Fp<F> times_radix(int k, int power = 1) const {
    if constexpr (SpreadsSteps<F>) {
      return in_every_lane(modulus.times_radix(k, power));
    } else {
      return in_every_lane(power_of_two_mod(power * F::montgomery_bits(modulus), prime(), k));
    }
  }

  [[nodiscard]] Integer residue_of(const Integer& limbs) const override {
    if constexpr (KeepsLimbs<F>) {
      static_assert(kWordsInLane<Fp<F>> <= Integer::kWords);
      const Scope scope(*this);
      Fp<F> x{};
      put_lane(x, 0, limbs.words.data());
      return F::store(modulus, x * r_inverse)[0];
    } else {
      return limbs;
    }
  }

  const Curve& curve;
  typename F::Modulus modulus;
  Inverter inverter;
  // Their limbs spell R, R^2, R^3 and 1, where R is the Montgomery radix.
  Fp<F> one, r_squared, r_cubed, r_inverse;
  Fp<F> beta;
  std::array<Fp<F>, 2> xi;

 private:
  [[nodiscard]] const Integer& prime() const { return prime_of<typename F::Shape>(curve); }

  [[gnu::tls_model("initial-exec")]] static inline thread_local const PrimeField* current_ =
      nullptr;
};

template <class T>
const auto& modulus_of() {
  return PrimeField<typename T::Field>::current().modulus;
}

// The stored form of wide / R.
template <Number W, class F = typename W::Field>
Fp<F> reduce_with(const typename F::Modulus& m, const W& wide) {
  if constexpr (std::is_same_v<decltype(F::montgomery(m, wide)), Fp<F>>) {
    return F::montgomery(m, wide);
  } else {
    return F::settle(m, F::montgomery(m, wide));
  }
}

template <int J, int K, Number W, Number A, class F = typename W::Field>
Fp<F> reduce_and_combine_with(const typename F::Modulus& m, const W& wide, const A& a) {
  return F::settle(m, fused<J, K>(F::montgomery(m, wide), a));
}

// The hot loops must fit the processor's cache of decoded instructions. So the functions that do
// the work are kept out of line, with all that they call merged into them.
namespace outlined {

template <Number A, Number B>
[[gnu::noinline, gnu::flatten]] auto mul_wide(A a, B b) {
  return A::Field::multiply(modulus_of<A>(), a, b);
}

template <Number A>
[[gnu::noinline, gnu::flatten]] auto sqr_wide(A a) {
  return A::Field::square(modulus_of<A>(), a);
}

template <Number A>
[[gnu::noinline, gnu::flatten]] auto settle(A a) {
  return A::Field::settle(modulus_of<A>(), a);
}

template <Number W>
[[gnu::noinline, gnu::flatten]] auto reduce(W wide) {
  return reduce_with(modulus_of<W>(), wide);
}

template <int J, int K, Number W, Number A>
[[gnu::noinline, gnu::flatten]] auto reduce_and_combine(W wide, A a) {
  return reduce_and_combine_with<J, K>(modulus_of<W>(), wide, a);
}

template <Number A, Number B>
[[gnu::noinline, gnu::flatten]] auto mul(A a, B b) {
  const auto& m = modulus_of<A>();
  return reduce_with(m, A::Field::multiply(m, a, b));
}

template <Number A>
[[gnu::noinline, gnu::flatten]] auto sqr(A a) {
  const auto& m = modulus_of<A>();
  return reduce_with(m, A::Field::square(m, a));
}

}  // namespace outlined

// Products without their reduction. Several can be added up and reduced once.
template <Number A, Number B>
auto mul_wide(const A& a, const B& b) {
  return outlined::mul_wide(coarse(a), coarse(b));
}

template <Number A>
auto sqr_wide(const A& a) {
  return outlined::sqr_wide(coarse(a));
}

// These return the stored form.
template <Number A>
Fp<typename A::Field> settle(const A& a) {
  if constexpr (A::Field::kStored.contains(A::kBound)) {
    return a;
  } else {
    return outlined::settle(coarse(a));
  }
}

template <Number W>
auto reduce(const W& wide) {
  return outlined::reduce(coarse(wide));
}

// j reduce(wide) + k a.
template <int J, int K, Number W, Number A>
auto reduce_and_combine(const W& wide, const A& a) {
  return outlined::reduce_and_combine<J, K>(coarse(wide), coarse(a));
}

template <Number A, Number B>
auto operator*(const A& a, const B& b) {
  return outlined::mul(coarse(a), coarse(b));
}

template <Number A>
auto sqr(const A& a) {
  return outlined::sqr(coarse(a));
}

template <Number A>
Mask is_zero(const A& a) {
  return A::Field::is_zero(modulus_of<A>(), settle(a));
}

template <class F>
[[gnu::noinline]] Fp<F> select(Mask mask, const Fp<F>& if_set, const Fp<F>& if_clear) {
  Fp<F> chosen;
  for (size_t i = 0; i < chosen.limbs.size(); ++i) {
    chosen.limbs[i] = F::select(mask, if_set.limbs[i], if_clear.limbs[i]);
  }
  return chosen;
}

template <class F>
void copy_lane(Fp<F>& to, int to_lane, const Fp<F>& from, int from_lane) {
#pragma GCC unroll 32
  for (size_t i = 0; i < to.limbs.size(); ++i) {
    F::copy_lane(to.limbs[i], to_lane, from.limbs[i], from_lane);
  }
}

// The multiplicative identity of Fp<F>, Fp2<F> and so on up the tower.
template <class E>
E one() {
  E result{};
  if constexpr (Number<E>) {
    result = PrimeField<typename E::Field>::current().one;
  } else {
    result.c0 = one<decltype(result.c0)>();
  }
  return result;
}

}  // namespace pairlane
