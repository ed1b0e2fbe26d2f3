#include "fields/text.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

namespace pairlane {
namespace {

constexpr std::string_view kNoBreakSpace = "\xc2\xa0";

// Blobs are hundreds of kilobytes of hex. Loops of a fixed length, with no table and no branch, are
// vectorised for any instruction set.
constexpr size_t kHexBlockBytes = 16;
using ByteBlock = std::array<uint8_t, kHexBlockBytes>;

// Above 15 if it is no digit.
uint8_t digit_value(uint8_t c) {
  const auto decimal = static_cast<uint8_t>(c - '0');
  const auto letter = static_cast<uint8_t>((c | 0x20) - 'a');
  // 10 to 15 are no decimal digits, and a letter before 'a' must not wrap around to 9.
  const auto as_decimal = static_cast<uint8_t>(decimal | ((decimal + 6) & 16));
  const uint8_t as_letter = std::max(letter, static_cast<uint8_t>(letter + 10));
  return std::min(as_decimal, as_letter);
}

// Writes the digits' bytes, and returns whether all were digits. There are whole blocks of both.
bool decode_blocks(std::string_view digits, uint8_t* bytes) {
  ByteBlock seen{};
  for (size_t at = 0; 2 * at < digits.size(); at += kHexBlockBytes) {
    ByteBlock block;  // Unlike the output, it cannot overlap the digits.
    for (size_t i = 0; i < kHexBlockBytes; ++i) {
      const uint8_t high = digit_value(digits[2 * (at + i)]);
      const uint8_t low = digit_value(digits[2 * (at + i) + 1]);
      seen[i] |= high | low;
      block[i] = static_cast<uint8_t>(high << 4 | low);
    }
    std::memcpy(bytes + at, block.data(), block.size());
  }
  uint8_t all = 0;
  for (const uint8_t value : seen) all |= value;
  return all < 16;
}

void append_hex_digits(std::string& out, ByteView bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  const size_t start = out.size();
  out.resize(start + 2 * bytes.size());
  char* next = &out[start];
  for (const uint8_t byte : bytes) {
    *next++ = kDigits[byte / 16];
    *next++ = kDigits[byte % 16];
  }
}

// Each byte that is not UTF-8 becomes one U+FFFD, where replace_invalid() would merge some.
std::string as_utf8(std::string_view text) {
  std::string valid;
  while (true) {
    const auto* const invalid = utf8::find_invalid(text.begin(), text.end());
    valid.append(text.begin(), invalid);
    if (invalid == text.end()) return valid;
    valid += "\ufffd";
    text = {invalid + 1, text.end()};
  }
}

bool needs_escape(char32_t code) {
  const bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
  const bool direction_mark = code == 0x61c || code == 0x200e || code == 0x200f;
  const bool separator_or_override = code >= 0x2028 && code <= 0x202e;
  const bool isolate = code >= 0x2066 && code <= 0x2069;
  return control || direction_mark || separator_or_override || isolate;
}

void append_escaped(std::string& out, std::string_view text, bool in_quotes) {
  // Nearly all is hex and names, which need not be taken a character at a time.
  if (std::ranges::all_of(text, [](char c) { return c >= '0' && c <= 'z' && c != '\\'; })) {
    out += text;
    return;
  }
  const std::string valid = as_utf8(text);
  for (auto next = valid.begin(); next != valid.end();) {
    const char32_t code = utf8::unchecked::next(next);
    if (in_quotes && (code == '"' || code == '\\')) out += '\\';
    if (needs_escape(code)) {
      out += fmt::format("\\u{:04x}", static_cast<uint32_t>(code));
    } else {
      utf8::append(code, out);
    }
  }
}

}  // namespace

std::string_view trim(std::string_view text) {
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    for (const std::string_view blank : {kNoBreakSpace, kByteOrderMark}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t first = 0; first <= text.size(); first += pieces.back().size() + 1) {
    pieces.push_back(text.substr(first, text.find(separator, first) - first));
  }
  return pieces;
}

bool is_integer(std::string_view text) {
  if (text == "0") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && text.front() != '0' &&
         std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

std::optional<uint64_t> parse_decimal(std::string_view text) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return number;
}

std::optional<double> parse_real(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return number;
}

std::string with_commas(std::string integer) {
  const size_t sign = integer.starts_with('-') ? 1 : 0;
  for (size_t at = integer.size(); at > sign + 3; at -= 3) integer.insert(at - 3, 1, ',');
  return integer;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string_view without_hex_prefix(std::string_view text) {
  return text.starts_with("0x") || text.starts_with("0X") ? text.substr(2) : text;
}

std::optional<Bytes> parse_hex(std::string_view text) {
  text = without_hex_prefix(text);
  if (text.size() % 2 != 0) return std::nullopt;
  Bytes bytes(text.size() / 2);
  const size_t whole = bytes.size() / kHexBlockBytes * kHexBlockBytes;
  if (!decode_blocks(text.substr(0, 2 * whole), bytes.data())) return std::nullopt;
  if (whole == bytes.size()) return bytes;

  std::string rest(text.substr(2 * whole));
  rest.resize(2 * kHexBlockBytes, '0');
  ByteBlock last;
  if (!decode_blocks(rest, last.data())) return std::nullopt;
  std::copy_n(last.begin(), bytes.size() - whole, &bytes[whole]);
  return bytes;
}

std::string hex_digits(ByteView bytes) {
  std::string digits;
  append_hex_digits(digits, bytes);
  return digits;
}

void append_json_hex(std::string& out, ByteView bytes) {
  append_hex_digits(out.append("\"0x"), bytes);
  out += '"';
}

void append_hex_member(std::string& out, std::string_view name, ByteView bytes) {
  out.append(",\"").append(name).append("\":");
  append_json_hex(out, bytes);
}

bool is_hex_digit(char c) { return digit_value(c) < 16; }

bool holds_hex_run(std::string_view text, size_t digits) {
  size_t run = 0;
  return std::ranges::any_of(text, [&](char c) {
    run = is_hex_digit(c) ? run + 1 : 0;
    return run == digits;
  });
}

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  append_escaped(out, text, /*in_quotes=*/true);
  out += '"';
}

std::string json_string(std::string_view text) {
  std::string out;
  append_json_string(out, text);
  return out;
}

std::string printable(std::string_view text) {
  std::string out;
  append_escaped(out, text, /*in_quotes=*/false);
  return out;
}

std::string excerpt(std::string_view text) {
  constexpr size_t kMaxCharacters = 48;  // Enough to tell the standard tags apart.
  const std::string start = as_utf8(text.substr(0, 4 * kMaxCharacters + 1));
  auto cut = start.begin();
  for (size_t i = 0; i < kMaxCharacters && cut != start.end(); ++i) utf8::unchecked::next(cut);
  return json_string({start.begin(), cut}) + (cut == start.end() ? "" : "...");
}

}  // namespace pairlane
