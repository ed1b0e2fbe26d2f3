// Jobs and results as text, with no broker.
#include <gtest/gtest.h>

#include "service/nats/job_format.h"
#include "service/nats/job_judge.h"
#include "tests/service/process.h"

namespace pairlane::service {
namespace {

using Pins = std::vector<records::PinText>;

std::string result_of(const std::string& job, const Pins& worker_pins) {
  Log log(STDERR_FILENO, LogLevel::kError);
  std::string result;
  JobJudge({.kernel = &best_kernel(),
            .dispatcher = {.scheduler = {.threads = 1}},
            .pins = records::pins_from(worker_pins)},
           log)
      .start(job, {[&](const std::optional<std::string>& text) { result = text.value(); }});
  return result;
}

// The reason for each record of the job, from a worker with these pins.
Words judge(const std::string& job, const Pins& worker_pins = {}) {
  const std::string result = result_of(job, worker_pins);
  Words reasons;
  for (const RemoteVerdict& verdict : read_result(result, lines_of(job).size() - 1)) {
    reasons.emplace_back(name(verdict.reason));
  }
  return reasons;
}

std::string header_with(const Pins& pins) { return header_line({.pins = pins, .table = {}}); }

TEST(Jobs, FormatTwoStaysAsItIs) {
  const std::string line =
      R"({"format":2,"check":"each","strings":"cells","pins":{"scheme":"eth-sync","dst":"a\"b"},)"
      R"("table":{"keys":3,"checksum":"00000000000000ff"}})"
      "\n";
  EXPECT_EQ(header_line({.pins = {{"scheme", "eth-sync"}, {"dst", "a\"b"}},
                         .table = TableIdentity{3, 255},
                         .each = true,
                         .cells = true}),
            line);
  std::string_view text = line;
  EXPECT_EQ(header_line(take_header(text)), line);
  EXPECT_EQ(judge("{\"format\":2}\n" + sample({"--count", "1"}) + "{}\n"),
            (Words{"valid", "missing_field"}));
}

TEST(Jobs, WhatAWorkerDoesNotUnderstandLeavesEveryRecordUnprocessed) {
  const std::string records = sample({"--count", "2"});
  for (const char* header :
       {"", "[]", "{}", R"({"format":1})", R"({"format":2,"new":1})",
        R"({"format":2,"pins":"eth-sync"})", R"({"format":2,"pins":{"new":"x"}})",
        R"({"format":2,"pins":{"scheme":"new"}})", R"({"format":2,"pins":{"dst":null}})",
        R"({"format":2,"check":"some"})", R"({"format":2,"table":{"keys":1}})"}) {
    EXPECT_EQ(judge(header + ('\n' + records)), Words(2, "unsupported")) << header;
  }
}

TEST(Jobs, TheJobsPinsAndTheWorkersBothHold) {
  const Pins scheme = {{"scheme", "min-pk-pop"}};
  const Pins tag = {{"dst", "other"}};
  const std::string records = sample({"--count", "1"}) + sample({"--count", "1", "--dst", "other"});
  const Pins any = {{"scheme", "any"}};
  EXPECT_EQ(judge(header_with(any) + records), (Words{"valid", "valid"}));
  EXPECT_EQ(judge(header_with({}) + records), (Words{"valid", "scheme_not_chosen"}));
  EXPECT_EQ(judge(header_with({}) + records, any), (Words{"valid", "scheme_not_chosen"}));
  EXPECT_EQ(judge(header_with(scheme) + records), (Words{"valid", "contradicts_option"}));
  EXPECT_EQ(judge(header_with(any) + records, scheme), (Words{"valid", "contradicts_option"}));
  const Pins both = {scheme[0], tag[0]};
  EXPECT_EQ(judge(header_with(both) + records, both), (Words{"equation_fails", "valid"}));

  // A scheme pins its own tag, whichever side it comes from.
  EXPECT_EQ(judge(header_with(scheme) + records, tag), Words(2, "unsupported"));
  EXPECT_EQ(judge(header_with(tag) + records, scheme), Words(2, "unsupported"));
  EXPECT_EQ(judge(header_with(scheme) + records, {{"scheme", "eth-sync"}}),
            Words(2, "unsupported"));
}

TEST(Jobs, AWorkersPinsNeverMakeARecordValid) {
  std::string record = sample({"--count", "1", "--scheme", "min-pk-basic"});
  const std::string_view label = R"("scheme":"min-pk-basic",)";
  record.erase(record.find(label), label.size());
  const std::string job = header_with({}) + record;
  EXPECT_EQ(judge(job), Words{"equation_fails"});
  EXPECT_EQ(judge(job, {{"scheme", "min-pk-basic"}}), Words{"contradicts_option"});
  EXPECT_EQ(judge(job, {{"dst", std::string(default_dst(kMinPkBasic))}}),
            Words{"contradicts_option"});
}

TEST(Jobs, OnlyTheSubmitterAllowsWhatIsUnsafe) {
  const Pins unsafe = {{"allow-unsafe", "1"}};
  const Pins on_mainnet = {{"network", "mainnet"}};
  const std::string lost = sample(
      {"--count", "1", "--scheme", "eth-deposit", "--withdrawal-address", repeated("0", 40)});
  EXPECT_EQ(judge(header_with({}) + lost, unsafe), Words{"zero_address"});
  EXPECT_EQ(judge(header_with(on_mainnet) + lost, unsafe), Words{"zero_address"});
  EXPECT_EQ(judge(header_with(unsafe) + lost, on_mainnet), Words{"valid"});
  EXPECT_EQ(column(result_of(header_with(unsafe) + lost + lost, {}), "warnings"),
            (Words{"zero_address ", "zero_address repeated_key "}));
}

TEST(Jobs, OnlyAWholeAndPlainResultIsBelieved) {
  const std::string first = "{\"id\":0,\"verdict\":\"valid\"}\n";
  EXPECT_EQ(read_result(first + "{\"id\":1,\"verdict\":\"valid\"}\n", 2)[1].reason, Reason::kValid);
  for (const std::string& text :
       Words{"", first, first + first, "{\"verdict\":\"valid\"}\n", first + "{\"id\":1}\n",
             first + "{\"id\":1,\"verdict\":\"valid\"}",
             first + "{\"id\":1,\"verdict\":\"valid\",\"reason\":\"equation_fails\"}\n",
             first + "{\"id\":1,\"verdict\":\"invalid\",\"reason\":\"valid\"}\n",
             first + "{\"id\":1,\"verdict\":\"invalid\",\"reason\":\"new\"}\n",
             "{\"verdict\":\"invalid\",\"reason\":\"equation_fails\"}\n"}) {
    EXPECT_THROW(read_result(text, 2), FormatError) << text;
  }
}

}  // namespace
}  // namespace pairlane::service
