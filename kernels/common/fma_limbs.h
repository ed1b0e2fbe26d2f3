// Exact multi-limb products in radix 2^48, on doubles. No bounds are checked
// here: FmaField does that.
//
// A narrow limb is a double that holds a signed integer; carried, it is at most about 2^47. A wide
// limb is a signed 64-bit integer.
//
// Five limbs of 51 bits would hold a 254-bit prime, but gain nothing: each product of limbs would
// take five operations for four, and every sum would need a carry.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "base/unrolled.h"
#include "kernels/common/columns.h"

namespace pairlane {

template <class L, int N>
class FmaLimbs {
  static_assert(N <= 14, "a column's remainders must sum to less than 2^51");

 public:
  using Bits = typename L::Bits;
  using Narrow = std::array<L, N>;
  using Wide = std::array<Bits, 2 * N>;

  static constexpr int kRadixBits = 48;
  static constexpr double kRadix = 0x1p48;

  // From eight limbs on, Karatsuba's method pays; on six, its additions cost what it saves. It cuts
  // a factor after kHalf limbs.
  static constexpr bool kSplits = N >= 8;
  static constexpr int kHalf = kSplits ? (N + 1) / 2 : N;
  // The reduction folds its rows two at a time, and any odd one by itself.
  static constexpr int kFoldPairs = (N - 2) / 2;
  // The multiples of p that a reduction can take away as it goes. A column holds 32 products of
  // digits: a pair of folds counts for three, a round for one, and each such multiple for two.
  static constexpr int kMostTrimmed = (29 - 3 * ((N - 1) / 2)) / 2;

  struct Constants {
    Narrow p;
    std::array<L, 2> negated_inverse;       // -1/p mod 2^96
    L reciprocal;                           // The weight of limb n - 2, over p.
    L trim;                                 // R/p, or zero where nothing needs trimming.
    std::array<Narrow, N - 2> folds;        // The weight of limb i, relative to limb n - 2, mod p.
    std::array<Bits, N + 1> fold_products;  // Summed over the pairs of folds: see montgomery().
  };

  static void set_fold_products(Constants& c) {
    c.fold_products[0] = Bits{};
    for (int k = 0; k < N; ++k) {
      Column<1> sum;
      for (int i = 0; i < kFoldPairs; ++i) sum.add(c.folds[2 * i][k], c.folds[2 * i + 1][k]);
      c.fold_products[k] = c.fold_products[k] + sum.low();
      c.fold_products[k + 1] = sum.high();
    }
  }

  // In each column, the magnitudes of the products must sum to less than 2^99. If the factors are
  // split, that goes for each half, and 2^100 for the halves' differences.
  [[gnu::noinline, gnu::flatten]] static void multiply(Wide& out, const Narrow& a,
                                                       const Narrow& b) {
    product(out, a, b, [&](int k, Bits limb) { out[k] = limb; });
  }

  // `out` is also scratch space, so it is not `sum`.
  [[gnu::noinline, gnu::flatten]] static void multiply_add(Wide& out, const Wide& sum,
                                                           const Narrow& a, const Narrow& b) {
    product(out, a, b, [&](int k, Bits limb) { out[k] = sum[k] + limb; });
  }

  // It is never split.
  [[gnu::noinline, gnu::flatten]] static void square(Wide& out, const Narrow& a) {
    const auto column = [&](int k) {
      const auto left = [&](int i) { return 2 * i == k ? a[i] : a[i] + a[i]; };
      return column_of<1>(std::max(0, k - N + 1), k / 2, left, [&](int i) { return a[k - i]; });
    };
    limbs_of<2 * N - 1>(column, [&](int k, Bits limb) { out[k] = limb; });
  }

