// Small operations on text, among them those that keep strangers' text from becoming anything else.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "base/lists_for_people.h"

namespace pairlane {

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

inline bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

// Drops white space from both ends, with the no-break spaces that pasting leaves and the byte order
// marks that joining files leaves.
std::string_view trim(std::string_view text);

// The pieces between the separators, the empty ones among them.
std::vector<std::string_view> split(std::string_view text, char separator);

// Whether the text is an integer as JSON writes them: no plus sign and no leading zero.
bool is_integer(std::string_view text);

// Decimal digits alone. Empty if the text is anything else, or if the number needs 65 bits.
std::optional<uint64_t> parse_decimal(std::string_view text);
// As "0.01" or "1e-2". Empty if the text is anything else. NaN fails every comparison.
std::optional<double> parse_real(std::string_view text);
// "-1234567" becomes "-1,234,567".
std::string with_commas(std::string integer);

// Of ASCII letters alone, whatever the locale.
std::string lower_case(std::string_view text);

bool is_utf8(std::string_view text);

std::string_view without_hex_prefix(std::string_view text);
// Pairs of digits in either case, with or without 0x. Empty if the text is anything else.
std::optional<Bytes> parse_hex(std::string_view text);
// In lower case, without 0x.
std::string hex_digits(ByteView bytes);
// A JSON string, with 0x and in lower case.
void append_json_hex(std::string& out, ByteView bytes);
bool is_hex_digit(char c);
bool holds_hex_run(std::string_view text, size_t digits);
// Whether the text has as many hex digits in a row as the shortest point.
inline bool holds_a_point(std::string_view text) { return holds_hex_run(text, 96); }
// Also true of a point that has lost some digits.
inline bool may_hold_a_point(std::string_view text) { return holds_hex_run(text, 64); }
// Appends ,"name":"0x...". The name needs no escapes.
void append_hex_member(std::string& out, std::string_view name, ByteView bytes);

// Appends a JSON string that is also safe on a terminal: control characters and those that reorder
// or break lines are escaped, and bytes that are not UTF-8 become U+FFFD.
void append_json_string(std::string& out, std::string_view text);
std::string json_string(std::string_view text);

// With the same escapes, but leaving quotes and backslashes alone. For file names.
std::string printable(std::string_view text);

// Appends a JSON array, each of whose entries `append_entry(out, entry)` writes.
template <class Range, class AppendEntry>
void append_json_array(std::string& out, const Range& entries, AppendEntry append_entry) {
  out += '[';
  for (const auto& entry : entries) {
    append_entry(out, entry);
    out += ',';
  }
  if (!entries.empty()) out.pop_back();
  out += ']';
}

// The start of the text as a JSON string. For messages.
std::string excerpt(std::string_view text);

}  // namespace pairlane
