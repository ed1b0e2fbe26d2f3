// Each kernel's fields, tower and point formulas against GMP, on random and on extreme limbs.
#include <gtest/gtest.h>

#include <cfenv>
#include <functional>

#include "engine/shape.h"
#include "tests/engine/limbs.h"
#include "tests/engine/probe.h"
#include "tests/engine/reference.h"
#include "tests/kernels.h"

namespace pairlane::testing {
namespace {

using namespace reference;

struct Subject {
  std::string name;
  const Kernel* needs;
  const Curve* curve;
  LimbFormat format;
  std::unique_ptr<Probe> (*make)(const Curve&);
};

template <class Fields>
void add_subjects(std::vector<Subject>& all, const std::string& name, std::string_view needs,
                  LimbFormat format) {
  const Kernel* kernel = find_kernel(needs);
  all.push_back(
      {name + "_bls12_381", kernel, &bls12_381(), format, make_probe<Fields, Bls12Shape>});
  all.push_back({name + "_bn254", kernel, &bn254(), format, make_probe<Fields, Bn254Shape>});
}

std::vector<Subject> subjects() {
  std::vector<Subject> all;
  add_subjects<fields::Scalar>(all, "scalar", "scalar", {64, 0, false});
  add_subjects<fields::PortableScalar>(all, "portable", "scalar", {64, 0, false});
  add_subjects<fields::Avx512Model>(all, "avx512_model", "scalar", {52, 52, false});
#ifdef __x86_64__
  add_subjects<fields::Avx2>(all, "avx2", "avx2", {48, 43, true});
  add_subjects<fields::Avx512>(all, "avx512", "avx512", {52, 52, false});
#endif
  return all;
}

// The six Fp2 coefficients in the order of memory, which is that of Gt.
using Values = std::array<Element, 6>;

Sextic by_powers(const Values& v) { return {v[0], v[3], v[1], v[4], v[2], v[5]}; }
Values by_memory(const Sextic& s) { return {s[0], s[2], s[4], s[1], s[3], s[5]}; }

class FieldTest : public ::testing::TestWithParam<Subject> {
 protected:
  using Expected = std::function<Values(const Values& a, const Values& b)>;

  void SetUp() override {
    if (!GetParam().needs->runs_here()) GTEST_SKIP() << "this CPU cannot run the kernel";
    probe_ = GetParam().make(curve());
    speller_ = std::make_unique<Speller>(curve(), GetParam().format, probe_->layout());
    r_ = Element(curve(), mpz_class(1) << probe_->layout().montgomery_bits);
    r_inverse_ = inverse(r_);
  }

  static const Curve& curve() { return *GetParam().curve; }
  static Element number(const mpz_class& n) { return {curve(), n}; }
  [[nodiscard]] size_t lanes() const { return probe_->layout().lanes; }

  void check(Operation operation, const Probe::Memory& a, const Probe::Memory& b,
             const Expected& expected) const {
    const Probe::Memory result = probe_->run(operation, a, b);
    for (size_t lane = 0; lane < lanes(); ++lane) {
      ASSERT_EQ(values(result, lane), expected(values(a, lane), values(b, lane)))
          << "lane " << lane;
    }
  }

  // On 96 elements of each kind, and on every pair of uniform extremes.
  void check(Operation operation, const Expected& expected) {
    constexpr uint64_t kTop = uint64_t{1} << 63;
    constexpr std::array<uint64_t, 4> kUniform = {0, ~uint64_t{0}, kTop, ~kTop};
    const std::vector<std::function<LimbValues()>> kinds = {
        [&] { return speller_->spell(random_.below(to_mpz(curve().p)), random_); },
        [&] { return speller_->spell(random_.below(3) - 1, random_); },
        [&] { return speller_->extreme(random_.word()); },
        [&] { return speller_->extreme(kUniform[random_.index(2)]); },
        [&] { return speller_->extreme(kUniform[random_.index(4)]); }};
    for (const auto& kind : kinds) {
      for (size_t round = 0; round < 96 / lanes() && !HasFailure(); ++round) {
        check(operation, filled(kind), filled(kind), expected);
      }
    }
    for (const uint64_t first : kUniform) {
      for (const uint64_t second : kUniform) {
        check(operation, filled([&] { return speller_->extreme(first); }),
              filled([&] { return speller_->extreme(second); }), expected);
      }
    }
  }

