// Exact multi-limb products in radix 2^48, on doubles. No bounds are checked
// here: FmaField does that.
//
// A narrow limb is a double that holds a signed integer; carried, it is at most about 2^47. A wide
// limb is a signed 64-bit integer.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "kernels/common/columns.h"
#include "kernels/common/unrolled.h"

namespace pairlane {

template <class L, int N>
class FmaLimbs {
 public:
  using Bits = typename L::Bits;
  using Narrow = std::array<L, N>;
  using Wide = std::array<Bits, 2 * N>;

  static constexpr int kRadixBits = 48;
  static constexpr double kRadix = 0x1p48;

  struct Constants {
    Narrow p;
    std::array<L, 2> negated_inverse;  // -1/p mod 2^96
    L reciprocal;                      // The weight of limb n - 2, over p.
    std::array<Narrow, N - 2> folds;   // The weight of limb i, relative to limb n - 2, mod p.
  };

  // In each column, the magnitudes of the products must sum to less than 2^99.
  [[gnu::noinline, gnu::flatten]] static void multiply(Wide& out, const Narrow& a,
                                                       const Narrow& b) {
    columns<0, 2 * N - 1>(terms_of(a, b), [&](int k, Bits value) { out[k] = value; });
  }

  [[gnu::noinline, gnu::flatten]] static void multiply_add(Wide& out, const Wide& sum,
                                                           const Narrow& a, const Narrow& b) {
    columns<0, 2 * N - 1>(terms_of(a, b), [&](int k, Bits value) { out[k] = sum[k] + value; });
  }

  [[gnu::noinline, gnu::flatten]] static void square(Wide& out, const Narrow& a) {
    const auto terms = [&](int i, int k, Column& column) {
      if (2 * i <= k && k - i < N) column.add(2 * i == k ? a[i] : a[i] + a[i], a[k - i]);
    };
    columns<0, 2 * N - 1>(terms, [&](int k, Bits value) { out[k] = value; });
  }

  // (wide + mp) / R, carried, where |m| hardly exceeds R/2. Its top limb must be below 2^51. All
  // but two of the low limbs are folded upward with constants, and two Montgomery rounds follow.
  [[gnu::noinline, gnu::flatten]] static void montgomery(Narrow& out, const Wide& wide,
                                                         const Constants& c) {
    // Row i adds factors[i] times its constant. Columns count from limb n - 2.
    Narrow factors;
    Bits carry{};
#pragma GCC unroll 16
    for (int i = 0; i < N - 2; ++i) factors[i] = take_digit(wide[i], carry);

    std::array<Column, 2> lowest = {Column(), Column()};
    unrolled<N - 2>([&](int i) {
      lowest[0].add(factors[i], c.folds[i][0]);
      lowest[1].add(factors[i], c.folds[i][1]);
    });
    const auto limb_0 = [&] { return wide[N - 2] + carry + lowest[0].low(); };
    const auto limb_1 = [&] { return wide[N - 1] + lowest[0].high() + lowest[1].low(); };

    // Both rounds' factors at once: the lowest two limbs times -1/p, mod 2^96.
    Bits between{};
    const L digit_0 = take_digit(limb_0(), between);
    std::array<Column, 2> m = {Column(), Column()};
    m[0].add(digit_0, c.negated_inverse[0]);
    m[1].add(digit_0, c.negated_inverse[1]);
    m[1].add(take_digit(limb_1(), between), c.negated_inverse[0]);
    factors[N - 2] = to_double(m[0].low());
    factors[N - 1] = low_digit(m[1].low() + m[0].high());

    lowest[0].add(factors[N - 2], c.p[0]);
    lowest[1].add(factors[N - 2], c.p[1]);
    lowest[1].add(factors[N - 1], c.p[0]);
    Bits from_rounds = floor_quotient(floor_quotient(limb_0()) + limb_1()) + lowest[1].high();

    const auto terms = [&](int i, int k, Column& column) {
      const int j = i == N - 1 ? k - 1 : k;
      if (j < N) column.add(factors[i], i < N - 2 ? c.folds[i][j] : c.p[j]);
    };
    carry = Bits{};
    columns<2, N + 1>(terms, [&](int k, Bits value) {
      const Bits limb = wide[N - 2 + k] + value + std::exchange(from_rounds, Bits{});
      out[k - 2] = k <= N ? take_digit(limb, carry) : to_double(limb + carry);
    });
  }

  // Every limb but the top one ends at most 2^47 + 32 in magnitude.
  [[gnu::noinline]] static void carry_narrow(Narrow& out, const Narrow& a) {
    L incoming{};
#pragma GCC unroll 16
    for (int i = 0; i + 1 < N; ++i) {
      const L high = (a[i] + L::all(kHighOffset)) - L::all(kHighOffset);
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
      const L high = (a[i].minus_product(q, c.p[i]) + L::all(kHighOffset)) - L::all(kHighOffset);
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

  using Column = std::conditional_t<L::kHasFma, FusedColumn<L>, SplitColumn<L>>;

  static auto terms_of(const Narrow& a, const Narrow& b) {
    return [&](int i, int k, Column& column) {
      if (k - i >= 0 && k - i < N) column.add(a[i], b[k - i]);
    };
  }

  // Sums columns First ... End - 1, to which add_term(i, k, column) adds row i's term if it has
  // one. Then emit(k, limb) receives limbs First ... End. A few columns advance side by side:
  // enough to hide the latency, and few enough for 16 registers.
  template <int First, int End>
  static void columns(const auto& add_term, const auto& emit) {
    constexpr int kAbreast = 4;
    Bits from_below{};
    unrolled<(End - First + kAbreast - 1) / kAbreast>([&](int group_index) {
      const int first = First + group_index * kAbreast;
      std::array<Column, kAbreast> group = {Column(), Column(), Column(), Column()};
      unrolled<N>([&](int i) {
        unrolled<kAbreast>([&](int c) {
          if (first + c < End) add_term(i, first + c, group[c]);
        });
      });
      unrolled<kAbreast>([&](int c) {
        if (first + c >= End) return;
        emit(first + c, group[c].low() + from_below);
        from_below = group[c].high();
      });
    });
    emit(End, from_below);
  }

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
