// Options, messages and exit statuses.
#include <fcntl.h>
#include <gtest/gtest.h>

#include <utility>

#include "dispatch/kernel.h"
#include "tests/cli/program.h"
#include "tests/scratch_folder.h"

namespace pairlane::cli {
namespace {

TEST(Usage, EveryCommandHasHelpWithExamples) {
  for (Words command :
       {Words{}, Words{"verify"}, Words{"pair"}, Words{"call"}, Words{"sample"}, Words{"info"},
        Words{"keys"}, Words{"keys", "create"}, Words{"keys", "add"}, Words{"keys", "info"},
        Words{"curve"}, Words{"curve", "list"}, Words{"curve", "show"}, Words{"curve", "derive"},
        Words{"curve", "search"}}) {
    std::string usage = "Usage: pairlane";
    for (const std::string& word : command) usage += " " + word;
    command.emplace_back("--help");
    const Finished help = run_program(command);
    EXPECT_EQ(help.status, 0);
    EXPECT_TRUE(contains(help.out, usage + " [OPTIONS]"));
    EXPECT_TRUE(contains(help.out, "Examples:"));
  }
}

TEST(Usage, AMistakeIsNamedAndNothingRuns) {
  const std::vector<std::pair<Words, std::string>> cases = {
      {{}, "name a command"},
      {{"keys"}, "add or info"},
      {{"verfy"}, "verfy"},
      {{"verify", "--trusted"}, "--trusted (see pairlane verify --help)"},
      {{"verify", "--threads", "0"}, "--threads takes a whole number from 1"},
      {{"verify", "--max-batch", "-1"}, "--max-batch takes a whole number from 1"},
      {{"verify", "--scheme", "bls"}, "there are min-pk-pop, "},
      {{"verify", "--scheme", "eth"}, "min-pk-pop for attestations"},
      {{"sample", "--count", "1", "--scheme", "any"}, "must name one scheme"},
      {{"verify", "--dst", ""}, "--dst takes"},
      {{"verify", "--dst=", "file"}, "--dst= needs a value"},
      {{"verify", "--keys", ""}, "--keys takes"},
      {{"verify", "--kernel", "z80"}, "z80"},
      {{"verify", "[a]"}, "./[a]"},
      {{"verify", "-", "++"}, "./++"},
      {{"pair", "--curve", "\x1b"}, R"(not "\u001b")"},
      {{"sample"}, "--count is required"},
      {{"sample", "--count", "1", "--invalid", "nan"}, "--invalid takes a fraction"},
      {{"sample", "--count", "1", "--signers", "2"}, "--signers needs --shape"},
      {{"sample", "--count", "1", "--curve", "bn254", "--scheme", "eth-sync"}, "excludes"},
      {{"keys", "add"}, "TABLE is required"},
      {{"pair", "--coordinates", "polar"}, "--coordinates takes one of auto, projective"},
      {{"pair", "--curve", "bn254", "--curve-file", "file"}, "excludes"},
      {{"pair", "--curve-file", "-"}, "cannot both come from standard input"},
      {{"sample", "--count", "1", "--curve-file", "file", "--scheme", "eth-sync"}, "excludes"},
      {{"curve"}, "list, show, derive or search"},
      {{"curve", "show"}, "name a curve"},
      {{"curve", "show", "bn255"}, "one of bls12-381, bn158"},
      {{"curve", "derive"}, "--u is required"},
      {{"curve", "derive", "--u", "2^62+"}, "--u takes a whole number"},
      {{"curve", "derive", "--u", "2^62"}, "is not prime"},
      {{"curve", "derive", "--u", "2^160"}, "too large"},
      {{"curve", "derive", "--u", "2^54-2^44+1", "--name", "a b"}, "the name must be"},
      {{"curve", "search", "--bits", "639"}, "--bits takes a whole number from 128 to 638"},
  };
  for (const auto& [arguments, message] : cases) {
    const Finished finished = run_program(arguments, "{}\n");
    EXPECT_EQ(finished.status, 2) << message;
    EXPECT_EQ(finished.out, "");
    EXPECT_TRUE(contains(finished.err, message));
  }
}

TEST(Usage, NumbersAreDecimal) { EXPECT_EQ(lines_of(sample({"--count", "010"})).size(), 10); }

TEST(Usage, InfoListsTheKernelsThatRun) {
  const Object info = objects(run_program({"info", "--json"}).out).at(0);
  EXPECT_EQ(run_program({"--version"}).out, "pairlane " + info.at("version") + "\n");
  EXPECT_EQ(info.at("kernel"), best_kernel().name);
  std::string kernels;
  for (const std::string& kernel : kernels_that_run()) kernels += kernel + ' ';
  EXPECT_EQ(info.at("kernels"), kernels);
}

TEST(Usage, BindingThreadsLeavesEveryCpuInUse) {
  const auto threads = [](const Words& variables) {
    return objects(run_program({"info", "--json"}, "", variables).out).at(0).at("threads");
  };
  EXPECT_EQ(threads({"OMP_PROC_BIND=true"}), threads({}));
  EXPECT_EQ(threads({"OMP_PLACES=threads"}), threads({}));
  EXPECT_EQ(threads({"OMP_PLACES=threads(1)"}), "1");
}

TEST(Usage, TheServersVariablesLeaveOtherCommandsAlone) {
  const Words variables = {"PAIRLANE_SCHEME=min-sig-aug", "PAIRLANE_THREADS=none"};
  EXPECT_EQ(run_program({"verify"}, sample({"--count", "1"}), variables).status, 0);
}

TEST(Usage, TheEnvironmentChoosesAKernelUnlessAnOptionDoes) {
  const std::string record = sample({"--count", "1"});
  EXPECT_TRUE(contains(run_program({"verify"}, record, {"PAIRLANE_KERNEL=scalar"}).out, "scalar"));
  EXPECT_EQ(run_program({"verify", "--kernel", "auto"}, record, {"PAIRLANE_KERNEL=z80"}).status, 0);
  const Finished refused = run_program({"verify"}, record, {"PAIRLANE_KERNEL=z80"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_TRUE(contains(refused.err, "PAIRLANE_KERNEL"));
}

TEST(Files, FailuresNameTheirFileLineIdAndReason) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "a\x1b.jsonl";
  write_file(path, "{\n\n" + sample({"--count", "1", "--invalid", "1"}));
  const Finished finished = run_program({"verify", path, "-"}, sample({"--count", "2"}) + "7\n");
  EXPECT_EQ(finished.status, 1);
  EXPECT_EQ(finished.err, "");
  const Words lines = lines_of(finished.out);
  ASSERT_EQ(lines.size(), 4);
  EXPECT_TRUE(contains(lines[0], "a\\u001b.jsonl:1: malformed (bad_json)"));
  EXPECT_TRUE(contains(lines[1], "a\\u001b.jsonl:3: id 0: invalid (equation_fails)"));
  EXPECT_TRUE(contains(lines[2], "<stdin>:3: malformed (not_an_object)"));
  EXPECT_TRUE(contains(lines[3], "5 records: 2 valid, 1 invalid, 2 malformed ("));
}

TEST(Files, AnUnreadableOneDoesNotStopTheOthers) {
  const ScratchFolder folder;
  const Finished finished = run_program(
      {"verify", "--json", folder.path() / "absent", folder.path(), "-"}, sample({"--count", "1"}));
  EXPECT_EQ(finished.status, 2);
  EXPECT_EQ(column(finished.out, "verdict"), Words{"valid"});
  EXPECT_TRUE(contains(finished.err, "absent: cannot be read: No such file"));
  EXPECT_TRUE(contains(finished.err, "Is a directory"));
}

// As in a second run of `verify --json *.jsonl > results.jsonl`.
TEST(Files, TheOutputIsNotReadBack) {
  const ScratchFolder folder;
  const std::string results = folder.path() / "results.jsonl";
  const Descriptor out(results, O_WRONLY | O_CREAT);
  const Finished finished =
      run_into(out.get(), {"verify", "--json", "-", results}, sample({"--count", "2"}));
  EXPECT_EQ(finished.status, 2);
  EXPECT_TRUE(contains(finished.err, "results.jsonl: is also the output"));
  EXPECT_EQ(column(read_file(results), "verdict"), (Words{"valid", "valid"}));
}

TEST(Files, AllThatFollowsTwoDashesIsOne) {
  const ScratchFolder folder;
  const std::string good = folder.path() / "good";
  write_file(good, sample({"--count", "1"}));
  const Finished both = run_program({"verify", "--json", good, "--", "-"}, "{}");
  EXPECT_EQ(column(both.out, "verdict"), (Words{"valid", "malformed"}));
  for (const std::string name : {"--help", "--version"}) {
    for (Words command : {Words{"verify"}, Words{"call"}, Words{"pair"},
                          Words{"keys", "add", folder.path() / "table"}}) {
      command.insert(command.end(), {good, "--", name});
      const Finished finished = run_program(command);
      EXPECT_EQ(finished.status, 2);
      EXPECT_TRUE(contains(finished.err, name + ": cannot be read"));
    }
  }
  EXPECT_TRUE(contains(run_program({"verify", "--help"}).out, "[OPTIONS] [FILE...]\n"));
}

TEST(Files, ALayoutThatIsNotReadIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"Votes\nblock 0x" + std::string(64, 'a') + "\npubkey,message,signature\n",
       "<stdin>:3: malformed (bad_json): this header starts no table, since line 2 has"},
      {"pubkey|message|signature\n", "between commas, semicolons or tabs"},
      {"[[" + sample({"--count", "1"}) + "]]", "join the arrays"}};
  for (const auto& [input, message] : cases) {
    const Finished finished = run_program({"verify"}, input);
    EXPECT_EQ(finished.status, 1);
    EXPECT_TRUE(contains(finished.out, message));
  }
}

TEST(Files, ACutArrayIsNoSuccess) {
  const Finished finished = run_program({"verify"}, "[" + sample({"--count", "1"}) + ",");
  EXPECT_EQ(finished.status, 2);
  EXPECT_TRUE(contains(finished.out, "1 valid"));
  EXPECT_TRUE(contains(finished.err, "ends inside an array"));
}

TEST(Files, NoRecordsIsNoSuccess) {
  for (const char* input : {"", "\n", "[]", "pubkey,message,signature\n"}) {
    const Finished finished = run_program({"verify"}, input);
    EXPECT_EQ(finished.status, 2);
    EXPECT_EQ(finished.err, "pairlane: <stdin>: no records\n");
  }
  EXPECT_EQ(run_program({"verify", "/dev/null", "-"}, sample({"--count", "1"})).status, 2);
}

TEST(Output, AFullDiskOrAClosedPipeIsReported) {
  const std::string record = sample({"--count", "1"});
  const Descriptor full("/dev/full", O_WRONLY);
  Pipe closed;
  closed.reader.close();
  for (const auto& [out, cause] :
       {std::pair{full.get(), "No space left"}, std::pair{closed.writer.get(), "Broken pipe"}}) {
    for (const Words& command : {Words{"verify"}, Words{"verify", "--json"}, Words{"info"},
                                 Words{"sample", "--count", "1"}, Words{"--help"}}) {
      const Finished finished = run_into(out, command, record);
      EXPECT_EQ(finished.status, 2);
      EXPECT_TRUE(contains(finished.err, std::string("cannot write to standard output: ") + cause));
    }
  }
}

}  // namespace
}  // namespace pairlane::cli
