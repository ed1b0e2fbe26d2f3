// The field over which the engine runs one job across a register.
//
// The engine's formulas do no arithmetic here. Each step (engine/field/step.h) is run once on
// symbols, and the machine compiles what that recorded into a program that fills its lanes. The
// graph follows the sizes of numbers, so their types need not.
#pragma once

#include <cassert>
#include <span>
#include <tuple>
#include <type_traits>

#include "engine/field/rounding.h"
#include "engine/horizontal/runner.h"
#include "engine/tower/fp2.h"

namespace pairlane::horizontal {

template <class S>
class Field {
 public:
  using Shape = S;
  using Modulus = Runner;
  using Environment = DefaultRounding;
  using Limbs = std::array<Slot, 1>;
  using WideLimbs = Limbs;

  static constexpr bool kSpreadsSteps = true;
  static constexpr bool kHidesLimbs = true;
  static constexpr int kLanes = 1;
  static constexpr Pass kFusedPass = Pass::kShared;
  static constexpr Bound kStored = {};

  using Stored = Bounded<Field, Width::kNarrow, Bound{}>;
  using Product = Bounded<Field, Width::kWide, Bound{}>;

  static constexpr std::array<Bound, 0> standard_bounds(Width /*width*/) { return {}; }

  template <class Formula, class... Args>
  static auto step(const Formula& formula, Args&... args) {
    return Recorder::current() != nullptr ? evaluate(formula, args...) : run(formula, args...);
  }

  // For a formula without a result. The arguments stay in the program's frame throughout.
  template <class Formula, class... Args>
  static void repeat_step(size_t times, const Formula& formula, Args&... args) {
    if (times > 0)
      program_for(formula, args...).run(std::array{slots_of(args).data()...}.data(), times);
  }

  template <Width W>
  static auto sum(int j, const Limbs& a, int k, const Limbs& b) {
    return computed<Bounded<Field, W, Bound{}>>(
        [&](Limbs& out) { runner().sum(out[0], j, a[0], k, b[0]); });
  }

  static Product multiply(const Runner& m, const auto& a, const auto& b) {
    return computed<Product>([&](Limbs& out) { m.product(out[0], a.limbs[0], b.limbs[0]); });
  }

  static Product multiply_add(const Runner& m, const auto& wide, const auto& a, const auto& b) {
    return wide + multiply(m, a, b);
  }

  static Product square(const Runner& m, const auto& a) { return multiply(m, a, a); }

  static Stored montgomery(const Runner& /*m*/, const auto& wide) {
    return computed<Stored>([&](Limbs& out) { Runner::reduce(out[0], wide.limbs[0]); });
  }

  static Stored settle(const Runner& /*m*/, const Stored& a) { return a; }

  static Mask is_zero(const Runner& m, const Stored& a) {
    assert(Recorder::current() == nullptr);
    return m.machine().is_zero(a.limbs[0]) ? 1 : 0;
  }

  static const Slot& select(Mask mask, const Slot& if_set, const Slot& if_clear) {
    return (mask & 1) != 0 ? if_set : if_clear;
  }

  static void copy_lane(Slot& to, int /*to_lane*/, const Slot& from, int /*from_lane*/) {
    to = from;
  }

  static Stored load(const Runner& m, const std::array<const Integer*, 1>& values) {
    return computed<Stored>([&](Limbs& out) { m.machine().load(out[0], *values[0]); });
  }

  static std::array<Integer, 1> store(const Runner& m, const Stored& a) {
    return {m.machine().store(a.limbs[0])};
  }

  // The engine's commonest operations outside its steps.
  friend Stored operator*(const Stored& a, const Stored& b) {
    return computed<Stored>(
        [&](Limbs& out) { runner().reduced_product(out[0], a.limbs[0], b.limbs[0]); });
  }
  friend Stored sqr(const Stored& a) { return a * a; }
  friend Quadratic<Stored> operator*(const Quadratic<Stored>& a, const Quadratic<Stored>& b) {
    return step([](const auto& x, const auto& y) { return reduce(mul_wide(x, y)); }, a, b);
  }
  friend Quadratic<Stored> operator*(const Quadratic<Stored>& a, const Stored& b) {
    return step([](const auto& x, const auto& y) { return Quadratic{x.c0 * y, x.c1 * y}; }, a, b);
  }
  friend Quadratic<Stored> sqr(const Quadratic<Stored>& a) {
    return step([](const auto& x) { return reduce(sqr_wide(x)); }, a);
  }
  friend Stored norm(const Quadratic<Stored>& a) {
    return step([](const auto& x) { return norm<Quadratic<Stored>>(x); }, a);
  }

