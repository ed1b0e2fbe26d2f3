// Which cases the filters choose, and that their jobs really check the kernels.
#include <gtest/gtest.h>

#include <algorithm>

#include "bench/papers/counts.h"
#include "bench/selection.h"

namespace pairlane::bench {
namespace {

std::string refusal(const Filters& filters) {
  try {
    select_cases(filters, 1);
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "accepted";
}

// The distinct values of one part of the cases.
std::string chosen(const Filters& filters, std::string Case::* part) {
  Names names;
  for (const Case& subject : select_cases(filters, 1)) {
    if (std::ranges::count(names, subject.*part) == 0) names.push_back(subject.*part);
  }
  return joined(names);
}

TEST(Selection, DefaultsToPairingsAndVerificationsOnEveryKernel) {
  EXPECT_EQ(chosen({}, &Case::operation), "pairing, verify");
  EXPECT_EQ(chosen({}, &Case::kernel), joined(kernel_names()));
  // Two curves and a scheme: alone, in a batch, and in a batch on every CPU.
  EXPECT_EQ(select_cases({}, 4).size(), 3 * kernel_names().size() * 3);
  EXPECT_EQ(select_cases({}, 1).size(), 3 * kernel_names().size() * 2);
}

TEST(Selection, DefaultsFollowTheFilters) {
  EXPECT_EQ(chosen({.schemes = {"kzg"}}, &Case::operation), "verify");
  EXPECT_EQ(chosen({.curves = {"bn446"}}, &Case::operation), "pairing");
  EXPECT_EQ(chosen({.operations = {"verify"}, .curves = {"bn254"}}, &Case::scheme), "groth16");
  EXPECT_EQ(chosen({.operations = {"field-root"}}, &Case::curve), "eta2-1223, eta3-509");
  EXPECT_EQ(chosen({.levels = {"field"}, .variants = {"clmul"}}, &Case::curve), "eta2-1223");
  EXPECT_EQ(chosen({.levels = {"miller"}}, &Case::operation), "miller-loop, miller-product");
}

TEST(Selection, ANameThatMatchesNothingListsTheChoices) {
  EXPECT_EQ(
      refusal({.modes = {"diagonal"}}),
      "--mode \"diagonal\" matches nothing; choose among all, auto, vertical, horizontal, rns");
  EXPECT_EQ(refusal({.curves = {"eta3-509"}, .modes = {"vertical", "rns"}}),
            "--mode rns matches nothing with the other filters; choose among auto, vertical, "
            "horizontal");
  EXPECT_EQ(refusal({.curves = {"eta3-509"}, .variants = {"clmul"}}),
            "--variant clmul matches nothing with the other filters; choose among auto, comb");
  EXPECT_EQ(refusal({.curves = {"bn446"}, .schemes = {"kzg"}}),
            "--scheme kzg matches nothing with the other filters; they leave no choice for it");
  EXPECT_EQ(refusal({.levels = {"final"}, .operations = {"pairing"}}),
            "--operation pairing matches nothing with the other filters; choose among "
            "final-exponentiation");
}

TEST(Catalogue, NamesEveryKernelOfThisBuild) {
  const Names names = kernel_names();
  EXPECT_EQ(names.front(), "scalar");
  for (const Kernel* kernel : all_kernels()) {
    EXPECT_EQ(std::ranges::count(names, kernel->name), 1) << kernel->name;
  }
}

TEST(Catalogue, TimesNothingThatIsForeignOrEmulated) {
  const auto reason = [](const std::string& kernel, const Host& host) {
    return std::get<std::string>(prepare({"pairing", "bn254", kernel}, host));
  };
  Names foreign = kernel_names();
  std::erase_if(foreign, [](const std::string& name) { return find_kernel(name) != nullptr; });
  EXPECT_EQ(reason(foreign.at(0), {}), "it is for another architecture");
  Host emulated;
  emulated.emulator = "qemu-aarch64";
  EXPECT_EQ(reason("scalar", emulated), "it is emulated by qemu-aarch64");
}

TEST(Catalogue, EveryOperationAgreesWithItsWitness) {
  const std::string kernel(best_kernel().name);
  const std::vector<Case> cases = select_cases({.levels = {"all"},
                                                .curves = {"bls12-381", "eta2-1223"},
                                                .kernels = {"scalar", kernel},
                                                .batches = {2}},
                                               1);
  Names tried;
  for (const Case& subject : cases) {
    if (subject.kernel != kernel && subject.operation != "field-inverse") continue;
    const Job job = std::get<Job>(prepare(subject, {}));
    EXPECT_TRUE(job.run()) << describe(subject);
    EXPECT_EQ(job.items % 2, 0) << describe(subject);
    tried.push_back(subject.operation);
  }
  for (const Workload& workload : all_workloads()) {
    EXPECT_GT(std::ranges::count(tried, workload.operation), 0) << workload.operation;
  }
}

TEST(Catalogue, BatchesLongerThanTheirDistinctInputsAreRight) {
  for (const char* curve : {"bn254", "eta2-1223"}) {
    for (const char* operation : {"miller-loop", "pairing"}) {
      const Case subject = {operation,  curve,  std::string(best_kernel().name),
                            "vertical", "auto", kDistinctInputs + 2};
      EXPECT_TRUE(std::get<Job>(prepare(subject, {})).run()) << describe(subject);
    }
  }
}

TEST(Catalogue, AnItemIsABlobOrACellAndTooManyAreNotMade) {
  const std::string kernel(best_kernel().name);
  const auto prepared = [&](const std::string& operation, size_t batch) {
    const Filters filters = {.operations = {operation}, .kernels = {kernel}, .batches = {batch}};
    return prepare(select_cases(filters, 1).at(0), {});
  };
  EXPECT_EQ(std::get<Job>(prepared("verify-blobs", 3)).items, 3);
  EXPECT_EQ(std::get<Job>(prepared("verify-column", 21)).items, 21);
  EXPECT_EQ(std::get<Job>(prepared("verify-cells", 129)).items, 256);
  EXPECT_EQ(std::get<std::string>(prepared("verify-blobs", 4097)), "its largest batch is 4096");
}

TEST(Catalogue, ProductsAreRightOnSharedThreadsAndOnAnyPrimeCurve) {
  for (const char* operation : {"msm-g1", "msm-g2"}) {
    const std::string kernel(best_kernel().name);
    for (const Case& subject : {Case{operation, "bn254", kernel, "auto", "auto", 1300, 2},
                                Case{operation, "bn158", kernel}}) {
      const Job job = std::get<Job>(prepare(subject, {}));
      EXPECT_TRUE(job.run()) << describe(subject);
      EXPECT_EQ(job.items, subject.batch);
    }
  }
}

TEST(Catalogue, AKernelThatComputesWronglyIsCaught) {
  // It works on another curve than the one that it is given.
  static const Kernel kWrong = {
      "wrong",
      "",
      "",
      1,
      [] { return true; },
      [](const Curve&) { return find_kernel("scalar")->bind(*find_curve("bn254")); },
      nullptr};
  for (const char* operation :
       {"field-product", "tower-square", "miller-loop", "final-exponentiation", "subgroup-g2",
        "weigh-g1", "msm-g1", "pairing"}) {
    const Case subject = {operation, "bn254n", "scalar"};
    EXPECT_FALSE(find_workload(subject)->prepare(subject, kWrong).run()) << operation;
  }
}

// The counts are near the 6,784 products and 2,742 reductions that Azarderakhsh et al. derive.
TEST(Counts, FollowTheCodeThatRuns) {
  const auto count = [](Coordinates coordinates, Exponent exponent) {
    return count_pairing(*find_curve("bn254n"), coordinates, exponent);
  };
  const PairingCounts usual = count(Coordinates::kProjective, Exponent::kFast);
  EXPECT_NEAR(usual.miller_loop.products, 6784, 700);
  EXPECT_NEAR(usual.miller_loop.reductions, 2742, 700);
  const PairingCounts other = count(Coordinates::kJacobian, Exponent::kExact);
  EXPECT_GT(other.miller_loop.products, usual.miller_loop.products);
  EXPECT_GT(other.final_exponentiation.products, usual.final_exponentiation.products);
}

}  // namespace
}  // namespace pairlane::bench
