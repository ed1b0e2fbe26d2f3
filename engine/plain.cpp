#include "engine/plain.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>

namespace pairlane {
namespace {

constexpr std::string_view kDigits = "0123456789abcdef";
constexpr size_t kDigitsPerWord = 16;
constexpr uint8_t kNoDigit = 0x80;

constexpr std::array<uint8_t, 256> kDigitValues = [] {
  std::array<uint8_t, 256> values{};
  values.fill(kNoDigit);
  for (uint8_t i = 0; i < 16; ++i) {
    values[static_cast<uint8_t>(kDigits[i])] = i;
    values[static_cast<uint8_t>("0123456789ABCDEF"[i])] = i;
  }
  return values;
}();

constexpr std::array<std::array<char, 2>, 256> kByteDigits = [] {
  std::array<std::array<char, 2>, 256> digits{};
  for (size_t i = 0; i < digits.size(); ++i) digits[i] = {kDigits[i / 16], kDigits[i % 16]};
  return digits;
}();

}  // namespace

std::optional<Integer> Integer::from_hex(std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
  if (text.empty()) return std::nullopt;
  text.remove_prefix(std::min(text.find_first_not_of('0'), text.size()));
  if (text.size() > kWords * kDigitsPerWord) return std::nullopt;

  Integer value;
  uint8_t seen = 0;
  for (uint64_t& word : value.words) {
    const size_t count = std::min(text.size(), kDigitsPerWord);
    for (const char digit : text.substr(text.size() - count)) {
      const uint8_t nibble = kDigitValues[static_cast<uint8_t>(digit)];
      seen |= nibble;
      word = word << 4 | nibble;
    }
    text.remove_suffix(count);
  }
  if ((seen & kNoDigit) != 0) return std::nullopt;
  return value;
}

Integer Integer::from_big_endian(std::span<const uint8_t> bytes) {
  assert(bytes.size() <= sizeof(words));
  Integer value;
  for (uint64_t& word : value.words) {
    const size_t count = std::min(bytes.size(), sizeof(word));
    for (const uint8_t byte : bytes.last(count)) word = word << 8 | byte;
    bytes = bytes.first(bytes.size() - count);
  }
  return value;
}

std::string Integer::to_hex() const {
  std::array<char, 2 + kWords * kDigitsPerWord> text;
  const int digits = std::max((bit_length() + 3) / 4, 1);
  size_t next = text.size();
  for (int byte = 0; 2 * byte < digits; ++byte) {
    next -= 2;
    std::memcpy(&text[next], kByteDigits[(words[byte / 8] >> (byte % 8 * 8)) & 0xff].data(), 2);
  }
  const size_t start = text.size() - digits - 2;
  text[start] = '0';
  text[start + 1] = 'x';
  return {&text[start], text.size() - start};
}

void Integer::to_big_endian(std::span<uint8_t> bytes) const {
  assert(static_cast<size_t>(bit_length()) <= 8 * bytes.size());
  int first = 0;
  for (size_t i = bytes.size(); i-- > 0; first += 8)
    bytes[i] = static_cast<uint8_t>(bits(first, 8));
}

double Integer::to_double() const {
  double value = 0;
  for (int i = kWords - 1; i >= 0; --i) value = value * 0x1p64 + static_cast<double>(words[i]);
  return value;
}

int Integer::bit_length() const {
  for (int i = kWords - 1; i >= 0; --i) {
    if (words[i] != 0) return 64 * i + 64 - std::countl_zero(words[i]);
  }
  return 0;
}

Integer operator-(const Integer& a, const Integer& b) {
  Integer difference;
  bool borrow = false;
  for (int i = 0; i < Integer::kWords; ++i) {
    difference.words[i] = a.words[i] - b.words[i] - (borrow ? 1 : 0);
    borrow = a.words[i] < b.words[i] || (borrow && a.words[i] == b.words[i]);
  }
  assert(!borrow);
  return difference;
}

std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
  return std::lexicographical_compare_three_way(a.words.rbegin(), a.words.rend(), b.words.rbegin(),
                                                b.words.rend());
}

}  // namespace pairlane
