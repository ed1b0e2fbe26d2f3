#include "engine/numbers/split_scalar.h"

#include <span>
#include <utility>

#include "engine/numbers/big_integer.h"

namespace pairlane {
namespace {

// An integer mod 2^(64 N).
template <size_t N>
using Wrapping = std::array<uint64_t, N>;

// Adds ab to the sum.
template <size_t N, size_t A, size_t B>
void add_product(Wrapping<N>& sum, std::span<const uint64_t, A> a, std::span<const uint64_t, B> b) {
  static_assert(A <= N);
#pragma GCC unroll 4
  for (size_t i = 0; i < A; ++i) {
    Uint128 carry = 0;
#pragma GCC unroll 12
    for (size_t j = 0; j < N - i; ++j) {
      carry += Uint128{a[i]} * (j < B ? b[j] : 0) + sum[i + j];
      sum[i + j] = static_cast<uint64_t>(carry);
      carry >>= 64;
    }
  }
}

template <size_t N>
Wrapping<N> negated(Wrapping<N> x) {
  Uint128 carry = 1;
  for (uint64_t& word : x) {
    carry += ~word;
    word = static_cast<uint64_t>(carry);
    carry >>= 64;
  }
  return x;
}

template <size_t N>
HalfScalar signed_half(const Wrapping<N>& x) {
  HalfScalar half = {.negative = static_cast<int64_t>(x.back()) < 0};
  std::copy_n((half.negative ? negated(x) : x).begin(), std::min<size_t>(N, HalfScalar::kWords),
              half.magnitude.begin());
  return half;
}

}  // namespace

ScalarSplitter::ScalarSplitter(const Integer& p, const Integer& r) {
  const mpz_class order = to_mpz(r);
  const mpz_class lambda = order - to_mpz(p) * to_mpz(p) % order;
  // Lagrange's reduction of the (a, b) that stand for zero. The shortest has norm r.
  using Vector = std::pair<mpz_class, mpz_class>;
  const auto twice_dot = [](const Vector& u, const Vector& v) -> mpz_class {
    return u.first * (2 * v.first - v.second) + u.second * (2 * v.second - v.first);
  };
  Vector longer = {order, 0};
  Vector shorter = {lambda, -1};
  for (mpz_class size; (size = twice_dot(shorter, shorter)) != 2 * order;) {
    mpz_class nearest = 2 * twice_dot(longer, shorter) + size;
    mpz_fdiv_q(nearest.get_mpz_t(), nearest.get_mpz_t(), mpz_class(2 * size).get_mpz_t());
    longer.first -= nearest * shorter.first;
    longer.second -= nearest * shorter.second;
    std::swap(longer, shorter);
  }
  auto& [a, b] = shorter;
  // Each step turns it by a sixth of the circle.
  while (a < b || b < 0) b = std::exchange(a, mpz_class(a - b));

  const auto over_r = [&](const mpz_class& n) {
    Fraction words{};
    const mpz_class scaled = (n << (64 * words.size())) / order;
    mpz_export(words.data(), nullptr, -1, sizeof(uint64_t), 0, 0, scaled.get_mpz_t());
    return words;
  };
  lambda_ = to_integer(lambda);
  a_ = to_integer(a);
  b_ = to_integer(b);
  a_less_b_ = to_integer(a - b);
  a_less_b_over_r_ = over_r(a - b);
  b_over_r_ = over_r(b);
  has_short_halves_ = a + b < mpz_class(3) << 126;
}

// The quotient is k times the prime's conjugate, over r: x - y lambda, rounded. The remainder's
// halves are at most (a + b)/2 and a/2, so their low words suffice.
template <int Words, int HalfWords>
SplitScalar ScalarSplitter::split_within(const Integer& k) const {
  using Half = Wrapping<HalfWords>;
  const auto rounded_product = [&](const Fraction& fraction) {
    Wrapping<Words + 1 + HalfWords> product{};
    product[Words] = uint64_t{1} << 63;
    add_product(product, std::span(k.words).template first<Words>(),
                std::span(fraction).template last<Words + 1>());
    Half whole;
    std::copy_n(&product[Words + 1], HalfWords, whole.begin());
    return whole;
  };
  const auto add = [](Half& sum, const Half& factor, const Integer& constant) {
    add_product(sum, std::span(factor), std::span(constant.words).template first<HalfWords>());
  };
  const Half minus_x = negated(rounded_product(a_less_b_over_r_));
  const Half y = rounded_product(b_over_r_);
  Half low;
  std::copy_n(k.words.begin(), HalfWords, low.begin());
  add(low, minus_x, a_);
  add(low, negated(y), b_);
  Half high{};
  add(high, y, a_less_b_);
  add(high, minus_x, b_);
  return {signed_half(low), signed_half(high)};
}

SplitScalar ScalarSplitter::split(const Integer& k) const {
  if (has_short_halves_ && k.bit_length() <= 256) return split_within<4, 2>(k);
  return split_within<Integer::kWords, HalfScalar::kWords + 1>(k);
}

}  // namespace pairlane
