// Every field routine against the reference, with different values in every lane.
#include <gmpxx.h>

#include <map>

#include "binary_eta/element.h"
#include "tests/binary_eta/reference.h"
#include "tests/binary_eta/variants.h"

namespace pairlane::eta {
namespace {

using Elements = std::vector<Coefficients>;

struct Cases {
  Elements a, b, product;
};

// Its windows of four trits name each of a comb's 81 rows.
Coefficients every_window() {
  Coefficients a;
  for (int row = 0; row < 81; ++row) {
    for (int i = 0, rest = row; i < 4; ++i, rest /= 3) a.set(4 * row + i, rest % 3);
  }
  return a;
}

// Zero, full and random operands against each other, and single coefficients at the edges of words.
Cases make_cases(const FieldShape& shape) {
  std::mt19937_64 random(shape.degree);
  const int most = shape.characteristic - 1;
  Cases cases;
  const auto add = [&](const Coefficients& a, const Coefficients& b) {
    cases.a.push_back(a);
    cases.b.push_back(b);
    cases.product.push_back(reference::multiply(shape, a, b));
  };
  const auto any = [&] { return reference::random_element(shape, random); };
  const Elements extremes = {Coefficients{}, reference::filled(shape, 1),
                             reference::filled(shape, most),
                             reference::monomial(shape.degree - 1, most), any()};
  for (const Coefficients& a : extremes) {
    for (const Coefficients& b : extremes) add(a, b);
  }
  for (const int exponent : {0, 1, 63, 64, 127, 128, 255, 256, shape.degree - 2}) {
    add(reference::monomial(exponent), any());
    add(any(), reference::monomial(exponent, most));
  }
  if (shape.characteristic == 3) add(every_window(), any());
  for (int i = 0; i < 16; ++i) add(any(), any());
  return cases;
}

class EtaField : public VariantTest {
 protected:
  static const Cases& cases() {
    static std::map<int, Cases> made;
    if (!made.contains(shape().degree)) made[shape().degree] = make_cases(shape());
    return made[shape().degree];
  }

  // Applies the operation to a[i] and b[i], for each i.
  Elements each(const Elements& a, const Elements& b, const auto& operation) const {
    const auto left = addresses(a);
    const auto right = addresses(b);
    Elements results;
    for (size_t first = 0; first < a.size(); first += field().lanes) {
      const Element result = operation(Element(field(), std::span(left).subspan(first)),
                                       Element(field(), std::span(right).subspan(first)));
      for (int lane = 0; lane < field().lanes; ++lane) results.push_back(result.lane(lane));
    }
    results.resize(a.size());
    return results;
  }

