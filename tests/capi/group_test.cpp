// Group operations, against the textbook arithmetic of tests/engine/reference.h.
#include "groups/hash_to_bn254.h"
#include "groups/plain_elements.h"
#include "tests/capi/decoded_harness.h"
#include "tests/key_table/known_keys.h"

namespace pairlane {
namespace {

template <size_t Degree>
struct PointsUnderTest : GroupUnderTest {
  explicit PointsUnderTest(const char* name, uint32_t flags = 0)
      : GroupUnderTest(name, Degree, flags), curve(*find_curve(name)) {}

  [[nodiscard]] Bytes affine(const Point<Degree>& point) const {
    return encode_affine(point, plain_layout(curve));
  }
  [[nodiscard]] Bytes multiple(const mpz_class& k) const {
    return affine(points.multiply(generator<Degree>(curve), modulo(k, r)));
  }

  const Curve& curve;
  mpz_class r = to_mpz(curve.r);
  reference::Points<Degree> points{curve};
  reference::Random random;
};

class Groups : public testing::TestWithParam<const char*> {
 protected:
  static void in_g1_and_g2(const auto& test) {
    test(PointsUnderTest<1>(GetParam()));
    test(PointsUnderTest<2>(GetParam()));
  }

  [[nodiscard]] Bytes pairing(const Bytes& g1, const Bytes& g2) const {
    Bytes value(gt.size);
    pairlane_result result;
    const pairlane_pair pair = {bytes_of(g1), bytes_of(g2)};
    check(pairlane_compute_pairings(gt.verifier, &result, value.data(), value.size(),
                                    gt.group.curve, &pair, 1));
    return value;
  }

