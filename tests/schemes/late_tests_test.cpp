// Subgroup tests that wait for the pairings, or are read off their loops, let no outsider through.
// In each case here the equation would hold, so only such a test stands before `valid`.
#include "verify/late_tests.h"

#include <gtest/gtest.h>

#include <cstring>

#include "groups/plain_elements.h"
#include "schemes/bls/reduce.h"
#include "tests/engine/reference.h"
#include "tests/schemes/claims.h"

namespace pairlane::testing {
namespace {

// Every prime below 2^32 that divides the cofactor.
template <size_t Degree>
const std::vector<Point<Degree>>& torsion_points() {
  static const auto kAll = [] {
    reference::Random random;
    std::vector<Point<Degree>> all;
    for (const unsigned prime : Degree == 1 ? std::array{3, 11, 10177, 859267, 52437899}
                                            : std::array{13, 23, 2713, 11953, 262069}) {
      all.push_back(reference::Points<Degree>(bls12_381()).point_of_order(prime, random));
    }
    return all;
  }();
  return kAll;
}

template <size_t Degree>
Bytes plus_torsion(ByteView encoded, size_t which, int sign) {
  const Point<Degree>& torsion = torsion_points<Degree>()[which];
  return encoding_of(
      reference::Points<Degree>(bls12_381())
          .add(point_of<Degree>(encoded), sign > 0 ? torsion : negated(bls12_381(), torsion)));
}

void add_torsion(HeldBytes& encoded, size_t which, int sign = 1) {
  encoded =
      (ByteView(encoded).size() == 48 ? plus_torsion<1> : plus_torsion<2>)(encoded, which, sign);
}

// word_of(draw, i) is word i of that draw.
EntropySource chosen_words(std::function<uint64_t(int, size_t)> word_of) {
  return
      [word_of = std::move(word_of), draw = std::make_shared<int>()](std::span<std::byte> bytes) {
        for (size_t i = 0; i < bytes.size() / sizeof(uint64_t); ++i) {
          const uint64_t word = word_of(*draw, i);
          std::memcpy(&bytes[i * sizeof(word)], &word, sizeof(word));
        }
        ++*draw;
        return true;
      };
}

// As weights, the first kills points of order 3, the second those of order 11, and the third none
// outside G1. As signs, each gives claims 1 and 2 the same.
constexpr std::array<uint64_t, 3> kBluntWords = {9, 121, 1};

// They take the twisted loop, with an inversion at each step. A few registers would look ahead.
constexpr size_t kManyHashes = 64;

// One signer's.
Claims under_one_key(Scheme scheme, size_t count) {
  Claims claims;
  for (size_t i = 0; i < count; ++i) {
    claims.push_back(signed_claims(scheme, 1, {.dst = "tag " + std::to_string(i)})[0]);
  }
  return claims;
}

void expect_outsiders_found(const Claims& good, size_t which) {
  for (const bool in_key : {true, false}) {
    Claims claims = good;
    Reasons expected(claims.size(), Reason::kValid);
    // They cancel in a sum with equal weights.
    for (const auto& [place, sign] : {std::pair{1, 1}, {2, -1}}) {
      BlsClaim& claim = claims[place % claims.size()];
      if (claims.size() == 1 && sign < 0) break;
      add_torsion(in_key ? claim.keys[0] : claim.signature, which, sign);
      expected[place % claims.size()] =
          in_key ? Reason::kKeyNotInSubgroup : Reason::kSignatureNotInSubgroup;
    }
    EXPECT_EQ(judge(best_kernel(), claims, {.each = true}), expected) << in_key;
    for (const uint64_t word : {kBluntWords[which % 2], kBluntWords[2]}) {
      const auto blunt = chosen_words([word](int, size_t) { return word; });
      EXPECT_EQ(judge(best_kernel(), claims, {.entropy = blunt}), expected)
          << in_key << ' ' << word;
    }
  }
}

TEST(LateTests, FindEverySmallOrderWhateverTheBatchShares) {
  for (const Scheme scheme : {kMinPkPop, kMinSigPop}) {
    for (const size_t count :
         {size_t{1}, size_t{2}, size_t{4}, size_t{10}, size_t{16}, kManyHashes}) {
      const std::array batches = {signed_claims(scheme, count), under_one_key(scheme, count),
                                  signed_claims(scheme, count, {.same_message = true})};
      for (size_t kind = 0; kind < batches.size(); ++kind) {
        const size_t orders = kind == 0 ? torsion_points<1>().size() : 1;
        for (size_t which = 0; which < orders; ++which) {
          SCOPED_TRACE(::testing::Message()
                       << name(scheme) << ' ' << count << ' ' << kind << ' ' << which);
          expect_outsiders_found(batches[kind], which);
        }
      }
    }
  }
}

TEST(LateTests, FindKeysThatAreSummedBeforeATwistedLoop) {
  Claims claims = signed_claims(kMinPkPop, kManyHashes);
  const Claims cosigners = signed_claims(kMinPkPop, 3, {.same_message = true, .dst = "another"});
  claims.insert(claims.begin(), cosigners.begin(), cosigners.end());
  expect_outsiders_found(claims, 0);
}

TEST(LateTests, FindAKeyThatAllShare) {
  for (const Scheme scheme : {kMinPkPop, kMinSigPop}) {
    Claims claims = under_one_key(scheme, kManyHashes);
    EXPECT_EQ(judge(best_kernel(), claims), Reasons(claims.size(), Reason::kValid));
    add_torsion(claims[0].keys[0], 0);
    for (BlsClaim& claim : claims) claim.keys = claims[0].keys;
    EXPECT_EQ(judge(best_kernel(), claims), Reasons(claims.size(), Reason::kKeyNotInSubgroup));
  }
}

TEST(LateTests, DoNotWaitForKeysThatAreSummed) {
  for (const Scheme scheme : {kMinPkPop, kMinSigPop}) {
    Claims claims = signed_claims(scheme, 1, {.shape = BlsShape::kFastAggregate, .signers = 2});
    add_torsion(claims[0].keys[0], 0);
    add_torsion(claims[0].keys[1], 0, -1);
    EXPECT_EQ(judge(best_kernel(), claims), Reasons{Reason::kKeyNotInSubgroup});
  }
}

TEST(LateTests, KeepTheOrderOfFaults) {
  Claims claims = signed_claims(kMinPkPop, 2);
  for (BlsClaim& claim : claims) add_torsion(claim.keys[0], 0);
  claims[0].signature.edit().pop_back();
  add_torsion(claims[1].signature, 0);
  EXPECT_EQ(judge(best_kernel(), claims), Reasons(2, Reason::kKeyNotInSubgroup));
}

// The first draw is the weights, and the next is the rest of the signatures' screen.
TEST(LateTests, AScreenHasTheWeightsPlanesAndItsOwn) {
  Claims claims = signed_claims(kMinSigPop, kFewestToScreen);
  add_torsion(claims[1].signature, 0);
  add_torsion(claims[2].signature, 0, -1);
  const auto is_found = [&](int telling_draw, size_t word, int bit) {
    const auto entropy = chosen_words([=](int draw, size_t i) {
      return kBluntWords[0] ^ (draw == telling_draw && i == word ? uint64_t{1} << bit : 0);
    });
    return judge(best_kernel(), claims, {.entropy = entropy})[1] == Reason::kSignatureNotInSubgroup;
  };
  EXPECT_FALSE(is_found(-1, 0, 0)) << "the screen is not used";
  constexpr int kOwn = kScreenBits - Weight::kHalfBits;
  for (const int bit : {0, Weight::kHalfBits - 1}) {
    EXPECT_TRUE(is_found(0, 1, bit));
    EXPECT_TRUE(is_found(1, 1, bit));
  }
  EXPECT_TRUE(is_found(1, kFewestToScreen + 1, kOwn - Weight::kHalfBits - 1));
}

// Equation i is e(g1, Q + T) e(g1, -Q - T) or its like, so that one weight serves two points.
class TwoTermsEach {
 public:
  // Both terms of an equation share a point in G1, or each has its own list's.
  explicit TwoTermsEach(bool one_list) {
    const Curve& curve = bls12_381();
    const G2Point outsider = reference::Points<2>(curve).add(curve.g2, torsion_points<2>()[0]);
    const size_t first = equations_.g1.add(curve.g1, false);
    const size_t second = one_list ? first : equations_.g1.add(curve.g1, false);
    for (size_t i = 0; i < kFewestToScreen; ++i) {
      // In two lists, the first has none but members.
      const G2Point& q = i == 1 && one_list ? outsider : curve.g2;
      const G2Point& other = i == 1 ? outsider : curve.g2;
      equations_.terms.add({first, equations_.g2.add(q, true)});
      equations_.terms.add({second, equations_.g2.add(negated(curve, other), true)});
      equations_.terms.close();
    }
  }

  // The weights kill the torsion, and a screen's first four digits are zero.
  [[nodiscard]] Finding of_the_outsider() const {
    const Backend& backend = backend_for(best_kernel(), bls12_381());
    const ParallelFor no_helpers;
    const std::vector<Weight> weights(equations_.size(), Weight{13, 0});
    Screen screen(chosen_words(
        [](int, size_t i) { return (i + 1) * 0x9e3779b97f4a7c15 & ~uint64_t{0xf0000000f}; }));
    const CombinedResult result =
        check_combined(backend, equations_, weights, kShortBlock, no_helpers);
    EXPECT_EQ(result.findings[1], Finding::kHolds);
    return LateTests{backend, equations_, &screen, no_helpers}.after_combination(result)[1];
  }

 private:
  Equations equations_;
};

TEST(LateTests, UseNoPlanesInWhichPointsShareAWeightOrAreMissing) {
  EXPECT_EQ(TwoTermsEach(true).of_the_outsider(), Finding::kHasOutsider);
  EXPECT_EQ(TwoTermsEach(false).of_the_outsider(), Finding::kHasOutsider);
}

}  // namespace
}  // namespace pairlane::testing
