// The beacon API's {"data": ...}.
#include <gtest/gtest.h>

#include "fields/limits.h"
#include "tests/records/outline.h"
#include "tests/records/sampled_text.h"

namespace pairlane::records {
namespace {

TEST(Wrappers, GiveTheirEntriesOrTheirObject) {
  EXPECT_EQ(read(R"({"version":"a\",","meta":{"data":[0]},"data":[{"a":1},{"a":"]}"}],"n":[1]})"),
            (Records{"1 (a=1)", "1 (a=]})"}));
  EXPECT_EQ(read("\n{\n \"Data\" : [\n  {\"a\":1},\n  {\"a\":oops}\n ]\n}\n\n"),
            (Records{"4 (a=1)", "5 bad_json"}));
  EXPECT_EQ(read("{\"data\":{\"a\":1},\"finalized\":true}\r\n"), Records{"1 (a=1)"});
  for (const Scheme scheme : all_schemes()) {
    const std::string text = sampled(scheme);
    EXPECT_EQ(parse(R"({"data":)" + text + "}").claim, text);
    EXPECT_EQ(parse(in_utf16(pretty(R"({"version":"fulu","data":[)" + text + "]}"))).claim, text);
  }
}

TEST(Wrappers, EmptyDataIsAnEmptyFile) {
  for (const std::string data : {"[]", "[ ]", "{}", "null"}) {
    EXPECT_EQ(read(R"({"data":)" + data + "}"), Records{"no records: its \"data\" is empty"});
  }
}

TEST(Wrappers, ARecordIsNeverTakenForOne) {
  for (const std::string name : {"signature", "PublicKey", "id", "g1", "blob", "network",
                                 "to_execution_address", "me\u017f\u017fage", "DATA"}) {
    EXPECT_EQ(read("{\"" + name + R"(":1,"data":[2]})").at(0), "1 (" + name + "=1 data=(2))");
    EXPECT_EQ(read(R"({"data":[2],")" + name + "\":1}"), Records{"1 (data=(2) " + name + "=1)"});
  }
  EXPECT_EQ(read(R"({"data":[2],"\u006bey":1})"), Records{"1 (data=(2) key=1)"});
  EXPECT_EQ(read(R"({"data":[2],"data":[3]})"), Records{"1 duplicate_field"});
  EXPECT_EQ(read(R"({"data":[2],"more":[{"signature":3}]})"),
            Records{"1 (data=(2) more=((signature=3)))"});
  EXPECT_EQ(read(R"({"data":"00"})"), Records{"1 (data=00)"});
}

TEST(Wrappers, NoRecordBesideTheDataPassesForVerified) {
  const std::string opening = sampled(kKzg);
  const auto beside_data = [&](const std::string& more) {
    return parse(R"({"data":[)" + opening + R"(],"more":)" + more + "}");
  };
  for (const std::string& record :
       {opening, sampled(kEip197), value_of(sampled(kGroth16), "proof")}) {
    EXPECT_TRUE(beside_data("[" + record + "]")
                    .message.ends_with("the records in \"more\" would pass for verified"))
        << record;
  }
  EXPECT_EQ(beside_data(R"({"message":"ok","root":")" + std::string(64, 'a') + "\"}").claim,
            opening);
}

TEST(Wrappers, OnlyAWholeFileIsOne) {
  const std::string wrapper = R"({"data":[2]})";
  EXPECT_EQ(read("[" + wrapper + "]"), Records{"1 (data=(2))"});
  EXPECT_EQ(read(R"({"data":)" + wrapper + "}"), Records{"1 (data=(2))"});
  EXPECT_EQ(read(wrapper + "\n\n" + wrapper), (Records{"1 (data=(2))", "3 (data=(2))"}));
  EXPECT_EQ(read(wrapper + wrapper), (Records{"1 (data=(2))", "1 (data=(2))"}));
  EXPECT_EQ(read(wrapper + "\n\""), (Records{"1 (data=(2))", "2 bad_json"}));
  EXPECT_EQ(read("{\"a\":1}\n" + wrapper), (Records{"1 (a=1)", "2 (data=(2))"}));
  for (const char* broken : {R"({"data":[2])", R"({"data":[2)", R"({"data":[2],})", "{\"data\":"}) {
    EXPECT_EQ(read(broken), Records{"1 bad_json"}) << broken;
  }
}

TEST(Wrappers, AFirstLineThatIsNoneIsAnsweredAtOnce) {
  for (const std::string first : {"{\"data\":[2],\"key\":1}\n", "{\"data\":[\"a\n"}) {
    const std::string text = first + first;
    SteppedSource source(text, 1);
    RawRecord record;
    ASSERT_TRUE(open_reader(source, kDialect)->next(record));
    EXPECT_LE(source.delivered(), first.size()) << first;
  }
}

TEST(Wrappers, OneTooLargeForARecordIsStreamedAndCheckedAtItsEnd) {
  const std::string entry = "{\"a\":1" + std::string(" ,\"\":\"").append(1 << 20, '0') + "\"},";
  std::string start = R"({"data":[)";
  size_t entries = 1;
  for (; start.size() < kMaxRecordBytes + 4 * entry.size(); ++entries) start += entry;

  for (const auto& [end, fault] : {std::pair{R"({}],"n":1})", ""},
                                   {R"({}],"key":1})", "\"key\", a field of a record"},
                                   {"{}]}\n{}", "more text follows"}}) {
    const std::string text = start + end;
    SteppedSource source(text, SIZE_MAX);
    const auto reader = open_reader(source, kDialect);
    EXPECT_LT(source.delivered(), kMaxRecordBytes + entry.size());
    size_t count = 0;
    try {
      for (RawRecord record; reader->next(record);) EXPECT_EQ(record.entry, ++count);
      EXPECT_STREQ(fault, "");
    } catch (const InputError& error) {
      EXPECT_TRUE(*fault != '\0' && std::string(error.what()).find(fault) != std::string::npos)
          << error.what();
    }
    EXPECT_EQ(count, entries);
  }
}

}  // namespace
}  // namespace pairlane::records
