// The extensions, the group and the pairings.
#include <set>

#include "binary_eta/group.h"
#include "tests/binary_eta/reference.h"
#include "tests/binary_eta/variants.h"

namespace pairlane::eta {
namespace {

using EtaPairing = VariantTest;

// One batch, in which neighbouring lanes differ.
TEST_P(EtaPairing, GivesTheKnownAnswers) {
  const auto known = reference::known_answers(curve());
  ASSERT_GE(known.size(), 3);
  std::vector<const Point*> p;
  std::vector<const Point*> q;
  const auto answer = [&](size_t lane) -> auto& { return known[(lane + 1) % known.size()]; };
  for (int lane = 0; lane < field().lanes; ++lane) {
    p.push_back(&answer(lane).p);
    q.push_back(&answer(lane).q);
  }
  EXPECT_EQ(are_on_curve(curve(), field(), p), std::vector(p.size(), true));
  EXPECT_EQ(are_in_subgroup(curve(), field(), q), std::vector(q.size(), true));
  const std::vector<Value> values = pairings(curve(), field(), p, q);
  for (size_t i = 0; i < p.size(); ++i) EXPECT_TRUE(values.at(i) == answer(i).value) << i;
}

INSTANTIATE_TEST_SUITE_P(, EtaPairing, testing::ValuesIn(all_variants()), variant_name);

// What follows is compiled once for all kernels, so the fastest one tests it.
class EtaCurve : public testing::TestWithParam<const Curve*> {
 protected:
  EtaCurve() {
    for (const EtaKernel& kernel : all_eta_kernels()) {
      if (!kernel.runs_here() || !kernel.serves(shape())) continue;
      field_ = kernel.routines(shape(), Layout::kVertical);
    }
  }
  static const Curve& curve() { return *GetParam(); }
  static const FieldShape& shape() { return *curve().field; }
  [[nodiscard]] const Routines& field() const { return field_; }

  [[nodiscard]] Affine loaded(const Point& p) const { return Affine::load(field_, std::array{&p}); }
  [[nodiscard]] Point add(const Point& p, const Point& q) const {
    const Projective total = sum(curve(), Projective::from(loaded(p)), Projective::from(loaded(q)));
    return total.to_affine().lane(0);
  }
  [[nodiscard]] std::vector<Point> samples(uint64_t count) const {
    std::vector<uint64_t> indices(count);
    std::iota(indices.begin(), indices.end(), -count / 2);
    return sample_points(curve(), field_, indices);
  }

