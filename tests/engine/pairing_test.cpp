#include <gtest/gtest.h>
#include <simdjson.h>

#include "groups/point_codec.h"
#include "tests/engine/reference.h"
#include "tests/kernels.h"

namespace pairlane::testing {
namespace {

using reference::Element;
using reference::from_gt;
using reference::Points;
using reference::Random;
using reference::Sextic;
using reference::sextic_one;

constexpr std::array kAllCoordinates = {Coordinates::kProjective, Coordinates::kJacobian,
                                        Coordinates::kAffine};

class PairingTest : public BackendTest {
 protected:
  static std::vector<Gt> pairings(const Lists<NativePair>& lists,
                                  Coordinates coordinates = Coordinates::kAuto) {
    std::vector<Gt> values = backend().run(op::MillerProduct{coordinates}, lists.views());
    return backend().run(op::FinalExponentiation{}, values);
  }

  static std::vector<Gt> pairings(const std::vector<PointPair>& pairs,
                                  Coordinates coordinates = Coordinates::kAuto) {
    return backend().run(op::FinalExponentiation{}, miller_values(backend(), pairs, coordinates));
  }

  static PointPair multiples(const mpz_class& a, const mpz_class& b) {
    return {Points<1>(curve()).multiply(curve().g1, a), Points<2>(curve()).multiply(curve().g2, b)};
  }

  static Sextic of_generators() { return from_gt(curve(), pairings({multiples(1, 1)})[0]); }