  // (wide + mp) / R, carried. Its top limb must be below 2^51. All but two of the low limbs are
  // folded upward with constants, and two Montgomery rounds follow.
  //
  // Without Trims, |m| hardly exceeds R/2. With it, m also takes away the multiples of p that the
  // top limb stands for, of which there may be kMostTrimmed.
  template <bool Trims>
  [[gnu::noinline, gnu::flatten]] static void montgomery(Narrow& out, const Wide& wide,
                                                         const Constants& c) {
    std::array<L, N - 2> digits;
    Bits carry{};
    unrolled<N - 2>([&](int i) { digits[i] = take_digit(wide[i], carry); });

    // Winograd's trick: fa + gb = (f + b)(g + a) - fg - ab. All columns share fg, and ab is a
    // constant, so two sums take the place of a product. Columns count from limb n - 2.
    Column<1> shared;
    unrolled<kFoldPairs>([&](int i) { shared.add(L::all(0) - digits[2 * i], digits[2 * i + 1]); });
    const auto folded = [&](int k) {
      Column<1> column = shared;
      unrolled<kFoldPairs>([&](int i) {
        column.add(digits[2 * i] + c.folds[2 * i + 1][k], digits[2 * i + 1] + c.folds[2 * i][k]);
      });
      if constexpr (N % 2 == 1) column.add(digits[N - 3], c.folds[N - 3][k]);
      return column;
    };
    const auto rest = [&](int k) { return wide[N - 2 + k] - c.fold_products[k]; };

    std::array lowest = {folded(0), folded(1)};
    const auto limb_0 = [&] { return rest(0) + carry + lowest[0].low(); };
    const auto limb_1 = [&] { return rest(1) + lowest[0].high() + lowest[1].low(); };
    const auto [m0, m1_limb] = round_factors(limb_0(), limb_1(), c);
    const L m1 = Trims ? trimming_digit(m1_limb, wide.back(), c) : low_digit(m1_limb);

    // These wait for nothing, and so fill the time that the rounds' factors take.
    auto upper = [&]<int... K>(std::integer_sequence<int, K...>) {
      return std::array{folded(K + 2)...};
    }(std::make_integer_sequence<int, N - 2>{});

    lowest[0].add(m0, c.p[0]);
    lowest[1].add(m0, c.p[1]);
    lowest[1].add(m1, c.p[0]);
    Bits from_below = floor_quotient(floor_quotient(limb_0()) + limb_1()) + lowest[1].high();
    carry = Bits{};
    const auto finish = [&](int k, const Column<1>& column) {
      out[k - 2] = take_digit(rest(k) + column.low() + exchange(from_below, column.high()), carry);
    };
    unrolled<N - 2>([&](int i) {
      upper[i].add(m0, c.p[i + 2]);
      upper[i].add(m1, c.p[i + 1]);
      finish(i + 2, upper[i]);
    });
    finish(N, Column<1>(m1, c.p[N - 1]));
    out[N - 1] = to_double(wide.back() + from_below + carry);
  }

  // Every limb but the top one ends at most 2^47 + 32 in magnitude.
  [[gnu::noinline]] static void carry_narrow(Narrow& out, const Narrow& a) {
    L incoming{};
#pragma GCC unroll 16
    for (int i = 0; i + 1 < N; ++i) {
      const L high = nearest_radix(a[i]);
      out[i] = (a[i] - high).plus_product(incoming, L::all(1 / kRadix));
      incoming = high;
    }
    out[N - 1] = a[N - 1].plus_product(incoming, L::all(1 / kRadix));
  }

  // Limbs of magnitude below 2^62 end in [0, 2^48), the top one aside.
  static void carry_wide(Wide& out, const Wide& a) {
    Bits carry{};
    for (int i = 0; i + 1 < 2 * N; ++i) {
      const Bits limb = a[i] + carry;
      carry = floor_quotient(limb);
      out[i] = limb & Bits::all(kLimbMask);
    }
    out[2 * N - 1] = a[2 * N - 1] + carry;
  }

  // Takes away about the nearest multiple qp of p, for |q| below 2^28, and carries. Every limb but
  // the top one ends at most 2^47 + 2^29 in magnitude.
  [[gnu::noinline]] static void subtract_quotient(Narrow& out, const Narrow& a,
                                                  const Constants& c) {
    const L top = a[N - 2].plus_product(a[N - 1], L::all(kRadix));
    const L q = L::all(kLowOffset).plus_product(top, c.reciprocal) - L::all(kLowOffset);
    L incoming{};
#pragma GCC unroll 16
    for (int i = 0; i + 1 < N; ++i) {
      // `high` is within the radix of the exact difference, so what is left of that is exact too.
      const L high = nearest_radix(a[i].minus_product(q, c.p[i]));
      const L low = a[i] - high.plus_product(q, c.p[i]);
      out[i] = low.plus_product(incoming, L::all(1 / kRadix));
      incoming = high;
    }
    out[N - 1] = a[N - 1].minus_product(q, c.p[N - 1]).plus_product(incoming, L::all(1 / kRadix));
  }

 private:
  static constexpr uint64_t kLimbMask = (uint64_t{1} << kRadixBits) - 1;
  static constexpr uint64_t kHalfRadix = uint64_t{1} << (kRadixBits - 1);
  // Makes a wide limb positive, so that it can be shifted.
  static constexpr uint64_t kBias = uint64_t{1} << 62;

  template <int Step>
  using Column = std::conditional_t<L::kHasFma, FusedColumn<L, Step>, SplitColumn<L, Step>>;

  // The sum of left(i) right(i), for i from `first` to `last`.
  template <int Step>
  static Column<Step> column_of(int first, int last, const auto& left, const auto& right) {
    Column<Step> column(left(first), right(first));
    unrolled<N>([&](int i) {
      if (first < i && i <= last) column.add(left(i), right(i));
    });
    return column;
  }

  // std::exchange is baseline code, which would return a register by another convention.
  static Bits exchange(Bits& value, const Bits& next) {
    const Bits old = value;
    value = next;
    return old;
  }

  // Calls emit(k, limb) for the Count + 1 limbs of the number that has those columns.
  template <int Count>
  static void limbs_of(const auto& column, const auto& emit) {
    Bits from_below{};
    unrolled<Count>([&](int k) {
      const auto sum = column(k);
      emit(k, sum.low() + exchange(from_below, sum.high()));
    });
    emit(Count, from_below);
  }