  void check_elementwise(Operation operation, const auto& function) {
    check(operation, [&](const Values& a, const Values& b) {
      Values result;
      for (size_t i = 0; i < 6; ++i) {
        result[i] = {curve(), function(number(a[i].re), number(b[i].re)).re,
                     function(number(a[i].im), number(b[i].im)).re};
      }
      return result;
    });
  }

  void write(Probe::Memory& memory, size_t lane, const Values& v) {
    for (size_t i = 0; i < 6; ++i) {
      speller_->write(memory, 2 * i, lane, speller_->spell((v[i] * r_).re, random_));
      speller_->write(memory, 2 * i + 1, lane, speller_->spell((v[i] * r_).im, random_));
    }
  }

  static Sextic line(const Element& y, const Element& x, const Element& constant) {
    const Element zero = number(0);
    if (curve().twist == Twist::kD) return {y, x, zero, constant, zero, zero};
    return {constant, zero, x, y, zero, zero};
  }

  // An element of the cyclotomic subgroup whose g2 is zero.
  Sextic cyclotomic_with_zero_g2() {
    const Element e = xi(curve());
    for (;;) {
      const Element c = random_.element(curve(), 2);
      const auto t = square_root((e * c * c * c - number(1)) / (3 * e), 2);
      if (!t) continue;
      const Element g4 = 2 * c / (number(3) + e * *t * *t);
      const Element g5 = *t * g4;
      const Element g3 = c * g4;
      const Element g1 = 2 * g4 * g5 / g3;
      return {e * (2 * g1 * g1 - 3 * g3 * g4) + number(1), number(0), g4, g1, g3, g5};
    }
  }

  Random random_;
  std::unique_ptr<Probe> probe_;
  std::unique_ptr<Speller> speller_;

 private:
  Probe::Memory filled(const std::function<LimbValues()>& kind) const {
    Probe::Memory memory = speller_->blank();
    for (size_t lane = 0; lane < lanes(); ++lane) {
      for (size_t i = 0; i < 12; ++i) speller_->write(memory, i, lane, kind());
    }
    return memory;
  }

  [[nodiscard]] Values values(const Probe::Memory& memory, size_t lane) const {
    const auto value = [&](size_t element) {
      const LimbValues limbs = speller_->read(memory, element, lane);
      EXPECT_TRUE(speller_->within_bound(limbs)) << "element " << element;
      return speller_->value(limbs);
    };
    Values v;
    for (size_t i = 0; i < 6; ++i)
      v[i] = Element(curve(), value(2 * i), value(2 * i + 1)) * r_inverse_;
    return v;
  }

