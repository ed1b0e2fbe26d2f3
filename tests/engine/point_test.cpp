// Comparisons of points, which the subgroup tests rest on but seldom bring this close.
#include "engine/group/point.h"

#include <gtest/gtest.h>

#include "kernels/scalar/fields.h"

namespace pairlane::testing {
namespace {

TEST(ProjectivePoints, AreEqualOnlyIfBothCoordinatesAre) {
  using F = fields::PortableScalar::For<Bls12Shape>;
  const PrimeField<F> field(bls12_381());
  const PrimeField<F>::Scope scope(field);
  const auto point = [](int x, int y, int z) {
    return Projective<Fp<F>>{small_constant<F>(x), small_constant<F>(y), small_constant<F>(z)};
  };
  EXPECT_EQ(equal(point(2, 3, 1), point(4, 6, 2)), kAllLanes<F>);
  EXPECT_EQ(equal(point(2, 3, 1), point(5, 6, 2)), 0);
  EXPECT_EQ(equal(point(2, 3, 1), point(4, -6, 2)), 0);
  EXPECT_EQ(equal(point(2, 3, 1), point(0, 1, 0)), 0);
  EXPECT_EQ(equal(point(0, 3, 0), point(0, 1, 0)), kAllLanes<F>);
}

}  // namespace
}  // namespace pairlane::testing
