// Deposits, beacons and proofs, from the files that their tools write.
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/cli/program.h"
#include "tests/scratch_folder.h"

namespace pairlane::cli {
namespace {

std::string example(const std::string& name) { return source_path("examples/" + name); }

std::string replaced_all(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string deposits(Words options) {
  options.insert(options.end(), {"--scheme", "eth-deposit"});
  return sample(options);
}

TEST(Examples, EachVerifiesAsItsPageSays) {
  const std::string address = "0x" + std::string(40, '1');
  for (Words arguments : std::vector<Words>{
           {"--network", "hoodi", "--withdrawal-address", address, example("deposit_data.json")},
           {"--chain", example("drand/info.json"), example("drand/beacons.jsonl")},
           {"--vk", example("groth16/verification_key.json"), "--public",
            example("groth16/public.json"), example("groth16/proof.json")},
           {"--scheme", "kzg", example("kzg.jsonl")},
           {"--scheme", "kzg-cells", example("kzg-cells.jsonl")},
           {"--scheme", "any", example("precompiles.jsonl")}}) {
    arguments.insert(arguments.begin(), "verify");
    const Finished finished = run_program(arguments);
    EXPECT_EQ(finished.status, 0) << finished.out;
    EXPECT_EQ(finished.err, "");
  }
}

TEST(Sample, TheOtherSchemesGetTheVerdictsTheyExpect) {
  std::string input;
  for (Words options :
       std::vector<Words>{{"eth-deposit", "--network", "01020304"},
                          {"drand", "--drand-scheme", "bls-bn254-unchained-on-g1"},
                          {"eip197"},
                          {"eip2537", "--pairs", "7"},
                          {"groth16", "--groth16-curve", "bls12-381", "--public-inputs", "50"},
                          {"kzg"},
                          {"kzg-blob"},
                          {"kzg-cells", "--blobs", "3"}}) {
    options.insert(options.begin(), {"--count", "4", "--invalid", "0.5", "--scheme"});
    input += sample(options);
  }
  const Words verdicts =
      column(run_program({"verify", "--scheme", "any", "--json"}, input).out, "verdict");
  EXPECT_EQ(verdicts, column(input, "expect"));
  EXPECT_EQ(std::ranges::count(verdicts, "invalid"), 16);
  EXPECT_TRUE(contains(run_program({"sample", "--count", "1", "--pairs", "2"}).err,
                       "--scheme min-pk-pop takes no --pairs"));
}

TEST(Sidecars, TheSummarySaysWhatWasNotVerified) {
  const Words blobs =
      lines_of(sample({"--scheme", "kzg-blob", "--count", "4", "--invalid", "0.25"}));
  std::string data;  // Its commas start lines, and its end lies beyond what a reader looks ahead.
  for (const std::string& blob : blobs)
    data +=
        (data.empty() ? "" : ",") + std::string(R"({"signed_block_header":{},)") + blob.substr(1);
  const Words verify = {"verify", "--scheme", "kzg-blob"};
  const Finished finished = run_program(verify, R"({"data":[)" + data + "]}");
  EXPECT_EQ(finished.status, 1);
  EXPECT_TRUE(contains(finished.out,
                       "in 3 valid records, the data match their commitments; their place in a "
                       "block (header, inclusion proof) was not verified\n4 records: 3 valid"));
  EXPECT_FALSE(contains(run_program(verify, blobs[0] + blobs[1]).out, "not verified"));
}

TEST(Deposits, TheSummarySaysWhereValidMoneyGoes) {
  const std::string first(40, 'a');
  const std::string second(40, 'b');
  const Finished finished =
      run_program({"verify"}, deposits({"--count", "40", "--withdrawal-address", first}) +
                                  deposits({"--count", "2", "--seed", "2", "--invalid", "0.5",
                                            "--network", "hoodi", "--withdrawal-address", second}));
  EXPECT_EQ(finished.status, 1);
  EXPECT_TRUE(contains(finished.out,
                       "41 valid deposits, 1,312 ETH in all\n"
                       "  on mainnet (fork version 00000000): 40 deposits, 1,280 ETH\n"
                       "  on hoodi (fork version 10000910): 1 deposit, 32 ETH\n"
                       "  withdrawals to 0x" +
                           first +
                           " (type 0x01): 40 deposits, 1,280 ETH\n"
                           "  withdrawals to 0x" +
                           second +
                           " (type 0x01): 1 deposit, 32 ETH\n"
                           "42 records: 41 valid, 1 invalid"));
  EXPECT_EQ(finished.err, "");
}

TEST(Deposits, WarningsLeaveTheVerdictsAloneAndDoNotFlood) {
  const std::string once = replaced_all(deposits({"--count", "8"}), "mainnet", "devnet\\u001b");
  const Finished finished = run_program({"verify", "--json"}, once + once);
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(column(finished.out, "verdict"), Words(16, "valid"));
  EXPECT_TRUE(contains(
      finished.err,
      R"(<stdin>:1: id 0: warning (unknown_network_name): network_name says "devnet\u001b", )"
      "but the record is for mainnet"));
  EXPECT_TRUE(contains(finished.err, "<stdin>:9: id 0: warning (repeated_key): the key 0x"));
  EXPECT_TRUE(contains(finished.err, "in all, 8 records have the warning repeated_key"));
  EXPECT_EQ(lines_of(finished.err).size(), 1 + 5 + 2);
  EXPECT_EQ(column(finished.out, "warnings").back(), "unknown_network_name repeated_key ");
}

TEST(Deposits, AKeyIsRepeatedOnItsOwnNetworkOnly) {
  const std::string first = deposits({"--count", "1"});
  EXPECT_EQ(run_program({"verify"}, first + deposits({"--count", "1", "--network", "hoodi"})).err,
            "");
  const std::string diverted =
      deposits({"--count", "1", "--withdrawal-address", std::string(40, 'a')});
  const Finished finished = run_program({"verify", "--json"}, first + diverted);
  EXPECT_EQ(finished.status, 1);
  EXPECT_EQ(column(finished.out, "verdict"), Words(2, "valid"));
  EXPECT_EQ(column(finished.out, "warnings"), (Words{"", "other_credentials "}));
  EXPECT_TRUE(contains(finished.err, "with other credentials"));
}

TEST(Deposits, AFailureNamesItsEntryAndKey) {
  const std::string lost =
      deposits({"--count", "1", "--seed", "2", "--withdrawal-address", std::string(40, '0')});
  const std::string file =
      replaced_all("[" + deposits({"--count", "1"}) + "," + lost + "]", "\n", "");
  const std::string key = column(lost, "pubkey").at(0);
  const Finished finished = run_program({"verify"}, file);
  EXPECT_EQ(finished.status, 1);
  EXPECT_TRUE(contains(finished.out,
                       "<stdin>:1: entry 2: id 0: key " + key + ": malformed (zero_address)"));
  EXPECT_EQ(column(run_program({"verify", "--json"}, file).out, "pubkey").at(1), key);
  EXPECT_EQ(run_program({"verify", "--allow-unsafe"}, file).status, 0);
}

TEST(Deposits, AFailureNamesTheRightNetwork) {
  const std::string moved =
      replaced_all(deposits({"--count", "1", "--network", "sepolia"}), "0x90000069", "0x00000000");
  const std::string relabelled = replaced_all(moved, "sepolia", "mainnet");
  EXPECT_TRUE(contains(run_program({"verify"}, moved).out, "malformed (network_mismatch)"));
  EXPECT_TRUE(contains(run_program({"verify"}, relabelled).out,
                       "invalid (other_network): the signature fails on this network, and is "
                       "valid on another (sepolia)"));
}

TEST(Proofs, OnAForgeableKeyAreMalformedUnlessAllowed) {
  std::string key = read_file(example("groth16/verification_key.json"));
  const size_t start = key.find("\"vk_gamma_2\"");
  const std::string gamma = key.substr(start, key.find("\"vk_delta_2\"") - start);
  key = replaced_all(key, "\"vk_delta_2\"", replaced_all(gamma, "gamma", "delta") + "\"unused\"");
  const ScratchFolder folder;
  write_file(folder.path() / "key", key);
  Words command = {"verify",
                   "--json",
                   "--vk",
                   folder.path() / "key",
                   "--public",
                   example("groth16/public.json"),
                   example("groth16/proof.json")};
  EXPECT_EQ(column(run_program(command).out, "reason"), Words{"vk_forgeable"});
  command.emplace_back("--allow-unsafe");
  const std::string result = run_program(command).out;
  EXPECT_EQ(column(result, "reason"), Words{"equation_fails"});
  EXPECT_EQ(column(result, "warnings"), Words{"vk_forgeable "});
}

TEST(PinFiles, ABadOneStopsTheRunAndIsNamed) {
  const ScratchFolder folder;
  const std::string chain = folder.path() / "info.json";
  write_file(chain,
             replaced_all(read_file(example("drand/info.json")), "\"period\": 3", "\"period\": 4"));
  const std::vector<std::pair<Words, std::string>> cases = {
      {{"--chain", chain}, "info.json: --chain cannot be used: the chain's hash is not"},
      {{"--vk", example("groth16/proof.json")}, "the field \"IC\" is missing"},
      {{"--public", folder.path() / "absent"}, "absent: "},
      {{"--scheme", "kzg", "--chain", example("drand/info.json")}, "--chain would admit no record"},
      {{"--network", "main"}, "--network takes a fork version of 8 hex digits, or mainnet, "}};
  for (auto [arguments, complaint] : cases) {
    arguments.insert(arguments.begin(), {"verify", example("drand/beacons.jsonl")});
    const Finished finished = run_program(arguments);
    EXPECT_EQ(finished.status, 2);
    EXPECT_EQ(finished.out, "");
    EXPECT_TRUE(contains(finished.err, complaint));
  }
}

}  // namespace
}  // namespace pairlane::cli
