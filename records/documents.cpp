// JSON whose line breaks mean nothing: objects, and arrays of them. An array is streamed: brackets
// and quotes tell where each entry ends, and the entry is parsed by itself.
#include <fmt/core.h>

#include <utility>

#include "fields/limits.h"
#include "fields/text.h"
#include "records/json_nesting.h"
#include "records/json_parser.h"
#include "records/layouts.h"

namespace pairlane::records {
namespace {

// Finds the end of one record, a character at a time.
class RecordEnd {
 public:
  enum class Position : uint8_t { kInside, kLast, kBeyond };

  explicit RecordEnd(bool in_array) : in_array_(in_array) {}

  Position step(char c) {
    const int64_t depth = nesting_.depth();
    const bool follows_line_feed = std::exchange(at_line_start_, c == '\n');
    const bool structural = nesting_.step(c);
    if (c == '\n' && depth <= 0) return Position::kBeyond;
    if (!structural || is_space(c)) return Position::kInside;

    const bool follows_colon = std::exchange(after_colon_, c == ':');
    if (in_array_ && depth <= 0 && (c == ',' || c == ']')) return Position::kBeyond;
    // An object cannot stand here, so this is the next record, and ours was cut short.
    if (!in_array_ && depth == 1 && c == '{' && follows_line_feed && !follows_colon) {
      return Position::kBeyond;
    }
    return depth == 1 && nesting_.depth() == 0 ? Position::kLast : Position::kInside;
  }

  [[nodiscard]] size_t plain_text_length(std::string_view next) const {
    return nesting_.plain_text_length(next);
  }

  // Whether the end of the text can end the record too.
  [[nodiscard]] bool may_end_here() const { return !in_array_ && nesting_.depth() <= 0; }

 private:
  JsonNesting nesting_;
  bool in_array_;
  bool at_line_start_ = false;
  bool after_colon_ = false;
};

class DocumentReader final : public Reader {
 public:
  DocumentReader(TextInput input, ReadRest read_rest)
      : input_(std::move(input)), read_rest_(std::move(read_rest)) {}

  bool next(RawRecord& record) override {
    if (!seek_record()) return false;
    record.line = input_.line_number();
    entry_ = place_ == Place::kTop ? 0 : entry_ + 1;
    record.entry = entry_;
    const std::optional<size_t> length = measure_record();
    if (!length) {
      refuse_as_too_large(record);
      return true;
    }
    record.bytes = *length;
    record.refusal = parser_.parse_padded(input_.window().substr(0, *length), record.value);
    input_.consume(*length);
    return true;
  }

 private:
  enum class Place : uint8_t { kTop, kArrayStart, kAfterEntry, kAfterComma };

  // Consumes white space, and returns the character after it.
  std::optional<char> peek() {
    do {
      const std::string_view text = input_.window();
      const size_t blanks = std::min(text.find_first_not_of(" \t\r\n"), text.size());
      input_.consume(blanks);
      if (blanks < text.size()) return text[blanks];
    } while (input_.extend());
    return std::nullopt;
  }

  [[nodiscard]] bool is_done() const { return read_rest_ && has_begun_ && place_ == Place::kTop; }

  // Consumes the arrays' punctuation up to the next record. False at the end.
  bool seek_record() {
    while (!is_done()) {
      const std::optional<char> c = peek();
      if (!c) break;
      if (place_ == Place::kTop) {
        if (input_.skip_byte_order_mark()) continue;  // As where two files were joined.
        has_begun_ = true;
        if (c != '[') return true;
        place_ = Place::kArrayStart;
        entry_ = 0;
      } else if (c == ']' && place_ != Place::kAfterComma) {
        place_ = Place::kTop;
      } else if (place_ == Place::kAfterEntry) {
        if (c != ',') fail(input_.line_number(), "a comma or ] must follow an array's entry");
        place_ = Place::kAfterComma;
      } else {
        if (c == ',' || c == ']') fail(input_.line_number(), "the array has a comma too many");
        place_ = Place::kAfterEntry;
        return true;
      }
      input_.consume(1);
    }
    if (place_ != Place::kTop) fail(input_.line_number(), "the text ends inside an array");
    if (read_rest_) read_rest_(input_);
    return false;
  }

  // The length of the record at the window's start. One beyond the limit is consumed instead.
  std::optional<size_t> measure_record() {
    const uint64_t first_line = input_.line_number();
    RecordEnd end(place_ != Place::kTop);
    auto position = RecordEnd::Position::kInside;
    size_t length = 0;
    bool too_large = false;
    while (position == RecordEnd::Position::kInside) {
      if (length == input_.window().size() && !input_.extend()) {
        if (end.may_end_here()) break;
        // The missing bracket may have hidden other records, so this is more than one bad record.
        fail(first_line, "the record that starts here is never closed");
      }
      for (const std::string_view text = input_.window();
           length < text.size() && position == RecordEnd::Position::kInside;) {
        position = end.step(text[length]);
        if (position != RecordEnd::Position::kBeyond) ++length;
        length += end.plain_text_length(text.substr(length));
      }
      too_large = too_large || length > kMaxRecordBytes;
      if (too_large) input_.consume(std::exchange(length, 0));
    }
    return too_large ? std::nullopt : std::optional(length);
  }

  [[noreturn]] void fail(uint64_t line, std::string_view problem) const {
    const std::string entry = entry_ > 0 ? fmt::format("entry {}: ", entry_) : "";
    throw InputError(fmt::format("line {}: {}{}", line, entry, problem));
  }

  TextInput input_;
  ReadRest read_rest_;  // Set if only one document is to be read.
  JsonParser parser_;
  bool has_begun_ = false;
  Place place_ = Place::kTop;
  uint64_t entry_ = 0;
};

}  // namespace

std::unique_ptr<Reader> read_documents(TextInput input) {
  return std::make_unique<DocumentReader>(std::move(input), nullptr);
}

std::unique_ptr<Reader> read_one_document(TextInput input, ReadRest read_rest) {
  return std::make_unique<DocumentReader>(std::move(input), std::move(read_rest));
}

}  // namespace pairlane::records
