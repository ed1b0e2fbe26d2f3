// Inversion in Fp and Fp2. However many elements and lanes, one integer is inverted.
#pragma once

#include <memory>
#include <new>
#include <span>
#include <vector>

#include "engine/tower/transfer.h"

namespace pairlane {

// Each lane's partner at the given distance, a power of two.
template <class E>
E swap_lanes(const E& x, int distance) {
  E swapped;
  for (int lane = 0; lane < E::Field::kLanes; ++lane) copy_lane(swapped, lane, x, lane ^ distance);
  return swapped;
}

// No lane may be zero.
template <class F>
Fp<F> invert_across_lanes(const Fp<F>& x, int distance = 1) {
  if (distance < F::kLanes) {
    const Fp<F> partner = swap_lanes(x, distance);
    return invert_across_lanes(x * partner, 2 * distance) * partner;
  }
  // Every lane now holds the product of them all. Inverting xR gives 1/(xR), hence R^3.
  const auto& field = PrimeField<F>::current();
  return field.in_every_lane(field.inverter.invert(F::store(field.modulus, x)[0])) * field.r_cubed;
}

// Replaces each value by numerator / value, with Montgomery's trick. Zero stays zero, and does not
// spoil its neighbours. Returns whether there was one.
template <class F>
[[gnu::noinline]] bool invert_all(std::span<Fp<F>> values, const Fp<F>& numerator = one<Fp<F>>()) {
  if (values.empty()) return false;
  // Results are built in place, and never where their factors are.
  const size_t last = values.size() - 1;
  const auto products = std::make_unique_for_overwrite<Fp<F>[]>(last + 2);  // NOLINT(*-c-arrays)
  products[0] = values[0];
  for (size_t i = 1; i <= last; ++i) ::new (&products[i]) Fp<F>(products[i - 1] * values[i]);

  if (is_zero(products[last]) != 0) {
    std::vector<Mask> zeros(values.size());
    for (size_t i = 0; i < values.size(); ++i) {
      zeros[i] = is_zero(values[i]);
      values[i] = select(zeros[i], one<Fp<F>>(), values[i]);
    }
    invert_all<F>(values, numerator);
    for (size_t i = 0; i < values.size(); ++i) values[i] = select(zeros[i], Fp<F>{}, values[i]);
    return true;
  }

  // The inverse of product i goes to place i + 1.
  products[last + 1] = invert_across_lanes(products[last]) * numerator;
  for (size_t i = last; i > 0; --i) {
    ::new (&products[i]) Fp<F>(products[i + 1] * values[i]);
    ::new (&values[i]) Fp<F>(products[i + 1] * products[i - 1]);
  }
  values[0] = products[1];
  return false;
}

template <class E>
Fp<typename E::Field> norm_in_fp(const E& a) {
  if constexpr (InFp2<E>) {
    return norm(a);
  } else {
    return a;
  }
}

// k / a, given k / norm_in_fp(a).
template <class E>
E inverse_from_norm(const E& a, const Fp<typename E::Field>& over_norm) {
  if constexpr (InFp2<E>) {
    return conjugate(a) * over_norm;
  } else {
    return over_norm;
  }
}

// Azarderakhsh et al., Algorithm 2: the norm takes one reduction.
template <class F>
[[gnu::noinline]] void invert_all(std::span<Fp2<F>> values) {
  std::vector<Fp<F>> norms;
  norms.reserve(values.size());
  for (const Fp2<F>& value : values) norms.push_back(norm(value));
  invert_all<F>(std::span(norms));
  for (size_t i = 0; i < values.size(); ++i) values[i] = inverse_from_norm(values[i], norms[i]);
}

template <class E>
  requires Number<E> || InFp2<E>
E inverse(E x) {
  invert_all<typename E::Field>(std::span<E>(&x, 1));
  return x;
}

// A quotient that waits for a shared inversion.
template <class E>
struct Fraction {
  E numerator;
  Fp<typename E::Field> denominator;
};

template <class E>
Fraction<E> select(Mask mask, const Fraction<E>& if_set, const Fraction<E>& if_clear) {
  return {select(mask, if_set.numerator, if_clear.numerator),
          select(mask, if_set.denominator, if_clear.denominator)};
}

template <class E>
Fraction<E> fraction(const auto& numerator, const auto& denominator) {
  if constexpr (InFp2<E>) {
    return {numerator * conjugate(denominator), norm(denominator)};
  } else {
    return {settle(numerator), settle(denominator)};
  }
}

}  // namespace pairlane
