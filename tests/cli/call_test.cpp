// `call`, and the precompile's input as a KZG record.
#include <gtest/gtest.h>

#include "tests/cli/program.h"
#include "tests/scratch_folder.h"

namespace pairlane::cli::calls {
namespace {

std::string number(char digit) { return std::string(63, '0') + digit; }

const std::string kGenerator = number('1') + number('2');
const std::string kInfinity = number('0') + number('0');
const std::string kOffCurve = number('1') + number('1');
// The empty blob is 0 at 5.
const std::string kEmptyBlobHash =
    "010657f37554c781402a22917dee2f75def7ab966d7b770905398eba3c444014";
const std::string kEvaluation = kEmptyBlobHash + number('5') + number('0') + "c0" +
                                std::string(94, '0') + "c0" + std::string(94, '0');

std::string record(const std::string& precompile, const std::string& input,
                   const std::string& more = "") {
  return R"({"precompile":")" + precompile + R"(","input":")" + input + '"' + more + "}\n";
}

Finished add(const std::string& input) {
  return run_program({"call", "--json", "--precompile", "bn254-add"}, input);
}

TEST(Call, TheExampleCallsEveryPrecompileOnAnyWorkers) {
  const std::string file = source_path("examples/calls.jsonl");
  const Finished finished = run_program({"call", "--json", file});
  EXPECT_EQ(finished.status, 0) << finished.out;
  EXPECT_EQ(lines_of(finished.out).size(), 11);
  EXPECT_EQ(
      run_program({"call", "--json", "--threads", "3", "--max-batch", "1", "--each", file}).out,
      finished.out);
}

TEST(Call, GivesOutputsAndFailuresInOrder) {
  const std::string input = record("bn254-mul", kGenerator + number('1'), R"(,"id":7)") +
                            record("bn254-add", kGenerator + kOffCurve) +
                            record("bn254-pairing", "");
  const Finished json = run_program({"call", "--json"}, input);
  EXPECT_EQ(json.status, 1);
  EXPECT_EQ(lines_of(json.out).at(0), R"({"id":7,"output":"0x)" + kGenerator + "\"}\n");
  EXPECT_EQ(column(json.out, "output"), (Words{"0x" + kGenerator, "", "0x" + number('1')}));
  EXPECT_EQ(column(json.out, "verdict"), (Words{"", "malformed", ""}));

  const std::string text = run_program({"call"}, input).out;
  EXPECT_TRUE(contains(text, "<stdin>:1: id 7: 0x" + kGenerator + "\n<stdin>:2: malformed " +
                                 "(g1_not_on_curve): g1 is not on the curve (entry 1, "));
  EXPECT_TRUE(contains(text, "3 records: 2 succeeded, 1 malformed"));
  EXPECT_EQ(run_program({"call"}, "").status, 2);
}

TEST(Call, ThePinSuppliesThePrecompileAndRefusesAnother) {
  const Finished pinned = add(record("bn254-add", "") + record("bn254-mul", "") +
                              R"({"input":"0x"})" + "\n" + kGenerator + "\nzz\n");
  EXPECT_EQ(column(pinned.out, "reason"), (Words{"", "contradicts_option", "", "", "bad_hex"}));
  EXPECT_EQ(column(pinned.out, "output").at(3), "0x" + kGenerator);

  const Finished free = run_program(
      {"call", "--json"}, record("ecrecover", "") + "{\"input\":\"\"}\n0x\n" +
                              record("bn254-add", "", R"(,"signature":"00")") +
                              record("bn254-pairing", std::string(384 * (32768 + 1), '0')));
  EXPECT_EQ(column(free.out, "reason"), (Words{"unknown_scheme", "missing_field", "not_an_object",
                                               "conflicting_fields", "record_too_large"}));
  EXPECT_TRUE(contains(run_program({"call", "--precompile", "add"}).err, "one of bn254-add, "));
}