  static Elements every_monomial() {
    Elements monomials;
    for (int i = 0; i < shape().degree; ++i) monomials.push_back(reference::monomial(i));
    return monomials;
  }
};

void expect_equal(const Elements& actual, const Elements& expected) {
  ASSERT_EQ(actual.size(), expected.size());
  for (size_t i = 0; i < actual.size(); ++i) ASSERT_TRUE(actual[i] == expected[i]) << "case " << i;
}

using Operand = const Element&;

TEST_P(EtaField, AddsAndSubtracts) {
  const auto& [a, b, product] = cases();
  Elements sums;
  Elements differences;
  for (size_t i = 0; i < a.size(); ++i) {
    sums.push_back(reference::add(shape(), a[i], b[i]));
    differences.push_back(reference::add(shape(), a[i], b[i], -1));
  }
  expect_equal(each(a, b, [](Operand x, Operand y) { return x + y; }), sums);
  expect_equal(each(a, b, [](Operand x, Operand y) { return x - y; }), differences);
  expect_equal(each(a, b, [](Operand x, Operand y) { return -y + x; }), differences);
}

TEST_P(EtaField, MultipliesAsTheReferenceDoes) {
  const auto& [a, b, product] = cases();
  expect_equal(each(a, b, [](Operand x, Operand y) { return x * y; }), product);
  const auto reduced_once = [](Operand x, Operand y) {
    Wide sum(x + y, y + x);
    sum -= Wide(y, y);
    return sum - Wide(x + y, x);
  };
  expect_equal(each(a, b, reduced_once), product);
}

// Every sixth case, which takes in each extreme's square, is subtracted from all.
TEST_P(EtaField, SubtractsProductsFromATableThatItKeeps) {
  const auto& [a, b, product] = cases();
  for (size_t i = 0; i < a.size(); i += 6) {
    const Element c(field(), std::array{&a[i]});
    const Element d(field(), std::array{&b[i]});
    const Tabulated table(d);
    Elements expected;
    for (const Coefficients& ab : product)
      expected.push_back(reference::add(shape(), ab, product[i], -1));
    expect_equal(each(a, b, [&](Operand x, Operand y) { return Element(Wide(x, y, c, table)); }),
                 expected);
  }
}

// x^i a for every i, as either factor. Each is the one before it times x.
TEST_P(EtaField, MultipliesByEverySingleCoefficient) {
  static std::map<int, Elements> made;
  Elements& multiples = made[shape().degree];
  if (multiples.empty()) multiples = {cases().a.back()};
  while (std::ssize(multiples) < shape().degree) {
    multiples.push_back(reference::multiply(shape(), reference::monomial(1), multiples.back()));
  }
  const Elements dense(multiples.size(), multiples[0]);
  const auto multiply = [](Operand x, Operand y) { return x * y; };
  expect_equal(each(every_monomial(), dense, multiply), multiples);
  expect_equal(each(dense, every_monomial(), multiply), multiples);
}

// Both maps are linear, so the monomials nearly prove them.
TEST_P(EtaField, FrobeniusIsThePowerAndTheRootUndoesIt) {
  Elements a = every_monomial();
  a.insert(a.end(), cases().a.begin(), cases().a.end());
  const auto frobenius = [](Element x, Operand) {
    x.apply_frobenius();
    return x;
  };
  const auto power = [](Operand x, Operand) {
    return shape().characteristic == 2 ? x * x : x * x * x;
  };
  const auto root = [](Element x, Operand) {
    x.apply_root();
    return x;
  };
  expect_equal(each(a, a, frobenius), each(a, a, power));
  expect_equal(each(each(a, a, root), a, frobenius), a);
}

TEST_P(EtaField, InvertsAndLeavesZeroToItsOwnLane) {
  Elements a(cases().b.begin(), cases().b.begin() + 5);
  a.insert(a.end(), cases().b.end() - 3, cases().b.end());
  Elements expected(a.size(), Coefficients::constant(1));
  expected[0] = {};
  ASSERT_TRUE(a[0] == Coefficients{});
  expect_equal(each(a, a, [](Operand x, Operand) { return inverse(x) * x; }), expected);
}

INSTANTIATE_TEST_SUITE_P(, EtaField, testing::ValuesIn(all_variants()), variant_name);

TEST(EtaCoefficients, AreTheDigitsOfAnIntegerBelowTheFieldsSize) {
  for (const Curve& curve : all_curves()) {
    const FieldShape& shape = *curve.field;
    mpz_class size;
    mpz_ui_pow_ui(size.get_mpz_t(), shape.characteristic, shape.degree);
    const auto bytes_of = [](const mpz_class& number) {
      std::vector<uint8_t> bytes(mpz_sizeinbase(number.get_mpz_t(), 256));
      mpz_export(bytes.data(), nullptr, 1, 1, 0, 0, number.get_mpz_t());
      return bytes;
    };
    const Coefficients largest = reference::filled(shape, shape.characteristic - 1);
    EXPECT_TRUE(from_big_endian(shape, bytes_of(size - 1)) == largest) << curve.name;
    EXPECT_FALSE(from_big_endian(shape, bytes_of(size))) << curve.name;
    EXPECT_FALSE(from_big_endian(shape, std::vector<uint8_t>(shape.bytes, 0xff))) << curve.name;

    std::vector<uint8_t> bytes(shape.bytes);
    to_big_endian(shape, largest, bytes);
    EXPECT_EQ(bytes, bytes_of(size - 1)) << curve.name;
    for (const uint8_t constant : {0, 1}) {
      std::vector<uint8_t> expected(shape.bytes);
      expected.back() = constant;
      to_big_endian(shape, Coefficients::constant(constant), bytes);
      EXPECT_EQ(bytes, expected) << curve.name;
      EXPECT_TRUE(from_big_endian(shape, bytes) == Coefficients::constant(constant)) << curve.name;
    }
  }
}

}  // namespace
}  // namespace pairlane::eta
