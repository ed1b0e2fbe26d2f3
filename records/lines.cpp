// JSON Lines, and bare values or the arguments of a call on a line.
#include <fmt/core.h>

#include <string>
#include <utility>

#include "fields/limits.h"
#include "fields/text.h"
#include "records/arguments.h"
#include "records/json_parser.h"
#include "records/layouts.h"

namespace pairlane::records {
namespace {

class LineReader final : public Reader {
 public:
  LineReader(TextInput input, const Dialect& dialect, bool joins_lines)
      : input_(std::move(input)), dialect_(dialect), joins_lines_(joins_lines) {}

  bool next(RawRecord& record) override {
    auto line = start_at_next_line(input_, record);
    if (!line) return false;
    if (joins_lines_) line = all_lines();
    if (!record.refusal) parse(trim(line->text), record);
    input_.consume(line->end);
    return true;
  }

 private:
  TextInput::Line all_lines() {
    while (input_.extend()) {
      if (input_.window().size() <= kMaxRecordBytes) continue;
      throw InputError(
          fmt::format("is one record beyond the limit of {} MiB", kMaxRecordBytes >> 20));
    }
    return {.text = input_.window(), .end = input_.window().size()};
  }

  void parse(std::string_view text, RawRecord& record) {
    if (dialect_.arguments && text.starts_with('[') && Opening(text).is_of_bare_arguments()) {
      enclosed_ = fmt::format("[{}]", text);
      record.refusal = parser_.parse(enclosed_, record.value);
      return;
    }
    const bool like_json = text.find_first_of("{[\"") == 0;
    if (dialect_.bare_lines && !like_json) {
      record.value = {.kind = Value::Kind::kCell, .text = text};
      return;
    }
    record.refusal = parser_.parse_padded(text, record.value);
    // The parser has named a comment, or a Markdown fence.
    if (record.refusal && !like_json && text.find_first_of("/#`") != 0) {
      record.refusal = Refusal(Reason::kBadJson, fault_of_plain_text(text));
      if (first_with_digits_ == 0 && may_hold_a_point(text)) first_with_digits_ = record.line;
    }
  }

  [[nodiscard]] std::string fault_of_plain_text(std::string_view text) const {
    if (first_with_digits_ == 0 || may_hold_a_point(text) || !header_delimiter(text, dialect_)) {
      return "the text is not JSON, and no header of a table comes before it: a line that names "
             "the fields, between commas, semicolons or tabs";
    }
    return fmt::format(
        "this header starts no table, since line {} has a long run of hex digits and may be a "
        "record: remove that line, or judge it in a file of its own",
        first_with_digits_);
  }

  TextInput input_;
  JsonParser parser_;
  Dialect dialect_;
  bool joins_lines_;
  std::string enclosed_;
  uint64_t first_with_digits_ = 0;  // The first line of plain text that cannot be a title, if any.
};

}  // namespace

std::unique_ptr<Reader> read_lines(TextInput input, const Dialect& dialect) {
  return std::make_unique<LineReader>(std::move(input), dialect, /*joins_lines=*/false);
}

std::unique_ptr<Reader> read_arguments(TextInput input, const Dialect& dialect) {
  return std::make_unique<LineReader>(std::move(input), dialect, /*joins_lines=*/true);
}

std::optional<TextInput::Line> start_at_next_line(TextInput& input, RawRecord& record) {
  auto line = input.peek_line(0, kMaxRecordBytes);
  while (line && line->whole && trim(line->text).empty()) {
    input.consume(line->end);
    line = input.peek_line(0, kMaxRecordBytes);
  }
  if (!line) return std::nullopt;

  record.line = input.line_number();
  record.bytes = line->text.size();
  record.refusal.reset();
  if (line->whole) return line;
  refuse_as_too_large(record);
  input.skip_line();
  return TextInput::Line{};
}

void refuse_as_too_large(RawRecord& record) {
  record.bytes = 0;
  record.value = {};
  record.refusal =
      Refusal(Reason::kRecordTooLarge,
              fmt::format("the record is larger than the limit of {} MiB", kMaxRecordBytes >> 20));
}

}  // namespace pairlane::records
