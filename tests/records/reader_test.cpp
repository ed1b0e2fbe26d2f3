#include "records/reader.h"

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <string>
#include <vector>

#include "fields/limits.h"
#include "fields/text.h"
#include "tests/records/outline.h"

namespace pairlane::records {
namespace {

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(Lines, BlankLinesAreCountedButAreNoRecords) {
  EXPECT_EQ(read("\n{\"a\":1}\n \t\n{\"a\":[2,3]}"), (Records{"2 (a=1)", "4 (a=(2 3))"}));
  for (const char* text : {"", "\n\n", "\xef\xbb\xbf", "[]", " [\n]\n"}) {
    EXPECT_EQ(read(text), Records{});
  }
}

TEST(Lines, AnyLineEndingAndByteOrderMark) {
  for (const char* text : {"{\"a\":1}\r\n{\"a\":2}\r\n", "{\"a\":1}\r{\"a\":2}\r",
                           "\xef\xbb\xbf{\"a\":1}\n\xef\xbb\xbf{\"a\":2}\n"}) {
    EXPECT_EQ(read(text), (Records{"1 (a=1)", "2 (a=2)"}));
  }
}

TEST(Lines, Utf16InBothByteOrders) {
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(read(utf16(u"\ufeff{\"a\":\"é😀\"}\r\n{\"a\":\"\xd800\"}\r\n{\"a\":3}", big_endian)),
              (Records{"1 (a=é😀)", "2 bad_json", "3 (a=3)"}));
  }
}

TEST(Lines, Utf16ThatIsBrokenOrOutgrowsABlock) {
  for (const bool big_endian : {false, true}) {
    const auto wide = [&](const std::u16string& text) {
      return utf16(u"\ufeff" + text, big_endian);
    };
    EXPECT_EQ(read(wide(u"{\"a\":1}\xd800\n{\"a\":\"\xdc00\"}\n{\"a\":3}\n{}\xd800")),
              (Records{"1 bad_json", "2 bad_json", "3 (a=3)", "4 bad_json"}));
    EXPECT_EQ(read(wide(u"{\"a\":1}") + ' '), Records{"1 bad_json"});
    std::string narrow;
    for (int i = 0; i < 70'000; ++i) narrow += "語";
    EXPECT_TRUE(read_at_once(wide(u"{\"a\":\"" + std::u16string(70'000, u'語') + u"\"}")) ==
                Records{"1 (a=" + narrow + ")"});
  }
}

TEST(Json, WhatFollowsARecordInTheWindowIsNoPartOfIt) {
  EXPECT_EQ(read("{}\n12\u00a0\n\"a\n\"\n[[1]\n]\n"),
            (Records{"1 ", "2 12", "3 bad_json", "4 bad_json", "5 bad_json", "6 bad_json"}));
}

TEST(Lines, ABrokenLineIsOneRecordWhereverItStands) {
  for (const std::string broken :
       {"{", "[", "{\"a\":", "{\"a\":\"b", "{\"a\":[1,", "}", "[{\"a\":1", "{\"a\":1}}",
        "{\"a\":1},", "key,message", "\xff", "{a:1}"}) {
    SCOPED_TRACE(broken);
    EXPECT_EQ(read(broken + "\n{\"a\":2}\n{\"a\":3}\n"),
              (Records{"1 bad_json", "2 (a=2)", "3 (a=3)"}));
    EXPECT_EQ(read(broken + "\n{\"a\":2}\n"), (Records{"1 bad_json", "2 (a=2)"}));
    EXPECT_EQ(read("{\"a\":1}\n" + broken + "\n{\"a\":3}\n"),
              (Records{"1 (a=1)", "2 bad_json", "3 (a=3)"}));
    EXPECT_EQ(read("{\"a\":1}\n" + broken), (Records{"1 (a=1)", "2 bad_json"}));
  }
}

TEST(Lines, BareValuesWhereTheDialectHasThem) {
  const Dialect bare{.columns = kColumns, .min_columns = 1, .bare_lines = true};
  EXPECT_EQ(read("ab\r\n\n \"cd\"\n{\"key\":5}\n", bare), (Records{"1 ab", "3 cd", "4 (key=5)"}));
  EXPECT_EQ(read("Key\nab\n", bare), Records{"2 (key=ab)"});
}

TEST(Json, DuplicateFieldsAreRefusedAtAnyDepthAndInAnySpelling) {
  EXPECT_EQ(read(R"({"a":1,"b":2,"a":1})"), Records{"1 duplicate_field"});
  EXPECT_EQ(read(R"({"a":1,"\u0061":2})"), Records{"1 duplicate_field"});
  EXPECT_EQ(read(R"({"a":[{"b":1,"b":2}]})"), Records{"1 duplicate_field"});
  EXPECT_EQ(read(R"({"a":{"a":1}})"), Records{"1 (a=(a=1))"});
}

TEST(Json, IntegersOfAnySizeKeepTheirDigits) {
  EXPECT_EQ(read(R"({"a":-9223372036854775808,"b":18446744073709551615})"),
            Records{"1 (a=-9223372036854775808 b=18446744073709551615)"});
  EXPECT_EQ(read(R"({"a":1.5,"b":"7","c":-123456789012345678901234567890,"d":4})"),
            Records{"1 (a= b=7 c=-123456789012345678901234567890 d=4)"});
  EXPECT_EQ(read(R"({"a":007})"), Records{"1 bad_json"});
}

TEST(Documents, AnArrayOrOneObjectWithAnyLineBreaks) {
  EXPECT_EQ(read(R"([{"a":"],\"{"},{"a":2},3])"), (Records{"1 (a=],\"{)", "1 (a=2)", "1 3"}));
  EXPECT_EQ(read("[\n {\n  \"a\": 1\n },\n {\"a\":2}\n]\n"), (Records{"2 (a=1)", "5 (a=2)"}));
  EXPECT_EQ(read("[\n{\"a\":1}\n,{\"a\":2}\n]"), (Records{"2 (a=1)", "3 (a=2)"}));
  EXPECT_EQ(read("{\n \"a\": [\n  1,\n  2\n ]\n}\n"), Records{"1 (a=(1 2))"});
}

