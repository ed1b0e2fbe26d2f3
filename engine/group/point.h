// Points in lanes, with coordinates E in Fp (the curve) or in Fp2 (its twist).
#pragma once

#include "engine/tower/invert.h"
#include "engine/tower/transfer.h"

namespace pairlane {

// Infinity is (0, 0), as in a plain Point. The group law does not accept it.
template <class E>
struct Affine {
  E x, y;
};

// (x/z, y/z). Infinity is (0, y, 0) with y not zero.
template <class E>
struct Projective {
  E x, y, z;

  static Projective infinity() { return {E{}, one<E>(), E{}}; }
  static Projective from(const Affine<E>& p) { return {p.x, p.y, one<E>()}; }
};

template <class E>
Affine<E> operator-(const Affine<E>& p) {
  return {p.x, settle(-p.y)};
}

template <class E>
Projective<E> operator-(const Projective<E>& p) {
  return {p.x, settle(-p.y), p.z};
}

template <class E>
Affine<E> select(Mask mask, const Affine<E>& if_set, const Affine<E>& if_clear) {
  return {select(mask, if_set.x, if_clear.x), select(mask, if_set.y, if_clear.y)};
}

template <class E>
Projective<E> select(Mask mask, const Projective<E>& if_set, const Projective<E>& if_clear) {
  return {select(mask, if_set.x, if_clear.x), select(mask, if_set.y, if_clear.y),
          select(mask, if_set.z, if_clear.z)};
}

// The slope of the line through two points with different x.
template <class E>
Fraction<E> chord_slope(const Affine<E>& p, const Affine<E>& q) {
  return fraction<E>(q.y - p.y, q.x - p.x);
}

// The coordinates of p + q, given the slope of their chord or tangent.
template <class E>
E x_of_sum(const E& slope, const E& p_x, const E& q_x) {
  return reduce_and_combine<1, -1>(sqr_wide(slope), p_x + q_x);
}

template <class E>
E y_of_sum(const E& slope, const Affine<E>& p, const E& x) {
  return reduce_and_combine<1, -1>(mul_wide(slope, p.x - x), p.y);
}

template <class E>
[[gnu::noinline]] Affine<E> sum_by_slope(const Affine<E>& p, const E& slope, const E& q_x) {
  const E x = x_of_sum(slope, p.x, q_x);
  return {x, y_of_sum(slope, p, x)};
}

template <class E>
Mask equal(const Projective<E>& p, const Projective<E>& q) {
  return is_zero(p.x * q.z - q.x * p.z) & is_zero(p.y * q.z - q.y * p.z);
}

}  // namespace pairlane
