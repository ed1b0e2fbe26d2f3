// Curve files: what must open, and what must not.
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "curves/bn.h"
#include "curves/conditions.h"
#include "curves/curve_file.h"
#include "curves/verify.h"
#include "tests/curves/refusal.h"
#include "tests/scratch_folder.h"

namespace pairlane::curves {
namespace {

const Curve& read(std::string_view text) {
  records::MemorySource source(text);
  return read_curve_file(source);
}

std::string complaint(std::string_view text) {
  return refusal([&] { read(text); });
}

const Curve& bn254n() { return *find_curve("bn254n"); }

// The file of bn254n, with those members replaced, or dropped if the new value is empty.
std::string edited(const std::vector<JsonMember>& changes) {
  std::vector<JsonMember> members = curve_file_members(bn254n());
  for (const JsonMember& change : changes) {
    std::erase_if(members, [&](const JsonMember& member) { return member.name == change.name; });
    if (!change.value.empty()) members.push_back(change);
  }
  return as_indented_json(members);
}

// `curve derive` of 43e08a4 writes these, without and with --json. Never regenerate them: users
// have others like them.
TEST(CurveFile, Format1StillOpensWhole) {
  const std::string indented = read_file(PAIRLANE_SOURCE_DIR "/tests/curves/format-1.json");
  const std::string line = read_file(PAIRLANE_SOURCE_DIR "/tests/curves/format-1-line.json");
  EXPECT_EQ(as_indented_json(curve_file_members(read(indented))), indented);
  EXPECT_EQ(as_indented_json(curve_file_members(read(line))), indented);
}

TEST(CurveFile, TheBuiltInCurvesAreThoseOfTheVectorsAndPassVerification) {
  std::istringstream lines(read_file(PAIRLANE_SOURCE_DIR "/tests/vectors/curves.jsonl"));
  std::vector<const Curve*> matched;
  for (std::string line; getline(lines, line);) {
    if (line.find("bls12-381") != std::string::npos) continue;
    const Curve& curve = read(R"({"format":1,)" + line.substr(1));
    EXPECT_EQ(&curve, find_curve(curve.name));
    EXPECT_EQ(refusal([&] { verify(curve); }), "");
    EXPECT_TRUE(mentions(line, "\"loop_naf_weight\":" + std::to_string(loop_naf_weight(curve))));
    EXPECT_EQ(&read(as_indented_json(curve_file_members(curve))), &curve);
    matched.push_back(&curve);
  }
  EXPECT_EQ(matched.size(), 22);
  EXPECT_EQ(built_in_curves().size(), 23);
}

TEST(CurveFile, OpensHoweverItWasSavedOrTyped) {
  const std::string plain = edited({});
  std::string windows = "\xef\xbb\xbf";
  std::string utf16 = "\xff\xfe";
  for (const char c : plain) {
    windows += c == '\n' ? "\r\n" : std::string(1, c);
    utf16 += {c, '\0'};
  }
  for (const std::string& text :
       {windows, utf16, as_json_line(curve_file_members(bn254n())),
        edited({{"u", R"json("-(2^62 + 2^55 + 1)")json"}, {"b", "2"}, {"xi", R"([1, "1"])"}}),
        edited({{"p", to_mpz(bn254n().p).get_str()}, {"beta", "-1"}}),
        edited({{"p", ""}, {"r", "null"}, {"twist_b", ""}, {"note", "[{}]"}})}) {
    EXPECT_EQ(&read(text), &bn254n());
  }
}

TEST(CurveFile, TextThatIsNoCurveFileIsNamedAsSuch) {
  const std::string whole = edited({});
  EXPECT_TRUE(mentions(complaint(" \n"), "empty"));
  EXPECT_TRUE(mentions(complaint("[]"), "one JSON object"));
  EXPECT_TRUE(mentions(complaint(whole + whole), "one JSON object"));
  const std::string line = as_json_line(curve_file_members(bn254n()));
  EXPECT_TRUE(mentions(complaint(line + line), "keep one line"));
  EXPECT_TRUE(mentions(complaint(R"({"b":1,)" + whole.substr(1)), "\"b\" is given twice"));
  EXPECT_TRUE(mentions(complaint(whole + std::string(2 << 20, ' ')), "longer than 1 MiB"));
  for (size_t length = 1; length < whole.size() - 1; ++length) {
    EXPECT_TRUE(mentions(complaint(whole.substr(0, length)), "not JSON"));
  }
  for (const char* field :
       {"format", "name", "family", "u", "b", "beta", "xi", "twist", "g1", "g2"}) {
    EXPECT_EQ(complaint(edited({{field, ""}})),
              std::string("the field \"") + field + "\" is missing");
  }
}

TEST(CurveFile, EveryFailedConditionIsNamed) {
  const std::string p = '"' + bn254n().p.to_hex() + '"';
  const std::vector<std::pair<JsonMember, std::string>> cases = {
      {{"format", "2"}, "has format 2, and this release reads up to format 1"},
      {{"format", "0"}, "counts from 1"},
      {{"name", R"("bn254")"}, "belongs to a built-in curve with other parameters"},
      {{"name", R"("a\u001b")"}, "the name must be"},
      {{"name", R"("")"}, "the name must be"},
      {{"name", "7"}, "must be a string"},
      {{"family", R"("bls12")"}, R"("family" must be "bn")"},
      {{"u", "4.6e18"}, R"("u" takes whole numbers)"},
      {{"u", "0"}, "too small"},
      {{"u", R"("2^160+1")"}, "too large: p has 646 bits"},
      {{"u", R"("2^700")"}, "too large"},
      {{"u", R"("2^62")"}, "is not prime"},
      {{"beta", "1"}, "beta must be from -31 to -1"},
      {{"beta", "-32"}, "beta must be from"},
      {{"beta", "-2"}, "beta is a square"},
      {{"xi", "[512,1]"}, "must be at most 512"},
      {{"xi", "[-2147483648,-2147483648]"}, "must be at most 512"},
      {{"xi", "[0,0]"}, "xi is a square"},
      {{"xi", "[0,2]"}, "xi is a square"},
      {{"xi", "[-2,2]"}, "xi is a cube"},
      {{"xi", "[1]"}, "must be an array of two"},
      {{"b", "0"}, "does not have r points"},
      {{"b", "4"}, "does not have r points"},
      {{"b", "4294967298"}, "32-bit"},
      {{"twist", R"("M")"}, "the order of the twist is no multiple of r"},
      {{"twist", R"("X")"}, R"(must be "D" or "M")"},
      {{"g1", "[0,0]"}, "g1 is not on its curve"},
      {{"g1", "[" + p + ",1]"}, "g1 has a coordinate at or above p"},
      {{"g1", "[-1,1]"}, "from 0 to p - 1"},
      {{"g1", R"(["2^700",1])"}, "from 0 to p - 1"},
      {{"g2", "[1,2]"}, "must be [[x0, x1], [y0, y1]]"},
      {{"g2", "[[1,2],[3,4]]"}, "g2 is not on its curve"},
      // (-i, 1), before it is multiplied by the cofactor.
      {{"g2", "[[0,\"" + bn254n().p.to_hex() + "-1\"],[1,0]]"}, "g2 does not have order r"},
      {{"p", "7"}, R"("p" is not the value that follows)"},
      {{"r", p}, R"("r" is not the value that follows)"},
      {{"twist_b", "[1,1]"}, R"("twist_b" is not the value that follows)"},
  };
  for (const auto& [change, message] : cases) {
    EXPECT_TRUE(mentions(complaint(edited({change})), message));
  }
}

}  // namespace
}  // namespace pairlane::curves
