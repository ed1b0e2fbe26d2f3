// Arithmetic mod r against GMP.
#include <gtest/gtest.h>

#include "base/bytes.h"
#include "tests/engine/reference.h"
#include "tests/kernels.h"

namespace pairlane::testing {
namespace {

mpz_class value_of(const Scalar& scalar) { return to_mpz(scalar.integer()); }
Scalar scalar_of(const mpz_class& n) { return Scalar::of(to_integer(n)); }

class ScalarsTest : public KernelTest {
 protected:
  static constexpr size_t kSize = CellDomain::kCellSize;

  void SetUp() override {
    if (kernel().mode != Mode::kVertical) GTEST_SKIP() << "every mode has the same scalars";
    KernelTest::SetUp();
  }

  static const Scalars& scalars(const Curve& curve = bls12_381()) {
    return backend_for(kernel(), curve).scalars();
  }

  // Among them, those whose limbs are all at an end of their range, in each kernel's radix.
  static std::vector<mpz_class> extremes(const mpz_class& r) {
    std::vector<mpz_class> all = {0, 1, r - 1, r / 2, r / 2 + 1};
    for (const int bits : {48, 52, 64}) {
      const int top = 254 / bits * bits;
      all.emplace_back((r >> top << top) - 1);
      mpz_class halves = 0;
      for (int i = bits - 1; i < top; i += bits) halves |= mpz_class(1) << i;
      all.insert(all.end(), {halves, halves - 1, r - halves});
    }
    return all;
  }

  [[nodiscard]] mpz_class power(mpz_class base, const mpz_class& exponent) const {
    mpz_powm(base.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), r_.get_mpz_t());
    return base;
  }

  // Element `index` of the cells, end to end, is the value here.
  [[nodiscard]] mpz_class point(size_t index) const {
    size_t reversed = 0;
    for (int bit = 0; bit < 13; ++bit) reversed |= (index >> bit & 1) << (12 - bit);
    return power(root_, reversed);
  }

  // The first few patterns are extreme throughout, and the others random.
  std::vector<mpz_class> values(size_t count, size_t pattern) {
    const std::vector<mpz_class> edges = extremes(r_);
    std::vector<mpz_class> all(count);
    for (size_t i = 0; i < count; ++i) {
      const size_t edge = std::array<size_t, 4>{2, i % 2 * 2, 2 - i % 2 * 2,
                                                random_.index(edges.size())}[pattern % 4];
      all[i] = pattern < 4 ? edges[edge] : random_.below(r_);
    }
    return all;
  }

  static Bytes encoded(const std::vector<mpz_class>& values) {
    Bytes bytes(values.size() * Scalar::kBytes);
    for (size_t i = 0; i < values.size(); ++i)
      to_integer(values[i]).to_big_endian(
          std::span(bytes).subspan(i * Scalar::kBytes, Scalar::kBytes));
    return bytes;
  }

  mpz_class r_ = to_mpz(bls12_381().r);
  mpz_class root_ = power(7, (r_ - 1) / 8192);
  reference::Random random_;
};

TEST_P(ScalarsTest, WeighsAndSumsListsOfAnyLength) {
  for (const Curve* curve : {&bls12_381(), &bn254()}) {
    const mpz_class r = to_mpz(curve->r);
    const mpz_class lambda = -to_mpz(curve->p) * to_mpz(curve->p);
    std::vector<Scalar> pool;
    for (const mpz_class& n : extremes(r)) pool.push_back(scalar_of(n));
    for (int i = 0; i < 9; ++i) pool.push_back(scalar_of(random_.below(r)));
    std::vector<Weight> weights = {{}, {1}, {1, 0, true}, {~0U, ~0U}, {~0U, ~0U, true}, {0, 1}};
    for (int i = 0; i < 9; ++i) weights.push_back(Weight::from_bits(random_.word()));

    Lists<WeightedScalar> lists;
    std::vector<Scalar> expected;
    for (size_t list = 0; list < 400; ++list) {
      mpz_class sum = 0;
      for (size_t left = list == 3 ? 700 : list % 3; left > 0; --left) {
        const Scalar& x = pool[random_.index(pool.size())];
        const auto index = static_cast<uint32_t>(random_.index(weights.size()));
        const Weight w = weights[index];
        lists.add({&x, index});
        sum += value_of(x) * (w.low + w.high * lambda) * (w.negative ? -1 : 1);
      }
      lists.close();
      expected.push_back(scalar_of(modulo(sum, r)));
    }
    EXPECT_EQ(scalars(*curve).weighted_sums(weights, lists.views()), expected);
  }
}

TEST_P(ScalarsTest, APolynomialPassesThroughItsCell) {
  std::vector<std::vector<mpz_class>> given;
  std::vector<Bytes> bytes;
  std::vector<CellAndIndex> cells;
  for (const size_t index : {0, 127, 64, 1, 63, 2, 77, 0, 126, 5, 99}) {
    given.push_back(values(kSize, given.size()));
    cells.push_back({bytes.emplace_back(encoded(given.back())).data(), index});
  }
  const std::vector<CellPolynomial> found = scalars().interpolate(cells);
  for (size_t c = 0; c < cells.size(); ++c) {
    for (size_t i = 0; i < kSize; ++i) {
      const mpz_class x = point(cells[c].index * kSize + i);
      mpz_class y = 0;
      for (size_t k = kSize; k-- > 0;) y = (y * x + value_of(found[c][k])) % r_;
      ASSERT_EQ(y, given[c][i]) << c << " " << i;
      ASSERT_LT(value_of(found[c][i]), r_);
      ASSERT_EQ(power(x, kSize), value_of(scalars().domain().powers[cells[c].index]));
    }
  }
}

TEST_P(ScalarsTest, EvaluatesBlobsInsideAndOutsideTheirDomain) {
  constexpr size_t kElements = kSize * kSize;
  std::vector<mpz_class> points(kElements);
  for (size_t i = 0; i < kElements; ++i) points[i] = point(i);

  std::vector<Bytes> bytes;
  std::vector<BlobAndPoint> blobs;
  std::vector<Scalar> expected;
  for (size_t pattern = 0; pattern < 5; ++pattern) {
    const std::vector<mpz_class> given = values(kElements, pattern);
    const uint8_t* blob = bytes.emplace_back(encoded(given)).data();
    const size_t inside = pattern == 0 ? 0 : random_.index(kElements);
    blobs.push_back({blob, scalar_of(points[inside])});
    expected.push_back(scalar_of(given[inside]));

    // The barycentric formula, as one fraction.
    const mpz_class z = pattern == 1 ? 0 : random_.below(r_);
    mpz_class numerator = 0;
    mpz_class denominator = kElements;
    mpz_class poles = 1;
    for (size_t i = 0; i < kElements; ++i) {
      numerator = (numerator * (z - points[i]) + poles * given[i] * points[i]) % r_;
      poles = poles * (z - points[i]) % r_;
    }
    denominator *= poles;
    blobs.push_back({blob, scalar_of(z)});
    expected.push_back(
        scalar_of(modulo(numerator * (power(z, kElements) - 1) * power(denominator, -1), r_)));
  }
  EXPECT_EQ(scalars().evaluate(blobs), expected);
}

INSTANTIATE_TEST_SUITE_P(Kernels, ScalarsTest, ::testing::ValuesIn(kernels_and_model()),
                         kernel_name);

}  // namespace
}  // namespace pairlane::testing
