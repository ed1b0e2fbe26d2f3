// The schemes' rules, and the reason that each breach earns.
#include <gtest/gtest.h>

#include "groups/key_table.h"
#include "groups/plain_elements.h"
#include "tests/engine/reference.h"
#include "tests/kernels.h"
#include "tests/schemes/claims.h"

namespace pairlane::testing {
namespace {

using enum Reason;

BlsClaim claim_of(Scheme scheme, BlsShape shape, size_t signers = 3) {
  return signed_claims(scheme, 1, {.shape = shape, .signers = signers})[0];
}

Outcome alone(const BlsClaim& claim, const std::shared_ptr<const KeyTable>& table = nullptr) {
  Verifier verifier(best_kernel(), {.keys = table});
  return outcomes_of(verifier, {claim})[0];
}

template <class Change>
Outcome after(BlsClaim claim, const Change& change) {
  change(claim);
  return alone(claim);
}

class RulesTest : public KernelTest {};

TEST_P(RulesTest, ABadPointInAnyLaneLeavesTheOthersValid) {
  reference::Random random;
  const Bytes order_three =
      encoding_of(reference::Points<1>(bls12_381()).point_of_order(3, random));
  const Bytes order_13 = encoding_of(reference::Points<2>(bls12_381()).point_of_order(13, random));
  const Claims good = signed_claims(kMinPkPop, lanes());
  for (size_t lane = 0; lane < lanes(); ++lane) {
    Claims claims = good;
    Reasons expected(lanes(), kValid);
    const auto spoil = [&](size_t offset, Reason reason) -> BlsClaim& {
      const size_t i = (lane + offset) % lanes();
      expected[i] = reason;
      return claims[i] = good[i];
    };
    spoil(0, kEquationFails).signature = encoding_of(G2Point{});
    spoil(2, kSignatureNotInSubgroup).signature = order_13;
    spoil(5, kKeyNotInSubgroup).keys[0] = order_three;
    EXPECT_EQ(judge(kernel(), claims), expected);
  }
}

INSTANTIATE_TEST_SUITE_P(Kernels, RulesTest, ::testing::ValuesIn(kernels_and_model()), kernel_name);

TEST(Rules, AnInfiniteKeyNeverVerifies) {
  const auto infinite = [](BlsClaim& claim) {
    claim.keys.back() = encoding_of(G1Point{});
    claim.signature = encoding_of(G2Point{});
  };
  EXPECT_EQ(after(claim_of(kEthSync, BlsShape::kSingle), infinite), Outcome{kKeyIsInfinity});
  EXPECT_EQ(after(claim_of(kEthSync, BlsShape::kFastAggregate), infinite),
            (Outcome{kKeyIsInfinity, 2}));
  EXPECT_EQ(after(claim_of(kEthSync, BlsShape::kAggregate), infinite),
            (Outcome{kKeyIsInfinity, 2}));
}

TEST(Rules, KeysMayNotSumToInfinity) {
  BlsClaim claim = claim_of(kMinPkPop, BlsShape::kFastAggregate, 2);
  claim.keys[1] = encoding_of(negated(bls12_381(), point_of<1>(claim.keys[0])));
  claim.signature = encoding_of(G2Point{});
  EXPECT_EQ(alone(claim), Outcome{kKeysSumToInfinity});
}

TEST(Rules, NorMayTheKeysOfOneMessageInAnAggregate) {
  const BlsClaim honest = claim_of(kMinPkPop, BlsShape::kAggregate, 2);
  const HeldBytes stranger = signed_claims(kMinPkPop, 1, {.seed = 2})[0].keys[0];
  BlsClaim claim = honest;
  claim.keys.insert(claim.keys.begin() + 1, stranger);
  claim.keys.emplace_back(encoding_of(negated(bls12_381(), point_of<1>(stranger))));
  claim.messages = {honest.messages[0], {1}, honest.messages[1], {2}};
  EXPECT_EQ(alone(claim), Outcome{kEquationFails});
  claim.messages[3] = claim.messages[1];
  EXPECT_EQ(alone(claim), (Outcome{kKeysSumToInfinity, 1}));
  EXPECT_EQ(judge(best_kernel(), {honest, claim, honest}),
            (Reasons{kValid, kKeysSumToInfinity, kValid}));
  EXPECT_EQ(after(claim, [](BlsClaim& c) { c.scheme = kMinPkAug; }), Outcome{kEquationFails});
}

TEST(Rules, OnlyEthAcceptsNoKeysAndOnlyWithAnInfiniteSignature) {
  BlsClaim claim = claim_of(kEthSync, BlsShape::kFastAggregate);
  claim.keys.clear();
  EXPECT_EQ(alone(claim), Outcome{kNoKeys});
  claim.signature = encoding_of(G2Point{});
  EXPECT_EQ(alone(claim), Outcome{kValid});
  EXPECT_EQ(after(claim, [](BlsClaim& c) { c.scheme = kMinPkPop; }), Outcome{kNoKeys});
  EXPECT_EQ(after(claim, [](BlsClaim& c) { c.signature.edit()[0] |= 0x20; }),
            Outcome{kSignatureBadEncoding});
  claim.shape = BlsShape::kAggregate;
  claim.messages.clear();
  EXPECT_EQ(alone(claim), Outcome{kNoKeys});
}

TEST(Rules, ShapesMustFitTheirScheme) {
  const BlsClaim fast = claim_of(kMinSigPop, BlsShape::kFastAggregate);
  EXPECT_EQ(alone(fast), Outcome{kValid});
  for (const Scheme scheme : {kMinSigBasic, kMinSigAug}) {
    EXPECT_EQ(after(fast, [&](BlsClaim& c) { c.scheme = scheme; }),
              Outcome{kFastAggregateNotAllowed});
  }
  EXPECT_EQ(after(fast, [](BlsClaim& c) { c.shape = BlsShape::kSingle; }), Outcome{kCountMismatch});
  EXPECT_EQ(after(fast, [](BlsClaim& c) { c.shape = BlsShape::kAggregate; }),
            Outcome{kCountMismatch});
  EXPECT_EQ(after(fast, [](BlsClaim& c) { c.dst = ""; }), Outcome{kEmptyDst});
  EXPECT_EQ(after(fast, [](BlsClaim& c) { c.messages.emplace_back(); }), Outcome{kCountMismatch});
  EXPECT_EQ(after(fast, [](BlsClaim& c) { c.key_indices = {0}; }), Outcome{kConflictingFields});
  EXPECT_EQ(after(fast, [](BlsClaim& c) { c.selection.emplace(); }), Outcome{kConflictingFields});
}

TEST(Rules, OnlyTheBasicSchemeRefusesARepeatedMessage) {
  BlsClaim claim = claim_of(kMinPkPop, BlsShape::kFastAggregate);
  claim.shape = BlsShape::kAggregate;
  claim.messages.resize(3, claim.messages[0]);
  EXPECT_EQ(alone(claim), Outcome{kValid});
  claim.dst = default_dst(kMinPkPop);
  claim.scheme = kMinPkBasic;
  EXPECT_EQ(alone(claim), (Outcome{kRepeatedMessage, 1}));
}

TEST(Rules, ARepeatedMessageIsFoundAtAnyDistance) {
  for (const Scheme scheme : {kMinPkBasic, kMinSigBasic}) {
    for (const uint32_t signers : {2, 3}) {
      BlsClaim claim = claim_of(scheme, BlsShape::kAggregate, signers);
      claim.messages.back() = claim.messages.front();
      EXPECT_EQ(alone(claim), (Outcome{kRepeatedMessage, signers - 1}));
    }
  }
}

// The samples share is_augmented with the verifier, so they could not show it wrong.
TEST(Rules, AugmentationPutsTheKeyBeforeTheMessage) {
  for (const auto& [augmented, plain] :
       {std::pair{kMinPkAug, kMinPkBasic}, {kMinSigAug, kMinSigBasic}}) {
    BlsClaim claim = claim_of(augmented, BlsShape::kSingle);
    EXPECT_EQ(alone(claim), Outcome{kValid});
    claim.scheme = plain;
    claim.dst = default_dst(augmented);
    Bytes& message = claim.messages[0].edit();
    message.insert(message.begin(), claim.keys[0].begin(), claim.keys[0].end());
    EXPECT_EQ(alone(claim), Outcome{kValid});
  }
}

TEST(Rules, ATagOrSchemeOfAnotherClaimIsNeverBorrowed) {
  const BlsClaim claim = claim_of(kMinPkPop, BlsShape::kSingle);
  Claims claims(4, claim);
  claims[1].scheme = kMinPkBasic;
  claims[2].dst = "another";
  claims[3].scheme = kMinPkAug;
  claims[3].dst = default_dst(kMinPkPop);
  EXPECT_EQ(judge(best_kernel(), claims),
            (Reasons{kValid, kEquationFails, kEquationFails, kEquationFails}));
}

TEST(Rules, AnOversizeTagStandsForItsDigest) {
  const BlsClaim claim = signed_claims(
      kMinPkPop, 1, {.shape = BlsShape::kAggregate, .signers = 2, .dst = std::string(256, 't')})[0];
  EXPECT_EQ(alone(claim), Outcome{kValid});
  EXPECT_EQ(after(claim, [](BlsClaim& c) { c.dst->back() = 'u'; }), Outcome{kEquationFails});
}

class TableTest : public ::testing::Test {
 protected:
  // The table holds the claim's keys in order, and then the generator.
  void index(BlsClaim& claim) {
    PackedKeys keys;
    for (const HeldBytes& key : std::exchange(claim.keys, {})) {
      claim.key_indices.edit().push_back(keys.size());
      keys.push_back(point_of<1>(key));
    }
    keys.push_back(bls12_381().g1);
    table_ = KeyTable::in_memory(keys);
  }