 private:
  Routines field_;
};

TEST_P(EtaCurve, HasTheGeneratorOfTheVectors) {
  const auto known = reference::known_answers(curve());
  EXPECT_TRUE(curve().generator() == known.at(0).p);
  EXPECT_TRUE(pairings(curve(), field(), std::array{&known[0].p}, std::array{&known[0].q}).at(0) ==
              known[0].value);
}

TEST_P(EtaCurve, MultipliesInTheExtensionAsTheSchoolbookDoes) {
  std::mt19937_64 random(5);
  std::vector<Value> factors(2, Value(curve().embedding_degree()));
  for (Value& factor : factors) {
    for (Coefficients& c : factor) c = reference::random_element(shape(), random);
  }
  EXPECT_TRUE(product(curve(), field(), factors) ==
              reference::multiply(shape(), factors[0], factors[1]));
}

TEST_P(EtaCurve, IsBilinearAndNotDegenerate) {
  const std::vector<Point> points = samples(3);
  const Point& a = points[0];
  const Point& b = points[1];
  const Point& c = points[2];
  const Point both = add(a, b);
  const Point minus_a = negated(curve(), loaded(a)).lane(0);
  const auto e = pairings(curve(), field(), std::array{&a, &b, &both, &c, &c, &c, &minus_a},
                          std::array{&c, &c, &c, &a, &b, &both, &c});
  const Value one = product(curve(), field(), {});
  EXPECT_TRUE(e[2] == reference::multiply(shape(), e[0], e[1]));
  EXPECT_TRUE(e[5] == product(curve(), field(), std::array{e[3], e[4]}));
  EXPECT_TRUE(one == product(curve(), field(), std::array{e[0], e[6]}));
  EXPECT_FALSE(one == e[0]);
}

TEST_P(EtaCurve, SamplesDistinctPointsOfTheSubgroup) {
  const std::vector<Point> points = samples(19);
  EXPECT_EQ(are_on_curve(curve(), field(), addresses(points)), std::vector(19, true));
  EXPECT_EQ(are_in_subgroup(curve(), field(), addresses(points)), std::vector(19, true));
  std::set<decltype(Coefficients::planes)> xs;
  for (const Point& point : points) xs.insert(point.x.planes);
  EXPECT_EQ(xs.size(), points.size());
}

TEST_P(EtaCurve, FindsAPointOffTheCurveInAnyLane) {
  const std::vector<Point> good = samples(9);
  for (size_t i = 0; i < good.size(); ++i) {
    std::vector<Point> points = good;
    points[i].y = reference::add(shape(), points[i].y, reference::monomial(shape().degree - 1 - i));
    std::vector expected(good.size(), true);
    expected[i] = false;
    EXPECT_EQ(are_on_curve(curve(), field(), addresses(points)), expected) << i;
  }
}

// Every point outside the subgroup is one over GF(p), plus infinity or a point of the subgroup.
TEST_P(EtaCurve, RefusesEveryOtherCoset) {
  const int p = shape().characteristic;
  const std::vector<Point> good = samples(p * p);
  std::vector<Point> points = {good[0]};
  std::vector<bool> expected = {true};
  int small_points = 1;
  for (int i = 0; i < p * p; ++i) {
    const Point small = {Coefficients::constant(i / p), Coefficients::constant(i % p)};
    if (!are_on_curve(curve(), field(), std::array{&small})[0]) continue;
    ++small_points;
    points.insert(points.end(), {small, add(small, good[i]), good[i]});
    expected.insert(expected.end(), {false, false, true});
  }
  EXPECT_EQ(small_points, curve().cofactor);
  EXPECT_EQ(are_on_curve(curve(), field(), addresses(points)), std::vector(points.size(), true));
  EXPECT_EQ(are_in_subgroup(curve(), field(), addresses(points)), expected);
}

INSTANTIATE_TEST_SUITE_P(, EtaCurve,
                         testing::Values(find_curve("eta2-1223"), find_curve("eta2-3041"),
                                         find_curve("eta3-509")),
                         [](const auto& tested) {
                           return std::to_string(tested.param->field->degree);
                         });

TEST(EtaKernels, ANamedModeOrMultiplierIsNeverReplaced) {
  for (const EtaKernel& eta_kernel : all_eta_kernels()) {
    if (!eta_kernel.runs_here()) continue;
    Kernel kernel{};
    kernel.name = eta_kernel.kernel;
    const EtaKernel* found = find_eta_kernel(kernel, kField1223, eta_kernel.multiplier());
    ASSERT_NE(found, nullptr);
    EXPECT_EQ(found->kernel, eta_kernel.kernel);
    EXPECT_EQ(found->multiplier(), eta_kernel.multiplier());
    EXPECT_GE(find_eta_kernel(kernel, kField1223, Multiplier::kAuto), &eta_kernel);
    EXPECT_EQ(find_eta_kernel(kernel, kField509, Multiplier::kClmul), nullptr);
    EXPECT_EQ(eta_kernel.routines(kField1223, Mode::kVertical, 1).span, 1);
    EXPECT_EQ(eta_kernel.routines(kField1223, Mode::kHorizontal, 64).lanes, 1);
  }
}

TEST(EtaKernels, AutoFillsLanesOnlyWhereThatPays) {
  for (const EtaKernel& kernel : all_eta_kernels()) {
    if (!kernel.runs_here() || kernel.kernel == "scalar") continue;
    EXPECT_EQ(kernel.routines(kField1223, Mode::kAuto, 1).lanes, 1) << kernel.kernel;
    EXPECT_EQ(kernel.routines(kField1223, Mode::kAuto, 64).lanes > 1,
              kernel.multiplier() == Multiplier::kClmul)
        << kernel.kernel << ' ' << kernel.instruction;
  }
}

TEST(EtaKernels, EachHasAMultiplicationOfItsOwn) {
  std::set<Routines::Binary> seen;
  for (const auto& [curve, kernel, layout] : all_variants()) {
    if (!kernel->runs_here()) continue;
    EXPECT_TRUE(seen.insert(kernel->routines(*curve->field, layout).multiply).second)
        << curve->name << ' ' << kernel->kernel << ' ' << kernel->instruction;
  }
}

}  // namespace
}  // namespace pairlane::eta
