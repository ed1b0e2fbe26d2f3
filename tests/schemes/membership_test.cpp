// The screen for subgroups passes members, and no outsider however it is placed.
#include "groups/membership.h"

#include <gtest/gtest.h>

#include "groups/plain_elements.h"
#include "tests/engine/reference.h"
#include "tests/schemes/claims.h"

namespace pairlane::testing {
namespace {

constexpr size_t kScreened = 128;

template <size_t Degree>
class ScreenedPoints {
 public:
  using P = Point<Degree>;

  explicit ScreenedPoints(const Curve& curve, size_t count = kScreened)
      : curve_(curve), law_(curve), expected_(count, true) {
    const auto pairs = sample_pairs(best_kernel(), curve, 1, 0, kScreened);
    for (size_t i = 0; i < count; ++i) {
      const auto& [g1, g2] = pairs[i % kScreened];
      points_.push_back(std::get<Degree - 1>(std::tie(g1, g2)));
    }
  }

  // Moves two points by opposite points of that order, so that their sum stays in the subgroup.
  void spoil(size_t first, size_t second, unsigned order) {
    const P torsion = law_.point_of_order(order, random_);
    points_[first] = law_.add(points_[first], torsion);
    points_[second] = law_.add(points_[second], negated(curve_, torsion));
    expected_[first] = expected_[second] = false;
  }

  [[nodiscard]] bool judged_right(Screen& screen) const {
    const Backend& backend = backend_for(best_kernel(), curve_);
    const std::vector<NativePoint<Degree>> natives(points_.begin(), points_.end());
    return members<Degree>(backend, natives, {.screen = &screen}, nullptr) == expected_;
  }
  [[nodiscard]] bool judged_right(const EntropySource& entropy) const {
    Screen screen(entropy);
    return judged_right(screen);
  }

 private:
  const Curve& curve_;
  reference::Points<Degree> law_;
  reference::Random random_;
  std::vector<P> points_;
  std::vector<bool> expected_;
};

bool seeded_entropy(std::span<std::byte> bytes) {
  reference::Random random;
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(random.index(256));
  return true;
}

// Every point gets the same digits, so an outsider's torsion cancels its partner's.
bool uniform_digits(std::span<std::byte> bytes) {
  std::ranges::fill(bytes, std::byte{0x11});
  return true;
}

template <size_t Degree>
void expect_outsiders_found(const Curve& curve, std::initializer_list<unsigned> orders) {
  EXPECT_TRUE(ScreenedPoints<Degree>(curve).judged_right(seeded_entropy));
  for (const unsigned order : orders) {
    ScreenedPoints<Degree> batch(curve);
    batch.spoil(order % kScreened, kScreened - 1, order);
    EXPECT_TRUE(batch.judged_right(seeded_entropy)) << order;
    EXPECT_FALSE(batch.judged_right(uniform_digits)) << "the screen is not used";
  }
}

TEST(Screens, FindsOutsidersThatCancelInAPlainSum) {
  expect_outsiders_found<1>(bls12_381(), {3, 11, 10177});
  expect_outsiders_found<2>(bls12_381(), {13, 23, 2713});
  expect_outsiders_found<2>(bn254(), {10069});
}

TEST(Screens, FindsOutsidersInEverySliceOfALargeBatch) {
  for (const size_t place : {0, 4095, 4098}) {
    ScreenedPoints<1> batch(bls12_381(), 4100);
    batch.spoil(place, place + 1, 3);
    EXPECT_TRUE(batch.judged_right(seeded_entropy)) << place;
  }
}

TEST(Screens, WithoutRandomnessEachPointIsTested) {
  ScreenedPoints<1> batch(bls12_381());
  batch.spoil(0, 1, 3);
  EXPECT_TRUE(batch.judged_right(nullptr));
  EXPECT_TRUE(
      batch.judged_right([](std::span<std::byte> bytes) { return !uniform_digits(bytes); }));
  EXPECT_TRUE(batch.judged_right([](std::span<std::byte>) { return true; }));
}

TEST(Screens, PauseAfterAFailure) {
  const ScreenedPoints<1> good(bls12_381());
  ScreenedPoints<1> bad(bls12_381());
  bad.spoil(0, 1, 3);
  int attempts = 0;
  Screen screen([&](std::span<std::byte> bytes) {
    ++attempts;
    return seeded_entropy(bytes);
  });
  for (int i = 0; i < 9; ++i) EXPECT_TRUE(bad.judged_right(screen));
  EXPECT_EQ(attempts, 1);
  for (int i = 0; i < 2; ++i) EXPECT_TRUE(good.judged_right(screen));
  EXPECT_EQ(attempts, 3);
}

// How many random bits of the first point, each by itself, give it away.
template <size_t Degree>
int telling_bits(unsigned order) {
  ScreenedPoints<Degree> batch(bls12_381());
  batch.spoil(0, 1, order);
  int telling = 0;
  for (size_t list = 0; list < 4 - Degree; ++list) {
    for (size_t bit = 0; bit < 32 * Degree; ++bit) {
      const auto all_but_one_bit_alike = [&](std::span<std::byte> bytes) {
        uniform_digits(bytes);
        bytes[list * kScreened * sizeof(uint64_t) + bit / 8] ^= std::byte{1} << (bit % 8);
        return true;
      };
      if (batch.judged_right(all_but_one_bit_alike)) ++telling;
    }
  }
  return telling;
}

TEST(Screens, HasAsManyBitsAsItsBoundClaims) {
  EXPECT_EQ(telling_bits<1>(3), kScreenBits);
  EXPECT_EQ(telling_bits<2>(13), kScreenBits);
}

// The proof for four digits needs it.
TEST(Screens, NoTwistHasPointsOfOrderThree) {
  for (const Curve* curve : built_in_curves()) {
    EXPECT_NE(reference::Points<2>(*curve).cofactor() % 3, 0) << curve->name;
  }
}

TEST(Screens, GivesTheReasonsOfExactTests) {
  Claims claims = signed_claims(kMinPkPop, kScreened + 2, {.same_message = true});
  Reasons expected(claims.size(), Reason::kValid);
  reference::Random random;
  const reference::Points<1> g1(bls12_381());
  const reference::Points<2> g2(bls12_381());
  // The key's torsion does not change its pairings, so nothing else would refuse it.
  claims[5].keys[0] =
      encoding_of(g1.add(point_of<1>(claims[5].keys[0]), g1.point_of_order(3, random)));
  claims[9].signature =
      encoding_of(g2.add(point_of<2>(claims[9].signature), g2.point_of_order(13, random)));
  expected[5] = Reason::kKeyNotInSubgroup;
  expected[9] = Reason::kSignatureNotInSubgroup;

  for (const bool each : {false, true}) {
    int draws = 0;
    const auto counted = [&](std::span<std::byte> bytes) {
      ++draws;
      return seeded_entropy(bytes);
    };
    EXPECT_EQ(judge(best_kernel(), claims, {.each = each, .entropy = counted}), expected);
    EXPECT_EQ(draws, each ? 0 : 3);  // Two screens, and the weights.
  }
}

}  // namespace
}  // namespace pairlane::testing
