// What the records of every scheme share: their forms and their limits.
#include <gtest/gtest.h>

#include "tests/records/sampled_text.h"

namespace pairlane::records {
namespace {

const std::vector<std::string>& deposit_columns() {
  static const std::vector<std::string> kHeader = {
      "pubkey",       "withdrawal_credentials", "amount",           "signature",
      "fork_version", "deposit_message_root",   "deposit_data_root"};
  return kHeader;
}

TEST(Forms, EveryJsonFormOfARecordGivesTheSameClaim) {
  for (const Scheme scheme : all_schemes()) {
    const std::string text = sampled(scheme);
    for (const std::string& form :
         {text, "[" + text + "]", pretty(text), in_utf16(pretty("[" + text + "]")), text + text,
          pretty(text) + pretty(text), std::string(kByteOrderMark) + text + "\r\n"}) {
      EXPECT_EQ(parse(form).claim, text) << form;
    }
  }
}

TEST(Forms, FlatRecordsMayBeTables) {
  const std::string deposit = sampled(kEthDeposit);
  const std::string beacon = sampled(kDrand);
  const std::string call = sampled(kEip197);
  const std::string opening = sampled(kKzg);
  for (const char delimiter : {',', ';', '\t'}) {
    EXPECT_EQ(parse(as_table(deposit, deposit_columns(), delimiter)).claim, deposit);
    EXPECT_EQ(parse(as_table(beacon, {"round", "signature", "randomness"}, delimiter),
                    {{"chain", value_of(beacon, "chain")}})
                  .claim,
              beacon);
    EXPECT_EQ(parse(as_table(call, {"scheme", "input"}, delimiter)).claim, call);
    EXPECT_EQ(parse(as_table(call, {"input"}, delimiter), {{"scheme", "eip197"}}).claim, call);
    EXPECT_EQ(
        parse(as_table(opening, {"scheme", "commitment", "z", "y", "proof"}, delimiter)).claim,
        opening);
  }
}

TEST(Forms, ASpreadsheetsDamageIsNamed) {
  const std::string deposit = sampled(kEthDeposit);
  for (const auto& [field, cell] : {std::pair{"amount", "3.2E+10"},
                                    {"amount", "3,2E+10"},
                                    {"fork_version", "0"},
                                    {"fork_version", "1017000"},
                                    {"pubkey", "8.12E+95"}}) {
    const std::string table = as_table(with(deposit, field, "?"), deposit_columns(), ';');
    const ParsedClaim parsed = parse(replaced(table, "?", cell));
    EXPECT_NE(parsed.message.find("spreadsheet"), std::string::npos) << parsed.message;
  }
}

TEST(Forms, WhatIsNotJsonIsNamed) {
  const std::string deposit = sampled(kEthDeposit);
  for (const auto& [text, cause] : {std::pair{"// Mine\n" + pretty(deposit), "comments"},
                                    {"```json\n" + pretty(deposit), "Markdown"},
                                    {"```json\n" + deposit, "Markdown"},
                                    {with(deposit, "amount", "32000000000.0"), "decimal point"}}) {
    EXPECT_NE(parse(text).message.find(cause), std::string::npos) << text;
  }
}

TEST(Forms, WhatIsNoRecordIsNamed) {
  const std::string exit = R"({"message":{"epoch":"1","validator_index":"7"},"signature":"00"})";
  for (const auto& [text, kind] : std::vector<std::pair<std::string, std::string>>{
           {exit, "voluntary exit"},
           {R"({"data":[)" + exit + "]}", "voluntary exit"},
           {R"({"exit":)" + exit + R"(,"fork_version":"00"})", "voluntary exit"},
           {R"({"epoch":1,"validatorIndex":7,"signature":"00"})", "voluntary exit"},
           {R"({"message":{"fee_recipient":"00","gas_limit":"1"}})", "builder"},
           {R"({"crypto":{},"pubkey":"00","uuid":"a"})", "keystore"},
           {R"({"code":404,"message":"NOT_FOUND"})", "error"},
           {R"({"deposits":[{"signature":"00"}]})", "what \"deposits\" holds"},
           {R"({"network":"a","data":[{"signature":"00"}]})", "since it has \"network\""},
           {R"([{"data":[{}]}])", "wrapper"}}) {
    for (const PinText& pin : {PinText{"scheme", "any"}, PinText{"network", "hoodi"}}) {
      EXPECT_NE(parse(text, {pin}).message.find(kind), std::string::npos) << text;
    }
  }
  const std::string vote = beside(sampled(kMinPkPop), R"("epoch":1,"validator_index":7)");
  EXPECT_EQ(parse(without(vote, "message")).reason, kMissingField);
}

TEST(Forms, AnEmptyCellIsTheEmptyCallOnlyInACall) {
  const std::string call = R"({"scheme":"eip197","input":"0x"})";
  const std::string one = std::string(63, '0') + '1';
  for (const std::string& table :
       {"Input,result,gas\n," + one + ",45000\n", "input,result\n\n\"\"," + one + '\n'}) {
    EXPECT_EQ(parse(table, {{"scheme", "eip197"}}).claim, call) << table;
  }
  EXPECT_EQ(parse("gas,input\n45000\n", {{"scheme", "eip197"}}).reason, kMissingField);
  const std::string signature = sampled(kMinPkPop);
  const std::string mixed = beside(signature, R"("input":"")");
  EXPECT_EQ(parse(as_table(mixed, {"pubkey", "input", "message", "signature"}, ',')).claim,
            signature);
}

TEST(Forms, AHeadingOrATotalIsNotTheEmptyCall) {
  for (const std::string row : {",,,Part two", ",,158000,", ",12,,", ",---,---,---"}) {
    EXPECT_EQ(parse("input,result,gas,notes\n" + row, {{"scheme", "eip197"}}).reason, kMissingField)
        << row;
  }
  for (const char* table :
       {"name,input\nTotal,\n", "name,input\n---,\n", "input,gas\n,158000\n", "input,\n,Part two\n",
        "input\n\"\"\n", "name,input,\n---,,note\n", "id,input,notes\n1,,00ff\n"}) {
    EXPECT_EQ(parse(table, {{"scheme", "eip197"}}).reason, kMissingField) << table;
  }
  EXPECT_EQ(parse("input,result\n0x,\n", {{"scheme", "eip197"}}).reason, kValid);
}

TEST(Forms, NoSchemeTakesAnothersField) {
  for (const Scheme scheme :
       {kEthDeposit, kDrand, kEip197, kEip2537, kGroth16, kKzg, kKzgBlob, kKzgCells}) {
    const std::string text = sampled(scheme);
    EXPECT_EQ(parse(beside(text, R"("message":"00")")).reason, kConflictingFields);
    EXPECT_EQ(parse(beside(text, R"("dst":"tag")")).reason, kConflictingFields);
    EXPECT_EQ(parse(text, {{"dst", "tag"}}).reason, kContradictsOption);
    EXPECT_EQ(parse(text, {{"scheme", "eth-sync"}}).reason, kContradictsOption);
    if (scheme == kEthDeposit) continue;
    EXPECT_NE(parse(without(text, "scheme")).message.find("give --"), std::string::npos);
  }
}

TEST(Forms, FixedLengthsAreExact) {
  const std::string opening = sampled(kKzg);
  for (const size_t bytes : {31, 33}) {
    const std::string scalar = '"' + std::string(2 * bytes, 'a') + '"';
    EXPECT_EQ(parse(with(opening, "z", scalar)).reason, kBadField) << bytes;
  }
}

TEST(Limits, PairsAndPublicInputsStopAtTheirs) {
  const auto call = [](size_t pairs) {
    return parse(R"({"scheme":"eip197","input":")" + std::string(384 * pairs, '0') + "\"}");
  };
  EXPECT_EQ(call(kMaxPairs).reason, kValid);
  EXPECT_EQ(call(kMaxPairs + 1).message,
            "the field \"input\" holds more than the limit of 32768 pairs");

  std::string inputs = "1";
  for (size_t i = 1; i < kMaxPublicInputs; ++i) inputs += ",1";
  const std::string record = sampled(kGroth16);
  EXPECT_EQ(parse(with(record, "public", "[" + inputs + "]")).reason, kValid);
  EXPECT_EQ(parse(with(record, "public", "[1," + inputs + "]")).reason, kRecordTooLarge);
  EXPECT_EQ(parse(with(record, "IC", "[1,1," + inputs + "]")).reason, kRecordTooLarge);
}

}  // namespace
}  // namespace pairlane::records
