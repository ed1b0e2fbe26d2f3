// Encodings, hashing, and pairings of unchecked points.
#include <cryptopp/sha.h>
#include <gtest/gtest.h>

#include "groups/bls_points.h"
#include "groups/hash_to_curve.h"
#include "groups/plain_elements.h"
#include "pairings/eta_pairing.h"
#include "pairings/pairing.h"
#include "tests/engine/reference.h"
#include "tests/schemes/claims.h"

namespace pairlane::testing {
namespace {

using enum Reason;

template <size_t Degree>
PointFault fault_of(const Bytes& encoded) {
  const ByteView view = encoded;
  return decompress<Degree>(backend_for(best_kernel(), bls12_381()), {&view, 1})[0].fault;
}

template <size_t Degree>
void check_encodings() {
  const Curve& curve = bls12_381();
  const Point<Degree>& point = generator<Degree>(curve);
  for (const auto& p : {point, negated(curve, point), Point<Degree>{}}) {
    EXPECT_EQ(fault_of<Degree>(encoding_of(p)), PointFault::kNone);
    EXPECT_EQ(point_of<Degree>(encoding_of(p)), p);
  }

  const auto after = [](const Point<Degree>& p, const auto& change) {
    Bytes bytes = encoding_of(p);
    change(bytes);
    return fault_of<Degree>(bytes);
  };
  EXPECT_EQ(after(point, [](Bytes& b) { b.clear(); }), PointFault::kBadLength);
  EXPECT_EQ(after(point, [](Bytes& b) { b.pop_back(); }), PointFault::kBadLength);
  EXPECT_EQ(after(point, [](Bytes& b) { b.push_back(0); }), PointFault::kBadLength);
  EXPECT_EQ(after(point, [](Bytes& b) { b[0] &= 0x7f; }), PointFault::kBadEncoding);
  EXPECT_EQ(after(point, [](Bytes& b) { b[0] |= 0x40; }), PointFault::kBadEncoding);
  EXPECT_EQ(after({}, [](Bytes& b) { b[0] |= 0x20; }), PointFault::kBadEncoding);
  for (size_t i = 0; i < encoding_of(point).size(); ++i) {
    EXPECT_EQ(after({}, [i](Bytes& b) { b[i] |= 1; }), PointFault::kBadEncoding) << i;
  }
  EXPECT_NE(after({}, [](Bytes& b) { b[0] = 0x80; }), PointFault::kNone);
  for (size_t i = 0; i < Degree; ++i) {
    Point<Degree> beyond = point;
    beyond.x[i] = curve.p;
    EXPECT_EQ(fault_of<Degree>(encoding_of(beyond)), PointFault::kOutOfRange);
  }

  reference::Random random;
  const reference::Points<Degree> points(curve);
  EXPECT_EQ(fault_of<Degree>(encoding_of(points.random_point(random))), PointFault::kNotInSubgroup);
  reference::Element x = random.element(curve, Degree);
  while (square_root(x * x * x + points.b(), Degree)) x = random.element(curve, Degree);
  EXPECT_EQ(fault_of<Degree>(encoding_of(Point<Degree>{reference::to_residues<Degree>(x), {}})),
            PointFault::kNotOnCurve);
}

TEST(Encodings, OfG1) { check_encodings<1>(); }

TEST(Encodings, OfG2) {
  check_encodings<2>();
  Bytes flagged_twice = encoding_of(bls12_381().g2);
  flagged_twice[48] |= 0x80;
  EXPECT_EQ(fault_of<2>(flagged_twice), PointFault::kOutOfRange);
}

TEST(Encodings, TheImaginaryPartGivesTheSignUnlessItIsZero) {
  const Integer small{{1}};
  const Integer large = bls12_381().p - small;
  const auto flagged = [](const Residues<2>& y) {
    return (encoding_of(G2Point{{}, y})[0] & 0x20) != 0;
  };
  EXPECT_TRUE(flagged({small, large}));
  EXPECT_FALSE(flagged({large, small}));
  EXPECT_TRUE(flagged({large, {}}));
  EXPECT_FALSE(flagged({small, {}}));
}

template <size_t Degree>
void check_affine_encodings(const Curve& curve) {
  const AffineLayout layout = plain_layout(curve);
  const auto fault_of_bytes = [&](const Bytes& bytes) {
    const ByteView view = bytes;
    return decode_affine<Degree>(backend_for(best_kernel(), curve), {&view, 1}, layout)[0].fault;
  };
  const auto fault = [&](const Point<Degree>& p) {
    return fault_of_bytes(encode_affine(p, layout));
  };
  const Point<Degree>& point = generator<Degree>(curve);
  EXPECT_EQ(fault(point), PointFault::kNone);
  EXPECT_EQ(fault({}), PointFault::kNone);
  EXPECT_EQ(fault({point.x, {}}), PointFault::kNotOnCurve);
  EXPECT_EQ(fault({{}, point.y}), PointFault::kNotOnCurve);
  for (const size_t size : {layout.size(Degree) - 1, layout.size(Degree) + 1}) {
    EXPECT_EQ(fault_of_bytes(Bytes(size)), PointFault::kBadLength);
  }
  for (size_t i = 0; i < 2 * Degree; ++i) {
    Point<Degree> beyond = point;
    Integer& residue = (i < Degree ? beyond.x : beyond.y)[i % Degree];
    residue = to_integer(to_mpz(residue) + to_mpz(curve.p));
    EXPECT_EQ(fault(beyond), PointFault::kOutOfRange) << i;
  }
  reference::Random random;
  const reference::Points<Degree> points(curve);
  EXPECT_EQ(fault(points.random_point(random)),
            points.cofactor() == 1 ? PointFault::kNone : PointFault::kNotInSubgroup);
}

TEST(Encodings, OfAffinePoints) {
  for (const Curve* curve : {&bls12_381(), &bn254()}) {
    check_affine_encodings<1>(*curve);
    check_affine_encodings<2>(*curve);
  }
}

TEST(Encodings, AreValidatedForTheirRole) {
  const Bytes member = encoding_of(bls12_381().g1);
  const Bytes infinity = encoding_of(G1Point{});
  const Bytes order_three = encoding_of(G1Point{{}, {Integer{{2}}}});
  const std::vector<ByteView> encoded = {member, infinity, order_three};
  std::vector<G1Point> points(encoded.size());
  std::vector<Outcome> outcomes(encoded.size());
  validate_points<1>(best_kernel(), PointRole::kKey, encoded, points, outcomes);
  EXPECT_EQ(outcomes, (std::vector<Outcome>{{kValid}, {kKeyIsInfinity}, {kKeyNotInSubgroup}}));
  EXPECT_EQ(points[0], bls12_381().g1);
  validate_points<1>(best_kernel(), PointRole::kSignature, encoded, points, outcomes);
  EXPECT_EQ(outcomes, (std::vector<Outcome>{{kValid}, {kValid}, {kSignatureNotInSubgroup}}));
}

TEST(Encodings, AggregateToTheirSum) {
  const Curve& curve = bls12_381();
  const Bytes plus = encoding_of(curve.g1);
  const Bytes minus = encoding_of(negated(curve, curve.g1));
  Bytes sum;
  const auto aggregate = [&](PointRole role, const std::vector<ByteView>& points) {
    return aggregate_points<1>(best_kernel(), role, points, sum);
  };
  EXPECT_EQ(aggregate(PointRole::kKey, {plus, plus, minus}), Outcome{kValid});
  EXPECT_EQ(sum, plus);
  EXPECT_EQ(aggregate(PointRole::kKey, {plus, minus}), Outcome{kKeysSumToInfinity});
  EXPECT_EQ(aggregate(PointRole::kKey, {}), Outcome{kNoKeys});
  EXPECT_EQ(aggregate(PointRole::kKey, {plus, {}}), (Outcome{kKeyBadLength, 1}));
  EXPECT_EQ(aggregate(PointRole::kKey, {plus, encoding_of(G1Point{})}),
            (Outcome{kKeyIsInfinity, 1}));
  const Bytes order_three = encoding_of(G1Point{{}, {Integer{{2}}}});
  EXPECT_EQ(aggregate(PointRole::kKey, {order_three}), (Outcome{kKeyNotInSubgroup, 0}));
  EXPECT_EQ(aggregate(PointRole::kSignature, {plus, minus}), Outcome{kValid});
  EXPECT_EQ(sum, encoding_of(G1Point{}));
  sum.clear();
  EXPECT_EQ(aggregate(PointRole::kSignature, {}), Outcome{kValid});
  EXPECT_EQ(sum, encoding_of(G1Point{}));
}

std::string sha256(const std::string& text) {
  Bytes digest(CryptoPP::SHA256::DIGESTSIZE);
  CryptoPP::SHA256().CalculateDigest(digest.data(), bytes_of(text).data(), text.size());
  return std::string(chars_of(digest));
}

TEST(Hashing, ExpandsAsTheStandardSpellsIt) {
  for (const size_t dst_length : {1, 43, 255, 256, 1000}) {
    for (const size_t message_length : {0, 32, 64, 1000}) {
      const std::string dst(dst_length, 'd');
      const std::string message(message_length, 'm');
      std::string tag = dst_length > 255 ? sha256("H2C-OVERSIZE-DST-" + dst) : dst;
      tag += static_cast<char>(tag.size());
      const std::string b0 =
          sha256(std::string(64, 0).append("key").append(message).append({0, 64, 0}).append(tag));
      const std::string b1 = sha256(std::string(b0).append({1}).append(tag));
      std::string mixed = b0;
      for (size_t i = 0; i < mixed.size(); ++i) mixed[i] = static_cast<char>(b0[i] ^ b1[i]);

      Bytes output(64);
      expand_message_xmd({message, "key", dst}, output);
      EXPECT_EQ(chars_of(output), b1 + sha256(mixed.append({2}).append(tag)));
    }
  }
}

TEST(Products, AreJudgedOnMixedCurves) {
  reference::Random random;
  std::vector<ProductRequest> requests;
  std::vector<Outcome> expected;
  const auto add = [&](const Curve* curve, std::vector<ProductRequest::Factor> factors,
                       Outcome outcome) {
    requests.push_back({curve, std::move(factors)});
    expected.push_back(outcome);
  };
  for (const Curve* c : {&bls12_381(), &bn254()}) {
    const G2Point stranger = reference::Points<2>(*c).random_point(random);
    add(c, {}, {kValid});
    add(c, {{c->g1, c->g2}, {Infinity{}, c->g2}, {negated(*c, c->g1), c->g2}}, {kValid});
    add(c, {{c->g1, c->g2}, {c->g1, c->g2}}, {kEquationFails});
    add(c, {{c->g1, c->g2}, {Infinity{}, stranger}}, {kG2NotInSubgroup, 1});
    add(c, {{G1Point{}, Infinity{}}}, {kG1NotOnCurve, 0});
    add(c, {{c->g1, stranger}, {c->g1, c->g2}}, {kG2NotInSubgroup, 0});
    add(c, {{G1Point{{c->p}, c->g1.y}, c->g2}}, {kG1OutOfRange, 0});
    add(c, {{encoding_of(bls12_381().g1), Infinity{}}},
        c == &bn254() ? Outcome{kG1BadEncoding, 0} : Outcome{kValid});
  }
  add(&bls12_381(), {{encoding_of(G1Point{{}, {Integer{{2}}}}), Infinity{}}},
      {kG1NotInSubgroup, 0});
  add(nullptr, {}, {kUnknownCurve});

  std::vector<const ProductRequest*> batch;
  batch.reserve(requests.size());
  for (const ProductRequest& request : requests) batch.push_back(&request);
  std::vector<Outcome> outcomes(batch.size());
  check_products(best_kernel(), batch, outcomes);
  EXPECT_EQ(outcomes, expected);
}

TEST(Products, OnAnEtaCurveHaveBothPointsChecked) {
  const eta::Curve& curve = *eta::find_curve("eta3-509");
  const auto outcome = [&](const PointInput<1>& p, const PointInput<2>& q) {
    const ProductRequest request = {&curve, {{p, q}}};
    Outcome result;
    check_products(best_kernel(), std::array{&request}, {&result, 1});
    return result.reason;
  };
  const Bytes good = eta_point_bytes(curve, curve.generator());
  EXPECT_EQ(outcome(good, good), kEquationFails);
  EXPECT_EQ(outcome(good, Infinity{}), kValid);
  EXPECT_EQ(outcome(Infinity{}, good), kValid);
  EXPECT_EQ(outcome(G1Point{}, Infinity{}), kG1BadEncoding);

  const Bytes order_seven = eta_point_bytes(curve, {{}, eta::Coefficients::constant(1)});
  for (const auto& [bad, fault] : {std::pair{Bytes(good.size() - 1), PointFault::kBadLength},
                                   {Bytes(good.size() + 1), PointFault::kBadLength},
                                   {Bytes(good.size(), 0xff), PointFault::kOutOfRange},
                                   {Bytes(good.size()), PointFault::kNotOnCurve},
                                   {order_seven, PointFault::kNotInSubgroup}}) {
    EXPECT_EQ(outcome(bad, Infinity{}), reason_for(fault, kG1BadLength));
    EXPECT_EQ(outcome(Infinity{}, bad), reason_for(fault, kG2BadLength));
  }
}

}  // namespace
}  // namespace pairlane::testing