  GroupUnderTest gt{GetParam(), PAIRLANE_GT};
};

INSTANTIATE_TEST_SUITE_P(Curves, Groups, testing::Values("bls12-381", "bn254", "bn158", "bn638"));

TEST_P(Groups, HaveTheirPrimes) {
  const Curve& curve = *find_curve(GetParam());
  Bytes p(curve.field_bytes());
  Bytes r(100, 0xee);
  check(pairlane_curve_primes(gt.group.curve, p.data(), p.size(), r.data(), r.size()));
  EXPECT_EQ(p, big_endian(to_mpz(curve.p), p.size()));
  EXPECT_EQ(r, big_endian(to_mpz(curve.r), r.size()));
  EXPECT_EQ(pairlane_curve_primes(gt.group.curve, p.data(), p.size() - 1, r.data(), r.size()),
            PAIRLANE_ERROR_ARGUMENT);
}

TEST_P(Groups, AddAndNegate) {
  in_g1_and_g2([](auto g) {
    for (const auto& list : std::vector<std::vector<int>>{{}, {0}, {3, 3}, {3, -3}, {2, 0, 5, 9}}) {
      std::vector<Bytes> elements;
      int total = 0;
      for (const int k : list) {
        elements.push_back(g.multiple(k));
        total += k;
      }
      const GroupOutput sum = g.combine(pairlane_group_add, elements);
      EXPECT_EQ(reasons(sum.results), Names{"valid"});
      EXPECT_EQ(sum.elements[0], g.multiple(total));
    }
    EXPECT_EQ(g.each(pairlane_group_negate, {g.multiple(7), g.multiple(0)}).elements,
              (std::vector{g.multiple(-7), g.multiple(0)}));
  });
}

TEST_P(Groups, WorkInPlace) {
  in_g1_and_g2([](auto g) {
    Bytes element = g.multiple(7);
    const pairlane_bytes input = bytes_of(element);
    pairlane_result result;
    const auto negate = [&] {
      check(pairlane_group_negate(g.verifier, &result, element.data(), element.size(), &g.group,
                                  &input, 1));
    };
    negate();
    EXPECT_EQ(element, g.multiple(-7));
    element.back() ^= 1;
    negate();
    EXPECT_EQ(result.verdict, PAIRLANE_MALFORMED);
  });
}

TEST_P(Groups, MultiplyByScalarsOfAnySize) {
  in_g1_and_g2([](auto g) {
    const mpz_class largest = (mpz_class(1) << 640) - 1;
    std::vector<Bytes> scalars = {{}, {1}};
    std::vector<Bytes> expected = {g.multiple(0), g.multiple(3)};
    for (const mpz_class& k : std::vector<mpz_class>{g.r - 1, g.r, g.random.below(g.r), largest}) {
      scalars.push_back(big_endian(k, PAIRLANE_MAX_SCALAR_SIZE));
      expected.push_back(g.multiple(3 * k));
    }
    scalars.emplace_back(PAIRLANE_MAX_SCALAR_SIZE + 1, 1);
    expected.push_back(g.multiple(0));
    const GroupOutput output = g.multiply(std::vector(scalars.size(), g.multiple(3)), scalars);
    EXPECT_EQ(output.elements, expected);
    EXPECT_EQ(reasons(output.results).back(), "scalar_too_long");
    EXPECT_EQ(output.results.back().position, PAIRLANE_NO_POSITION);
    EXPECT_EQ(g.multiply({g.multiple(0)}, {{5}}).elements[0], g.multiple(0));
  });
}

TEST_P(Groups, RefuseBadPointsUnlessTrustedAndNameTheirTerm) {
  in_g1_and_g2([]<size_t Degree>(PointsUnderTest<Degree> g) {
    const bool compresses = g.curve.family == CurveFamily::kBls12;
    const std::string prefix = Degree == 1 ? "g1_" : "g2_";
    Bytes off_curve = g.multiple(1);
    off_curve.back() ^= 1;
    const Bytes outsider = g.affine(g.points.random_point(g.random));
    const std::vector<Bytes> elements = {
        g.multiple(1), {1, 2}, Bytes(g.size, 0xff), off_curve, outsider};
    const Names expected = {"valid", prefix + (compresses ? "bad_length" : "bad_encoding"),
                            prefix + "out_of_range", prefix + "not_on_curve",
                            g.points.cofactor() == 1 ? "valid" : prefix + "not_in_subgroup"};
    const GroupOutput validated = g.each(pairlane_group_validate, elements);
    EXPECT_EQ(reasons(validated.results), expected);
    EXPECT_EQ(validated.elements[0], elements[0]);
    EXPECT_EQ(validated.elements[3], Bytes(g.size));
    EXPECT_EQ(reasons(g.each(pairlane_group_negate, elements).results), expected);
    EXPECT_EQ(reasons(g.multiply(elements, std::vector<Bytes>(5, {2})).results), expected);
    for (size_t i = 1; i < elements.size(); ++i) {
      for (const auto function : {pairlane_group_add, pairlane_group_multi_scalar}) {
        const auto results = g.combine(function, {elements[0], elements[i]}, {{1}, {}}).results;
        EXPECT_EQ(reasons(results)[0], expected[i]);
        EXPECT_EQ(results[0].position, expected[i] == "valid" ? PAIRLANE_NO_POSITION : 1);
      }
    }
    g.group.flags = PAIRLANE_GROUP_TRUSTED_ELEMENTS;
    EXPECT_EQ(reasons(g.each(pairlane_group_validate, {off_curve, outsider}).results),
              (Names{expected[3], "valid"}));
  });
}

TEST_P(Groups, ThePairingIsBilinear) {
  PointsUnderTest<1> g1(GetParam());
  const PointsUnderTest<2> g2(GetParam());
  const mpz_class a = g1.random.below(g1.r);
  const auto scalar = [](const mpz_class& k) { return big_endian(k, PAIRLANE_MAX_SCALAR_SIZE); };
  const auto power = [&](const mpz_class& k) { return pairing(g1.multiple(k), g2.multiple(1)); };
  const Bytes base = power(1);
  EXPECT_EQ(gt.multiply({base, base, base}, {scalar(3 * a), {}, scalar(g1.r)}).elements,
            (std::vector{pairing(g1.multiple(a), g2.multiple(3)), power(0), power(0)}));
  EXPECT_EQ(gt.each(pairlane_group_negate, {base, power(0)}).elements,
            (std::vector{power(-1), power(0)}));
  EXPECT_EQ(gt.combine(pairlane_group_add, {power(a), base, base}).elements[0], power(a + 2));
  EXPECT_EQ(gt.combine(pairlane_group_add, {}).elements[0], power(0));
  EXPECT_EQ(gt.combine(pairlane_group_multi_scalar, {base, power(5)}, {scalar(a), {7}}).elements[0],
            power(a + 35));
}

TEST_P(Groups, OnlyValuesOfOrderRAreInGt) {
  const Curve& curve = *find_curve(GetParam());
  const mpz_class p = to_mpz(curve.p);
  reference::Random random;
  reference::Sextic any;
  for (reference::Element& coefficient : any) coefficient = random.element(curve, 2);
  const auto bytes = [&](const reference::Sextic& value) {
    Bytes all;
    for (const Integer& residue : reference::to_gt(value)) {
      const Bytes next = big_endian(to_mpz(residue), curve.field_bytes());
      all.insert(all.end(), next.begin(), next.end());
    }
    return all;
  };
  const auto cyclotomic = reference::power(any, (p * p * p * p * p * p - 1) * (p * p + 1));
  const std::vector<Bytes> values = {bytes(reference::sextic_one(curve)),
                                     Bytes(gt.size - 1),
                                     Bytes(gt.size, 0xff),
                                     Bytes(gt.size),
                                     bytes(any),
                                     bytes(cyclotomic)};
  Names expected = {"valid", "gt_bad_length", "gt_out_of_range"};
  expected.resize(values.size(), "gt_not_in_subgroup");
  EXPECT_EQ(reasons(gt.each(pairlane_group_validate, values).results), expected);
  EXPECT_EQ(reasons(gt.multiply(values, std::vector<Bytes>(values.size(), {2})).results), expected);
  gt.group.flags = PAIRLANE_GROUP_TRUSTED_ELEMENTS;
  EXPECT_EQ(gt.combine(pairlane_group_add, {bytes(any), bytes(cyclotomic)}).elements[0],
            bytes(any * cyclotomic));
}

// Lists around a long one, directly and on a scheduler. The third has an outsider.
template <size_t Degree>
void expect_products(const char* name, size_t longest) {
  PointsUnderTest<Degree> g(name);
  std::vector<Bytes> elements;
  std::vector<Bytes> scalars;
  std::vector<mpz_class> totals = {0};
  for (const auto& point : first_multiples<Degree>(g.curve, longest)) {
    const mpz_class k = g.random.below(mpz_class(1) << 256);
    elements.push_back(g.affine(point));
    scalars.push_back(big_endian(k, 32));
    totals.emplace_back(totals.back() + k * elements.size());
  }
  const auto element_views = list_of(elements);
  const auto scalar_views = list_of(scalars);
  const Bytes outsider = g.affine(g.points.random_point(g.random));
  auto spoiled = element_views;
  spoiled[200] = bytes_of(outsider);
  std::vector<pairlane_terms> lists;
  std::vector<Bytes> expected;
  for (const size_t count : std::vector<size_t>{2, 0, 300, longest, 1, 33}) {
    lists.push_back({element_views.data(), scalar_views.data(), count});
    expected.push_back(g.multiple(totals[count]));
  }
  lists[2].elements = spoiled.data();
  expected[2] = Bytes(g.size);
  Names names(lists.size(), "valid");
  names[2] = Degree == 1 ? "g1_not_in_subgroup" : "g2_not_in_subgroup";

  const GroupOutput direct = g.call(pairlane_group_multi_scalar, lists.size(), lists.data());
  EXPECT_EQ(reasons(direct.results), names);
  EXPECT_EQ(direct.results[2].position, 200U);
  EXPECT_EQ(direct.elements, expected);

  const auto scheduler = new_scheduler(3);
  pairlane_request* request = nullptr;
  check(pairlane_submit_multi_scalar(scheduler.get(), &request, &g.group, lists.data(),
                                     lists.size(), nullptr));
  for (Bytes& element : elements) std::ranges::fill(element, 0xee);
  const pairlane_report& report = await(request);
  EXPECT_EQ(reasons(report), names);
  Bytes joined;
  for (const Bytes& sum : expected) joined.insert(joined.end(), sum.begin(), sum.end());
  EXPECT_EQ(Bytes(report.output, report.output + report.output_size), joined);
  pairlane_request_free(request);
}

TEST(MultiScalar, IsRightForListsOfAllLengths) {
  expect_products<1>("bls12-381", 9000);
  expect_products<2>("bls12-381", 700);
  expect_products<2>("bn254", 400);
}

TEST(MultiScalar, QueuedRequestsKeepTheirOwnGroupsAndChecks) {
  PointsUnderTest<1> g1("bls12-381");
  const Bytes outsider = g1.affine(g1.points.random_point(g1.random));
  const Bytes one = {1};
  const pairlane_bytes element = bytes_of(outsider);
  const pairlane_bytes scalar = bytes_of(one);
  const pairlane_terms list = {&element, &scalar, 1};
  std::vector groups(3, g1.group);
  groups[0].flags = PAIRLANE_GROUP_TRUSTED_ELEMENTS;
  groups[2].id = PAIRLANE_GT;
  const Names expected = {"valid", "g1_not_in_subgroup", "gt_bad_length"};
  const auto scheduler = new_scheduler(1);
  std::vector<pairlane_request*> requests(30);
  for (size_t i = 0; i < requests.size(); ++i) {
    check(pairlane_submit_multi_scalar(scheduler.get(), &requests[i], &groups[i % 3], &list, 1,
                                       nullptr));
  }
  for (size_t i = 0; i < requests.size(); ++i) {
    EXPECT_EQ(reasons(await(requests[i]))[0], expected[i % 3]);
    pairlane_request_free(requests[i]);
  }
}

TEST(MultiScalar, QueuedRequestsAreNotCutToFit) {
  const PointsUnderTest<1> g1("bls12-381");
  const auto scheduler = new_scheduler(1);
  const auto reason_with_surplus = [&](size_t in_element, size_t in_scalar) {
    Bytes point = g1.multiple(1);
    point.resize(point.size() + in_element);
    const Bytes factor(PAIRLANE_MAX_SCALAR_SIZE + in_scalar, 1);
    const pairlane_bytes element = bytes_of(point);
    const pairlane_bytes scalar = bytes_of(factor);
    const pairlane_terms list = {&element, &scalar, 1};
    pairlane_request* request = nullptr;
    check(pairlane_submit_multi_scalar(scheduler.get(), &request, &g1.group, &list, 1, nullptr));
    const Names found = reasons(await(request));
    pairlane_request_free(request);
    return found.at(0);
  };
  EXPECT_EQ(reason_with_surplus(0, 0), "valid");
  EXPECT_EQ(reason_with_surplus(100, 0), "g1_bad_length");
  EXPECT_EQ(reason_with_surplus(0, 100), "scalar_too_long");
}

// The proof of the secret 1 is the hash of its key.
TEST(HashToGroup, GivesPyEccsPointsWhichAlsoDecompress) {
  for (const Scheme scheme : {kMinPkPop, kMinSigPop}) {
    const KnownKey known = known_keys(key_group(scheme))[0];
    GroupUnderTest g("bls12-381", scheme == kMinPkPop ? PAIRLANE_G2 : PAIRLANE_G1);
    const Bytes tag = copy_of(bytes_of(possession_dst(scheme)));
    const pairlane_bytes dst = bytes_of(tag);
    const std::vector messages(130, bytes_of(known.key));
    const auto hash = [&] {
      return g.call(pairlane_group_hash, messages.size(), &dst, messages.data()).elements;
    };
    EXPECT_EQ(hash(), std::vector(130, g.each(pairlane_group_validate, {known.proof}).elements[0]));
    g.size /= 2;
    EXPECT_EQ(hash(), std::vector(130, known.proof));
  }
}

TEST(HashToGroup, IsTheSumOfTwoMaps) {
  struct Suite {
    const char* curve;
    pairlane_group_id id;
    size_t l;
    const HashFunction& hash;
  };
  const std::string long_tag(300, 't');
  const Bytes tag = copy_of(bytes_of(long_tag));
  const pairlane_bytes dst = bytes_of(tag);
  for (const Suite& suite : {Suite{"bls12-381", 1, 64, kSha256}, Suite{"bls12-381", 2, 64, kSha256},
                             Suite{"bn254", 1, 48, kKeccak256}}) {
    const GroupUnderTest g(suite.curve, suite.id);
    const Curve& curve = *find_curve(suite.curve);
    Bytes expanded(2 * suite.id * suite.l);
    expand_message_xmd({.dst = long_tag}, expanded, suite.hash);
    std::vector<Bytes> inputs(2);
    for (size_t i = 0; i < 2 * suite.id; ++i) {
      const Integer wide =
          Integer::from_big_endian(ByteView(expanded).subspan(i * suite.l, suite.l));
      const Bytes residue = big_endian(to_mpz(wide) % to_mpz(curve.p), curve.field_bytes());
      inputs[i / suite.id].insert(inputs[i / suite.id].end(), residue.begin(), residue.end());
    }
    const pairlane_bytes empty_message = {};
    EXPECT_EQ(g.combine(pairlane_group_add, g.each(pairlane_group_map, inputs).elements).elements,
              g.call(pairlane_group_hash, 1, &dst, &empty_message).elements);

    inputs[0].push_back(0);
    curve.p.to_big_endian(std::span(inputs[1]).last(curve.field_bytes()));
    inputs.emplace_back(g.size / 2);
    EXPECT_EQ(reasons(g.each(pairlane_group_map, inputs).results),
              (Names{"residue_bad_length", "residue_out_of_range", "valid"}));
  }
}

TEST(GroupMistakes, GetAStatus) {
  const Bytes tag = {1};
  const auto hash = [](const GroupUnderTest& g, pairlane_bytes dst, size_t output_size) {
    Bytes output(output_size);
    pairlane_result result;
    return pairlane_group_hash(g.verifier, &result, output.data(), output.size(), &g.group, &dst,
                               &dst, 1);
  };
  for (const auto& [curve, id] : std::vector<std::pair<const char*, pairlane_group_id>>{
           {"bn254", 2}, {"bn254n", 1}, {"bls12-381", 3}, {"bls12-381", 4}, {"eta3-509", 1}}) {
    const GroupUnderTest g(curve, id);
    EXPECT_EQ(hash(g, bytes_of(tag), g.size), PAIRLANE_ERROR_UNSUPPORTED) << curve;
  }
  EXPECT_NE(std::string_view(pairlane_last_error()).find("eta curve"), std::string_view::npos);
  GroupUnderTest g("bn254", PAIRLANE_G1);
  EXPECT_EQ(hash(g, bytes_of(tag), 64), PAIRLANE_OK);
  EXPECT_EQ(hash(g, bytes_of(tag), 32), PAIRLANE_ERROR_ARGUMENT);
  EXPECT_EQ(hash(g, bytes_of(tag), 65), PAIRLANE_ERROR_ARGUMENT);
  EXPECT_EQ(hash(g, {}, 64), PAIRLANE_ERROR_ARGUMENT);
  EXPECT_THROW(g.combine(pairlane_group_multi_scalar, {tag}), std::runtime_error);
  EXPECT_TRUE(g.each(pairlane_group_validate, {}).results.empty());
  g.group.id = 0;
  EXPECT_EQ(hash(g, bytes_of(tag), 64), PAIRLANE_ERROR_ARGUMENT);
  EXPECT_EQ(hash(GroupUnderTest("bn254", PAIRLANE_G1, 2), bytes_of(tag), 64),
            PAIRLANE_ERROR_UNSUPPORTED);
}

}  // namespace
}  // namespace pairlane