TEST(Call, ChecksWhatAFileOfGethExpects) {
  const auto entry = [](const std::string& name, const std::string& input,
                        const std::string& more) {
    return "  {\n    \"Input\": \"" + input + "\",\n    " + more + ",\n    \"Name\": \"" + name +
           "\",\n    \"Gas\": 150\n  }";
  };
  const std::string returns = R"("Expected": ")" + kGenerator + '"';
  const std::string fails = R"("Expected": "", "ExpectedError": "bad point")";
  const Finished finished =
      add("[\n" + entry("a", kGenerator, returns) + ",\n" + entry("b", kInfinity, returns) + ",\n" +
          entry("c", kOffCurve, returns) + ",\n" + entry("d", kOffCurve, fails) + ",\n" +
          entry("e", kGenerator, R"("ExpectedError": "bad point")") + ",\n" +
          entry("f", kGenerator, returns + R"(, "ExpectedError": "bad point")") + "\n]\n");
  EXPECT_EQ(finished.status, 1);
  EXPECT_EQ(column(finished.out, "id"), (Words{"a", "b", "c", "d", "e", "f"}));
  EXPECT_EQ(column(finished.out, "reason"),
            (Words{"", "output_mismatch", "g1_not_on_curve", "g1_not_on_curve", "output_mismatch",
                   "conflicting_fields"}));
  const Words messages = column(finished.out, "message");
  EXPECT_TRUE(contains(messages.at(1), "the call returns 0x" + kInfinity));
  EXPECT_TRUE(contains(messages.at(2), "expects an output"));
  EXPECT_TRUE(contains(messages.at(3), "expects a failure"));
}

TEST(Call, ChecksWhatATableOfBesuExpects) {
  const Finished besu = add("input,result,gas,notes\n," + kInfinity + ",150,\n" + kGenerator + "," +
                            kGenerator + ",150,\n" + kGenerator + ",,,bad point\n");
  EXPECT_EQ(column(besu.out, "reason"), (Words{"", "", "output_mismatch"}));
}

TEST(Call, ChecksAnExpectedOutputAsItDoesAnExpectedError) {
  const Finished finished =
      add("input,expected_output\n0x," + kInfinity + "\n0x," + kGenerator + "\n");
  EXPECT_EQ(column(finished.out, "reason"), (Words{"", "output_mismatch"}));
}

TEST(Call, ATotalIsNotTheEmptyCall) {
  EXPECT_EQ(column(add("name,input\nTotal,\nempty,0x\n").out, "reason"),
            (Words{"missing_field", ""}));
}

TEST(Call, AFailureNamesItsFileAndEntry) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "calls.json";
  write_file(path, "[" + record("bn254-add", "") + "," + record("bn254-add", kOffCurve) + "]");
  const Object failure = objects(run_program({"call", "--json", path}).out).at(1);
  EXPECT_EQ(failure.at("file"), path);
  EXPECT_EQ(failure.at("entry"), "2");
}

TEST(Call, VerifySaysWhenAValidCheckWasExpectedToFail) {
  const std::string table = "input,result\n," + number('0') + "\n," + number('1') + '\n';
  EXPECT_TRUE(contains(run_program({"verify", "--scheme", "eip197"}, table).out,
                       "in 1 valid record, the check returns 1 where the record expects"));
}

TEST(Call, ItsInputIsAlsoAKzgRecord) {
  const auto opening = [](const std::string& input, const std::string& more = "") {
    return R"({"input":")" + input + '"' + more + "}\n";
  };
  std::string false_value = kEvaluation;
  false_value[3 * 64 - 1] = '1';
  const std::string input = opening(kEvaluation) + opening(false_value) +
                            opening("02" + kEvaluation.substr(2)) + opening(kEvaluation + "00") +
                            opening(kEvaluation, R"(,"y":")" + number('1') + '"');
  const Words reasons = {"", "equation_fails", "versioned_hash_mismatch", "input_bad_length",
                         "conflicting_fields"};
  EXPECT_EQ(column(run_program({"verify", "--json", "--scheme", "kzg"}, input).out, "reason"),
            reasons);
  const Finished called =
      run_program({"call", "--json", "--precompile", "point-evaluation"}, input);
  EXPECT_EQ(column(called.out, "reason"), reasons);
}

}  // namespace
}  // namespace pairlane::cli::calls