 private:
  static const Runner& runner() { return PrimeField<Field>::current().modulus; }

  // This file is compiled without type-based alias analysis.
  template <class T>
  static std::span<Slot> slots_of(const T& numbers) {
    static_assert(alignof(T) == alignof(Slot) && sizeof(T) % sizeof(Slot) == 0);
    return {reinterpret_cast<Slot*>(const_cast<T*>(&numbers)), sizeof(T) / sizeof(Slot)};
  }

  template <class Formula, class... Args>
  [[gnu::noinline]] static auto evaluate(const Formula& formula, Args&... args) {
    return formula(args...);
  }

  template <class Formula, class... Args>
  [[gnu::noinline]] static auto run(const Formula& formula, Args&... args) {
    decltype(formula(args...)) result;
    program_for(formula, args...)
        .run(std::array{slots_of(args).data()..., slots_of(result).data()}.data(), 1);
    return result;
  }

  template <class Formula, class... Args>
  static const Program& program_for(const Formula& formula, Args&... args) {
    static char identity;
    return runner().program(reinterpret_cast<Runner::Key>(&identity),
                            [&] { return record(formula, args...); });
  }

  template <class Formula, class... Args>
  [[gnu::noinline]] static std::unique_ptr<const Program> record(const Formula& formula,
                                                                 Args&... args) {
    Recorder recorder(runner());
    std::tuple<std::remove_const_t<Args>...> symbols(args...);
    std::apply(
        [&](std::remove_const_t<Args>&... symbol) {
          (recorder.add_argument(slots_of(symbol)), ...);
          if constexpr (std::is_void_v<decltype(formula(args...))>) {
            evaluate(formula, static_cast<Args&>(symbol)...);
            (recorder.add_outputs(slots_of(symbol)), ...);
          } else {
            const auto result = evaluate(formula, static_cast<Args&>(symbol)...);
            (recorder.add_outputs(slots_of(symbol)), ...);
            recorder.add_outputs(slots_of(result));
          }
        },
        symbols);
    return recorder.compile();
  }
};

}  // namespace pairlane::horizontal

namespace pairlane {

template <class T>
concept Spread = SpreadsSteps<typename T::Field>;

// j a + k b.
template <Limbed A, Limbed B>
auto spread_sum(int j, const A& a, int k, const B& b) {
  if constexpr (InFp2<A>) {
    return Quadratic{spread_sum(j, a.c0, k, b.c0), spread_sum(j, a.c1, k, b.c1)};
  } else {
    return A::Field::template sum<A::kWidth>(j, a.limbs, k, b.limbs);
  }
}

template <Limbed A, Limbed B>
  requires Spread<A>
auto operator+(const A& a, const B& b) {
  return spread_sum(1, a, 1, b);
}

template <Limbed A, Limbed B>
  requires Spread<A>
auto operator-(const A& a, const B& b) {
  return spread_sum(1, a, -1, b);
}

template <int K, Limbed A>
  requires Spread<A>
auto times(const A& a) {
  return spread_sum(K, a, 0, a);
}

// beta a - b.
template <Number A, Number B>
  requires Spread<A>
auto beta_times_less(const A& a, const B& b) {
  return spread_sum(PrimeField<typename A::Field>::current().curve.beta, a, -1, b);
}

// k xi a.
template <int K = 1, InFp2 A>
  requires Spread<A>
auto times_xi(const A& a) {
  const Curve& curve = PrimeField<typename A::Field>::current().curve;
  const auto [x0, x1] = curve.xi;
  auto product =
      Quadratic{spread_sum(x0, a.c0, x1 * curve.beta, a.c1), spread_sum(x1, a.c0, x0, a.c1)};
  if constexpr (K == 1) {
    return product;
  } else {
    return times<K>(product);
  }
}

}  // namespace pairlane
