// The `curve` commands, and pairings on every curve, from text to text.
#include <gtest/gtest.h>

#include <set>

#include "curves/bn.h"
#include "curves/conditions.h"
#include "curves/curve_file.h"
#include "curves/derive.h"
#include "curves/verify.h"
#include "records/pair_record.h"
#include "tests/cli/program.h"
#include "tests/scratch_folder.h"

namespace pairlane::cli {
namespace {

std::string known_answers(std::string_view curve) {
  return read_file(source_path("tests/vectors/" + std::string(curve) + ".jsonl"));
}

std::string output_of(const Words& arguments, std::string_view input = "") {
  const Finished finished = run_program(arguments, input);
  EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
  return finished.out;
}

// e([a]g1, [b]g2) = e([ab]g1, g2) = e(g1, [ab]g2), which is not e(g1, g2), on every kernel.
void expect_bilinear(const Curve& curve) {
  const curves::Field field(to_mpz(curve.p), curve.beta);
  const curves::EllipticCurve e(field, field.element(curve.b));
  const curves::EllipticCurve twist(
      field, curves::twist_coefficient(field, curve.b, curve.xi, curve.twist));
  const mpz_class a = to_mpz(curve.r) / 3;
  const mpz_class b = to_mpz(curve.r) / 7;
  std::string input;
  for (const auto& [m, n] :
       std::vector<std::pair<mpz_class, mpz_class>>{{a, b}, {a * b, 1}, {1, a * b}, {1, 1}}) {
    input += R"({"id":0)";
    records::append_pair_members(
        input, curve,
        {curves::to_point<1>(e.multiply(curves::to_affine(curve.g1), m)),
         curves::to_point<2>(twist.multiply(curves::to_affine(curve.g2), n))});
    input += "}\n";
  }
  const ScratchFolder folder;
  const std::string file = folder.path() / "curve.json";
  write_file(file, curves::as_json_line(curves::curve_file_members(curve)));

  std::set<std::string> outputs;
  for (const std::string& kernel : kernels_that_run()) {
    outputs.insert(output_of({"pair", "--json", "--curve-file", file, "--kernel", kernel}, input));
  }
  ASSERT_EQ(outputs.size(), 1) << curve.name;
  const Words values = column(*outputs.begin(), "gt");
  ASSERT_EQ(values.size(), 4) << curve.name;
  EXPECT_EQ(values[0], values[1]) << curve.name;
  EXPECT_EQ(values[0], values[2]) << curve.name;
  EXPECT_NE(values[0], values[3]) << curve.name;
}

TEST(EveryCurve, GivesItsKnownAnswersOnEveryKernelInEveryVariant) {
  std::string input;
  for (const std::string_view curve : built_in_curve_names()) input += known_answers(curve);
  const Words names = column(input, "curve");
  ASSERT_EQ(std::set(names.begin(), names.end()).size(), 23);
  for (const std::string& kernel : kernels_that_run()) {
    for (const char* coordinates : {"auto", "projective", "jacobian", "affine"}) {
      Words command = {"pair", "--json", "--kernel", kernel, "--coordinates", coordinates};
      EXPECT_EQ(column(output_of(command, input), "gt"), column(input, "gt"))
          << kernel << ' ' << coordinates;
      command.emplace_back("--exact");
      EXPECT_EQ(column(output_of(command, input), "gt"), column(input, "gt_exact"))
          << kernel << ' ' << coordinates;
    }
  }
}

TEST(EveryCurve, HasSamplesThatPair) {
  std::string input;
  for (const std::string_view curve : built_in_curve_names()) {
    input += sample({"--curve", std::string(curve), "--count", "2"});
  }
  const Words values = column(output_of({"pair", "--json"}, input), "gt");
  EXPECT_EQ(std::set(values.begin(), values.end()).size(), 2 * built_in_curve_names().size());
}

TEST(CurveCommands, ListAndShowGiveTheEstimateBesideTheClaim) {
  const std::string list = output_of({"curve", "list", "--json"});
  Words names(built_in_curve_names().begin(), built_in_curve_names().end());
  names.insert(names.end(), {"eta2-1223", "eta2-3041", "eta3-509"});
  EXPECT_EQ(column(list, "name"), names);
  const std::string shown = output_of({"curve", "show", "bn446", "--json"});
  EXPECT_TRUE(contains(list, shown));
  EXPECT_EQ(column(shown, "claimed_security"), Words{"164"});
  EXPECT_EQ(column(shown, "estimated_security"), Words{"128 to 134"});
  EXPECT_TRUE(contains(output_of({"curve", "list"}), "164         128 to 134"));
  const std::string description = output_of({"curve", "show", "bn254b"});
  EXPECT_TRUE(contains(description, "estimated today: about 100 bits"));
  EXPECT_TRUE(contains(description, "i^2 = -5, v^3 = xi = i,"));
  EXPECT_EQ(output_of({"curve", "show", "--curve-file", "-", "--json"}, shown), shown);
}

TEST(CurveCommands, ADerivedFileGivesTheKnownAnswersAndPinsItsName) {
  const ScratchFolder folder;
  const std::string file = folder.path() / "curve.json";
  const std::string input = known_answers("bn254n");
  write_file(file, output_of({"curve", "derive", "--u", "-(2^62+2^55+1)"}));
  EXPECT_EQ(column(output_of({"pair", "--json", "--curve-file", file}, input), "gt"),
            column(input, "gt"));

  write_file(file, output_of({"curve", "derive", "--u", "-0x4080000000000001", "--name", "mine"}));
  EXPECT_TRUE(contains(run_program({"pair", "--curve-file", file}, input).out, "pinned to"));
  const std::string pairs = sample({"--curve-file", file, "--count", "3"});
  EXPECT_EQ(column(pairs, "curve"), Words(3, "mine"));
  EXPECT_TRUE(contains(output_of({"pair", "--curve-file", file}, pairs), "3 paired"));
}

TEST(CurveCommands, SearchListsTheBestFirstOnAnyNumberOfThreads) {
  const std::string found = output_of({"curve", "search", "--bits", "254", "--threads", "1"});
  EXPECT_TRUE(
      contains(found, "bn254n          3         5            2       1+i     -(2^62+2^55+1)"));
  EXPECT_EQ(output_of({"curve", "search", "--bits", "254", "--threads", "3"}), found);
  EXPECT_EQ(lines_of(output_of({"curve", "search", "--bits", "254", "--count", "2"})).size(), 3);
  const Finished none = run_program({"curve", "search", "--bits", "254", "--max-weight", "2"});
  EXPECT_EQ(none.status, 1);
  EXPECT_TRUE(contains(none.err, "no friendly curve of 254 bits"));
}

TEST(NewCurves, SearchedOnesAreBilinear) {
  for (const char* bits : {"128", "191", "256", "321"}) {
    const std::string file =
        output_of({"curve", "search", "--bits", bits, "--count", "1", "--json"});
    records::MemorySource source(file);
    const Curve& curve = curves::read_curve_file(source);
    EXPECT_EQ(std::to_string(curve.p.bit_length()), bits);
    expect_bilinear(curve);
  }
}

// An even u takes the general route, to other values of beta and to both twists.
TEST(NewCurves, ThoseOfTheGeneralRouteAreBilinear) {
  for (const int sign : {1, -1}) {
    int count = 0;
    for (mpz_class u = mpz_class(sign) << 40; count < 6; u += 2) {
      if (!curves::is_prime(bn_modulus(u)) || !curves::is_prime(bn_order(u))) continue;
      expect_bilinear(curves::verified_curve(curves::derive(u)));
      ++count;
    }
  }
}

// What verification lets through, the engine must compute: the largest xi, and b of either sign.
TEST(NewCurves, ThoseAtTheLimitsAreBilinear) {
  for (const char* name : {"bn158", "bn638"}) {
    for (const int sign : {1, -1}) {
      CurveDefinition curve;
      curve.name = "extreme";
      curves::set_parameter(curve, curves::parameter_of(*find_curve(name)));
      const curves::BnPrimes primes(curves::parameter_of(curve));
      for (curve.beta = kMinBeta; curves::is_square_mod(curve.beta, primes.p);) ++curve.beta;
      const curves::Field field(primes.p, curve.beta);
      for (int im = 1;; ++im) {
        curve.xi = {sign * (kMaxXiSize + curve.beta * im), -im};
        const curves::Element xi = field.element(curve.xi[0], curve.xi[1]);
        if (!field.is_square(xi) && !field.is_cube(xi)) break;
      }
      for (curve.b = sign * INT32_MAX; !curves::gives_order(field, primes, curve.b);)
        curve.b -= sign;
      curves::choose_twist_and_generators(curve);
      expect_bilinear(curves::verified_curve(curve));
    }
  }
}

TEST(CurveFiles, ABadOneIsNamedAndNothingRuns) {
  const ScratchFolder folder;
  const std::string file = folder.path() / "curve.json";
  EXPECT_TRUE(
      contains(run_program({"pair", "--curve-file", file}).err, "curve.json: cannot be read"));
  std::string text = output_of({"curve", "show", "bn254n", "--json"});
  write_file(file, text.replace(text.find(R"("D")"), 3, R"("M")"));
  const Finished refused = run_program({"pair", "--curve-file", file}, known_answers("bn254n"));
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(refused.out, "");
  EXPECT_TRUE(contains(refused.err, "curve.json: the order of the twist"));
}

}  // namespace
}  // namespace pairlane::cli
