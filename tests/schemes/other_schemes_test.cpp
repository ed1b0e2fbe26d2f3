// The rules of deposits, beacons, precompiles, Groth16 and KZG, and their batches.
#include <gtest/gtest.h>

#include <algorithm>

#include "groups/plain_elements.h"
#include "schemes/drand/scheme.h"
#include "schemes/eth_deposit/scheme.h"
#include "schemes/groth16/scheme.h"
#include "schemes/kzg/scheme.h"
#include "schemes/precompiles/scheme.h"
#include "schemes/reducer.h"
#include "tests/engine/reference.h"
#include "tests/kernels.h"
#include "tests/schemes/trial.h"
#include "verify/combination.h"

namespace pairlane::testing {
namespace {

using enum Reason;

std::vector<Variety> all_varieties() {
  std::vector<Variety> all = {{kEthDeposit},
                              {kEthBlsChange},
                              {kEip197},
                              {kEip197, {.pairs = 1}},
                              {kEip2537, {.pairs = 2}},
                              {kKzg},
                              {kGroth16},
                              {kGroth16, {.seed = 2, .public_inputs = 0}},
                              {kGroth16, {.groth16_curve = &bls12_381(), .public_inputs = 3}}};
  for (const DrandScheme scheme : kDrandSchemes) all.push_back({kDrand, {.drand_scheme = scheme}});
  return all;
}

Bytes off_subgroup_g2(const Curve& curve, AffineLayout layout) {
  reference::Random random;
  return encode_affine(reference::Points<2>(curve).random_point(random), layout);
}

Bytes joined(std::initializer_list<Bytes> parts) {
  Bytes all;
  for (const Bytes& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

class MixedTest : public KernelTest {};

INSTANTIATE_TEST_SUITE_P(Kernels, MixedTest, ::testing::ValuesIn(all_kernels()), kernel_name);

TEST_P(MixedTest, AllSchemesShareOneBatch) {
  Trial trial;
  for (const Variety& variety : all_varieties()) trial.add_samples(variety, 3, 0.34);
  trial.add_samples({kMinPkPop}, 3, 0.34);
  trial.shuffle();
  for (const bool each : {false, true}) trial.run(kernel(), each);
}

TEST(Batches, TheSearchFindsTheFewBadOnesOfEachScheme) {
  for (const Variety& variety : all_varieties()) {
    Trial trial;
    trial.add_samples(variety, 140, 0.015);
    trial.run(best_kernel(), /*each=*/false);
  }
}

// An outsider in G2 makes the product of its half zero, which cannot be divided by.
TEST(Batches, AHalvingSearchGetsPastAnOutsider) {
  const SampleOptions options = {.public_inputs = 40};
  const auto samples = sample_claims(best_kernel(), kGroth16, options, 0, 24);
  for (const auto& [outsider, invalid] : {std::pair(1, 20), {20, 1}, {4, 5}, {23, 22}}) {
    Trial trial;
    for (int i = 0; i < std::ssize(samples); ++i) {
      auto proof = std::get<Groth16Claim>(samples[i].claim);
      if (i == invalid) proof.c = proof.a;
      if (i == outsider) proof.b = off_subgroup_g2(bn254(), plain_layout(bn254()));
      const Outcome otherwise = {i == invalid ? kEquationFails : kValid};
      trial.add(proof, i == outsider ? Outcome{kProofNotInSubgroup, 1} : otherwise);
    }
    trial.run(best_kernel(), /*each=*/false);
  }
}

TEST(Batches, ErrorsThatCancelInAPlainSumAreCaught) {
  const auto moved = [](Integer& n, int step) { n = to_integer(to_mpz(n) + step); };
  Trial trial;
  trial.add_samples({kKzg}, 30, 0);
  trial.add_samples({kGroth16}, 30, 0);
  for (const int step : {1, -1}) {
    trial.add_changed(made<KzgClaim>(kKzg), {kEquationFails}, [&](auto& c) { moved(c.y, step); });
    trial.add_changed(made<KzgClaim>(kKzg), {kEquationFails}, [&](auto& c) { moved(c.z, step); });
    trial.add_changed(made<Groth16Claim>(kGroth16), {kEquationFails}, [&](auto& c) {
      auto inputs = *c.inputs;
      moved(inputs[1], step);
      c.inputs = std::make_shared<decltype(inputs)>(inputs);
    });
  }
  trial.run();
}

// Were the scaled terms merged wrongly, the search would still find that each equation holds.
TEST(Batches, ValidScaledTermsPassTheFirstCombinedCheck) {
  const Backend& backend = backend_for(best_kernel(), bls12_381());
  const ParallelFor no_helpers;
  const auto samples = sample_claims(best_kernel(), kKzg, {}, 0, 32);
  const auto proofs =
      sample_claims(best_kernel(), kGroth16, {.groth16_curve = &bls12_381()}, 0, 32);
  Outcome ignored;
  std::vector<Case<KzgClaim>> openings;
  std::vector<Case<Groth16Claim>> proved;
  for (size_t i = 0; i < samples.size(); ++i) {
    openings.push_back({&std::get<KzgClaim>(samples[i].claim), &ignored});
    proved.push_back({&std::get<Groth16Claim>(proofs[i].claim), &ignored});
  }
  CurveBatch batch = {backend, no_helpers};
  Reducer reducer(batch);
  Groth16 groth16;
  Kzg::reduce(openings, reducer);
  groth16.reduce(proved, reducer);
  const auto weights = draw_weights(system_entropy, batch.equations.size()).value();
  const CombinedResult result =
      check_combined(backend, batch.equations, weights, kShortBlock, no_helpers);
  EXPECT_EQ(result.findings, std::vector(64, Finding::kHolds));
  EXPECT_LT(result.work, work_for_each(batch.equations) / 3);
}

TEST(Deposits, EveryFieldIsSignedOrChecked) {
  const auto whole = made<DepositClaim>(kEthDeposit);
  DepositClaim bare = whole;
  bare.message_root = bare.data_root = std::nullopt;
  Trial trial;
  trial.add(whole, {kValid});
  trial.add(bare, {kValid});
  trial.add_changed(bare, {kEquationFails}, [](auto& c) { c.amount_gwei += uint64_t{1} << 63; });
  trial.add_changed(bare, {kEquationFails}, [](auto& c) { c.withdrawal_credentials[31] ^= 1; });
  trial.add_changed(whole, {kMessageRootMismatch}, [](auto& c) { ++c.amount_gwei; });
  trial.add_changed(whole, {kDataRootMismatch}, [](auto& c) { c.signature.edit()[95] ^= 1; });
  trial.add_changed(whole, {kKeyBadLength}, [](auto& c) { c.key.edit().pop_back(); });
  trial.add_changed(whole, {kSignatureBadLength}, [](auto& c) { c.signature.edit().clear(); });
  trial.add_changed(bare, {kKeyIsInfinity}, [](auto& c) {
    c.key = encoding_of(G1Point{});
    c.signature = encoding_of(G2Point{});
  });
  trial.run();
}

TEST(BlsChanges, TheSignatureCoversEveryField) {
  const auto change = made<BlsChangeClaim>(kEthBlsChange);
  const auto other = made<BlsChangeClaim>(kEthBlsChange, {}, 1);
  Trial trial;
  trial.add(change, {kValid});
  trial.add_changed(change, {kEquationFails}, [](auto& c) { c.validator_index ^= 1ULL << 63; });
  trial.add_changed(change, {kEquationFails}, [](auto& c) { c.address.back() ^= 1; });
  trial.add_changed(change, {kEquationFails}, [](auto& c) { c.fork_version.back() ^= 1; });
  trial.add_changed(change, {kEquationFails}, [](auto& c) { c.genesis_validators_root[31] ^= 1; });
  trial.add_changed(change, {kEquationFails}, [&](auto& c) { c.key = other.key; });
  trial.add_changed(change, {kKeyBadLength}, [](auto& c) { c.key.edit().resize(100); });
  trial.add_changed(change, {kSignatureBadLength}, [](auto& c) { c.signature.edit().pop_back(); });
  trial.run();
}

TEST(Deposits, AFailureNamesTheNetworkThatWasSignedFor) {
  Trial trial;
  const auto elsewhere = [](auto& c) { c.fork_version = {1, 2, 3, 4}; };
  for (uint32_t i = 0; i < kNetworks.size(); ++i) {
    const auto deposit =
        made<DepositClaim>(kEthDeposit, {.fork_version = kNetworks[i].fork_version});
    trial.add_changed(deposit, {kOtherNetwork, i}, elsewhere);
  }
  trial.add_changed(made<DepositClaim>(kEthDeposit, {.fork_version = {4, 3, 2, 1}}),
                    {kEquationFails}, elsewhere);
  trial.run();
  EXPECT_EQ(Outcome{kOtherNetwork}.verdict(), Verdict::kInvalid);
}

TEST(Deposits, OnlyWellFormedCredentialsNameAnAddress) {
  const Address address = {9, 8, 7};
  EXPECT_EQ(withdrawal_address(credentials_for(address, 1)), address);
  EXPECT_EQ(withdrawal_address(credentials_for(address, 2)), address);
  EXPECT_FALSE(withdrawal_address(credentials_for(address, 0)));
  EXPECT_FALSE(withdrawal_address(credentials_for(address, 3)));
  Digest padded = credentials_for(address, 1);
  padded[11] = 1;
  EXPECT_FALSE(withdrawal_address(padded));
}

// The samples share beacon_message with the verifier, so they could not show it wrong.
TEST(Beacons, TheMessageIsADigestOfTheRound) {
  const auto message = [](DrandScheme scheme, const Bytes& previous) {
    return Integer::from_big_endian(beacon_message({{scheme, {}}, 1, {}, previous, {}}));
  };
  EXPECT_EQ(message(DrandScheme::kChained, {0xab}),
            Integer::from_hex("7ce629930f083544d2ed4ab6deeda16c3f6644d35a79c4ee15df3b92b537144d"));
  EXPECT_EQ(message(DrandScheme::kUnchained, {}),
            Integer::from_hex("cd2662154e6d76b2b2b92e70c0cac3ccf534f9b74eb5b89819ec509083d00a50"));
  EXPECT_EQ(message(DrandScheme::kBn254, {}),
            Integer::from_hex("6c31fc15422ebad28aaf9089c306702f67540b53c7eea8b7d2941044b027100f"));
  for (const DrandScheme scheme : {DrandScheme::kChained, DrandScheme::kUnchained}) {
    EXPECT_EQ(default_dst(scheme), default_dst(kMinPkBasic));
  }
}

TEST(Beacons, EverySchemeKeepsItsRules) {
  Trial trial;
  for (const DrandScheme scheme : kDrandSchemes) {
    auto beacon = made<BeaconClaim>(kDrand, {.drand_scheme = scheme});
    trial.add_changed(beacon, {kRandomnessMismatch}, [](auto& c) { c.randomness = Digest{}; });
    beacon.randomness.reset();
    trial.add(beacon, {kValid});
    trial.add_changed(beacon, {kEquationFails}, [](auto& c) { c.round += uint64_t{1} << 32; });
    trial.add_changed(beacon, {scheme == DrandScheme::kChained ? kEquationFails : kNotChained},
                      [](auto& c) { c.previous_signature.edit().push_back(0); });
    trial.add_changed(beacon, {kSignatureBadLength},
                      [](auto& c) { c.signature.edit().pop_back(); });
    trial.add_changed(beacon, {kKeyBadLength}, [](auto& c) { c.chain.key.edit().push_back(0); });
    trial.add_changed(beacon, {kKeyIsInfinity}, [&](auto& c) {
      for (Bytes* point : {&c.chain.key.edit(), &c.signature.edit()}) {
        std::ranges::fill(*point, 0);
        if (scheme != DrandScheme::kBn254) point->front() = 0xc0;
      }
    });
  }
  trial.add_changed(made<BeaconClaim>(kDrand), {kEquationFails},
                    [](auto& c) { c.chain.scheme = DrandScheme::kOnG1; });
  trial.add_changed(made<BeaconClaim>(kDrand, {.drand_scheme = DrandScheme::kBn254}),
                    {kKeyNotInSubgroup},
                    [](auto& c) { c.chain.key = off_subgroup_g2(bn254(), kEip197Layout); });
  trial.run();
}

TEST(Beacons, AChainsKeyIsCheckedInEveryScheme) {
  for (const DrandScheme scheme : kDrandSchemes) {
    const Backend& backend = backend_for(best_kernel(), curve_of(scheme));
    DrandChain chain = made<BeaconClaim>(kDrand, {.drand_scheme = scheme}).chain;
    EXPECT_EQ(check_chain_key(backend, chain).reason, kValid);
    std::ranges::fill(chain.key.edit(), 0);
    if (scheme != DrandScheme::kBn254) chain.key.edit().front() = 0xc0;
    EXPECT_EQ(check_chain_key(backend, chain).reason, kKeyIsInfinity);
  }
}

TEST(Precompiles, LengthsRangesAndInfinityFollowTheEips) {
  Trial trial;
  for (const Scheme scheme : {kEip197, kEip2537}) {
    const Curve& curve = scheme == kEip197 ? bn254() : bls12_381();
    const AffineLayout layout = precompile_layout(scheme);
    const auto call = [&](std::initializer_list<Bytes> points, Outcome outcome) {
      trial.add(PrecompileClaim{scheme, joined(points)}, outcome);
    };
    const Bytes p = encode_affine(curve.g1, layout);
    const Bytes minus_p = encode_affine(negated(curve, curve.g1), layout);
    const Bytes q = encode_affine(curve.g2, layout);
    const Bytes no_p(p.size());
    const Bytes no_q(q.size());
    G1Point beyond = curve.g1;
    beyond.x[0] = to_integer(to_mpz(beyond.x[0]) + to_mpz(curve.p));
    AffineLayout swapped = layout;
    swapped.imaginary_first = !layout.imaginary_first;

    call({}, {scheme == kEip197 ? kValid : kInputBadLength});
    call({p, q, minus_p, q}, {kValid});
    call({p, q, minus_p, q, Bytes(1)}, {kInputBadLength});
    call({p, q}, {kEquationFails});
    call({no_p, q, p, no_q, no_p, no_q}, {kValid});
    call({no_p, q, p, q}, {kEquationFails});
    call({p, q, encode_affine(beyond, layout), no_q}, {kG1OutOfRange, 1});
    call({encode_affine(beyond, layout), q, minus_p, q}, {kG1OutOfRange, 0});
    call({no_p, off_subgroup_g2(curve, layout)}, {kG2NotInSubgroup, 0});
    call({no_p, encode_affine(curve.g2, swapped)}, {kG2NotOnCurve, 0});
  }
  const Bytes no_q(kEip2537Layout.size(2));
  trial.add(
      PrecompileClaim{kEip2537, joined({encode_affine(off_subgroup_g1(), kEip2537Layout), no_q})},
      {kG1NotInSubgroup, 0});
  trial.add_changed(made<PrecompileClaim>(kEip2537), {kG1OutOfRange, 0},
                    [](auto& c) { c.input.edit()[15] = 1; });
  trial.run();
}

Groth16Claim with_key(Groth16Claim claim, const std::function<void(Groth16Key&)>& change) {
  auto key = std::make_shared<Groth16Key>(*claim.key);
  change(*key);
  claim.key = key;
  return claim;
}

Groth16Claim with_inputs(Groth16Claim claim, const std::vector<Integer>& inputs) {
  claim.inputs = std::make_shared<std::vector<Integer>>(inputs);
  return claim;
}

TEST(Groth16, KeysProofsAndInputsAreAllChecked) {
  Trial trial;
  for (const Curve* curve : {&bn254(), &bls12_381()}) {
    const auto proof = made<Groth16Claim>(kGroth16, {.groth16_curve = curve});
    const Integer x = proof.inputs->at(0);
    const Integer y = proof.inputs->at(1);
    const Bytes stray = off_subgroup_g2(*curve, plain_layout(*curve));
    const auto clear = [](Bytes& point) { std::ranges::fill(point, 0); };

    trial.add(proof, {kValid});
    trial.add(with_inputs(proof, {y, x}), {kEquationFails});
    trial.add(with_inputs(proof, {x}), {kPublicCountMismatch});
    trial.add(with_inputs(proof, {x, y, {}}), {kPublicCountMismatch});
    trial.add(with_inputs(proof, {x, to_integer(to_mpz(y) + to_mpz(curve->r))}),
              {kPublicOutOfRange, 1});
    trial.add_changed(proof, {kProofNotOnCurve, 0}, [](auto& c) { c.a.edit().back() ^= 1; });
    trial.add_changed(proof, {kProofNotInSubgroup, 1}, [&](auto& c) { c.b = stray; });
    trial.add_changed(proof, {kProofIsInfinity, 2}, [&](auto& c) { clear(c.c.edit()); });
    trial.add(with_key(proof, [](auto& k) { k.alpha.pop_back(); }), {kVkBadLength, 0});
    trial.add(with_key(proof, [&](auto& k) { clear(k.gamma); }), {kVkIsInfinity, 2});
    trial.add(with_key(proof, [&](auto& k) { k.delta = stray; }), {kVkNotInSubgroup, 3});
    trial.add(with_key(proof, [](auto& k) { k.ic[2].back() ^= 1; }), {kVkNotOnCurve, 6});
    trial.add(with_key(proof, [](auto& k) { k.ic.clear(); }), {kPublicCountMismatch});
    // The cache must tell apart keys that differ in any part.
    trial.add(with_key(proof, [](auto& k) { k.alpha = k.ic[0]; }), {kEquationFails});
    trial.add(with_key(proof, [&](auto& k) { k.beta = copy_of(proof.b); }), {kEquationFails});
    trial.add(with_key(proof, [&](auto& k) { k.gamma = copy_of(proof.b); }), {kEquationFails});
    trial.add(with_key(proof, [&](auto& k) { k.delta = copy_of(proof.b); }), {kEquationFails});
    trial.add(with_key(proof, [](auto& k) { k.ic[2] = k.ic[1]; }), {kEquationFails});
    // An input whose point is infinity is free.
    const auto widened = with_key(proof, [](auto& k) { k.ic.emplace_back(k.alpha.size()); });
    trial.add(with_inputs(widened, {x, y, x}), {kValid});
  }
  trial.run();
}

TEST(Groth16, NoPointOrInputEscapesItsChecks) {
  const auto proof = made<Groth16Claim>(kGroth16);
  const auto off_curve = [](Bytes& point) { point.back() ^= 1; };
  const auto clear = [](Bytes& point) { std::ranges::fill(point, 0); };
  Trial trial;
  uint32_t position = 0;
  for (const auto part : {&Groth16Claim::a, &Groth16Claim::b, &Groth16Claim::c}) {
    trial.add_changed(proof, {kProofNotOnCurve, position},
                      [&](auto& c) { off_curve((c.*part).edit()); });
    trial.add_changed(proof, {kProofIsInfinity, position++},
                      [&](auto& c) { clear((c.*part).edit()); });
  }
  position = 0;
  for (const auto part :
       {&Groth16Key::alpha, &Groth16Key::beta, &Groth16Key::gamma, &Groth16Key::delta}) {
    trial.add(with_key(proof, [&](auto& k) { off_curve(k.*part); }), {kVkNotOnCurve, position});
    trial.add(with_key(proof, [&](auto& k) { clear(k.*part); }), {kVkIsInfinity, position++});
  }
  trial.add(with_inputs(proof, {bn254().r, {}}), {kPublicOutOfRange, 0});
  // The cache must not take the same bytes on another curve for the same key.
  trial.add(proof, {kValid});
  trial.add(with_key(proof, [](auto& k) { k.curve = &bls12_381(); }), {kVkBadLength, 0});
  trial.run();
}

// Such a component leaves the pairings as they are, so nothing else would refuse it.
TEST(Groth16, NoPointInG1MayHaveAComponentOfOrderThree) {
  const Curve& curve = bls12_381();
  const auto proof = made<Groth16Claim>(kGroth16, {.groth16_curve = &curve});
  reference::Random random;
  const reference::Points<1> g1(curve);
  const auto stray = [&](Bytes& point) {
    const G1Point member = affine_point<1>(point, plain_layout(curve));
    point = encode_affine(g1.add(member, g1.point_of_order(3, random)), plain_layout(curve));
  };
  Trial trial;
  trial.add_changed(proof, {kProofNotInSubgroup, 0}, [&](auto& c) { stray(c.a.edit()); });
  trial.add_changed(proof, {kProofNotInSubgroup, 2}, [&](auto& c) { stray(c.c.edit()); });
  trial.add(with_key(proof, [&](auto& k) { stray(k.alpha); }), {kVkNotInSubgroup, 0});
  trial.add(with_key(proof, [&](auto& k) { stray(k.ic[0]); }), {kVkNotInSubgroup, 4});
  trial.run();
}

TEST(Groth16, AKeyOnWhichAnyoneCanForgeProvesNothingUnlessAllowed) {
  const auto honest = made<Groth16Claim>(kGroth16, {.public_inputs = 0});
  const AffineLayout layout = plain_layout(bn254());
  const auto minus = [&](const Bytes& point) {
    return encode_affine(negated(bn254(), affine_point<2>(point, layout)), layout);
  };
  Groth16Claim forged = with_key(honest, [&](auto& k) { k.delta = minus(k.gamma); });
  forged.a = forged.key->alpha;
  forged.b = forged.key->beta;
  forged.c = forged.key->ic[0];

  Trial trial;
  trial.add(forged, {kVkForgeable});
  trial.add_changed(forged, {kValid}, [](auto& c) { c.allow_forgeable_key = true; });
  using Part = Bytes Groth16Key::*;
  for (const std::array<Part, 2> parts : {std::array{&Groth16Key::beta, &Groth16Key::gamma},
                                          std::array{&Groth16Key::beta, &Groth16Key::delta},
                                          std::array{&Groth16Key::gamma, &Groth16Key::delta}}) {
    trial.add(with_key(honest, [&](auto& k) { k.*parts[0] = k.*parts[1]; }), {kVkForgeable});
    trial.add(with_key(honest, [&](auto& k) { k.*parts[0] = minus(k.*parts[1]); }), {kVkForgeable});
  }
  trial.add(with_key(honest, [](auto& k) { k.ic = {Bytes(k.alpha.size())}; }), {kVkForgeable});
  trial.add(honest, {kValid});
  trial.run();
}

TEST(Groth16, TheCacheKeepsRecentKeysWithinItsBound) {
  constexpr size_t kCapacity = 20'000;
  KeyCache cache(kCapacity);
  const auto prepare = [&](uint64_t seed) {
    const KeyCache::Key key = made<Groth16Claim>(kGroth16, {.seed = seed}).key;
    return cache.prepare(backend_for(best_kernel(), bn254()), {&key, 1})[0];
  };
  const KeyCache::Prepared busy = prepare(0);
  const KeyCache::Prepared idle = prepare(1);
  for (uint64_t seed = 2; seed < 12; ++seed) {
    EXPECT_TRUE(prepare(seed)->outcome.valid());
    EXPECT_EQ(prepare(0), busy);
    EXPECT_LE(cache.bytes(), kCapacity);
  }
  EXPECT_NE(prepare(1), idle);
}

}  // namespace
}  // namespace pairlane::testing