TEST(Documents, MayFollowOneAnother) {
  EXPECT_EQ(read("{\n \"a\": 1\n}\n{\n \"a\": 2\n}\n[{\"a\":3}]"),
            (Records{"1 (a=1)", "4 (a=2)", "7 (a=3)"}));
}

TEST(Documents, ACommentAroundOneIsABadRecordOfItsOwn) {
  EXPECT_EQ(read("```json\n[\n {\n  \"a\": 1\n }\n]\n```\n"),
            (Records{"1 bad_json", "3 (a=1)", "7 bad_json"}));
  EXPECT_EQ(read("// Votes\n{\n \"a\": 1\n}\n// End"),
            (Records{"1 bad_json", "2 (a=1)", "5 bad_json"}));
}

TEST(Documents, ABadEntrySparesItsNeighbours) {
  EXPECT_EQ(read(R"([{"a":1},{"a":oops},{"a":3}])"), (Records{"1 (a=1)", "1 bad_json", "1 (a=3)"}));
}

TEST(Documents, ACutOrBrokenArrayIsNeverTakenForAWholeOne) {
  EXPECT_EQ(read(R"([{"a":1},)"),
            (Records{"1 (a=1)", "line 1: entry 1: the text ends inside an array"}));
  EXPECT_EQ(read("[{\"a\":1},\n{\"a\":"),
            (Records{"1 (a=1)", "line 2: entry 2: the record that starts here is never closed"}));
  EXPECT_EQ(read(R"([{"a":1} {"a":2}])"),
            (Records{"1 (a=1)", "line 1: entry 1: a comma or ] must follow an array's entry"}));
}

