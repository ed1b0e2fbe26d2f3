// The eta curves as a user meets them: `pair`, `sample` and `curve`.
#include <algorithm>
#include <set>

#include "tests/cli/program.h"
#include "tests/scratch_folder.h"

namespace pairlane::cli {
namespace {

std::string first_vector(const std::string& name) { return lines_of(vectors(name)).at(0) + '\n'; }

Finished pair(Words options, std::string_view input) {
  options.insert(options.begin(), {"pair", "--json"});
  return run_program(options, input);
}

TEST(EtaCommands, PairGivesTheKnownAnswersAmongPrimeCurves) {
  const std::string input = vectors("eta3-509") + first_vector("bn254") + vectors("eta2-1223") +
                            first_vector("eta2-3041");
  const Finished run = pair({}, input);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(column(run.out, "gt"), column(input, "gt"));
}

TEST(EtaCommands, EveryKernelAndModeRunsTheComb) {
  const std::string input = first_vector("eta2-1223") + first_vector("eta3-509");
  for (const std::string& kernel : kernels_that_run()) {
    for (const std::string mode : {"vertical", "horizontal"}) {
      const Finished run =
          pair({"--kernel", kernel, "--mode", mode, "--multiplier", "comb"}, input);
      if (kernel == "scalar" && mode == "horizontal") {
        EXPECT_EQ(run.status, 2);
      } else {
        EXPECT_EQ(column(run.out, "gt"), column(input, "gt")) << kernel << ' ' << mode << run.err;
      }
    }
  }
}

TEST(EtaCommands, InfinityPairsToOneAndABadPointGetsItsReason) {
  const std::string input = vectors("eta-edges");
  const Finished run = pair({}, input);
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(column(run.out, "gt"), column(input, "gt"));
  const std::map<std::string, std::string> reasons = {{"-infinity", ""},
                                                      {"-off-curve", "_not_on_curve"},
                                                      {"-off-subgroup", "_not_in_subgroup"},
                                                      {"-out-of-range", "_out_of_range"}};
  for (Object& result : objects(run.out)) {
    const std::string flaw = result["id"].substr(result["id"].find('/') + 1);  // "g1-off-curve"
    const std::string& reason = reasons.at(flaw.substr(2));
    EXPECT_EQ(result["reason"], reason.empty() ? "" : flaw.substr(0, 2) + reason) << result["id"];
  }
}

TEST(EtaCommands, APointIsTwoHexIntegers) {
  const auto reason = [](const std::string& g2, Words options = {}) {
    options.insert(options.end(), {"--curve", "eta2-1223"});
    return column(pair(options, R"({"g1":null,"g2":)" + g2 + "}").out, "reason").at(0);
  };
  // (0, 0) is a point of order 5, and not infinity.
  EXPECT_EQ(reason(R"(["0x0","0"])"), "g2_not_in_subgroup");
  EXPECT_EQ(reason(R"(["0x0","0"])", {"--trusted"}), "");
  EXPECT_EQ(reason(R"(["0x0","2"])", {"--trusted"}), "g2_not_on_curve");
  EXPECT_EQ(reason(R"(["0",")" + std::string(400, '0') + R"(1"])"), "g2_not_in_subgroup");
  EXPECT_EQ(reason(R"(["0",")" + std::string(400, '1') + R"("])"), "g2_out_of_range");
  EXPECT_EQ(reason(R"(["0x","1"])"), "bad_hex");
  EXPECT_EQ(reason(R"(["0xg","1"])"), "bad_hex");
  for (const char* form : {R"("0x00")", R"([["0","0"],["0","0"]])", R"(["0"])", "[0,1]"}) {
    EXPECT_EQ(reason(form), "bad_field") << form;
  }
}

TEST(EtaCommands, AVariantThatTheCurveLacksIsAnError) {
  const std::string input = first_vector("eta3-509");
  for (Words options :
       {Words{"--multiplier", "clmul"}, Words{"--exact"}, Words{"--coordinates", "jacobian"}}) {
    const Finished mixed = pair(options, input);
    EXPECT_EQ(mixed.status, 2);
    EXPECT_EQ(column(mixed.out, "reason"), Words{"unsupported"});
    options.insert(options.end(), {"--curve", "eta3-509"});
    const Finished pinned = pair(options, input);
    EXPECT_EQ(pinned.status, 2);
    EXPECT_EQ(pinned.out, "");
    EXPECT_TRUE(contains(pinned.err, "the curve eta3-509 has no "));
  }
  EXPECT_TRUE(contains(pair({"--curve", "bn254", "--multiplier", "comb"}, "").err,
                       "only the multiplier auto"));
}

TEST(EtaCommands, SamplesAreDistinctPairsOnAnyKernel) {
  for (const char* curve : {"eta2-1223", "eta3-509"}) {
    const std::string pairs = sample({"--curve", curve, "--count", "9"});
    const Words values = column(pair({}, pairs).out, "gt");
    EXPECT_EQ(std::set(values.begin(), values.end()).size(), 9) << curve;
    EXPECT_EQ(std::ranges::count(values, ""), 0) << curve;
    EXPECT_TRUE(
        pairs.starts_with(sample({"--curve", curve, "--count", "2", "--kernel", "scalar"})));
    EXPECT_FALSE(pairs.starts_with(sample({"--curve", curve, "--count", "1", "--seed", "2"})));
  }
}

TEST(EtaCommands, ListAndShowSayThatTheCurvesAreBroken) {
  const Words list = lines_of(run_program({"curve", "list"}).out);
  for (const std::string curve : {"eta2-1223", "eta2-3041", "eta3-509"}) {
    const auto row =
        std::ranges::find_if(list, [&](auto& line) { return line.starts_with(curve); });
    ASSERT_NE(row, list.end());
    EXPECT_TRUE(contains(*row, "broken"));
    EXPECT_TRUE(contains(run_program({"curve", "show", curve}).out, "Security  broken"));
    const std::string shown = run_program({"curve", "show", curve, "--json"}).out;
    EXPECT_EQ(column(shown, "estimated_security"), Words{"broken"});
    EXPECT_EQ(column(shown, "g1"), column(first_vector(curve), "g1"));
  }
  const std::string shown = run_program({"curve", "show", "eta3-509"}).out;
  for (const char* fact : {"x^509-x^318-x^191+x^127+1", "y^2 = x^3 - x + 1", "3^509-3^255+1 = 7r",
                           "0xf55386ba0a59de6ba959587d"}) {
    EXPECT_TRUE(contains(shown, fact));
  }
}

}  // namespace
}  // namespace pairlane::cli
