// Each kernel's fields, tower and point formulas against GMP, on random and on extreme limbs.
#include <cfenv>

#include "tests/engine/field_fixture.h"

namespace pairlane::testing {
namespace {

using reference::Points;

TEST_P(FieldTest, Multiplies) { check_elementwise(Probed::kFpProducts, std::multiplies{}); }

TEST_P(FieldTest, Squares) {
  check_elementwise(Probed::kFpSquares, [](const Element& a, const Element&) { return a * a; });
}

TEST_P(FieldTest, InvertsBesideZeros) {
  check_elementwise(Probed::kFpInverses,
                    [](const Element& a, const Element&) { return inverse(a); });
}

TEST_P(FieldTest, KnowsEverySpellingOfZero) {
  check_elementwise(Probed::kFpIsZero,
                    [&](const Element& a, const Element&) { return number(a.is_zero() ? 1 : 0); });
}

TEST_P(FieldTest, ConvertsToResiduesAndBack) {
  check_elementwise(Probed::kFpRoundTrips, [](const Element& a, const Element&) { return a; });
}

TEST_P(FieldTest, IgnoresAndKeepsTheCallersRoundingMode) {
  ASSERT_EQ(std::fesetround(FE_UPWARD), 0);
  check_elementwise(Probed::kFpProducts, std::multiplies{});
  const volatile double tiny = 0x1p-80;
  EXPECT_GT(1 + tiny, 1);
  std::fesetround(FE_TONEAREST);
}

Values lazy_sums(const Values& a, const Values& b) {
  Values result;
  for (size_t i = 0; i < 6; ++i) {
    const int k = kLazyFactors[i];
    result[i] = {*a[0].curve, k * (a[0].re - b[0].re), k * k * a[0].im * b[0].im};
  }
  return result;
}

Values lazy_products(const Values& a, const Values& b) {
  Values result;
  for (size_t i = 0; i < 6; ++i) {
    const mpz_class first = kLazyFactors[i] * a[0].re * b[0].re;
    result[i] = {*a[0].curve, first - kLazyFactors[i] * a[0].im * b[0].im, first + 2 * a[0].im};
  }
  return result;
}

Values product(const Values& a, const Values& b) { return by_memory(by_powers(a) * by_powers(b)); }
Values square(const Values& a, const Values& /*b*/) { return product(a, a); }

TEST_P(FieldTest, SettlesAndMultipliesLargeSums) { check(Probed::kLazySums, lazy_sums); }

TEST_P(FieldTest, ReducesLargeSumsOfProducts) { check(Probed::kLazyProducts, lazy_products); }

TEST_P(FieldTest, MultipliesInFp12) { check(Probed::kProduct, product); }

TEST_P(FieldTest, SquaresInFp12) { check(Probed::kSquare, square); }

TEST_P(FieldTest, InvertsInFp12) {
  // An element times its conjugates over Fp2 lies in Fp2. They scale w by sixth roots of unity.
  const mpz_class p = to_mpz(curve().p);
  const Sextic w = {number(0), number(1), number(0), number(0), number(0), number(0)};
  const Element root_of_unity = power(w, p * p - 1)[0];
  check(Probed::kInverse, [&](const Values& a, const Values&) {
    Sextic conjugate = by_powers(a);
    Sextic others = sextic_one(curve());
    for (int k = 1; k < 6; ++k) {
      for (size_t i = 1; i < 6; ++i) {
        for (size_t j = i; j < 6; ++j) conjugate[j] = conjugate[j] * root_of_unity;
      }
      others = others * conjugate;
    }
    const Element scale = inverse((others * by_powers(a))[0]);
    for (Element& coefficient : others) coefficient = coefficient * scale;
    return by_memory(others);
  });
}

TEST_P(FieldTest, MultipliesByOneLine) {
  check(Probed::kTimesLine, [&](const Values& a, const Values& b) {
    return by_memory(by_powers(a) * line(b[0], b[1], b[2]));
  });
}

TEST_P(FieldTest, MultipliesByTwoLines) {
  check(Probed::kTimesLines, [&](const Values& a, const Values& b) {
    return by_memory(by_powers(a) * line(b[0], b[1], b[2]) * line(b[3], b[4], b[5]));
  });
}

TEST_P(FieldTest, MultipliesByAMonicLine) { check(Probed::kTimesMonicLine, times_monic_line()); }

// Extreme limbs are not in the subgroup, so this is the formula itself.
Values cyclotomic_square(const Values& a, const Values& /*b*/) {
  const Element e = xi(*a[0].curve);
  const auto [g0, g2, g4, g1, g3, g5] = by_powers(a);
  return by_memory({3 * (g0 * g0 + e * g1 * g1) - 2 * g0, 6 * e * g4 * g5 + 2 * g2,
                    3 * (g2 * g2 + e * g3 * g3) - 2 * g4, 6 * g0 * g1 + 2 * g1,
                    3 * (g4 * g4 + e * g5 * g5) - 2 * g3, 6 * g2 * g3 + 2 * g5});
}

TEST_P(FieldTest, EvaluatesTheCyclotomicSquaring) {
  check(Probed::kCyclotomicSquare, cyclotomic_square);
}

TEST_P(FieldTest, DecompressesEverySpecialCaseInEveryLane) {
  if (curve().beta != -1) GTEST_SKIP() << "the reference takes no square roots in this tower";
  const mpz_class p = to_mpz(curve().p);
  const Sextic zero_g2 = cyclotomic_with_zero_g2();
  ASSERT_EQ(power(zero_g2, p * p * (p * p - 1) + 1), sextic_one(curve()));
  for (const Sextic& special : {zero_g2, sextic_one(curve())}) {
    for (size_t special_lane = 0; special_lane < lanes(); ++special_lane) {
      Probe::Memory memory = speller_->blank();
      for (size_t lane = 0; lane < lanes(); ++lane) {
        write(memory, lane, by_memory(lane == special_lane ? special : power(zero_g2, lane + 2)));
      }
      check(Probed::kRecompress, memory, memory, [&](const Values& a, const Values&) { return a; });
    }
  }
}

TEST_P(FieldTest, EvaluatesTheAdditionFormulas) {
  const Element b3 = 3 * Points<2>(curve()).b();
  const auto sum = [&](const Values& p, const Element& x, const Element& y, const Element& z) {
    const Element xy = p[0] * y + x * p[1];
    const Element yz = p[1] * z + y * p[2];
    const Element xz = p[0] * z + x * p[2];
    const Element plus = p[1] * y + b3 * p[2] * z;
    const Element minus = p[1] * y - b3 * p[2] * z;
    return std::array{xy * minus - b3 * yz * xz, plus * minus + 3 * b3 * p[0] * x * xz,
                      yz * plus + 3 * p[0] * x * xy};
  };
  check(Probed::kPointSums, [&](const Values& a, const Values& b) {
    const auto full = sum(a, b[0], b[1], b[2]);
    const auto mixed = sum(a, b[0], b[1], number(1));
    return Values{full[0], full[1], full[2], mixed[0], mixed[1], mixed[2]};
  });
}

TEST_P(FieldTest, EvaluatesTheDoublingFormulas) {
  check(Probed::kPointDoubles, [b = Points<2>(curve()).b()](const Values& a, const Values&) {
    const Element yy = a[1] * a[1];
    const Element bzz = b * a[2] * a[2];
    const Element slope = 3 * a[0] * a[0];
    const Element x = slope * slope - 8 * a[0] * yy;
    return Values{2 * a[0] * a[1] * (yy - 9 * bzz),
                  (yy - 9 * bzz) * (yy + 3 * bzz) + 24 * yy * bzz,
                  8 * yy * a[1] * a[2],
                  x,
                  slope * (4 * a[0] * yy - x) - 8 * yy * yy,
                  2 * a[1] * a[2]};
  });
}

INSTANTIATE_TEST_SUITE_P(Kernels, FieldTest, ::testing::ValuesIn(subjects_with_curves()),
                         [](const auto& subject) {
                           return subject.param.name + "_" + test_name(subject.param.curve->name);
                         });

// Factors, sums and products as large as engine/general/arithmetic.h allows.
Values largest_sizes(const Values& a, const Values& b) {
  const Curve& curve = *a[0].curve;
  const Element loose = 5 * a[0] - 3 * b[0];
  const Element w = loose * (5 * a[1] - 3 * b[1]);
  const Element twice_xi_w = 2 * xi(curve) * w;
  return {26 * w + twice_xi_w,
          26 * w + twice_xi_w - (a[2] + b[2]),
          3 * (4 * w + twice_xi_w) - 2 * (a[2] + b[2]),
          loose * loose,
          xi(curve) * a[0],
          {curve, a[0].re * a[0].re - curve.beta * a[0].im * a[0].im, 24 * (a[0].re - b[0].re)}};
}

struct Tower {
  int beta;
  std::array<int, 2> xi;
};

// Each way to multiply by beta and by xi, with the largest that takes it and the least that does
// not.
constexpr auto kTowers = std::to_array<Tower>({{-1, {1, 1}},
                                               {-31, {3, 2}},
                                               {-1, {-47, 1}},
                                               {-1, {48, -1}},
                                               {-2, {1, 1}},
                                               {-1, {-1, -64}},
                                               {-1, {65, 1}},
                                               {-31, {16, -16}},
                                               {-1, {-511, 1}}});

class AnyLengthTest : public FieldTest {
 protected:
  // No curve is needed.
  void check_ring(const mpz_class& start, Tower tower) {
    mpz_class p;
    mpz_nextprime(p.get_mpz_t(), start.get_mpz_t());
    ring_.p = to_integer(p);
    ring_.beta = tower.beta;
    ring_.xi = tower.xi;
    use(ring_);
    samples_ = 8;
    SCOPED_TRACE(::testing::Message() << ring_.p.bit_length() << " bits, xi " << tower.xi[0]);
    check(Probed::kLazySums, lazy_sums);
    check(Probed::kLazyProducts, lazy_products);
    check(Probed::kLargestSizes, largest_sizes);
    check(Probed::kProduct, product);
    check(Probed::kSquare, square);
    check(Probed::kTimesMonicLine, times_monic_line());
    check(Probed::kCyclotomicSquare, cyclotomic_square);
  }

