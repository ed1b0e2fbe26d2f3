#include "engine/integers.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "engine/big_integer.h"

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

size_t cost(const PowerPlan& plan) {
  const auto magnitude = [](int digit) { return std::abs(digit); };
  const size_t largest = magnitude(std::ranges::max(plan.dense, {}, magnitude));
  size_t total = (plan.dense.size() - (largest > 1 ? 0 : 1)) * kSquaringCost +
                 (weight(plan.dense) - 1 + largest / 2 + weight(plan.sparse)) * kProductCost;
  if (!plan.sparse.empty()) {
    total += plan.sparse.size() * kCompressedSquaringCost +
             (weight(plan.sparse) + 1) * kDecompressionCost + kInversionCost;
  }
  return total;
}

mpz_class value_of(std::span<const int8_t> digits) {
  mpz_class value = 0;
  for (size_t i = digits.size(); i-- > 0;) value = 2 * value + digits[i];
  return value;
}

}  // namespace

size_t weight(const Digits& digits) { return digits.size() - std::ranges::count(digits, 0); }

Digits sliding_windows(const Integer& n, int width) { return recode(n, width, false); }

Digits signed_windows(const Integer& n, int width) { return recode(n, width, true); }

Digits ladder_digits(const Integer& n) {
  const Digits binary = sliding_windows(n, 1);
  const Digits non_adjacent = signed_windows(n, 2);
  const auto steps = [](const Digits& digits) { return digits.size() + weight(digits); };
  return steps(non_adjacent) < steps(binary) ? non_adjacent : binary;
}

PowerPlan plan_power(const Integer& n) {
  const Digits digits = ladder_digits(n);
  PowerPlan best = {{}, digits};
  for (size_t split = 0; split < digits.size(); ++split) {
    if (split != 0 && digits[split] == 0) continue;
    const std::span<const int8_t> low = std::span(digits).first(split);
    const Integer high = to_integer(value_of(std::span(digits).subspan(split)));
    for (const Digits& dense :
         {ladder_digits(high), signed_windows(high, 3), signed_windows(high, 4)}) {
      const PowerPlan plan = {{low.begin(), low.end()}, dense};
      if (cost(plan) < cost(best)) best = plan;
    }
  }
  return best;
}

Integer power_of_two_mod(int exponent, const Integer& p) {
  mpz_class power = 2;
  mpz_powm(power.get_mpz_t(), power.get_mpz_t(), mpz_class(exponent).get_mpz_t(),
           to_mpz(p).get_mpz_t());
  return to_integer(power);
}

uint64_t negated_inverse(const Integer& p) {
  // Newton's iteration doubles the number of right bits, and an odd p is its own inverse mod 8.
  uint64_t inverse = p.words[0];
  for (int right_bits = 3; right_bits < 64; right_bits *= 2) inverse *= 2 - p.words[0] * inverse;
  return -inverse;
}

}  // namespace pairlane
