// The field under AnyBnShape. It has no arithmetic of its own, so one copy of the engine, in
// baseline code, serves every length of modulus on every kernel with so many lanes.
//
// Numbers have room for the longest modulus, of which a shorter one touches only the front. Their
// bounds are the sizes of arithmetic.h.
//
// This is slower than a fixed shape by a call in every sum, by multiples of xi that are not known
// in advance, and by a quotient in every reduction, since xi may have enlarged any value. So it is
// furthest behind where numbers are short and xi is large.
#pragma once

#include <array>
#include <memory>

#include "engine/field/fp.h"
#include "engine/general/arithmetic.h"
#include "engine/general/pooled_limbs.h"
#include "engine/tower/quadratic.h"

namespace pairlane::general {

template <int Lanes>
class Field;

template <class F>
const Arithmetic& arithmetic_of() {
  return *PrimeField<F>::current().modulus.arithmetic;
}

// A whole number, as the engine's one limb.
template <int Lanes, Width W>
struct alignas(Lanes * sizeof(uint64_t)) Block {
  Block() = default;
  Block(const Block& other) { *this = other; }
  Block& operator=(const Block& other) {
    if (this != &other) arithmetic_of<Field<Lanes>>().sums(W).copy(this, &other);
    return *this;
  }
  ~Block() = default;

  std::array<uint64_t, most_words(W, Lanes)> words;
};

template <Number T>
In in(const T& x) {
  return &x.limbs[0];
}

template <Number T>
Out out(T& x) {
  return &x.limbs[0];
}

template <InFp2 T>
Both<In> in(const T& x) {
  return {in(x.c0), in(x.c1)};
}

template <InFp2 T>
Both<Out> out(T& x) {
  return {out(x.c0), out(x.c1)};
}

// What write(out) leaves there. Callers return it as it is, so that it is built in place.
template <class T>
T written(const auto& write) {
  T result;
  write(out(result));
  return result;
}

// Larger numbers are settled first.
constexpr bool is_factor(Bound bound) { return terms_of(Factor::kLoose).contains(bound.value); }

// The least size that has room for such a factor.
constexpr Factor factor_for(Bound bound) {
  for (const Factor size : {Factor::kStored, Factor::kSum}) {
    if (terms_of(size).contains(bound.value)) return size;
  }
  return Factor::kLoose;
}

template <class F, Factor Size, int Degree>
using Product = Bounded<F, Width::kWide, kProductSize<Size, Degree>>;

template <int Lanes>
class Field {
  using NarrowBlock = Block<Lanes, Width::kNarrow>;

 public:
  using Shape = AnyBnShape;
  using Limbs = std::array<NarrowBlock, 1>;
  using WideLimbs = PooledIfLarge<std::array<Block<Lanes, Width::kWide>, 1>>;
  struct Environment {};

  static constexpr bool kHidesLimbs = true;
  static constexpr bool kIsGeneral = true;
  static constexpr int kLanes = Lanes;
  static constexpr Pass kFusedPass = Pass::kShared;
  static constexpr Bound kStored = {terms_of(Factor::kStored), {}};

  struct Modulus {
    Modulus(const Integer& /*p*/, const Curve& curve, std::unique_ptr<const Arithmetic> of_curve)
        : arithmetic(std::move(of_curve)),
          has_small_xi(xi_size(curve.beta, curve.xi) <= kMostSmallXi) {}
    [[nodiscard]] std::shared_ptr<const void> enter() const { return arithmetic->enter(); }

    std::unique_ptr<const Arithmetic> arithmetic;
    bool has_small_xi;
  };

  static int montgomery_bits(const Modulus& m) { return m.arithmetic->montgomery_bits(); }

  static constexpr bool holds(Width width, Bound bound) {
    if (width == Width::kWide) return kMostWide.contains(bound);
    return count_of(bound.value) <= kMostTerms;
  }

  static constexpr std::array<Bound, 3> standard_bounds(Width width) {
    if (width == Width::kWide) return {kMostWide, kMostWide, kMostWide};
    return {kStored, {terms_of(Factor::kSum), {}}, {terms_of(Factor::kLoose), {}}};
  }

  // The same value in the least size.
  template <Number T>
  static auto carry(const T& x) {
    if constexpr (T::kWidth == Width::kNarrow) {
      return pairlane::settle(x);
    } else {
      return mul_wide(reduce(x), PrimeField<Field>::current().one);
    }
  }

  template <Number A, Number B>
  static auto multiply(const Modulus& m, const A& a, const B& b) {
    if constexpr (!is_factor(A::kBound)) {
      return multiply(m, settle(m, a), b);
    } else if constexpr (!is_factor(B::kBound)) {
      return multiply(m, a, settle(m, b));
    } else {
      constexpr Factor kSize = factor_for(hull(A::kBound, B::kBound));
      return written<Product<Field, kSize, 1>>([&](Out product) {
        m.arithmetic->products(kSize).in_fp(*m.arithmetic, product, in(a), in(b));
      });
    }
  }

  static auto square(const Modulus& m, const auto& a) { return multiply(m, a, a); }

  template <Number W>
  static Fp<Field> montgomery(const Modulus& m, const W& wide) {
    static_assert(holds(Width::kWide, W::kBound));
    return written<Fp<Field>>([&](Out result) { m.arithmetic->reduce(result, in(wide)); });
  }

  template <Number A>
  static Fp<Field> settle(const Modulus& m, const A& a) {
    static_assert(holds(Width::kNarrow, A::kBound));
    return written<Fp<Field>>([&](Out result) { m.arithmetic->settle(result, in(a)); });
  }

  static Mask is_zero(const Modulus& m, const Fp<Field>& a) { return m.arithmetic->is_zero(in(a)); }

  static NarrowBlock select(Mask mask, const NarrowBlock& if_set, const NarrowBlock& if_clear) {
    NarrowBlock chosen;
    arithmetic_of<Field>().select(&chosen, mask, &if_set, &if_clear);
    return chosen;
  }

  static void copy_lane(NarrowBlock& to, int to_lane, const NarrowBlock& from, int from_lane) {
    arithmetic_of<Field>().copy_lane(&to, to_lane, &from, from_lane);
  }

  static Fp<Field> load(const Modulus& m, const std::array<const Integer*, Lanes>& values) {
    return written<Fp<Field>>([&](Out x) { m.arithmetic->load(x, values.data()); });
  }

  static std::array<Integer, Lanes> store(const Modulus& m, const Fp<Field>& a) {
    std::array<Integer, Lanes> values;
    m.arithmetic->store(values.data(), in(a));
    return values;
  }
};

}  // namespace pairlane::general
