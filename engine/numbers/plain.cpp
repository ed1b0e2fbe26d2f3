#include "engine/numbers/plain.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>

namespace pairlane {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr size_t kDigitsPerWord = 16;

// Hex digits are converted eight at a time, one in each byte of a word.
constexpr uint64_t each_byte(uint8_t value) { return value * uint64_t{0x0101010101010101}; }

// Clears `valid` unless all eight are hex digits.
uint64_t read_digits(const char* text, bool& valid) {
  uint64_t chars = 0;
  std::memcpy(&chars, text, sizeof(chars));
  // For ASCII, these set the top bit of each byte that is in the range.
  const auto between = [](uint64_t bytes, char low, char high) {
    return (bytes + each_byte(0x80 - low)) & ~(bytes + each_byte(0x7f - high)) & each_byte(0x80);
  };
  const uint64_t letters = between(chars | each_byte(0x20), 'a', 'f');
  valid &=
      (chars & each_byte(0x80)) == 0 && (letters | between(chars, '0', '9')) == each_byte(0x80);
  uint64_t value = __builtin_bswap64((chars & each_byte(0x0f)) + 9 * (letters >> 7));
  value = (value | value >> 4) & 0x00ff00ff00ff00ff;
  value = (value | value >> 8) & 0x0000ffff0000ffff;
  return (value | value >> 16) & 0xffffffff;
}

void write_digits(uint32_t value, char* text) {
  uint64_t nibbles = value;
  nibbles = (nibbles | nibbles << 16) & 0x0000ffff0000ffff;
  nibbles = (nibbles | nibbles << 8) & 0x00ff00ff00ff00ff;
  nibbles = (nibbles | nibbles << 4) & each_byte(0x0f);
  const uint64_t letters = ((nibbles + each_byte(6)) >> 4) & each_byte(1);
  const uint64_t chars = __builtin_bswap64(nibbles + each_byte('0') + letters * ('a' - '0' - 10));
  std::memcpy(text, &chars, sizeof(chars));
}

}  // namespace

std::optional<Integer> Integer::from_hex(std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
  if (text.empty()) return std::nullopt;
  text.remove_prefix(std::min(text.find_first_not_of('0'), text.size()));
  if (text.size() > kWords * kDigitsPerWord) return std::nullopt;

  Integer value;
  bool valid = true;
  for (size_t i = 0; !text.empty(); ++i) {
    const size_t count = std::min(text.size(), kDigitsPerWord);
    const char* digits = &text[text.size() - count];
    std::array<char, kDigitsPerWord> padded;
    if (count < kDigitsPerWord) {
      padded.fill('0');
      std::memcpy(&padded[kDigitsPerWord - count], digits, count);
      digits = padded.data();
    }
    value.words[i] = read_digits(digits, valid) << 32 | read_digits(digits + 8, valid);
    text.remove_suffix(count);
  }
  if (!valid) return std::nullopt;
  return value;
}

Integer Integer::from_literal(std::string_view text) {
  const std::optional<Integer> value = from_hex(text);
  assert(value);
  return value.value_or(Integer{});
}

Integer Integer::from_big_endian(std::span<const uint8_t> bytes) {
  assert(bytes.size() <= sizeof(words));
  Integer value;
  size_t i = 0;
  for (; bytes.size() >= sizeof(uint64_t); bytes = bytes.first(bytes.size() - sizeof(uint64_t))) {
    uint64_t word = 0;
    std::memcpy(&word, bytes.last(sizeof(word)).data(), sizeof(word));
    value.words[i++] = __builtin_bswap64(word);
  }
  for (const uint8_t byte : bytes) value.words[i] = value.words[i] << 8 | byte;
  return value;
}

std::string Integer::to_hex() const {
  std::array<char, 2 + kWords * kDigitsPerWord> text;
  const int digits = std::max((bit_length() + 3) / 4, 1);
  for (int i = 0; 8 * i < digits; ++i) {
    write_digits(static_cast<uint32_t>(words[i / 2] >> (i % 2 * 32)),
                 &text[text.size() - 8 * (i + 1)]);
  }
  const size_t start = text.size() - digits - 2;
  text[start] = '0';
  text[start + 1] = 'x';
  return {&text[start], text.size() - start};
}

void Integer::to_big_endian(std::span<uint8_t> bytes) const {
  assert(static_cast<size_t>(bit_length()) <= 8 * bytes.size());
  int first = 0;
  for (; bytes.size() >= sizeof(uint64_t); bytes = bytes.first(bytes.size() - sizeof(uint64_t))) {
    const uint64_t word = __builtin_bswap64(bits(first, 64));
    std::memcpy(bytes.last(sizeof(word)).data(), &word, sizeof(word));
    first += 64;
  }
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
