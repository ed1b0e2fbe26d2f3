// Polynomials as arrays of limbs, and their products with sparse constants. Every shift is known to
// the compiler, so the loops unroll and their bounds checks vanish.
//
// Local limbs are not const, here or in the multipliers: g++ 12 would keep them in memory.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "binary_eta/field_shape.h"

namespace pairlane::eta {

template <class L>
constexpr int limbs_for(int length) {
  return (length + L::Word::kBits - 1) / L::Word::kBits;
}

// Room for Length coefficients in each lane, lowest first. Those beyond Length are zero.
template <class L, int Length>
using Polynomial = std::array<L, limbs_for<L>(Length)>;

// Limb by limb, so that the value need not pass through memory first.
template <class L, size_t Count>
void store(L* out, const std::array<L, Count>& value) {
#pragma GCC unroll 128
  for (size_t i = 0; i < Count; ++i) out[i] = value[i];
}

// Limb i of a x^Shift, where `a` has Count limbs. A negative shift drops coefficients.
template <int Shift, int Count, class L>
L shifted_limb(const L* a, int i) {
  using W = typename L::Word;
  constexpr int kFirstBit = (-Shift % W::kBits + W::kBits) % W::kBits;
  const auto limb = [&](int index) { return index >= 0 && index < Count ? a[index] : L{}; };
  const int source = i - (Shift + kFirstBit) / W::kBits;
  L low = limb(source);
  L high = limb(source + 1);
  return L::by_planes(
      [&](auto plane) { return W::template funnel<kFirstBit>(plane(low), plane(high)); });
}

// The lowest Size limbs of a x^Shift.
template <int Shift, size_t Size, class L, size_t Count>
std::array<L, Size> shifted(const std::array<L, Count>& a) {
  std::array<L, Size> result;
#pragma GCC unroll 128
  for (size_t i = 0; i < Size; ++i) result[i] = shifted_limb<Shift, Count>(a.data(), i);
  return result;
}

// Adds Sign a x^Shift, as far as `sum` reaches. `a` has Length coefficients.
template <int Shift, int Sign, int Length, class L, size_t Size>
void add_shifted(std::array<L, Size>& sum, const Polynomial<L, Length>& a) {
  constexpr int kBegin = std::max(Shift, 0) / L::Word::kBits;
  constexpr int kEnd = std::min<int>(Size, limbs_for<L>(Length + Shift));
#pragma GCC unroll 128
  for (int i = kBegin; i < kEnd; ++i) {
    L term = shifted_limb<Shift, limbs_for<L>(Length)>(a.data(), i);
    sum[i] = Sign > 0 ? sum[i] + term : sum[i] - term;
  }
}

// Likewise, Sign a Factor.
template <Sparse Factor, int Sign, int Length, class L, size_t Size>
void add_product(std::array<L, Size>& sum, const Polynomial<L, Length>& a) {
  [&]<int... I>(std::integer_sequence<int, I...>) {
    (add_shifted<Factor.terms[I].exponent, Sign * Factor.terms[I].sign, Length>(sum, a), ...);
  }(std::make_integer_sequence<int, Factor.count>{});
}

// The terms of x^m/modulus - 1, as a series in 1/x, that are above x^-precision.
constexpr Sparse reciprocal_tail(const FieldShape& shape, int precision) {
  const int p = shape.characteristic;
  // Long division, with the remainder's terms in no order.
  Sparse remainder = {Term{0}};
  Sparse series;
  while (remainder.count > 0) {
    const auto highest =
        std::max_element(remainder.terms.begin(), remainder.terms.begin() + remainder.count,
                         [](Term a, Term b) { return a.exponent < b.exponent; });
    Term lead = {highest->exponent, 0};
    for (int i = remainder.count - 1; i >= 0; --i) {
      if (remainder.terms.at(i).exponent != lead.exponent) continue;
      lead.sign = (lead.sign + remainder.terms.at(i).sign) % p;
      remainder.terms.at(i) = remainder.terms.at(--remainder.count);
    }
    if (lead.sign == 0) continue;
    if (lead.sign % 2 == 0) lead.sign /= -2;
    if (lead.exponent != 0) series.terms.at(series.count++) = lead;
    for (int i = 0; i < shape.tail.count; ++i) {
      const Term term = shape.tail.terms.at(i);
      const int exponent = lead.exponent + term.exponent - shape.degree;
      if (exponent <= -precision) continue;
      remainder.terms.at(remainder.count++) = {exponent, -lead.sign * term.sign};
    }
  }
  return series;
}

// Barrett's reduction, which is exact for polynomials. The modulus and its reciprocal are both
// sparse, so it takes a few shifted additions. `a` has Length coefficients, and may have more room.
template <const FieldShape& Shape, int Length, class L, size_t Count>
Polynomial<L, Shape.degree> reduced(const std::array<L, Count>& a) {
  using W = typename L::Word;
  constexpr int kExcess = Length - Shape.degree;
  auto remainder = shifted<0, limbs_for<L>(Shape.degree)>(a);
  if constexpr (kExcess > 0) {
    auto excess = shifted<-Shape.degree, limbs_for<L>(kExcess)>(a);
    auto quotient = shifted<0, limbs_for<L>(kExcess)>(excess);
    add_product<reciprocal_tail(Shape, kExcess), 1, kExcess>(quotient, excess);
    add_product<Shape.tail, -1, kExcess>(remainder, quotient);
    static_assert(Shape.degree % W::kBits != 0);
    remainder.back() = L::by_planes(
        [&](auto plane) { return plane(remainder.back()) & W::low_bits(Shape.degree % W::kBits); });
  }
  return remainder;
}

}  // namespace pairlane::eta
