// A sliding window on a source, as UTF-8. It reads only when asked for text that it does not hold,
// so that a record from a slow pipe never waits for the next one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "records/source.h"

namespace pairlane::records {

class TextInput {
 public:
  struct Line {
    std::string_view text;  // Without its line feed. Lasts until the window is next extended.
    size_t end = 0;         // The offset of what follows.
    bool whole = true;      // False if the line goes on beyond the limit.
  };

  // A byte order mark chooses UTF-16, and is dropped.
  explicit TextInput(Source& source);

  [[nodiscard]] std::string_view window() const { return std::string_view(text_).substr(start_); }
  // The line on which the window starts, counting from 1.
  [[nodiscard]] uint64_t line_number() const { return line_number_; }

  // Reads more, or returns false at the end. Offsets into the window stay valid; views do not.
  bool extend();
  // Moves the window's start forward.
  void consume(size_t count);

  // The line that starts at `offset`, as far as it lies before the offset `limit`.
  std::optional<Line> peek_line(size_t offset, size_t limit);
  // Consumes up to and including the next line feed, in bounded memory.
  void skip_line();

  // For files whose lines end in a carriage return alone.
  void treat_returns_as_line_feeds();

 private:
  enum class Encoding : uint8_t { kUtf8, kUtf16Little, kUtf16Big };

  bool read_raw();
  void decode_raw();
  void decode_utf16();

  Source* source_;
  std::vector<char> block_;
  std::string raw_;  // Read, but not yet decoded.
  std::string text_;
  size_t start_ = 0;
  uint64_t line_number_ = 1;
  Encoding encoding_ = Encoding::kUtf8;
  bool returns_end_lines_ = false;
  bool ended_ = false;
};

}  // namespace pairlane::records