TEST(Tables, AnyDelimiterAndSpellingOfTheHeader) {
  for (const char* text : {"key,message\n1,ab\n", "Key; MESSAGE\r\n1; ab",
                           "key\tmessage\n1\tab\t\n", "\"key\",\"message\"\r\"1\",\"ab\"\r"}) {
    EXPECT_EQ(read(text), Records{"2 (key=1 message=ab)"});
  }
}

TEST(Tables, LinesThatEndInReturnsMayHaveALastLineFeed) {
  const std::string point(96, 'a');
  for (const char* end : {"\n", "\r\n"}) {
    EXPECT_EQ(read("Votes\rkey,message\r1," + point + "\r2,b" + end),
              (Records{"3 (key=1 message=" + point + ")", "4 (key=2 message=b)"}));
  }
  EXPECT_EQ(read("a\rb\n{\"a\":\r2}\n"), (Records{"1 bad_json", "2 (a=2)"}));
}

TEST(Tables, TitlesEmptyRowsAndRepeatedHeadersAreNoRecords) {
  EXPECT_EQ(read("\ufeff[draft] Votes;\r\n;\r\nkey;message\r\n1;\r\n;\r\nkey;message\r\n2;b\r\n"),
            (Records{"4 (key=1 message=)", "7 (key=2 message=b)"}));
}

TEST(Tables, ARowAboveTheHeaderIsNotDroppedAsATitle) {
  const auto below_digits = [](size_t count) {
    return read("1," + std::string(count, 'a') + "\nkey,message\n");
  };
  for (const size_t count : {64, 95, 96}) {
    EXPECT_EQ(below_digits(count), (Records{"1 bad_json", "2 bad_json"}));
  }
  EXPECT_EQ(below_digits(63), Records{});
}

TEST(Tables, QuotedCellsHoldAnything) {
  EXPECT_EQ(read("key,message\n\"\"\"a\"\"\nb,c\",d\n2,e\n"),
            (Records{"2 (key=\"a\"\nb,c message=d)", "4 (key=2 message=e)"}));
  const std::string point(96, 'a');
  EXPECT_EQ(read("key,note,message\n" + point + ",\"a\nb\",\"" + point + "\n\"\n"),
            Records{"2 (key=" + point + " note=a\nb message=" + point + "\n)"});
}

TEST(Tables, ABadRowSparesItsNeighbours) {
  EXPECT_EQ(read("key,message\n\"1,a\n2,b\n3,c,d\n\"4\"x,e\n5,f\n"),
            (Records{"2 bad_csv", "3 (key=2 message=b)", "4 bad_csv", "5 bad_csv",
                     "6 (key=5 message=f)"}));
}

TEST(Tables, ABadRowMayHaveAPointInAColumnWithNoName) {
  const std::string hash(64, 'a');
  EXPECT_EQ(read("key,message,\n1,a," + std::string(96, 'a') + "\n2,b," + hash + "\n"),
            (Records{"2 bad_csv", "3 (key=2 message=b " + hash + ")"}));
}

TEST(Tables, StrayQuotesSwallowNoRow) {
  EXPECT_EQ(read("key,message,note\n1,a,\"\n2,b,\"\n3,c,x\n"),
            (Records{"2 bad_csv", "3 bad_csv", "4 (key=3 message=c note=x)"}));
  EXPECT_EQ(read("note,key,message\n\",1,a\n\",2,b\n"), (Records{"2 bad_csv", "3 bad_csv"}));
  EXPECT_EQ(read("key,message,note\n1,a,\"big\n2,b,x\n3,c,9\"\n"),
            (Records{"2 bad_csv", "3 (key=2 message=b note=x)", "4 (key=3 message=c note=9\")"}));
  const std::string point(96, 'a');
  EXPECT_EQ(read("key,message,note,more\n1,a,\"\n2," + point + "\n3,c,\",x\n").size(), 3);
  EXPECT_EQ(read("key,message,note\n1,a,\"one,\ntwo, three\"\n"),
            Records{"2 (key=1 message=a note=one,\ntwo, three)"});
}

