// Pairings and products: the layout of their bytes, directly and through a scheduler.
#include <algorithm>

#include "tests/capi/harness.h"
#include "tests/key_table/known_keys.h"

namespace pairlane {
namespace {

// The first and last residues of the generators' pairing, from tests/vectors.
struct KnownPairing {
  const char* curve;
  const char* first;
  const char* last;
};

void PrintTo(const KnownPairing& known, std::ostream* out) { *out << known.curve; }

class Pairings : public testing::TestWithParam<KnownPairing> {
 protected:
  Pairings() { check(pairlane_curve_find(&handle, GetParam().curve)); }

  template <size_t Degree>
  [[nodiscard]] Bytes affine(const Point<Degree>& point) const {
    Bytes bytes;
    for (const Residues<Degree>& coordinate : {point.x, point.y}) {
      for (const Integer& residue : coordinate) {
        bytes.resize(bytes.size() + curve.field_bytes());
        residue.to_big_endian(std::span(bytes).last(curve.field_bytes()));
      }
    }
    return bytes;
  }

  [[nodiscard]] Bytes minus_g1() const {
    G1Point point = curve.g1;
    bool borrow = false;
    for (size_t i = 0; i < Integer::kWords; ++i) {
      const uint64_t y = point.y[0].words[i];
      point.y[0].words[i] = curve.p.words[i] - y - (borrow ? 1 : 0);
      borrow = borrow ? curve.p.words[i] <= y : curve.p.words[i] < y;
    }
    return affine(point);
  }