  Element r_, r_inverse_;
};

TEST_P(FieldTest, Multiplies) { check_elementwise(Operation::kFpProducts, std::multiplies{}); }

TEST_P(FieldTest, Squares) {
  check_elementwise(Operation::kFpSquares, [](const Element& a, const Element&) { return a * a; });
}

TEST_P(FieldTest, InvertsBesideZeros) {
  check_elementwise(Operation::kFpInverses,
                    [](const Element& a, const Element&) { return inverse(a); });
}

TEST_P(FieldTest, KnowsEverySpellingOfZero) {
  check_elementwise(Operation::kFpIsZero,
                    [](const Element& a, const Element&) { return number(a.is_zero() ? 1 : 0); });
}

TEST_P(FieldTest, ConvertsToResiduesAndBack) {
  check_elementwise(Operation::kFpRoundTrips, [](const Element& a, const Element&) { return a; });
}

TEST_P(FieldTest, IgnoresAndKeepsTheCallersRoundingMode) {
  ASSERT_EQ(std::fesetround(FE_UPWARD), 0);
  check_elementwise(Operation::kFpProducts, std::multiplies{});
  const volatile double tiny = 0x1p-80;
  EXPECT_GT(1 + tiny, 1);
  std::fesetround(FE_TONEAREST);
}

TEST_P(FieldTest, SettlesAndMultipliesLargeSums) {
  check(Operation::kLazySums, [](const Values& a, const Values& b) {
    Values result;
    for (size_t i = 0; i < 6; ++i) {
      const int k = kLazyFactors[i];
      result[i] = {curve(), k * (a[0].re - b[0].re), k * k * a[0].im * b[0].im};
    }
    return result;
  });
}

TEST_P(FieldTest, ReducesLargeSumsOfProducts) {
  check(Operation::kLazyProducts, [](const Values& a, const Values& b) {
    Values result;
    for (size_t i = 0; i < 6; ++i) {
      const mpz_class first = kLazyFactors[i] * a[0].re * b[0].re;
      result[i] = {curve(), first - kLazyFactors[i] * a[0].im * b[0].im, first + 2 * a[0].im};
    }
    return result;
  });
}

TEST_P(FieldTest, MultipliesInFp12) {
  check(Operation::kProduct,
        [](const Values& a, const Values& b) { return by_memory(by_powers(a) * by_powers(b)); });
}

TEST_P(FieldTest, SquaresInFp12) {
  check(Operation::kSquare,
        [](const Values& a, const Values&) { return by_memory(by_powers(a) * by_powers(a)); });
}

TEST_P(FieldTest, InvertsInFp12) {
  // An element times its conjugates over Fp2 lies in Fp2. They scale w by sixth roots of unity.
  const mpz_class p = to_mpz(curve().p);
  const Sextic w = {number(0), number(1), number(0), number(0), number(0), number(0)};
  const Element root_of_unity = power(w, p * p - 1)[0];
  check(Operation::kInverse, [&](const Values& a, const Values&) {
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
  check(Operation::kTimesLine, [](const Values& a, const Values& b) {
    return by_memory(by_powers(a) * line(b[0], b[1], b[2]));
  });
}

TEST_P(FieldTest, MultipliesByTwoLines) {
  check(Operation::kTimesLines, [](const Values& a, const Values& b) {
    return by_memory(by_powers(a) * line(b[0], b[1], b[2]) * line(b[3], b[4], b[5]));
  });
}

// Extreme limbs are not in the subgroup, so this compares with the formulas themselves.
TEST_P(FieldTest, EvaluatesTheCyclotomicSquaring) {
  check(Operation::kCyclotomicSquare, [e = xi(curve())](const Values& a, const Values&) {
    const auto [g0, g2, g4, g1, g3, g5] = by_powers(a);
    return by_memory({3 * (g0 * g0 + e * g1 * g1) - 2 * g0, 6 * e * g4 * g5 + 2 * g2,
                      3 * (g2 * g2 + e * g3 * g3) - 2 * g4, 6 * g0 * g1 + 2 * g1,
                      3 * (g4 * g4 + e * g5 * g5) - 2 * g3, 6 * g2 * g3 + 2 * g5});
  });
}

TEST_P(FieldTest, DecompressesEverySpecialCaseInEveryLane) {
  const mpz_class p = to_mpz(curve().p);
  const Sextic zero_g2 = cyclotomic_with_zero_g2();
  ASSERT_EQ(power(zero_g2, p * p * (p * p - 1) + 1), sextic_one(curve()));
  for (const Sextic& special : {zero_g2, sextic_one(curve())}) {
    for (size_t special_lane = 0; special_lane < lanes(); ++special_lane) {
      Probe::Memory memory = speller_->blank();
      for (size_t lane = 0; lane < lanes(); ++lane) {
        write(memory, lane, by_memory(lane == special_lane ? special : power(zero_g2, lane + 2)));
      }
      check(Operation::kRecompress, memory, memory,
            [](const Values& a, const Values&) { return a; });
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
  check(Operation::kPointSums, [&](const Values& a, const Values& b) {
    const auto full = sum(a, b[0], b[1], b[2]);
    const auto mixed = sum(a, b[0], b[1], number(1));
    return Values{full[0], full[1], full[2], mixed[0], mixed[1], mixed[2]};
  });
}

TEST_P(FieldTest, EvaluatesTheDoublingFormulas) {
  check(Operation::kPointDoubles, [b = Points<2>(curve()).b()](const Values& a, const Values&) {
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

INSTANTIATE_TEST_SUITE_P(Kernels, FieldTest, ::testing::ValuesIn(subjects()),
                         [](const auto& subject) { return subject.param.name; });

}  // namespace
}  // namespace pairlane::testing