TEST(Tables, ANoteMaySpanLinesAsWideAsTheTable) {
  const std::string point(96, 'a');
  EXPECT_EQ(read("key,message\n" + point + ",\"one\ntwo, three\"\n"),
            Records{"2 (key=" + point + " message=one\ntwo, three)"});
  EXPECT_EQ(read("message,key\n\"one, two\nthree\"," + point + "\n"),
            Records{"2 (message=one, two\nthree key=" + point + ")"});
}

TEST(Tables, StrayQuotesAreToldFromUnclosedOnes) {
  const std::string point(96, 'a');
  const auto fault_after_point = [&](const std::string& rest) -> std::string {
    const std::string text = "key,message\n" + point + "," + rest;
    MemorySource source(text);
    RawRecord record;
    return open_reader(source, kDialect)->next(record) && record.refusal ? record.refusal->what()
                                                                         : "";
  };
  const std::string cut = point.substr(1);
  for (const std::string& rest :
       {"\"big\n" + cut + ",9\"\n", "\"big\n" + cut + ",x\n", std::string("\" \nlost, \"\n")}) {
    EXPECT_NE(fault_after_point(rest).find("could hide a row"), std::string::npos) << rest;
  }
  EXPECT_NE(fault_after_point("\"big\nx\n").find("not closed"), std::string::npos);
}

TEST(Tables, StrayQuotesInASingleColumnAreReported) {
  const Dialect keys{.columns = kColumns, .min_columns = 1};
  EXPECT_EQ(read("key\na\n\"\nb\n\"\r\nc\n", keys),
            (Records{"2 (key=a)", "3 bad_csv", "4 (key=b)", "5 bad_csv", "6 (key=c)"}));
  EXPECT_EQ(read("key\n\"a\n\"\n\"\nb\"\n", keys), (Records{"2 (key=a\n)", "4 (key=\nb)"}));
}

TEST(Files, JoinedOnesMayEachHaveAByteOrderMark) {
  const auto twice = [](const std::string& text) {
    return read("\ufeff" + text + "\ufeff" + text);
  };
  EXPECT_EQ(twice("[{\"a\":1}]"), (Records{"1 (a=1)", "1 (a=1)"}));
  EXPECT_EQ(twice("{\r\n\"a\":1\r\n}\r\n"), (Records{"1 (a=1)", "4 (a=1)"}));
  EXPECT_EQ(twice("\"key\",\"message\"\r\n\"1\",\"a\"\r\n"),
            (Records{"2 (key=1 message=a)", "4 (key=1 message=a)"}));
  EXPECT_EQ(read("[{\"a\":1}]\n\xef\xbb"), (Records{"1 (a=1)", "2 bad_json"}));
}

TEST(Files, OneThatIsNotTextIsRefusedOnce) {
  using namespace std::string_literals;
  for (const std::string& start : {"\x1f\x8b\x08"s, "PK\3\4"s, "{\0\"\0"s, "%PDF\n\xe2\x01"s}) {
    const Records records = read(start + "\nx\n{\n");
    ASSERT_EQ(records.size(), 1);
    EXPECT_TRUE(records[0].starts_with("is not text")) << records[0];
  }
  EXPECT_EQ(read("{\"a\":\"\1\"}\n\1\n{\"a\":2}\n"),
            (Records{"1 bad_json", "2 bad_json", "3 (a=2)"}));
}

TEST(Documents, EntriesAreCountedInEachArray) {
  MemorySource source("[{},{}]\n{}\n[{}]");
  const auto reader = open_reader(source, kDialect);
  std::vector<uint64_t> entries;
  for (RawRecord record; reader->next(record);) entries.push_back(record.entry);
  EXPECT_EQ(entries, (std::vector<uint64_t>{1, 2, 0, 1}));
}

