#pragma once

#include <cstdint>
#include <string_view>

namespace pairlane::records {

// Follows strings and brackets through text that may not be JSON, to find where values end.
class JsonNesting {
 public:
  // Takes the next character, and returns whether it lies outside every string and its quotes.
  bool step(char c) {
    if (in_string_) {
      // No JSON string holds a line feed, so a lost quote misleads us for one line only.
      in_string_ = c != '\n' && (escaped_ || c != '"');
      escaped_ = in_string_ && !escaped_ && c == '\\';
      return false;
    }
    in_string_ = c == '"';
    if (c == '{' || c == '[') ++depth_;
    if (c == '}' || c == ']') --depth_;
    return !in_string_;
  }

  // Takes the first character and any plain text after it, and returns how many they are.
  size_t stride(std::string_view next) {
    step(next.front());
    return 1 + plain_text_length(next.substr(1));
  }

  // How many of the next characters lie inside a string, and need no step.
  [[nodiscard]] size_t plain_text_length(std::string_view next) const {
    if (!in_string_ || escaped_) return 0;
    // Nearly all of a record is hex. Without an early exit, a block takes a few SIMD instructions.
    constexpr size_t kBlock = 32;
    size_t length = 0;
    for (; length + kBlock <= next.size(); length += kBlock) {
      uint8_t special = 0;
      for (size_t i = 0; i < kBlock; ++i) special += is_special(next[length + i]) ? 1 : 0;
      if (special != 0) break;
    }
    while (length < next.size() && !is_special(next[length])) ++length;
    return length;
  }

  [[nodiscard]] int64_t depth() const { return depth_; }
  [[nodiscard]] bool in_string() const { return in_string_; }

 private:
  // With the space, the control characters and !, which saves a comparison.
  static bool is_special(uint8_t c) { return c <= '"' || c == '\\'; }

  int64_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace pairlane::records
