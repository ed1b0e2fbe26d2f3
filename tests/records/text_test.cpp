#include "fields/text.h"

#include <gtest/gtest.h>

#include <numeric>

namespace pairlane::records {
namespace {

using namespace std::string_literals;

TEST(Numbers, CommasGroupDigitsAndSkipTheSign) {
  EXPECT_EQ(with_commas("999"), "999");
  EXPECT_EQ(with_commas("-999"), "-999");
  EXPECT_EQ(with_commas("1000"), "1,000");
  EXPECT_EQ(with_commas("-123456789"), "-123,456,789");
}

TEST(Numbers, ARealIsTheWholeText) {
  EXPECT_EQ(parse_real("1e-2"), 0.01);
  for (const char* text : {"", " 1", "1s", "1,5", "1e999"}) EXPECT_FALSE(parse_real(text)) << text;
}

TEST(Hex, EveryByteSurvivesARoundTrip) {
  Bytes bytes(256);
  std::iota(bytes.begin(), bytes.end(), 0);
  std::string text;
  append_json_hex(text, bytes);
  EXPECT_TRUE(text.starts_with("\"0x000102") && text.ends_with("fdfeff\""));
  EXPECT_EQ(parse_hex(text.substr(1, text.size() - 2)), bytes);
}

TEST(Hex, EveryLengthSurvivesARoundTrip) {
  for (Bytes bytes; bytes.size() < 70; bytes.push_back(static_cast<uint8_t>(37 * bytes.size() + 1)))
    EXPECT_EQ(parse_hex(hex_digits(bytes)), bytes);
}

TEST(Hex, PrefixAndCaseAreFree) {
  for (const char* text : {"0xa0ff", "0XA0FF", "A0fF"}) {
    EXPECT_EQ(parse_hex(text), (Bytes{0xa0, 0xff}));
  }
  EXPECT_EQ(parse_hex(""), Bytes{});
  EXPECT_EQ(parse_hex("0x"), Bytes{});
}

TEST(Hex, EveryOtherCharacterIsRefusedAtEveryPosition) {
  constexpr std::string_view kDigits = "0123456789abcdefABCDEF";
  for (size_t position = 0; position < 70; ++position) {
    for (int code = 0; code < 256; ++code) {
      std::string text(70, '7');
      text[position] = static_cast<char>(code);
      const bool digit = kDigits.find(text[position]) != std::string_view::npos;
      ASSERT_EQ(parse_hex(text).has_value(), digit) << position << " " << code;
    }
  }
  EXPECT_FALSE(parse_hex("abc"));
  EXPECT_FALSE(parse_hex("0x0xab"));
}

TEST(Decimal, TakesDigitsAlone) {
  EXPECT_EQ(parse_decimal("010"), 10);
  EXPECT_EQ(parse_decimal("18446744073709551615"), UINT64_MAX);
  for (const char* text : {"", "-1", "+1", " 1", "1 ", "1.0", "0x1", "18446744073709551616"}) {
    EXPECT_FALSE(parse_decimal(text)) << text;
  }
}

TEST(Escapes, NothingReachesATerminalAsACommand) {
  EXPECT_EQ(json_string("a\"b\\c"), R"("a\"b\\c")");
  EXPECT_EQ(json_string("\x1b[2J\n\0\x7f"s), R"("\u001b[2J\u000a\u0000\u007f")");
  EXPECT_EQ(json_string("\u009b\u2028"), R"("\u009b\u2028")");
  EXPECT_EQ(json_string(std::string{'\xe2', '\x80', '\xae'}), R"("\u202e")");
  EXPECT_EQ(printable("C:\\\"a\"\r"), R"(C:\"a"\u000d)");
}

TEST(Escapes, OtherTextIsKept) { EXPECT_EQ(json_string("é 語 😀"), "\"é 語 😀\""); }

TEST(Utf8, BrokenFormsAreFoundAndReplaced) {
  for (const char* text : {"\x80", "\xc0\x80", "\xe2\x82", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
    EXPECT_FALSE(is_utf8(text));
    EXPECT_TRUE(is_utf8(json_string(text)));
  }
  EXPECT_EQ(json_string("a\xffz"), "\"a\ufffdz\"");
  EXPECT_EQ(printable("\xe2\x82z\xe2\x82"), "\ufffd\ufffdz\ufffd\ufffd");
}

TEST(Excerpt, CutsBetweenCharacters) {
  const std::string start(47, 'a');
  EXPECT_EQ(excerpt(start + "é"), '"' + start + "é\"");
  EXPECT_EQ(excerpt(start + "éé"), '"' + start + "é\"...");
  std::string widest;
  for (int i = 0; i < 48; ++i) widest += "😀";
  EXPECT_EQ(excerpt(widest), '"' + widest + '"');
  EXPECT_EQ(excerpt(widest + "😀"), '"' + widest + "\"...");
}

}  // namespace
}  // namespace pairlane::records