  const Curve& curve = *find_curve(GetParam().curve);
  const pairlane_curve* handle = nullptr;
  Bytes g1 = affine(curve.g1);
  Bytes g2 = affine(curve.g2);
  Bytes zeros = Bytes(g1.size());
  Bytes off_curve = affine(G1Point{curve.g1.x, curve.g1.x});
  Handle<pairlane_verifier> verifier = new_verifier();
};

TEST_P(Pairings, GiveKnownValuesAndZerosForBadPoints) {
  EXPECT_EQ(pairlane_curve_g1_size(handle), g1.size());
  EXPECT_EQ(pairlane_curve_g2_size(handle), g2.size());
  const std::vector<pairlane_pair> pairs = {{bytes_of(g1), bytes_of(g2)},
                                            {bytes_of(off_curve), bytes_of(g2)},
                                            {bytes_of(zeros), bytes_of(g2)}};
  const size_t size = pairlane_curve_gt_size(handle);
  std::vector<pairlane_result> results(3);
  Bytes gt(3 * size, 0xff);
  EXPECT_EQ(pairlane_compute_pairings(verifier.get(), results.data(), gt.data(), size, handle,
                                      pairs.data(), 3),
            PAIRLANE_ERROR_ARGUMENT);
  check(pairlane_compute_pairings(verifier.get(), results.data(), gt.data(), gt.size(), handle,
                                  pairs.data(), 3));
  EXPECT_EQ(reasons(results), (Names{"valid", "g1_not_on_curve", "valid"}));

  const auto residue = [&](size_t index) {
    return Integer::from_big_endian(std::span(gt).subspan(index * size / 12, size / 12)).to_hex();
  };
  EXPECT_EQ(residue(0), GetParam().first);
  EXPECT_EQ(residue(11), GetParam().last);
  for (size_t i = 12; i < 36; ++i) EXPECT_EQ(residue(i), i == 24 ? "0x1" : "0x0") << i;

  pairlane_request* request = nullptr;
  check(
      pairlane_submit_pairings(new_scheduler(2).get(), &request, handle, pairs.data(), 3, nullptr));
  const pairlane_report& report = await(request);
  EXPECT_EQ(reasons(report), reasons(results));
  EXPECT_EQ(Bytes(report.gt, report.gt + report.gt_size), gt);
  pairlane_request_free(request);
}

TEST_P(Pairings, ProductsAreValidWhenTheyAreOne) {
  const Bytes minus = minus_g1();
  const std::vector<pairlane_pair> pairs = {{bytes_of(g1), bytes_of(g2)},
                                            {bytes_of(minus), bytes_of(g2)},
                                            {bytes_of(off_curve), bytes_of(g2)}};
  const std::vector<pairlane_product> products = {
      {pairs.data(), 2}, {pairs.data(), 1}, {nullptr, 0}, {pairs.data(), 3}};
  std::vector<pairlane_result> results(4);
  check(pairlane_check_products(verifier.get(), results.data(), handle, products.data(), 4));
  EXPECT_EQ(reasons(results), (Names{"valid", "equation_fails", "valid", "g1_not_on_curve"}));
  EXPECT_EQ(results[3].position, 2U);

  pairlane_request* request = nullptr;
  check(pairlane_submit_products(new_scheduler(2).get(), &request, handle, products.data(), 4,
                                 nullptr));
  EXPECT_EQ(reasons(await(request)), reasons(results));
  pairlane_request_free(request);
}

TEST_P(Pairings, OtherSizesAreReadAsCompressed) {
  const Bytes compressed = known_keys(Group::kG1)[0].key;  // The generator of bls12-381.
  const Bytes minus = minus_g1();
  const std::vector<pairlane_pair> pairs = {
      {bytes_of(compressed), bytes_of(g2)}, {bytes_of(minus), bytes_of(g2)}, {{}, bytes_of(g2)}};
  const std::vector<pairlane_product> products = {{pairs.data(), 2}, {&pairs[2], 1}};
  std::vector<pairlane_result> results(2);
  check(pairlane_check_products(verifier.get(), results.data(), handle, products.data(), 2));
  EXPECT_EQ(results[0].verdict, &curve == &bls12_381() ? PAIRLANE_VALID : PAIRLANE_MALFORMED);
  EXPECT_EQ(results[1].verdict, PAIRLANE_MALFORMED);
}

TEST_P(Pairings, OnlyTheExactSizeIsAffineAndOnlyAllZerosInfinity) {
  Bytes longer = zeros;
  longer.push_back(0);
  zeros.back() = 1;
  for (const Bytes& point : {longer, zeros}) {
    const pairlane_pair pair = {bytes_of(point), bytes_of(g2)};
    const pairlane_product product = {&pair, 1};
    pairlane_result result{};
    check(pairlane_check_products(verifier.get(), &result, handle, &product, 1));
    EXPECT_EQ(result.verdict, PAIRLANE_MALFORMED);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Curves, Pairings,
    testing::Values(
        KnownPairing{"bn254", "0x262b253feda94cfe0da01bde280a3ed6f87e5feb898578b55e1f63739d870e95",
                     "0xf97b5221474526b601f3730a3afa965ceee1b343940c383e5314859e762c97"},
        KnownPairing{"bls12-381",
                     "0x1250ebd871fc0a92a7b2d83168d0d727272d441befa15c50"
                     "3dd8e90ce98db3e7b6d194f60839c508a84305aaca1789b6",
                     "0xf41e58663bf08cf068672cbd01a7ec73baca4d72ca93544"
                     "deff686bfd6df543d48eaa24afe47e1efde449383b676631"}));

TEST(TrustedPairs, SkipTheSubgroupCheckOfPairsButNotOfKeys) {
  Bytes order_three(96);  // (0, 2)
  order_three.back() = 2;
  const Bytes g2 = known_keys(Group::kG2)[0].key;
  const pairlane_pair pair = {bytes_of(order_three), bytes_of(g2)};
  const pairlane_product product = {&pair, 1};
  const pairlane_curve* curve = nullptr;
  check(pairlane_curve_find(&curve, "bls12-381"));
  const auto trusting = new_verifier(PAIRLANE_VERIFIER_TRUSTED_PAIRS);

  pairlane_result result{};
  check(pairlane_check_products(new_verifier().get(), &result, curve, &product, 1));
  EXPECT_EQ(result.reason, PAIRLANE_REASON_G1_NOT_IN_SUBGROUP);
  check(pairlane_check_products(trusting.get(), &result, curve, &product, 1));
  EXPECT_NE(result.verdict, PAIRLANE_MALFORMED);

  Bytes key(48);
  key[0] = 0x80;
  Samples samples(1, {});
  samples.items[0].key = bytes_of(key);
  EXPECT_EQ(verify(trusting.get(), samples.items), Names{"key_not_in_subgroup"});
}

}  // namespace
}  // namespace pairlane