  Random random_;
};

template <size_t Count>
Residues<Count> residues_of(simdjson::dom::array numbers) {
  Residues<Count> residues;
  for (size_t i = 0; i < Count; ++i) {
    residues[i] = Integer::from_hex(std::string_view(numbers.at(i))).value();
  }
  return residues;
}

TEST_P(PairingTest, RaisesEachValueToItsOwnPower) {
  const mpz_class r = to_mpz(curve().r);
  const Sextic g = of_generators();
  const Gt base = reference::to_gt(g);
  std::vector<op::Power::Item> items;
  std::vector<std::optional<Gt>> expected;
  for (const mpz_class& k : std::vector<mpz_class>{0, 1, -1, 16, -255, random_.word()}) {
    items.push_back({base, to_integer(abs(k)), k < 0});
    expected.emplace_back(reference::to_gt(power(g, modulo(k, r))));
  }
  items.insert(items.end(), {{base, curve().r}, {Gt{}, {{1}}}, {Gt{Integer{{2}}}, {}}});
  expected.insert(expected.end(), {kGtOne, std::nullopt, std::nullopt});
  EXPECT_EQ(backend().run(op::Power{}, items), expected);
}

TEST_P(PairingTest, GivesTheKnownAnswers) {
  std::vector<PointPair> pairs;
  std::vector<Gt> expected;
  simdjson::dom::parser parser;
  const std::string path = PAIRLANE_SOURCE_DIR "/tests/vectors/" + curve().name + ".jsonl";
  for (const simdjson::dom::element record : parser.load_many(path)) {
    const auto g1 = residues_of<2>(record["g1"]);
    pairs.push_back({{{g1[0]}, {g1[1]}},
                     {residues_of<2>(record["g2"].at(0)), residues_of<2>(record["g2"].at(1))}});
    expected.push_back(residues_of<12>(record["gt"]));
  }
  ASSERT_FALSE(pairs.empty());
  EXPECT_EQ(pairings(pairs), expected);
}

TEST_P(PairingTest, IsBilinearOverListsOfAnyLength) {
  const Sextic base = of_generators();
  ASSERT_NE(base, sextic_one(curve()));
  Lists<NativePair> lists;
  std::vector<Gt> expected;
  for (const size_t length : {1, 2, 0, 3, 1, 1, 19, 1, 2}) {
    mpz_class exponent = 0;
    for (size_t k = 0; k < length; ++k) {
      const mpz_class a = random_.index(1 << 16);
      const mpz_class b = random_.index(1 << 16);
      const auto [p, q] = multiples(a, b);
      lists.add({p, q});
      exponent += a * b;
    }
    lists.close();
    expected.push_back(to_gt(power(base, exponent)));
  }
  for (const Coordinates coordinates : kAllCoordinates)
    EXPECT_EQ(pairings(lists, coordinates), expected);
}

TEST_P(PairingTest, NoPairDisturbsAnotherLane) {
  std::vector<PointPair> ordinary;
  for (size_t lane = 0; lane < lanes(); ++lane)
    ordinary.push_back(multiples(lane + 2, 3 * lane + 1));
  const std::vector<Gt> alone = pairings(ordinary);

  // A point of small order drives the loop through infinity.
  const Points<2> twist(curve());
  const PointPair stray = {curve().g1, curve().family == CurveFamily::kBls12
                                           ? twist.point_of_order(13, random_)
                                           : twist.random_point(random_)};
  size_t turn = 0;
  for (const PointPair& special :
       {multiples(0, 5), multiples(5, 0), multiples(0, 0), stray, PointPair{{}, stray.g2}}) {
    const bool outside = special.g2 == stray.g2;
    for (size_t lane = 0; lane < lanes(); ++lane) {
      std::vector<PointPair> pairs = ordinary;
      std::vector<Gt> expected = alone;
      pairs[lane] = special;
      const Coordinates coordinates = kAllCoordinates[turn++ % 3];
      expected[lane] = outside ? Gt{} : kGtOne;
      EXPECT_EQ(pairings(pairs, coordinates), expected) << "lane " << lane;
    }
  }
}

TEST_P(PairingTest, SeesOnlyThePartOfAPointThatLiesInG1) {
  const Points<1> points(curve());
  const auto [member, q] = multiples(5, 7);
  const Gt of_member = pairings({{member, q}})[0];
  // On a BN curve, this is infinity.
  std::vector<G1Point> strays = {points.multiply(points.random_point(random_), to_mpz(curve().r))};
  for (const unsigned prime : {3U, 11U}) {
    if (points.cofactor() % prime == 0) strays.push_back(points.point_of_order(prime, random_));
  }
  std::vector<PointPair> pairs;
  std::vector<Gt> expected;
  for (const G1Point& stray : strays) {
    pairs.insert(pairs.end(), {{stray, q}, {points.add(member, stray), q}});
    expected.insert(expected.end(), {kGtOne, of_member});
  }
  for (const Coordinates coordinates : kAllCoordinates)
    EXPECT_EQ(pairings(pairs, coordinates), expected);
}

TEST_P(PairingTest, GivesZeroWhereTheWalkedPointIsOutsideG2) {
  if (curve().name != "bn158") {
    ASSERT_TRUE(curve().loop_tests_g2);
  }
  const Points<2> twist(curve());
  const auto [p, q] = multiples(5, 7);
  std::vector<PointPair> pairs = {{p, twist.random_point(random_)}};
  for (const unsigned prime : {13, 23, 2713, 11953, 262069, 10069, 5864401}) {
    if (twist.cofactor() % prime != 0) continue;
    const G2Point torsion = twist.point_of_order(prime, random_);
    pairs.insert(pairs.end(), {{p, torsion}, {p, twist.add(q, torsion)}, {{}, torsion}});
  }
  for (const Coordinates coordinates : kAllCoordinates) {
    EXPECT_EQ(pairings(pairs, coordinates), std::vector<Gt>(pairs.size()));
  }
}

TEST_P(PairingTest, TheFinalExponentiationIsTheDocumentedPower) {
  const mpz_class p = to_mpz(curve().p);
  const mpz_class u = to_mpz(curve().u_magnitude) * (curve().u_negative ? -1 : 1);
  const mpz_class r = to_mpz(curve().r);
  mpz_class exponent;
  mpz_pow_ui(exponent.get_mpz_t(), p.get_mpz_t(), 12);
  const mpz_class factor =
      curve().family == CurveFamily::kBls12 ? mpz_class(3) : 2 * u * (6 * u * u + 3 * u + 1);

  Sextic f;
  for (Element& coefficient : f) coefficient = random_.element(curve(), 2);
  const Sextic exact = power(f, (exponent - 1) / r);
  for (const auto& [choice, value] :
       {std::pair{Exponent::kExact, exact}, {Exponent::kFast, power(exact, factor + r)}}) {
    std::vector<Gt> values = {Gt{}, to_gt(f), kGtOne};
    values = backend().run(op::FinalExponentiation{choice}, values);
    EXPECT_EQ(values, (std::vector{Gt{}, to_gt(value), kGtOne}));
  }
}

TEST(Bls12Curve, HasItsGeneratorOfG2OverTheCofactorOfG1) {
  const Curve& curve = bls12_381();
  const Points<2> twist(curve);
  EXPECT_TRUE(twist.multiply(curve.g2_over_cofactor, to_mpz(curve.r)).is_infinity());
  EXPECT_EQ(twist.multiply(curve.g2_over_cofactor, 1 + to_mpz(curve.u_magnitude)), curve.g2);
}

TEST(Bls12Curve, HasItsGeneratorForTheTwistedLoop) {
  const Curve& curve = bls12_381();
  const mpz_class u = -to_mpz(curve.u_magnitude);
  EXPECT_EQ(Points<1>(curve).multiply(curve.g1, u * u + u), curve.g1_for_twisted_loop);
}

INSTANTIATE_TEST_SUITE_P(Kernels, PairingTest, kernels_and_curves(), backend_name);

class TwistedLoopTest : public KernelTest {
 protected:
  // Few registers look ahead for their slopes, and many invert at each step. Both must agree.
  static std::vector<Gt> pairings(const Lists<NativePair>& lists) {
    const Backend& backend = backend_for(kernel(), bls12_381());
    const auto values_of = [&](ListViews<NativePair> some) {
      return backend.run(op::FinalExponentiation{}, backend.run(op::MillerProduct{}, some));
    };
    const auto views = lists.views();
    const std::vector<Gt> by_register =
        join_slices(nullptr, views.size(), backend.lanes(), [&](size_t first, size_t count) {
          return values_of(std::span(views).subspan(first, count));
        });
    std::vector<std::span<const NativePair>> many;
    while (many.size() < 5 * backend.lanes()) many.insert(many.end(), views.begin(), views.end());
    EXPECT_TRUE(
        std::ranges::equal(by_register, std::span<const Gt>(values_of(many)).first(views.size())));
    return by_register;
  }

