// Batch verification changes no verdict.
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <numeric>
#include <set>

#include "base/slabs.h"
#include "groups/plain_elements.h"
#include "tests/engine/reference.h"
#include "tests/kernels.h"
#include "tests/schemes/claims.h"
#include "verify/combination.h"

namespace pairlane::testing {
namespace {

using enum Reason;

// The claims in `bad` get the next one's signature.
std::pair<Claims, Reasons> spoiled(const Claims& claims, const std::set<size_t>& bad) {
  std::pair result = {claims, Reasons(claims.size(), kValid)};
  for (const size_t i : bad) {
    result.first[i].signature = claims[(i + 1) % claims.size()].signature;
    result.second[i] = kEquationFails;
  }
  return result;
}

template <size_t Degree>
Bytes moved_by_generator(ByteView signature, int times) {
  const reference::Points<Degree> points(bls12_381());
  return encoding_of(points.add(point_of<Degree>(signature),
                                points.multiply(generator<Degree>(bls12_381()), times)));
}

// Two signatures are moved by opposite amounts, so that their plain sum is still right.
Claims with_cancelling_errors(Claims claims, size_t first, size_t second) {
  for (const auto& [i, sign] : {std::pair{first, 1}, {second, -1}}) {
    const bool in_g2 = key_group(claims[i].scheme) == Group::kG1;
    claims[i].signature =
        (in_g2 ? moved_by_generator<2> : moved_by_generator<1>)(claims[i].signature, sign);
  }
  return claims;
}

constexpr uint64_t kSomeWeight = 0x9e3779b97f4affff;

// Weight i has the bits weight_of(i).
EntropySource chosen_weights(std::function<uint64_t(size_t)> weight_of) {
  return [weight_of = std::move(weight_of)](std::span<std::byte> bytes) {
    for (size_t i = 0; i < bytes.size() / sizeof(uint64_t); ++i) {
      const uint64_t bits = weight_of(i);
      std::memcpy(&bytes[i * sizeof(bits)], &bits, sizeof(bits));
    }
    return true;
  };
}

// One claim more than would be checked alone anyway.
size_t fewest_combined() { return backend_for(best_kernel(), bls12_381()).lanes() + 1; }

EntropySource counting(int& calls) {
  return [&calls](std::span<std::byte> bytes) {
    ++calls;
    return system_entropy(bytes);
  };
}

class BatchTest : public KernelTest {};

TEST_P(BatchTest, JudgesMixedSchemesAndShapesAsEachAlone) {
  Claims claims;
  Reasons expected;
  for (const Scheme scheme : bls_schemes()) {
    for (const BlsShape shape : {BlsShape::kSingle, BlsShape::kAggregate}) {
      const SampleOptions options = {.invalid_fraction = 0.5, .shape = shape, .signers = 2};
      for (const SampleClaim& sample : sample_signatures(kernel(), scheme, options, 0, 2)) {
        claims.push_back(sample.claim);
        expected.push_back(sample.valid ? kValid : kEquationFails);
      }
    }
  }
  EXPECT_EQ(judge(kernel(), claims), expected);
  EXPECT_EQ(judge(kernel(), claims, {.each = true}), expected);
}

TEST_P(BatchTest, CatchesErrorsThatCancelInAPlainSum) {
  const Claims claims = signed_claims(kMinPkPop, 17, {.same_message = true});
  for (const size_t other : {1, 16}) {
    EXPECT_EQ(judge(kernel(), with_cancelling_errors(claims, 0, other)),
              spoiled(claims, {0, other}).second);
  }
}

INSTANTIATE_TEST_SUITE_P(Kernels, BatchTest, ::testing::ValuesIn(kernels_and_model()), kernel_name);

TEST(Batch, FindsEverySetOfBadClaimsInASmallBatch) {
  // On one lane, even two claims are combined.
  const Kernel& scalar = *find_kernel("scalar");
  for (const auto& [kernel, count] : {std::pair{&scalar, 2}, {&scalar, 4}, {&best_kernel(), 9}}) {
    const Claims claims = signed_claims(kMinPkPop, count);
    for (int pattern = 0; pattern < 1 << count; ++pattern) {
      std::set<size_t> bad;
      for (int i = 0; i < count; ++i) {
        if (((pattern >> i) & 1) != 0) bad.insert(i);
      }
      const auto [batch, expected] = spoiled(claims, bad);
      ASSERT_EQ(judge(*kernel, batch), expected) << pattern;
      ASSERT_EQ(judge(*kernel, batch, {.each = true}), expected) << pattern;
    }
  }
}

TEST(Batch, FindsBadClaimsAtEveryLevelOfTheSearch) {
  reference::Random random;
  for (const Scheme scheme : {kMinPkPop, kMinSigBasic}) {
    for (const bool same_message : {false, true}) {
      const Claims claims = signed_claims(scheme, 163, {.same_message = same_message});
      for (const size_t count : {0, 1, 2, 7, 400}) {
        std::set<size_t> bad;
        for (size_t i = 0; i < count; ++i) bad.insert(count == 1 ? 162 : random.index(163));
        const auto [batch, expected] = spoiled(claims, bad);
        EXPECT_EQ(judge(best_kernel(), batch), expected);
      }
    }
  }
}

TEST(Batch, FindsBadClaimsInLongBlocksAfterABatchThatHeld) {
  const Claims claims = signed_claims(kMinPkPop, 8 * kLongBlock + 5);
  Verifier verifier(best_kernel());
  for (const std::set<size_t>& bad : {std::set<size_t>{}, {}, {0, 31, 32, 260}, {7}}) {
    const auto [batch, expected] = spoiled(claims, bad);
    EXPECT_EQ(judge(verifier, batch), expected);
  }
}

TEST(Batch, MergesClaimsThatShareKeysMessagesOrEverything) {
  // One signer's claims: the same secret with a different tag each.
  Claims claims;
  for (const Scheme scheme : {kMinPkPop, kMinSigPop}) {
    for (int i = 0; i < 45; ++i) {
      claims.push_back(signed_claims(scheme, 1, {.dst = "tag " + std::to_string(i % 43)})[0]);
    }
    const Claims crowd = signed_claims(scheme, 5, {.same_message = true});
    claims.insert(claims.end(), crowd.begin(), crowd.end());
  }
  for (const std::set<size_t>& bad : {std::set<size_t>{}, {0}, {44, 46, 60}}) {
    const auto [batch, expected] = spoiled(claims, bad);
    EXPECT_EQ(judge(best_kernel(), batch), expected);
  }
}

// This shows that the weights are used, and that the test above can fail.
TEST(Weights, ConstantOnesWouldAcceptCancellingErrors) {
  const EntropySource constant = [](std::span<std::byte> bytes) {
    std::ranges::fill(bytes, std::byte{1});
    return true;
  };
  const Claims claims = with_cancelling_errors(signed_claims(kMinPkPop, 12), 2, 3);
  EXPECT_EQ(judge(best_kernel(), claims, {.entropy = constant}), Reasons(12, kValid));
  EXPECT_EQ(judge(best_kernel(), claims), spoiled(claims, {2, 3}).second);
}

// Equal weights accept these errors only if no term is left out or weighted otherwise.
TEST(Weights, ApplyToEveryTermWhateverItShares) {
  const auto equal = chosen_weights([](size_t) { return kSomeWeight; });
  const auto distinct = chosen_weights([](size_t i) { return (i + 1) * kSomeWeight; });
  for (const auto& [scheme, count] :
       {std::pair{kMinPkPop, 10}, {kMinSigPop, 10}, {kMinPkPop, 70}}) {
    for (const bool same_message : {false, true}) {
      const Claims good = signed_claims(scheme, count, {.same_message = same_message});
      // In one block, and at the same place in two.
      for (const size_t other : {1, 8}) {
        const Claims claims = with_cancelling_errors(good, 0, other);
        EXPECT_EQ(judge(best_kernel(), claims, {.entropy = equal}), Reasons(count, kValid));
        EXPECT_EQ(judge(best_kernel(), claims, {.entropy = distinct}),
                  spoiled(good, {0, other}).second);
      }
    }
  }
}

TEST(Weights, EachOfTheirBitsCountsAndEachBatchHasItsOwn) {
  const Claims claims = with_cancelling_errors(signed_claims(kMinPkPop, fewest_combined()), 0, 1);
  uint64_t difference = 0;
  const auto entropy =
      chosen_weights([&](size_t i) { return kSomeWeight ^ (i == 1 ? difference : 0); });
  Verifier verifier(best_kernel(), {.entropy = entropy});
  ASSERT_EQ(judge(verifier, claims), Reasons(claims.size(), kValid));
  const Reasons caught = spoiled(claims, {0, 1}).second;
  for (difference = 1; difference != 0; difference <<= 1) {
    ASSERT_EQ(judge(best_kernel(), claims, {.entropy = entropy}), caught) << difference;
  }
  difference = 1;
  EXPECT_EQ(judge(verifier, claims), caught);
}

TEST(Weights, EachHasASignOfItsOwn) {
  constexpr size_t kCount = 66;
  const Claims claims = with_cancelling_errors(signed_claims(kMinPkPop, kCount), 0, 64);
  const auto with_signs = [&](uint64_t of_first_64, uint64_t of_others) {
    const auto entropy = chosen_weights([&](size_t i) {
      if (i < kCount) return kSomeWeight;
      return i == kCount ? of_first_64 : of_others;
    });
    return judge(best_kernel(), claims, {.entropy = entropy});
  };
  EXPECT_EQ(with_signs(0b01, 0b01), Reasons(kCount, kValid));
  EXPECT_EQ(with_signs(0b01, 0b10), spoiled(claims, {0, 64}).second);
}

TEST(Weights, OneZeroAmongThemHidesNothing) {
  const auto [batch, expected] = spoiled(signed_claims(kMinPkPop, fewest_combined()), {1});
  const auto entropy = chosen_weights([](size_t i) { return i == 1 ? 0 : kSomeWeight; });
  EXPECT_EQ(judge(best_kernel(), batch, {.entropy = entropy}), expected);
}

TEST(Weights, WithoutRandomnessEachClaimIsCheckedAlone) {
  const Claims claims = with_cancelling_errors(signed_claims(kMinPkPop, 12), 2, 3);
  const EntropySource fails = [](std::span<std::byte>) { return false; };
  const EntropySource leaves_zeros = [](std::span<std::byte>) { return true; };
  for (const EntropySource& source : {fails, leaves_zeros, EntropySource()}) {
    EXPECT_EQ(judge(best_kernel(), claims, {.entropy = source}), spoiled(claims, {2, 3}).second);
  }
}

TEST(Weights, NeverRepeatNotEvenAfterFork) {
  constexpr size_t kCount = 256;
  const auto draw = [] { return draw_weights(VerifierOptions{}.entropy, kCount).value(); };
  std::vector<Weight> all = draw();

  std::array<int, 2> channel{};
  ASSERT_EQ(pipe(channel.data()), 0);
  constexpr auto kBytes = static_cast<ssize_t>(kCount * sizeof(Weight));
  const pid_t child = fork();
  if (child == 0) _exit(write(channel[1], draw().data(), kBytes) == kBytes ? 0 : 1);
  close(channel[1]);
  std::ranges::copy(draw(), std::back_inserter(all));
  all.resize(3 * kCount);
  ASSERT_EQ(read(channel[0], &all[2 * kCount], kBytes), kBytes);
  close(channel[0]);
  waitpid(child, nullptr, 0);

  std::set<uint64_t> distinct;
  uint64_t ever_set = 0;
  uint64_t always_set = ~uint64_t{0};
  for (const Weight weight : all) {
    const uint64_t bits = uint64_t{weight.high} << 32 | weight.low;
    distinct.insert(bits);
    ever_set |= bits;
    always_set &= bits;
  }
  EXPECT_EQ(distinct.size(), all.size());
  EXPECT_EQ(ever_set, ~uint64_t{0});
  EXPECT_EQ(always_set, 0);
  for (const size_t first : {0, 64, 192}) {
    const auto negative =
        std::ranges::count(std::span(all).subspan(first, 64), true, &Weight::negative);
    EXPECT_TRUE(negative > 0 && negative < 64);
  }
}

TEST(Batch, StopsCombiningWhileFailuresAreCommon) {
  int draws = 0;
  Verifier verifier(best_kernel(), {.entropy = counting(draws)});
  const Claims good = signed_claims(kMinPkPop, 64);
  const Claims bad = signed_claims(kMinPkPop, 64, {.invalid_fraction = 1});
  for (int i = 0; i < 3; ++i) EXPECT_EQ(judge(verifier, bad), Reasons(64, kEquationFails));
  EXPECT_EQ(draws, 1);
  for (int i = 0; i < 8; ++i) EXPECT_EQ(judge(verifier, good), Reasons(64, kValid));
  EXPECT_GT(draws, 1);
}

TEST(Batch, StopsCombiningForAFewLongFailuresToo) {
  int draws = 0;
  Verifier verifier(best_kernel(), {.entropy = counting(draws)});
  Claims claims(32, signed_claims(kMinPkPop, 1)[0]);
  claims[3] = claims[20] = signed_claims(
      kMinPkPop, 1, {.invalid_fraction = 1, .shape = BlsShape::kAggregate, .signers = 150})[0];
  Reasons expected(32, kValid);
  expected[3] = expected[20] = kEquationFails;
  for (int i = 0; i < 2; ++i) EXPECT_EQ(judge(verifier, claims), expected);
  EXPECT_EQ(draws, 2 + 1);  // Both batches' keys are screened.
}

TEST(Slabs, HoldFewItemsHoweverLongAListIs) {
  const std::vector<size_t> lengths = {3, 0, 4096, 30000, 1, 8192, 0};
  size_t most_held = 0;
  const auto totals = [&](ListViews<size_t> lists) {
    std::vector<size_t> sums;
    size_t held = 0;
    for (const auto list : lists) {
      sums.push_back(std::reduce(list.begin(), list.end()));
      held += list.size();
    }
    most_held = std::max(most_held, held);
    return sums;
  };
  const auto ones = [&](size_t list, const auto& add) {
    for (size_t i = 0; i < lengths[list]; ++i) add(1);
  };
  EXPECT_EQ(reduce_in_slabs<size_t>(lengths.size(), ones, totals, totals), lengths);
  EXPECT_LE(most_held, 8192);
}

TEST(Batch, EachDrawsNoWeights) {
  int draws = 0;
  const VerifierOptions options = {.each = true, .entropy = counting(draws)};
  EXPECT_EQ(judge(best_kernel(), signed_claims(kMinPkPop, 20), options), Reasons(20, kValid));
  EXPECT_EQ(draws, 0);
}

TEST(Batch, OffersTheStagesOfALargeClaimToOtherThreads) {
  size_t parts = 0;
  const ParallelFor backward = [&](size_t count, const std::function<void(size_t)>& part) {
    parts += count;
    while (count-- > 0) part(count);
  };
  for (const BlsShape shape : {BlsShape::kFastAggregate, BlsShape::kAggregate}) {
    const Claims claims = signed_claims(kMinPkPop, 2, {.shape = shape, .signers = 300});
    const auto [batch, expected] = spoiled(claims, {1});
    parts = 0;
    EXPECT_EQ(judge(best_kernel(), batch, {.parallel_for = backward}), expected);
    EXPECT_GE(parts, 5);
  }
}

}  // namespace
}  // namespace pairlane::testing
