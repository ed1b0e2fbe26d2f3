// What a reader finds in a text, as short strings.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

#include "records/reader.h"
#include "schemes/reasons.h"

namespace pairlane::records {

using Records = std::vector<std::string>;

inline constexpr std::array<std::string_view, 2> kColumns = {"key", "message"};
inline constexpr Dialect kDialect{.columns = kColumns};

// Hands over at most `step` bytes at a time.
class SteppedSource final : public Source {
 public:
  SteppedSource(std::string_view text, size_t step) : memory_(text), step_(step) {}

  size_t read(std::span<char> buffer) override {
    const size_t count = memory_.read(buffer.first(std::min(step_, buffer.size())));
    delivered_ += count;
    return count;
  }

  [[nodiscard]] size_t delivered() const { return delivered_; }

 private:
  MemorySource memory_;
  size_t step_;
  size_t delivered_ = 0;
};

// "(a=1 b=(2 3))"
inline std::string outline(const Value& value) {
  std::string text = value.name.empty() ? "" : std::string(value.name) + "=";
  if (value.children.empty()) return text.append(value.text);
  for (const Value& child : value.children) {
    text += &child == value.children.data() ? '(' : ' ';
    text += outline(child);
  }
  return text + ')';
}

// Each record as "LINE OUTLINE" or "LINE REASON", and then any error that ended the input.
inline Records read_in_steps(std::string_view text, size_t step,
                             const Dialect& dialect = kDialect) {
  SteppedSource source(text, step);
  Records records;
  try {
    const auto reader = open_reader(source, dialect);
    for (RawRecord record; reader->next(record);) {
      records.push_back(
          std::to_string(record.line) + " " +
          (record.refusal ? std::string(name(record.refusal->reason())) : outline(record.value)));
    }
  } catch (const InputError& error) {
    records.emplace_back(error.what());
  }
  return records;
}

inline Records read_at_once(std::string_view text) { return read_in_steps(text, SIZE_MAX); }

// Also checks that it makes no difference how the text arrives.
inline Records read(std::string_view text, const Dialect& dialect = kDialect) {
  Records records = read_in_steps(text, SIZE_MAX, dialect);
  for (const size_t step : {1, 7}) EXPECT_EQ(read_in_steps(text, step, dialect), records) << text;
  return records;
}

}  // namespace pairlane::records
