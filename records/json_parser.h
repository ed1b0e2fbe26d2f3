// One JSON text to a Value. simdjson does the parsing, and stays out of this header.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "fields/errors.h"
#include "fields/limits.h"
#include "fields/value.h"

namespace pairlane::records {

class JsonParser {
 public:
  static constexpr size_t kPaddingBytes = 64;

  // Brackets, commas, colons, strings and other scalars. The text need not be JSON.
  static size_t count_tokens(std::string_view text);
  // The most that a parser takes for texts of no more than these bytes, and these tokens.
  static size_t memory_bytes_for(size_t text_bytes, size_t tokens);
  // A text with more is refused before it takes any memory. A value brings five at most: its name,
  // a colon, two brackets and a comma.
  static constexpr size_t kMostTokens = 5 * (kMaxRecordValues + 1);

  JsonParser();
  ~JsonParser();

  // Sets `value`, which refers to `text` and to the parser until the next call. After a refusal
  // it is null, except with a duplicate field: it is then complete, so that its id can be echoed.
  std::optional<Refusal> parse(std::string_view text, Value& value);
  // The same with no copy of the text, after which `kPaddingBytes` of any value must be readable.
  std::optional<Refusal> parse_padded(std::string_view text, Value& value);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace pairlane::records
