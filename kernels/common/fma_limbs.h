// Exact multi-limb products in radix 2^48, by fused multiply-adds on doubles. No bounds are checked
// here: FmaField does that.
//
// A narrow limb is a double that holds a signed integer; carried, it is at most about 2^47. A wide
// limb is a signed 64-bit integer.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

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
    L negated_inverse;                // -1/p mod 2^48
    L reciprocal;                     // The weight of limb n - 2, over p.
    std::array<Narrow, N - 2> folds;  // The weight of limb i, relative to limb n - 2, mod p.
  };

  // In each column, the magnitudes of the products must sum to less than 2^99.
  [[gnu::noinline, gnu::flatten]] static void multiply(Wide& out, const Narrow& a,
                                                       const Narrow& b) {
    columns<2 * N - 1>([&](int i, int j, Column& column) { column.add(a[i], b[j]); },
                       [&](int k, Bits value) { out[k] = value; });
  }

  [[gnu::noinline, gnu::flatten]] static void multiply_add(Wide& out, const Wide& sum,
                                                           const Narrow& a, const Narrow& b) {
    columns<2 * N - 1>([&](int i, int j, Column& column) { column.add(a[i], b[j]); },
                       [&](int k, Bits value) { out[k] = sum[k] + value; });
  }

  [[gnu::noinline, gnu::flatten]] static void square(Wide& out, const Narrow& a) {
    Narrow doubled;
#pragma GCC unroll 16
    for (int i = 0; i < N; ++i) doubled[i] = a[i] + a[i];
    columns<2 * N - 1>(
        [&](int i, int j, Column& column) {
          if (i <= j) column.add(i == j ? a[i] : doubled[i], a[j]);
        },
        [&](int k, Bits value) { out[k] = value; });
  }

  // (wide + mp) / R, carried, where |m| hardly exceeds R/2. Its top limb must be below 2^51. All
  // but two of the low limbs are folded upward with constants; two Montgomery rounds follow.
  [[gnu::noinline, gnu::flatten]] static void montgomery(Narrow& out, const Wide& wide,
                                                         const Constants& c) {
    std::array<L, N - 2> low;
    Bits carry{};
#pragma GCC unroll 16
    for (int i = 0; i < N - 2; ++i) low[i] = take_digit(wide[i] + carry, carry);

    std::array<Bits, N + 2> t;
    columns<N>([&](int i, int k, Column& column) { column.add(low[i], c.folds[i][k]); },
               [&](int k, Bits value) { t[k] = wide[N - 2 + k] + value; }, Folds{});
    t[N + 1] = wide[2 * N - 1];

    // The second factor depends on the first through the lowest two limbs of p alone.
    std::array<L, 2> factors;
    t[0] = t[0] + carry;
    factors[0] = low_product(take_digit(t[0], carry), c.negated_inverse);
    Column first;
    Column second;
    first.add(factors[0], c.p[0]);
    second.add(factors[0], c.p[1]);
    take_digit(t[0] + first.low(), carry);
    t[1] = t[1] + carry + first.high() + second.low();
    factors[1] = low_product(take_digit(t[1], carry), c.negated_inverse);
    Column third;
    third.add(factors[1], c.p[0]);
    take_digit(t[1] + third.low(), carry);
    carry = carry + second.high() + third.high();

    columns<N - 1>(
        [&](int i, int k, Column& column) {
          if (k + 2 - i < N) column.add(factors[i], c.p[k + 2 - i]);
        },
        [&](int k, Bits value) {
          const Bits limb = t[k + 2] + value + carry;
          out[k] = k + 1 < N ? take_digit(limb, carry) : to_double(limb);
        },
        Rounds{});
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

  // Takes away about the nearest multiple qp of p, for |q| below 2^40, and carries. Every limb but
  // the top one ends at most 2^47 + 2^41 in magnitude.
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
  // Near these, doubles are spaced 1 and 2^48 apart, and their bits count those steps.
  static constexpr double kLowOffset = 0x1.8p52;
  static constexpr double kHighOffset = 0x1.8p100;

  // A sum of products, as a multiple of the radix and a remainder. The first multiply-add rounds a
  // product into the multiple; the second recovers exactly what the rounding lost.
  class Column {
   public:
    void add(L a, L b) {
      const L next = high_.plus_product(a, b);
      low_ = low_ + (high_ - next).plus_product(a, b);
      high_ = next;
      low_.pin();
    }

    [[nodiscard]] Bits low() const { return low_.bits() - L::all(kLowOffset).bits(); }
    [[nodiscard]] Bits high() const { return high_.bits() - L::all(kHighOffset).bits(); }

   private:
    L high_ = L::all(kHighOffset);
    L low_ = L::all(kLowOffset);
  };

  // Which terms a column has: for row i and column k, the second index that add_term receives.
  struct Product {
    static constexpr int kRows = N;
    static constexpr int index(int i, int k) { return k - i; }
  };
  struct Folds {
    static constexpr int kRows = N - 2;
    static constexpr int index(int /*i*/, int k) { return k; }
  };
  struct Rounds {
    static constexpr int kRows = 2;
    static constexpr int index(int /*i*/, int k) { return k; }
  };

  // Calls emit(k, limb k of the sum) for k = 0 ... Count. A few columns advance side by side:
  // enough to hide the latency, and few enough for 16 registers.
  template <int Count, class Terms = Product>
  static void columns(const auto& add_term, const auto& emit, Terms /*terms*/ = {}) {
    constexpr int kAbreast = 4;
    Bits from_below{};
#pragma GCC unroll 16
    for (int first = 0; first < Count; first += kAbreast) {
      std::array<Column, kAbreast> group;
#pragma GCC unroll 16
      for (int i = 0; i < Terms::kRows; ++i) {
#pragma GCC unroll 4
        for (int c = 0; c < kAbreast; ++c) {
          const int j = Terms::index(i, first + c);
          if (first + c < Count && j >= 0 && j < N) add_term(i, j, group[c]);
        }
      }
#pragma GCC unroll 4
      for (int c = 0; c < kAbreast; ++c) {
        if (first + c >= Count) continue;
        emit(first + c, group[c].low() + from_below);
        from_below = group[c].high();
      }
    }
    emit(Count, from_below);
  }

  static Bits floor_quotient(Bits x) {
    constexpr uint64_t kBias = uint64_t{1} << 62;
    return (x + Bits::all(kBias)).template shifted_right<kRadixBits>() -
           Bits::all(kBias >> kRadixBits);
  }

  // Splits x into a digit of magnitude at most 2^47 and a carry.
  static L take_digit(Bits x, Bits& carry) {
    constexpr uint64_t kBias = uint64_t{1} << 62;
    const Bits biased = x + Bits::all(kBias + kHalfRadix);
    carry = biased.template shifted_right<kRadixBits>() - Bits::all(kBias >> kRadixBits);
    return L::from_bits((biased & Bits::all(kLimbMask)) | L::all(kLowOffset).bits()) -
           L::all(kLowOffset + kHalfRadix);
  }

  static L to_double(Bits x) {
    return L::from_bits(x + L::all(kLowOffset).bits()) - L::all(kLowOffset);
  }

  // ab mod 2^48, of magnitude at most 2^47.
  static L low_product(L a, L b) {
    return (L::all(kHighOffset) - L::all(kHighOffset).plus_product(a, b)).plus_product(a, b);
  }
};

}  // namespace pairlane
