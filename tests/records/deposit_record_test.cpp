// The records of deposits.
#include <gtest/gtest.h>

#include "tests/records/sampled_text.h"

namespace pairlane::records {
namespace {

TEST(DepositRecords, AmountsAreAny64BitNumber) {
  const std::string deposit = without(sampled(kEthDeposit), "scheme");
  for (const char* amount : {"18446744073709551615", R"("18446744073709551615")"}) {
    EXPECT_EQ(value_of(parse(with(deposit, "amount", amount)).claim, "amount"),
              "18446744073709551615");
  }
  for (const char* amount :
       {"18446744073709551616", "-1", "32.5", "3.2e10", R"("32 ETH")", "true"}) {
    EXPECT_EQ(parse(with(deposit, "amount", amount)).reason, kBadField) << amount;
  }
}

TEST(DepositRecords, PinsFixTheNetworkAndTheAddress) {
  const Address address = {0xab};
  const std::string deposit = sampled(kEthDeposit, {.withdrawal_address = address});
  EXPECT_EQ(parse(without(deposit, "fork_version")).reason, kMissingField);
  EXPECT_EQ(parse(without(deposit, "fork_version"), {{"network", "mainnet"}}).claim, deposit);
  EXPECT_EQ(parse(deposit, {{"network", "Mainnet"}}).claim, deposit);
  EXPECT_EQ(parse(deposit, {{"network", "0x00000000"}}).claim, deposit);
  EXPECT_EQ(parse(deposit, {{"network", "hoodi"}}).reason, kContradictsOption);

  const std::vector<PinText> pinned = {{"withdrawal-address", hex_digits(address)}};
  EXPECT_EQ(parse(deposit, pinned).reason, kValid);
  EXPECT_EQ(parse(replaced(deposit, "0x01000000", "0x02000000"), pinned).reason, kValid);
  for (const char* other : {"0x00000000", "0x03000000", "0x01000001"}) {
    EXPECT_EQ(parse(replaced(deposit, "0x01000000", other), pinned).reason, kContradictsOption);
  }
  EXPECT_EQ(parse(sampled(kEthDeposit), pinned).reason, kContradictsOption);
}

TEST(DepositRecords, ThoseThatLoseTheirMoneyAreRefusedUnlessAllowed) {
  const std::string deposit = sampled(kEthDeposit);
  const auto credentials = [&](const std::string& hex) {
    return with(deposit, "withdrawal_credentials", '"' + hex + '"');
  };
  const std::string padding(22, '0');
  const std::string address(40, 'a');
  const std::vector<std::pair<std::string, Reason>> cases = {
      {with(deposit, "network_name", R"(" Hoodi")"), kNetworkMismatch},
      {with(deposit, "fork_version", R"("01020304")"), kNetworkMismatch},
      {beside(deposit, R"("eth2_network_name":"prater")"), kNetworkMismatch},
      {beside(with(deposit, "network_name", R"("devnet")"), R"("network":"ephemery")"),
       kNetworkMismatch},
      {credentials("01" + padding + std::string(40, '0')), kZeroAddress},
      {credentials("02" + padding + std::string(40, '0')), kZeroAddress},
      {credentials("07" + padding + address), kBadCredentials},
      {credentials("03" + padding + address), kBadCredentials},
      {credentials("01" + address + padding), kBadCredentials},
      {credentials("00" + padding + address), kBadCredentials},
      {credentials("00" + address + padding), kBadCredentials},
      {with(deposit, "amount", "999999999"), kAmountTooSmall}};
  EXPECT_TRUE(parse(credentials("07" + padding + address)).message.ends_with("no known type"));
  for (const auto& [text, reason] : cases) {
    EXPECT_EQ(parse(text).reason, reason) << text;
    EXPECT_NE(parse(text, {{"allow-unsafe", "1"}}).warnings.find(name(reason)), std::string::npos)
        << text;
  }
  for (const std::string& text :
       {with(deposit, "network_name", R"("Mainnet")"), with(deposit, "amount", "1000000000"),
        credentials("00" + std::string(62, 'a')), credentials("02" + padding + address)}) {
    EXPECT_EQ(parse(text).reason, kValid) << text;
    EXPECT_EQ(parse(text).warnings, "") << text;
  }
}

TEST(DepositRecords, WarnOfUnknownNamesAndOfAmountsAboveTheirCap) {
  const std::string deposit = sampled(kEthDeposit);
  const std::string compounding = replaced(deposit, "0x01000000", "0x02000000");
  EXPECT_EQ(parse(with(deposit, "network_name", R"("devnet")")).warnings, "unknown_network_name");
  EXPECT_EQ(parse(with(deposit, "network_name", R"("Ethereum Mainnet")")).warnings, "");
  EXPECT_EQ(parse(with(deposit, "network_name", R"("hoodi testnet")")).reason, kNetworkMismatch);
  EXPECT_EQ(parse(with(deposit, "network_name", R"("gnosis mainnet")")).warnings,
            "unknown_network_name");
  const std::string elsewhere = sampled(kEthDeposit, {.fork_version = {1, 2, 3, 4}});
  EXPECT_EQ(parse(elsewhere).warnings, "unknown_network");
  EXPECT_EQ(parse(elsewhere, {{"network", "01020304"}}).warnings, "");
  Address dead = {};
  dead[18] = 0xde;
  dead[19] = 0xad;
  EXPECT_EQ(parse(sampled(kEthDeposit, {.withdrawal_address = dead})).warnings, "burn_address");
  EXPECT_EQ(parse(with(deposit, "amount", "32000000001")).warnings, "amount_above_cap");
  EXPECT_EQ(parse(with(compounding, "amount", "2048000000000")).warnings, "");
  EXPECT_EQ(parse(with(compounding, "amount", "2048000000001")).warnings, "amount_above_cap");
}

TEST(DepositRecords, WhatIsNotSignedMustAgreeWithWhatIs) {
  const Address address = {0xab};
  const std::string deposit = sampled(kEthDeposit, {.withdrawal_address = address});
  EXPECT_EQ(parse(beside(deposit, R"("withdrawalAddress":")" + hex_digits(address) + '"')).claim,
            deposit);
  EXPECT_EQ(parse(beside(deposit, R"("withdrawal_address":")" + std::string(40, '1') + '"')).reason,
            kConflictingFields);
  EXPECT_EQ(parse(replaced(deposit, "\"amount\"", "\"value\"")).claim, deposit);
  EXPECT_EQ(parse(beside(deposit, R"("value":1)")).reason, kConflictingFields);
}

}  // namespace
}  // namespace pairlane::records