TEST(Tables, AColumnNamedTwiceEndsTheFile) {
  EXPECT_EQ(read("key,message,Key\n1,a,2\n"),
            Records{"line 1: the header names the column \"key\" twice"});
}

TEST(Limits, OnlySoManyCellsOfARowSpanLines) {
  const auto first_record = [](size_t cells) {
    std::string text = "key,message" + std::string(cells, ',') + "\n1,a";
    for (size_t i = 0; i < cells; ++i) text += ",\"b\nc\"";
    return read(text).at(0);
  };
  EXPECT_TRUE(first_record(kMaxCellsAcrossLines).starts_with("2 (key=1 message=a b\nc b\nc "));
  EXPECT_EQ(first_record(kMaxCellsAcrossLines + 1), "2 bad_csv");
}

TEST(Limits, ARecordBeyondOneSparesItsNeighbours) {
  std::string many = "[0";
  for (size_t i = 0; i < kMaxRecordValues; ++i) many += ",0";
  const std::string long_text = '"' + std::string(kMaxRecordBytes, 'a') + '"';
  for (const std::string& value : {many + "]", long_text}) {
    EXPECT_EQ(read_at_once("{\"a\":" + value + "}\n{\"a\":2}\n"),
              (Records{"1 record_too_large", "2 (a=2)"}));
    EXPECT_EQ(read_at_once("[{\"a\":" + value + "},\n{\"a\":2}]"),
              (Records{"1 record_too_large", "2 (a=2)"}));
  }
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  EXPECT_EQ(read_at_once("{\"a\":" + deep + "}\n{\"a\":2}\n"), (Records{"1 bad_json", "2 (a=2)"}));
}

TEST(Streaming, ARecordDoesNotWaitForTheNext) {
  for (const std::string first :
       {"{\"a\":1}\n", "key,message\n1,a\n", "{\n\"a\":1\n}\n", "{\"a\":\"b\n", "{\"a\":1}}\n",
        "{\"a\":1},\n", "{\"a\":1}{\"a\":2}\n", "[{\"a\":1}]\n"}) {
    const std::string text = first + first;
    SteppedSource source(text, 1);
    RawRecord record;
    ASSERT_TRUE(open_reader(source, kDialect)->next(record));
    EXPECT_LE(source.delivered(), first.size()) << first;
  }
}

TEST(Streaming, ABrokenFirstLineWaitsForOneGoodLineAtMost) {
  const std::string good = "{\"a\":2}\n";
  for (const std::string first : {"{\"a\":1\n", "{\"a\":\"b\"\n", "{\"a\":[1]\n", "[1,2]\n"}) {
    const std::string text = std::string(first).append(good).append(good);
    SteppedSource source(text, 1);
    const auto reader = open_reader(source, kDialect);
    RawRecord record;
    ASSERT_TRUE(reader->next(record) && reader->next(record));
    EXPECT_EQ(outline(record.value), "(a=2)");
    EXPECT_EQ(source.delivered(), first.size() + good.size()) << first;
  }
  EXPECT_EQ(read("{\"a\":\n{\"b\":2}\n}"), Records{"1 (a=(b=2))"});
  EXPECT_EQ(read("[{\"a\":1},\n{\"a\":2}\n]"), (Records{"1 (a=1)", "2 (a=2)"}));
}

TEST(Streaming, RandomTextReadsAlikeHoweverItArrives) {
  constexpr auto kPieces = std::to_array<std::string_view>(
      {"{", "}", "[", "]", ",", ":", "\"", "\\", "\n", "\n", "\r", " ", "1", "\"a\"", "{\"a\":1}",
       "key,message\n", "\xff\xfe", "\xef\xbb\xbf", "99999999999999999999"});
  std::mt19937 random(1);
  size_t records = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (size_t i = random() % 24; i > 0; --i) text += kPieces[random() % kPieces.size()];
    records += read(text).size();
  }
  EXPECT_GT(records, 5000);
}

}  // namespace
}  // namespace pairlane::records
