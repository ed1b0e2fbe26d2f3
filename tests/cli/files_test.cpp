// The files of other tools, and how their failures are found.
#include <gtest/gtest.h>

#include "tests/cli/program.h"
#include "tests/scratch_folder.h"

namespace pairlane::cli {
namespace {

std::string tool_file(const std::string& name) {
  return source_path("tests/vectors/groth16/" + name);
}

std::string with_first(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

Finished verify_gnark(const std::string& key, const std::string& inputs, const std::string& proof) {
  return run_program({"verify", "--vk", tool_file("gnark-" + key + "-vk.json"), "--public",
                      tool_file("gnark-" + inputs + ".json"),
                      tool_file("gnark-" + proof + "-proof.json")});
}

TEST(ToolFiles, GnarksVerifyOnBothCurves) {
  for (const char* curve : {"bn254", "bls12_381"}) {
    EXPECT_EQ(verify_gnark(curve, "public", curve).status, 0) << curve;
  }
  EXPECT_TRUE(contains(verify_gnark("bls12_381", "public", "bn254").out, "not on the curve (Ar)"));
  EXPECT_TRUE(contains(verify_gnark("bn254", "witness", "bn254").err,
                       R"(only the circuit knows whether "Y" comes before "L")"));
  EXPECT_TRUE(contains(verify_gnark("commit", "public", "commit").err, "with commitments"));
  EXPECT_TRUE(contains(verify_gnark("bn254", "public", "commit").out, "with commitments"));
}

TEST(ToolFiles, ZokratessVerify) {
  const Words command = {"verify", "--json", "--vk", tool_file("zokrates-vk.json")};
  const std::string proof = read_file(tool_file("zokrates-proof.json"));
  EXPECT_EQ(run_program(command, proof).out, "{\"scheme\":\"groth16\",\"verdict\":\"valid\"}\n");
  EXPECT_EQ(column(run_program(command, with_first(proof, "0009\"", "0008\"")).out, "verdict"),
            Words{"invalid"});
  EXPECT_EQ(column(run_program(command, with_first(proof, "g16", "gm17")).out, "verdict"),
            Words{"malformed"});
}

TEST(ToolFiles, CalldataVerifiesAndExchangedHalvesAreNamed) {
  const Words command = {"verify", "--vk", source_path("examples/groth16/verification_key.json")};
  const std::string calldata = read_file(tool_file("snarkjs-calldata.txt"));
  EXPECT_TRUE(contains(run_program(command, calldata + calldata).out, "2 records: 2 valid"));

  std::string renamed = "{\"pi_a\":" + with_first(calldata, "],[[", "],\"pi_b\":[[");
  renamed = with_first(renamed, "]],[", "]],\"pi_c\":[");
  renamed.insert(renamed.rfind('['), "\"public\":").append("}");
  EXPECT_TRUE(contains(run_program(command, renamed).out,
                       "(proof_not_on_curve): a point of the proof is not on the curve (pi_b); it "
                       "would be, with the two halves of x and of y exchanged"));
  renamed.replace(renamed.find("[[") + 5, 4, "0000");
  EXPECT_TRUE(contains(run_program(command, renamed).out, "not on the curve (pi_b)\n"));
}

TEST(ToolFiles, AKeyWithExchangedHalvesIsNamed) {
  std::string key = read_file(tool_file("gnark-bn254-vk.json"));
  for (size_t at = key.find("\"Gamma\""); (at = key.find("\"A", at)) != std::string::npos;
       at += 2) {
    key[at + 2] ^= 1;
  }
  const ScratchFolder folder;
  write_file(folder.path() / "key", key);
  EXPECT_TRUE(contains(run_program({"verify", "--vk", folder.path() / "key"}).err,
                       "(vk_gamma_2); it would be, with the two halves"));
}

std::string deposits_on(const std::string& network, const std::string& count) {
  return sample({"--scheme", "eth-deposit", "--network", network, "--count", count,
                 "--withdrawal-address", std::string(40, 'a')});
}

TEST(ToolFiles, AmountsAreInTheirNetworksUnit) {
  const std::string gnosis = deposits_on("gnosis", "2");
  const std::string out =
      run_program({"verify"}, gnosis + deposits_on("hoodi", "1") + deposits_on("lukso", "1")).out;
  EXPECT_TRUE(contains(out, "4 valid deposits, 32 ETH, 2 GNO, 32 LYX in all\n"));
  EXPECT_TRUE(contains(out, "on gnosis (fork version 00000064): 2 deposits, 2 GNO\n"));
  EXPECT_TRUE(contains(run_program({"verify"}, with_first(gnosis, "32000000000", "1")).out,
                       "1 Gwei, or 0.00000000003125 GNO, and the deposit contract takes no less "
                       "than 0.03125 GNO"));
}

TEST(ToolFiles, AScriptSeesWhatEachDepositSays) {
  const std::string deposit = deposits_on("chiado", "1");
  const std::string address(40, 'a');
  EXPECT_EQ(run_program({"verify", "--json"}, "{\"data\":[" + deposit + "]}").out,
            R"({"id":0,"scheme":"eth-deposit","verdict":"valid","pubkey":")" +
                column(deposit, "pubkey").at(0) + R"(","withdrawal_address":"0x)" + address +
                R"(","network":"chiado","withdrawal_credentials":"0x01)" + std::string(22, '0') +
                address + R"(","amount":32000000000,"stake":"1 GNO"})" + '\n');
  EXPECT_EQ(column(run_program({"verify", "--json"}, deposits_on("01020304", "1")).out, "network"),
            Words{"01020304"});
}

TEST(Failures, NameTheirFileAndKeyHoweverEarlyTheyAreRefused) {
  const std::string deposit = deposits_on("hoodi", "1");
  const ScratchFolder folder;
  const std::string path = folder.path() / "a \"b\".json";
  write_file(path, "[" + deposit + "," + with_first(deposit, "{", R"({"amount":1,)") + "]");
  const Object result = objects(run_program({"verify", "--json", path}).out).at(1);
  EXPECT_EQ(result.at("reason"), "duplicate_field");
  EXPECT_EQ(result.at("file"), path);
  EXPECT_EQ(result.at("line"), "2");
  EXPECT_EQ(result.at("entry"), "2");
  EXPECT_EQ(result.at("pubkey"), column(deposit, "pubkey").at(0));
}

TEST(Failures, OfOneCauseAreToldOnceWithTheirPlaces) {
  std::string entries = "[{}";
  for (int i = 2; i <= 1702; ++i) entries += i == 1700 ? ",7" : ",{}";
  const Words lines = lines_of(run_program({"verify"}, entries + "]").out);
  ASSERT_EQ(lines.size(), 4);
  EXPECT_TRUE(contains(lines[0], "<stdin>:1: entry 1: malformed (missing_field): the field"));
  EXPECT_TRUE(contains(lines[1], "<stdin>:1: entry 1700: malformed (not_an_object)"));
  EXPECT_TRUE(
      contains(lines[2],
               "<stdin>:1: entries 2-1699, entries 1701-1702: malformed (missing_field) like "
               "<stdin>:1: entry 1; 1,701 records in all"));
}

TEST(Failures, InSeveralArraysTellThemApart) {
  const std::string out = run_program({"verify"}, "[{},{},{},{},{},{}]\n[{},{},{},{},{},{}]\n").out;
  EXPECT_TRUE(contains(out, "<stdin>:2: entr"));
}

TEST(Failures, OfADepositWithNoCredentialsNameThemAndItsKey) {
  const std::string deposit = deposits_on("hoodi", "1");
  const std::string unnamed = with_first(deposit, "\"scheme\"", "\"a\"");
  const std::string text = with_first(unnamed, "withdrawal_credentials", "b");
  const Object result = objects(run_program({"verify", "--json"}, text).out).at(0);
  EXPECT_TRUE(contains(result.at("message"), "\"withdrawal_credentials\" is missing"));
  EXPECT_EQ(result.at("pubkey"), column(deposit, "pubkey").at(0));
}

TEST(Failures, NoPlaceIsDroppedAndAFewAreToldInFull) {
  std::string text;
  for (int i = 0; i < 300; ++i) text += "{}\n7\n";
  const ScratchFolder folder;
  write_file(folder.path() / "a", text);
  const std::string out = run_program({"verify", "--max-batch", "1", folder.path() / "a"}).out;
  for (int line = 3; line <= 600; ++line) {
    const std::string place = "line " + std::to_string(line);
    EXPECT_TRUE(contains(out, place + ',') || contains(out, place + ':')) << line;
  }
  EXPECT_EQ(lines_of(out).size(), 2 + 2 * 3 + 1);
  EXPECT_EQ(lines_of(run_program({"verify"}, text.substr(0, 50)).out).size(), 20 + 1);
}

TEST(ToolFiles, ABadKeyOfACommitteeIsToldByItsPlaceAmongAll) {
  const std::string record =
      sample({"--count", "1", "--shape", "fast-aggregate", "--signers", "3"});
  const auto judged = [&](const std::string& bits) {
    const std::string committee = R"("bits":")" + bits + R"(","pubkeys":["00","00",)";
    return run_program({"verify"}, with_first(record, "\"pubkeys\":[", committee)).out;
  };
  EXPECT_TRUE(contains(judged("1c"), "1 valid"));
  EXPECT_TRUE(contains(judged("0c"), "equation_fails"));
  EXPECT_TRUE(contains(judged("1e"), "(entry 1, counting from 0)"));
  EXPECT_TRUE(contains(judged("00"), "no_keys"));
}

}  // namespace
}  // namespace pairlane::cli
