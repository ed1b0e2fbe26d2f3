// A sliding window on a source, as UTF-8. It reads only when asked for text that it does not hold,
// so that a record from a slow pipe never waits for the next one.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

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

  // The padding that JsonParser::parse_padded() needs follows it.
  [[nodiscard]] std::string_view window() const { return {buffer_.data() + start_, end_ - start_}; }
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
  // Consumes one, if it comes next.
  bool skip_byte_order_mark();

  // For files whose lines end in a carriage return alone.
  void treat_returns_as_line_feeds();

 private:
  Source* source_;
  std::unique_ptr<Source> decoder_;  // For UTF-16, `source_` is this.
  std::string buffer_;
  size_t start_ = 0;
  size_t end_ = 0;
  uint64_t line_number_ = 1;
  bool returns_end_lines_ = false;
  bool ended_ = false;
};

}  // namespace pairlane::records
