// Which rows of a table are the empty call of EIP-197, which is valid.
#include <gtest/gtest.h>

#include "tests/records/sampled_text.h"

namespace pairlane::records {
namespace {

// A worker is not sent such columns, and must agree with the sender.
TEST(CallRows, ANamelessColumnMakesNoRuleIntoTheEmptyCall) {
  const auto reason_of = [](std::string_view table) {
    return parse(table, {{"scheme", "eip197"}}).reason;
  };
  EXPECT_EQ(reason_of("name,input,\n---,,note\n"), kMissingField);
  EXPECT_EQ(reason_of("name,input,\xff\n---,,note\n"), kMissingField);
  EXPECT_EQ(reason_of("input,\n,---\n"), kMissingField);
  EXPECT_EQ(reason_of("name,input,remark\n---,,note\n"), kValid);
  EXPECT_EQ(reason_of("name,input,\nempty,,---\n"), kValid);
}

}  // namespace
}  // namespace pairlane::records
