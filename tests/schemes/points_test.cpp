// Encodings, hashing, and pairings of unchecked points.
#include <cryptopp/sha.h>
#include <gtest/gtest.h>

#include "schemes/bls_points.h"
#include "schemes/hash_to_curve.h"
#include "schemes/pairing.h"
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
  EXPECT_EQ(after(point, [](Bytes& b) { b.push_back(0); }), PointFault::kBadLength);
  EXPECT_EQ(after(point, [](Bytes& b) { b[0] &= 0x7f; }), PointFault::kBadEncoding);
  EXPECT_EQ(after(point, [](Bytes& b) { b[0] |= 0x40; }), PointFault::kBadEncoding);
  EXPECT_EQ(after({}, [](Bytes& b) { b[0] |= 0x20; }), PointFault::kBadEncoding);
  EXPECT_EQ(after({}, [](Bytes& b) { b.back() = 1; }), PointFault::kBadEncoding);
  EXPECT_NE(after({}, [](Bytes& b) { b[0] = 0x80; }), PointFault::kNone);
  for (size_t i = 0; i < Degree; ++i) {
    Point<Degree> beyond = point;
    beyond.x[i] = curve.p;
    EXPECT_EQ(fault_of<Degree>(encoding_of(beyond)), PointFault::kOutOfRange);
  }
}

TEST(Encodings, OfG1) { check_encodings<1>(); }

TEST(Encodings, OfG2) {
  check_encodings<2>();
  Bytes flagged_twice = encoding_of(bls12_381().g2);
  flagged_twice[48] |= 0x80;
  EXPECT_EQ(fault_of<2>(flagged_twice), PointFault::kOutOfRange);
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
    add(c, {{G1Point{{c->p}, c->g1.y}, c->g2}}, {kG1OutOfRange, 0});
    add(c, {{encoding_of(bls12_381().g1), Infinity{}}},
        c == &bn254() ? Outcome{kG1BadEncoding, 0} : Outcome{kValid});
  }
  add(nullptr, {}, {kUnknownCurve});

  std::vector<const ProductRequest*> batch;
  batch.reserve(requests.size());
  for (const ProductRequest& request : requests) batch.push_back(&request);
  std::vector<Outcome> outcomes(batch.size());
  check_products(best_kernel(), batch, outcomes);
  EXPECT_EQ(outcomes, expected);
}

}  // namespace
}  // namespace pairlane::testing