  std::shared_ptr<const KeyTable> table_;
};

TEST_F(TableTest, IndicesStandForKeysInEveryShape) {
  for (BlsClaim claim :
       {claim_of(kMinPkAug, BlsShape::kSingle), claim_of(kMinPkAug, BlsShape::kAggregate),
        claim_of(kEthSync, BlsShape::kFastAggregate, 1),
        claim_of(kEthSync, BlsShape::kFastAggregate, 70)}) {
    index(claim);
    EXPECT_EQ(alone(claim, table_), Outcome{kValid});
    EXPECT_EQ(alone(claim).reason, kUnknownKey);
    ++claim.key_indices.edit().back();
    EXPECT_EQ(alone(claim, table_), Outcome{kEquationFails});
    ++claim.key_indices.edit().back();
    EXPECT_EQ(alone(claim, table_).reason, kUnknownKey);
    claim.scheme = kMinSigPop;
    EXPECT_EQ(alone(claim, table_), Outcome{kWrongKeyTable});
  }
}

TEST_F(TableTest, BitsChooseAmongIndicesAndMustFitExactly) {
  BlsClaim claim = claim_of(kEthSync, BlsShape::kFastAggregate);
  index(claim);
  const auto with = [&](std::vector<uint64_t> indices, Bytes bits, bool closed) {
    claim.key_indices = std::move(indices);
    claim.selection = {std::move(bits), closed};
    return alone(claim, table_).reason;
  };
  EXPECT_EQ(with({0, 3, 1, 2}, {0b1101}, false), kValid);
  EXPECT_EQ(with({0, 3, 1, 2}, {0b11101}, true), kValid);
  EXPECT_EQ(with({0, 3, 1, 2}, {0b1111}, false), kEquationFails);
  EXPECT_EQ(with({0, 3, 1, 2}, {0b11101}, false), kBadBits);
  EXPECT_EQ(with({0, 3, 1, 2}, {0b1101}, true), kBadBits);
  EXPECT_EQ(with({0, 3, 1, 2}, {0b111101}, true), kBadBits);
  EXPECT_EQ(with({0, 3, 1, 2}, {0b1101, 0}, false), kBadBits);
  EXPECT_EQ(with({0, 3, 1, 2}, {}, false), kBadBits);
  EXPECT_EQ(with({0, 1, 3, 3, 3, 3, 3, 2}, {0b10000011}, false), kValid);
  EXPECT_EQ(with({0, 1, 3, 3, 3, 3, 3, 2}, {0b10000011, 1}, true), kValid);
  EXPECT_EQ(with({0, 1, 3, 3, 3, 3, 3, 2}, {0b10000011}, true), kBadBits);
  EXPECT_EQ(with({0, 1, 2}, {0}, false), kNoKeys);
}

TEST(Samples, DoNotDependOnTheKernelOrOnHowTheyAreCut) {
  const SampleOptions options = {.seed = 5, .invalid_fraction = 0.25};
  const auto whole = sample_signatures(best_kernel(), kMinSigAug, options, 0, 12);
  const auto tail = sample_signatures(*find_kernel("scalar"), kMinSigAug, options, 9, 3);
  for (size_t i = 0; i < 3; ++i) EXPECT_EQ(tail[i].claim.signature, whole[9 + i].claim.signature);
  EXPECT_EQ(std::ranges::count(whole, false, &SampleClaim::valid), 3);
  EXPECT_THROW(
      sample_signatures(best_kernel(), kMinPkAug, {.shape = BlsShape::kFastAggregate}, 0, 1),
      std::invalid_argument);
}

}  // namespace
}  // namespace pairlane::testing