  static mpz_class just_below(int bits) { return (mpz_class(1) << bits) - (1 << 20); }

  // The most that so many limbs take.
  static int bits_in(int limbs) {
    const int radix = GetParam().format.radix_bits;
    return limbs * radix - (radix == 64 ? 2 : 6);
  }

 private:
  Curve ring_ = bn254();
};

TEST_P(AnyLengthTest, HoldsAtBothEndsOfEveryLimbCount) {
  std::vector<mpz_class> starts = {mpz_class(1) << (AnyBnShape::kMinBits - 1)};
  for (int limbs = 3; bits_in(limbs) < AnyBnShape::kMaxBits; ++limbs) {
    starts.push_back(just_below(bits_in(limbs)));
    starts.emplace_back(mpz_class(1) << bits_in(limbs));
  }
  starts.push_back(just_below(AnyBnShape::kMaxBits));
  for (size_t i = 0; i < starts.size(); ++i) {
    check_ring(starts[i], kTowers[i % kTowers.size()]);
    check_elementwise(Probed::kFpInverses,
                      [](const Element& a, const Element&) { return inverse(a); });
  }
}

TEST_P(AnyLengthTest, HoldsInEveryTowerWithTheLeastRoom) {
  for (const Tower tower : kTowers) check_ring(just_below(bits_in(5)), tower);
}

INSTANTIATE_TEST_SUITE_P(Kernels, AnyLengthTest, ::testing::ValuesIn(generic_subjects()),
                         [](const auto& subject) { return subject.param.name; });

}  // namespace
}  // namespace pairlane::testing
