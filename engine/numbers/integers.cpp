#include "engine/numbers/integers.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "engine/numbers/big_integer.h"

namespace pairlane {
namespace {

Digits recode(const Integer& n, int width, bool is_signed) {
  Digits digits;
  int carry = 0;
  for (int i = 0, length = n.bit_length(); i < length || carry != 0;) {
    int window = static_cast<int>(n.bits(i, width)) + carry;
    if (window % 2 == 0) {
      digits.push_back(0);
      ++i;
      continue;
    }
    carry = is_signed && window > 1 << (width - 1) ? 1 : 0;
    window -= carry << width;
    digits.push_back(static_cast<int8_t>(window));
    digits.insert(digits.end(), width - 1, 0);
    i += width;
  }
  while (!digits.empty() && digits.back() == 0) digits.pop_back();
  return digits;
}

// In units of one product in Fp without its reduction, or one reduction.
constexpr size_t kProductCost = 66;
constexpr size_t kSquaringCost = 30;
constexpr size_t kCompressedSquaringCost = 20;
constexpr size_t kDecompressionCost = 40;
constexpr size_t kInversionCost = 80;

size_t cost(const Digits& dense) {
  const size_t largest = largest_digit(dense);
  return (dense.size() - (largest > 1 ? 0 : 1)) * kSquaringCost +
         (nonzero_digits(dense) - 1 + largest / 2) * kProductCost;
}

size_t cost(const PowerPlan& plan) {
  size_t total = nonzero_digits(plan.sparse) * kProductCost;
  for (const Digits& factor : plan.dense) total += cost(factor);
  if (!plan.sparse.empty()) {
    total += plan.sparse.size() * kCompressedSquaringCost +
             (nonzero_digits(plan.sparse) + 1) * kDecompressionCost + kInversionCost;
  }
  return total;
}

Digits cheapest_digits(const mpz_class& value) {
  const Integer n = to_integer(value);
  return std::ranges::min({ladder_digits(n), signed_windows(n, 3), signed_windows(n, 4)}, {},
                          [](const Digits& digits) { return cost(digits); });
}

mpz_class value_of(std::span<const int8_t> digits) {
  mpz_class value = 0;
  for (size_t i = digits.size(); i-- > 0;) value = 2 * value + digits[i];
  return value;
}

}  // namespace

size_t nonzero_digits(const Digits& digits) {
  return digits.size() - std::ranges::count(digits, 0);
}

int largest_digit(const Digits& digits) {
  const auto [least, most] = std::ranges::minmax(digits);
  return std::max<int>(-least, most);
}

Digits sliding_windows(const Integer& n, int width) { return recode(n, width, false); }

Digits signed_windows(const Integer& n, int width) { return recode(n, width, true); }

Digits ladder_digits(const Integer& n) {
  const Digits binary = sliding_windows(n, 1);
  const Digits non_adjacent = signed_windows(n, 2);
  const auto steps = [](const Digits& digits) { return digits.size() + nonzero_digits(digits); };
  return steps(non_adjacent) < steps(binary) ? non_adjacent : binary;
}

PowerPlan plan_power(const Integer& n) {
  const Digits digits = ladder_digits(n);
  PowerPlan best = {{}, {digits}};
  const auto consider = [&](const PowerPlan& plan) {
    if (cost(plan) < cost(best)) best = plan;
  };
  for (size_t split = 0; split < digits.size(); ++split) {
    if (split != 0 && digits[split] == 0) continue;
    const Digits low(digits.begin(), digits.begin() + static_cast<ptrdiff_t>(split));
    const mpz_class high = value_of(std::span(digits).subspan(split));
    consider({low, {cheapest_digits(high)}});
    // A factor 2^k - 1 takes one product: on bls12-381, 105 = (8 - 1)(16 - 1).
    for (const int factor : {7, 15}) {
      if (high % factor == 0)
        consider({low, {cheapest_digits(high / factor), cheapest_digits(factor)}});
    }
  }
  return best;
}

Integer power_of_two_mod(int exponent, const Integer& p, int factor) {
  const mpz_class prime = to_mpz(p);
  return to_integer(modulo(factor * power_mod(2, exponent, prime), prime));
}

Integer negated_inverse(const Integer& p, int bits) {
  mpz_class inverse = -to_mpz(p);
  mpz_invert(inverse.get_mpz_t(), inverse.get_mpz_t(), mpz_class(mpz_class(1) << bits).get_mpz_t());
  return to_integer(inverse);
}

}  // namespace pairlane