  const Curve& curve_ = bls12_381();
  const Points<1> points_ = Points<1>(curve_);
  const Points<2> twist_ = Points<2>(curve_);
  Random random_;
};

TEST_P(TwistedLoopTest, IsTheAtePairingOfTheClearedPoint) {
  const mpz_class u = -to_mpz(curve_.u_magnitude);
  std::vector<NativePair> twisted;
  std::vector<NativePair> ate;
  const G2Point any = twist_.random_point(random_);
  for (const G2Point& q : {any, curve_.g2, twist_.point_of_order(13, random_), G2Point{}}) {
    const G2Point cleared = twist_.multiply(q, 3 * (u * u - 1) * twist_.cofactor());
    for (const int k : {0, 1, 12345}) {
      twisted.push_back({points_.multiply(curve_.g1, k), q, Loop::kTwisted});
      ate.push_back({points_.multiply(curve_.g1_for_twisted_loop, k), cleared});
    }
  }
  // Each alone, and then lists in which the loops alternate.
  Lists<NativePair> mixed;
  Lists<NativePair> expected;
  for (size_t i = 0; i < ate.size() + 3; ++i) {
    for (size_t k = 0; k < (i < ate.size() ? 1 : i - 9); ++k) {
      const size_t chosen = (i + k) % ate.size();
      mixed.add(k % 2 == 0 ? twisted[chosen] : ate[chosen]);
      expected.add(ate[chosen]);
    }
    mixed.close();
    expected.close();
  }
  const std::vector<Gt> values = pairings(mixed);
  EXPECT_NE(values[1], kGtOne);
  EXPECT_EQ(values, pairings(expected));
}

TEST_P(TwistedLoopTest, GivesZeroWhereTheWalkedPointIsOutsideG1) {
  const NativePair ordinary = {curve_.g1, twist_.random_point(random_), Loop::kTwisted};
  Lists<NativePair> lists;
  const auto add = [&](const NativePair& pair) {
    lists.add(pair);
    lists.close();
  };
  // With one ordinary list in three, each lane has outsiders for neighbours.
  for (const unsigned prime : {3, 11, 10177, 859267, 52437899}) {
    const G1Point torsion = points_.point_of_order(prime, random_);
    add(ordinary);
    add({points_.add(curve_.g1, torsion), ordinary.g2, Loop::kTwisted});
    add({torsion, prime == 11 ? NativeG2{} : ordinary.g2, Loop::kTwisted});
  }
  const std::vector<Gt> values = pairings(lists);
  EXPECT_NE(values[0], Gt{});
  for (size_t i = 0; i < values.size(); ++i)
    EXPECT_EQ(values[i], i % 3 == 0 ? values[0] : Gt{}) << i;
}

INSTANTIATE_TEST_SUITE_P(Kernels, TwistedLoopTest, ::testing::ValuesIn(kernels_and_model()),
                         kernel_name);

}  // namespace
}  // namespace pairlane::testing