  template <int Count, int Step>
  static void schoolbook(const L* a, const L* b, const auto& emit) {
    const auto column = [&](int k) {
      return column_of<Step>(
          std::max(0, k - Count + 1), std::min(k, Count - 1), [&](int i) { return a[i]; },
          [&](int i) { return b[k - i]; });
    };
    limbs_of<2 * Count - 1>(column, emit);
  }

  // Out of line, so that its factors have the 16 registers to themselves.
  template <int Count>
  [[gnu::noinline, gnu::flatten]] static void multiply_halves(Bits* __restrict out, const L* a,
                                                              const L* b) {
    schoolbook<Count, 1>(a, b, [&](int k, Bits limb) { out[k] = limb; });
  }

  // emit(k, limb) may overwrite scratch[k].
  static void product(Wide& scratch, const Narrow& a, const Narrow& b, const auto& emit) {
    if constexpr (kSplits) {
      karatsuba(scratch, a, b, emit);
    } else {
      schoolbook<N, 1>(a.data(), b.data(), emit);
    }
  }

  // (a0 + a1 X)(b0 + b1 X) = (1 + X)(a0 b0 + a1 b1 X) + (a0 - a1)(b1 - b0) X. A product of limbs
  // takes four floating-point operations, and the sums that replace it run on any vector unit.
  static void karatsuba(Wide& scratch, const Narrow& a, const Narrow& b, const auto& emit) {
    multiply_halves<kHalf>(scratch.data(), a.data(), b.data());
    multiply_halves<N - kHalf>(&scratch[2 * kHalf], &a[kHalf], &b[kHalf]);
    std::array<L, kHalf> a_difference, b_difference;
    unrolled<kHalf>([&](int i) {
      const auto upper = [&](const Narrow& x) { return kHalf + i < N ? x[kHalf + i] : L::all(0); };
      a_difference[i] = a[i] - upper(a);
      b_difference[i] = upper(b) - b[i];
    });
    std::array<Bits, kHalf> overlap;
    schoolbook<kHalf, 2>(a_difference.data(), b_difference.data(), [&](int k, Bits middle) {
      if (k < kHalf) overlap[k] = scratch[kHalf + k] + scratch[2 * kHalf + k];
      const int outer = k < kHalf ? k : 2 * kHalf + k;
      if (outer >= 2 * N) return emit(kHalf + k, overlap[k % kHalf] + middle);
      const Bits limb = scratch[outer];
      emit(outer, limb);
      emit(kHalf + k, overlap[k % kHalf] + limb + middle);
    });
  }

  // The factors of two Montgomery rounds at once: the two limbs times -1/p, mod 2^96. The second
  // is right only mod 2^48.
  static std::pair<L, Bits> round_factors(Bits limb_0, Bits limb_1, const Constants& c) {
    Bits carry{};
    const L digit_0 = take_digit(limb_0, carry);
    const Column<1> lower(digit_0, c.negated_inverse[0]);
    Column<1> upper(digit_0, c.negated_inverse[1]);
    upper.add(take_digit(limb_1, carry), c.negated_inverse[0]);
    return {to_double(lower.low()), upper.low() + lower.high()};
  }

  // The number that is x mod 2^48, and lies nearest to -top R/p. That needs only the leading bits.
  static L trimming_digit(Bits x, Bits top, const Constants& c) {
    const L offset_excess = L::all(kMiddleOffset).plus_product(to_double(top), c.trim);
    return low_digit(x + offset_excess.bits().template shifted_left<24>()) -
           (offset_excess - L::all(kMiddleOffset));
  }

  // The nearest multiple of 2^48.
  static L nearest_radix(L x) { return (x + L::all(kHighOffset)) - L::all(kHighOffset); }

  static Bits floor_quotient(Bits x) {
    return (x + Bits::all(kBias)).template shifted_right<kRadixBits>() -
           Bits::all(kBias >> kRadixBits);
  }

  // x mod 2^48, of magnitude at most 2^47.
  static L low_digit(Bits x) {
    const Bits offset_digit = (x + Bits::all(kHalfRadix)) & Bits::all(kLimbMask);
    return L::from_bits(offset_digit | L::all(kLowOffset).bits()) - L::all(kLowOffset + kHalfRadix);
  }

  // The low digit of x plus the carry from below, which x's own carry replaces. No carry waits for
  // another, at the price of digits up to 2^47 + 2^14.
  static L take_digit(Bits x, Bits& carry) {
    const Bits biased = x + Bits::all(kBias + kHalfRadix);
    const Bits digit = (biased & Bits::all(kLimbMask)) + carry;
    carry = biased.template shifted_right<kRadixBits>() - Bits::all(kBias >> kRadixBits);
    return L::from_bits(digit + L::all(kLowOffset).bits()) - L::all(kLowOffset + kHalfRadix);
  }

  static L to_double(Bits x) {
    return L::from_bits(x + L::all(kLowOffset).bits()) - L::all(kLowOffset);
  }
};

}  // namespace pairlane
