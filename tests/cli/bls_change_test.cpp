// Changes of withdrawal credentials. The file's two were signed by py_ecc, over remerkleable's SSZ.
#include <gtest/gtest.h>

#include "tests/cli/program.h"
#include "tests/scratch_folder.h"

namespace pairlane::cli {
namespace {

class BlsChanges : public testing::Test {
 protected:
  // With each `from` replaced.
  [[nodiscard]] std::string edited(std::string_view from, std::string_view to) const {
    std::string text = file_;
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
      text.replace(at, from.size(), to);
    }
    EXPECT_NE(text, file_) << from;
    return text;
  }

  // Of the first record.
  static std::string outcome(const std::string& text, Words options = {}) {
    options.insert(options.begin(), {"verify", "--json"});
    const std::string result = lines_of(run_program(options, text).out).at(0);
    return column(result, contains(result, "\"reason\"") ? "reason" : "verdict").at(0);
  }

  const std::string file_ = read_file(source_path("tests/vectors/bls_to_execution_change.json"));
  const std::string address_ = "0x" + std::string(40, '1');
};

TEST_F(BlsChanges, AreRecognisedAndSummarised) {
  const Finished finished = run_program({"verify"}, file_);
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.err, "");
  EXPECT_TRUE(contains(finished.out, "on hoodi (fork version 10000910): 2 changes\n"));
  EXPECT_TRUE(contains(finished.out, "withdrawals to " + address_ + ": 2 changes\n"));
  EXPECT_EQ(outcome(edited("1234567", "1234569")), "equation_fails");
}

TEST_F(BlsChanges, TheNameTheRootOrThePinGivesTheNetwork) {
  const std::string bare = edited("metadata", "note");
  EXPECT_EQ(outcome(bare), "missing_field");
  EXPECT_EQ(outcome(bare, {"--network", "hoodi"}), "valid");
  EXPECT_EQ(outcome(bare, {"--network", "mainnet"}), "equation_fails");
  EXPECT_EQ(outcome(bare, {"--network", "ephemery"}), "missing_field");
  EXPECT_EQ(outcome(edited("network_name", "note")), "valid");
  EXPECT_EQ(outcome(edited("genesis_validators_root", "note")), "valid");
}

TEST_F(BlsChanges, NoneOfThemMayDisagree) {
  EXPECT_EQ(outcome(file_, {"--network", "mainnet"}), "contradicts_option");
  EXPECT_EQ(outcome(edited("network_name", "note"), {"--network", "mainnet"}), "network_mismatch");
  EXPECT_EQ(outcome(edited("hoodi", "mainnet")), "network_mismatch");
  EXPECT_EQ(outcome(edited("hoodi", "Ethereum mainnet")), "network_mismatch");
  const auto beside = [&](const std::string& member) {
    return outcome(edited("\"metadata\"", member + ",\"metadata\""));
  };
  EXPECT_EQ(beside(R"("network":"mainnet")"), "network_mismatch");
  EXPECT_EQ(beside(R"("withdrawal_address":")" + address_ + '"'), "valid");
  EXPECT_EQ(beside(R"("withdrawal_address":")" + std::string(40, '2') + '"'), "conflicting_fields");
  EXPECT_EQ(outcome(edited("0x212f", "0x312f"), {"--allow-unsafe"}), "network_mismatch");
}

TEST_F(BlsChanges, AnUnknownNetworksRootIsTheFilesWithAWarning) {
  const std::string devnet =
      sample({"--scheme", "eth-bls-change", "--network", "01020304", "--count", "1"});
  EXPECT_EQ(outcome(devnet), "missing_field");
  const Finished finished = run_program({"verify", "--json", "--network", "01020304"}, devnet);
  EXPECT_EQ(finished.status, 0);
  EXPECT_TRUE(contains(finished.out, "unknown_genesis_root"));
}

TEST_F(BlsChanges, TheAddressMustBeThePinnedOneAndNotZero) {
  const std::string zero = "0x" + std::string(40, '0');
  EXPECT_EQ(outcome(file_, {"--withdrawal-address", address_}), "valid");
  EXPECT_EQ(outcome(file_, {"--withdrawal-address", "0x" + std::string(40, '2')}),
            "contradicts_option");
  const std::string lost =
      sample({"--scheme", "eth-bls-change", "--withdrawal-address", zero, "--count", "1"});
  EXPECT_EQ(outcome(lost), "zero_address");
  EXPECT_EQ(outcome(lost, {"--allow-unsafe"}), "valid");
}

TEST_F(BlsChanges, NothingUnsignedPassesForSigned) {
  for (const std::string before : {"\"signature\"", "\"network_name\""}) {
    EXPECT_EQ(outcome(edited(before, R"("to_execution_address":"22",)" + before)),
              "conflicting_fields");
  }
  EXPECT_EQ(outcome(edited("\"signature\"", R"("genesis_validators_root":"22","signature")")),
            "conflicting_fields");
  EXPECT_EQ(outcome(edited("\"validator_index\"", R"("amount":1,"validator_index")")),
            "conflicting_fields");
}

TEST_F(BlsChanges, TwoAddressesForOneValidatorFailTheRun) {
  const auto change = [](const std::string& seed) {
    return sample({"--scheme", "eth-bls-change", "--count", "1", "--seed", seed});
  };
  const Finished twice = run_program({"verify", "--json"}, change("1") + change("1"));
  EXPECT_EQ(twice.status, 0);
  EXPECT_TRUE(contains(twice.out, "repeated_validator"));
  const Finished apart = run_program({"verify", "--json"}, change("1") + change("2"));
  EXPECT_EQ(apart.status, 1);
  EXPECT_TRUE(contains(apart.out, "other_address"));
}

}  // namespace
}  // namespace pairlane::cli
