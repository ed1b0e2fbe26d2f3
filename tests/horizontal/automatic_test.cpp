// Mode::kAuto divides batches between modes, and that changes no result.
#include "dispatch/automatic.h"

#include <gtest/gtest.h>

#include "tests/kernels.h"
#include "tests/schemes/claims.h"

namespace pairlane::testing {
namespace {

constexpr size_t kLargestBatch = 17;

std::vector<Gt> pairings(const Backend& backend, std::span<const PointPair> pairs) {
  return backend.run(op::FinalExponentiation{}, miller_values(backend, pairs));
}

void warm_up(const Backend& backend) {
  const std::array pair = {PointPair{backend.curve().g1, backend.curve().g2}};
  for (size_t i = 0; i <= kChancesBeforeRecording / 2; ++i) pairings(backend, pair);
}

class AutomaticTest : public KernelTest {};

TEST_P(AutomaticTest, PairsBatchesOfEverySize) {
  for (const Curve* curve : {&bls12_381(), &bn254(), find_curve("bn158")}) {
    const Backend& backend = backend_for(kernel(), *curve);
    warm_up(backend);
    const std::vector<PointPair> pairs = sample_pairs(kernel(), *curve, 1, 0, kLargestBatch);
    const std::vector<Gt> expected =
        pairings(backend_for(in_mode(kernel(), Mode::kVertical), *curve), pairs);
    for (size_t count = 1; count <= kLargestBatch; ++count) {
      EXPECT_TRUE(std::ranges::equal(pairings(backend, std::span(pairs).first(count)),
                                     std::span(expected).first(count)))
          << count << " on " << curve->name;
    }
  }
}

TEST_P(AutomaticTest, JudgesBatchesOfEverySize) {
  warm_up(backend_for(kernel(), bls12_381()));
  for (size_t count = 1; count <= kLargestBatch; ++count) {
    Claims claims = signed_claims(count % 3 == 0 ? kMinSigBasic : kMinPkPop, count);
    Reasons expected(count, Reason::kValid);
    EXPECT_EQ(judge(kernel(), claims), expected);
    claims.back().messages[0].edit().push_back(0);
    expected.back() = Reason::kEquationFails;
    EXPECT_EQ(judge(kernel(), claims, {.each = count % 2 == 1}), expected);
  }
}

INSTANTIATE_TEST_SUITE_P(Kernels, AutomaticTest, ::testing::ValuesIn(all_kernels()), kernel_name);

// A kernel that tells when it is first used.
template <Mode Its>
struct Watched {
  static inline size_t binds = 0;
  static std::unique_ptr<Backend> bind(const Curve& curve) {
    ++binds;
    return find_kernel("scalar")->bind(curve);
  }
  static constexpr Kernel kKernel = {.name = "watched",
                                     .description = "",
                                     .requirement = "",
                                     .lanes = 1,
                                     .runs_here = nullptr,
                                     .bind = bind,
                                     .make_scalars = nullptr,
                                     .mode = Its};
};

TEST(Automatic, KeepsLongListsInTheLanes) {
  using Other = Watched<Mode::kVertical>;
  const auto backend =
      bind_automatic(avx512::model_kernel(), {.light = {&Other::kKernel, 2}}, bn254());
  const auto multiply_nine_lists = [&](size_t length) {
    const std::vector<Gt> list(length, kGtOne);
    EXPECT_EQ(backend->run(op::Product{}, std::vector(9, std::span(list))), std::vector(9, kGtOne));
  };
  multiply_nine_lists(op::Product::kCutting.limits.longest + 1);
  EXPECT_EQ(Other::binds, 0);
  multiply_nine_lists(op::Product::kCutting.limits.longest);
  EXPECT_EQ(Other::binds, 1);
}

TEST(Automatic, HandsStragglersOverOnceRecordingPays) {
  using Other = Watched<Mode::kHorizontal>;
  const Alone alone = {&Other::kKernel, 2};
  const auto backend =
      bind_automatic(avx512::model_kernel(), {.final_exponentiation = alone}, bn254());
  std::vector<Gt> values(3, kGtOne);
  for (size_t i = 0; i < 2 * kChancesBeforeRecording; ++i)
    values = backend->run(op::Repeat{}, values);
  values.resize(10, kGtOne);
  for (size_t i = 0; i < kChancesBeforeRecording; ++i) values = backend->run(op::Repeat{}, values);
  EXPECT_EQ(Other::binds, 0);
  values = backend->run(op::Repeat{}, values);
  EXPECT_EQ(Other::binds, 1);
}

std::string refusal(const auto& attempt) {
  try {
    attempt();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "none";
}

TEST(BestKernel, AnArmCoreIsKnownByItsMakerAndPartInAnyRevision) {
  EXPECT_TRUE(prefers_scalar(0x410f'd400));   // Neoverse V1 r0p0
  EXPECT_TRUE(prefers_scalar(0x411f'd401));   // r1p1
  EXPECT_TRUE(prefers_scalar(0x6d0f'd490));   // Cobalt 100
  EXPECT_FALSE(prefers_scalar(0x413f'd0c1));  // Neoverse N1
  EXPECT_FALSE(prefers_scalar(0x480f'd400));  // V1's part number, from another maker
  EXPECT_FALSE(prefers_scalar(0));
}

TEST(Modes, OneThatIsLackingIsAnErrorThatListsTheOthers) {
  const Kernel& scalar = *find_kernel("scalar");
  EXPECT_EQ(refusal([&] { in_mode(scalar, Mode::kHorizontal); }),
            "the kernel scalar has no mode horizontal; it has auto, vertical, rns");
  EXPECT_EQ(refusal([&] { require_curve(in_mode(scalar, Mode::kRns), *find_curve("bn414")); }),
            "the curve bn414 on scalar has no mode rns; it has auto, vertical");
}

}  // namespace
}  // namespace pairlane::testing
