// Tells a stream's layout from its first lines. Any of them may be broken, so no line decides by
// its first character alone. The choice depends on the text only, never on how it arrives.
#include "records/reader.h"

#include <algorithm>
#include <utility>

#include "fields/limits.h"
#include "fields/text.h"
#include "records/arguments.h"
#include "records/json_nesting.h"
#include "records/layouts.h"
#include "records/wrapper.h"

namespace pairlane::records {
namespace {

// Walks over the first lines that are not blank, and consumes nothing.
class Lookahead {
 public:
  explicit Lookahead(TextInput& input) : input_(&input) { advance(); }

  [[nodiscard]] bool ended() const { return length_ == 0; }
  // Without the white space around it; empty at the end.
  [[nodiscard]] std::string_view line() const { return input_->window().substr(start_, length_); }
  // False if the line goes on beyond what may be looked at.
  [[nodiscard]] bool is_whole() const { return more_; }
  // Where the line starts, with its white space.
  [[nodiscard]] size_t offset() const { return offset_; }

  void advance() {
    length_ = 0;
    while (ended() && more_) {
      offset_ = next_;
      const auto line = input_->peek_line(offset_, kMaxLookaheadBytes);
      more_ = line && line->whole;
      if (!line) break;
      next_ = line->end;
      const std::string_view text = trim(line->text);
      length_ = text.size();
      start_ = ended() ? 0 : text.data() - input_->window().data();
    }
  }

  [[nodiscard]] Lookahead following() const {
    Lookahead copy = *this;
    copy.advance();
    return copy;
  }

 private:
  TextInput* input_;
  size_t offset_ = 0;
  size_t start_ = 0;
  size_t length_ = 0;
  size_t next_ = 0;
  bool more_ = true;
};

bool starts_with_any(std::string_view text, std::string_view characters) {
  return !text.empty() && characters.find(text.front()) != std::string_view::npos;
}

// What follows the object with which the line starts. Empty if it starts with no whole one.
std::optional<std::string_view> after_first_object(std::string_view line) {
  if (!line.starts_with('{')) return std::nullopt;
  JsonNesting nesting;
  while (!line.empty()) {
    line.remove_prefix(nesting.stride(line));
    if (nesting.depth() == 0) return trim(line);
  }
  return std::nullopt;
}

bool is_whole_object(std::string_view line) { return after_first_object(line) == ""; }

// A title such as "[draft] votes" is not the start of an array.
bool opens_json(std::string_view line) {
  if (!line.starts_with('[')) return line.starts_with('{');
  const std::string_view rest = trim(line.substr(1));
  return rest.empty() || starts_with_any(rest, "{[]\"-0123456789") || rest.starts_with("null");
}

// Whether no line that follows could continue the value that this one opens.
bool ends_its_value(std::string_view line) {
  JsonNesting nesting;
  while (!line.empty()) line.remove_prefix(nesting.stride(line));
  return nesting.in_string() || nesting.depth() <= 0;
}

// Whether text that opens with a bracket is JSON across lines or an array, and not JSON Lines.
bool holds_documents(Lookahead at) {
  if (is_whole_object(at.line())) return false;
  const bool opens_array = at.line().starts_with('[');
  // As where files that end in no line feed were joined.
  const bool joined = after_first_object(at.line()).value_or("").starts_with('{');
  // A program that has sent one line may wait for its answer.
  if (at.is_whole() && ends_its_value(at.line())) {
    if (!opens_array) return joined;
    if (trim(at.line().substr(1)).starts_with('{') && at.line().ends_with(']')) return true;
  }
  const bool wants_a_value =
      std::string_view("[,:").find(at.line().back()) != std::string_view::npos;
  at.advance();
  if (!wants_a_value && is_whole_object(at.line())) return false;
  const bool members_follow = starts_with_any(at.line(), "\",");
  for (; !at.ended(); at.advance()) {
    if (starts_with_any(at.line(), "]}") || at.line().ends_with("},")) return true;
    // Inside a document, a comma or a closing bracket follows every object.
    if (is_whole_object(at.line())) return starts_with_any(at.following().line(), ",]}");
  }
  return opens_array || members_follow || joined;
}

bool opens_arguments(Lookahead at) {
  if (!at.line().starts_with('[')) return false;
  Opening opening(at.line());
  while (opening.is_undecided() && !at.ended()) {
    at.advance();
    opening.add(at.line());
  }
  return opening.is_of_arguments();
}

// Whether the arguments go on beyond their first line, and that is not one broken line of several.
bool arguments_span_lines(const Lookahead& at) {
  if (!Opening(at.line()).is_of_arguments()) return true;
  if (!at.is_whole() || (ends_its_value(at.line()) && !at.line().ends_with(','))) return false;
  const Lookahead next = at.following();
  return !next.line().starts_with('{') && !Opening(next.line()).is_of_arguments();
}

bool is_text(std::string_view line) {
  // A control character in JSON is the fault of one record, unless it follows the first bracket.
  if (opens_json(line)) line = line.substr(0, 2);
  const auto is_binary = [](unsigned char c) { return c < ' ' && (c < '\t' || c > '\r'); };
  return std::ranges::none_of(line, is_binary);
}

// A comment above a document is then one bad record, and does not make every line another.
Lookahead skip_prose(Lookahead at) {
  while (!at.ended() && is_text(at.line()) && !opens_json(at.line()) && !holds_a_point(at.line())) {
    at.advance();
  }
  return at;
}

struct Header {
  size_t offset;
  char delimiter;
};

// Titles above it are skipped. A line that may hold a point is no title, since it may be a record.
std::optional<Header> find_header(Lookahead at, const Dialect& dialect) {
  if (opens_json(at.line())) return std::nullopt;
  for (; !at.ended() && !is_whole_object(at.line()) && !may_hold_a_point(at.line()); at.advance()) {
    if (const std::optional<char> delimiter = header_delimiter(at.line(), dialect)) {
      if (is_whole_object(at.following().line())) break;
      return Header{.offset = at.offset(), .delimiter = *delimiter};
    }
  }
  return std::nullopt;
}

// For a table that names one field only.
Dialect of_sufficient_columns(const Dialect& dialect) {
  return {.columns = dialect.sufficient_columns, .min_columns = 1};
}

// An editor may have added a last line feed. Then only a header tells such lines from one line.
bool lines_end_in_returns(TextInput& input, const Dialect& dialect) {
  const auto line = input.peek_line(0, kMaxLookaheadBytes);
  if (!line || trim(line->text).find('\r') == std::string_view::npos) return false;
  if (line->end == line->text.size()) return true;
  const auto is_header = [&](std::string_view piece) {
    return header_delimiter(piece, dialect) ||
           header_delimiter(piece, of_sufficient_columns(dialect));
  };
  return !opens_json(trim(line->text)) && std::ranges::any_of(split(line->text, '\r'), is_header);
}

}  // namespace

bool starts_as_text(TextInput& input) { return is_text(skip_prose(Lookahead(input)).line()); }

std::unique_ptr<Reader> open_reader(Source& source, const Dialect& dialect) {
  TextInput input(source);
  if (lines_end_in_returns(input, dialect)) input.treat_returns_as_line_feeds();

  const Lookahead first(input);
  std::optional<Header> header = find_header(first, dialect);
  const bool of_one_field = !header;
  if (of_one_field) header = find_header(first, of_sufficient_columns(dialect));
  if (header) {
    input.consume(header->offset);
    return read_table(std::move(input), header->delimiter, of_one_field);
  }
  const Lookahead json = skip_prose(first);
  if (!is_text(json.line())) {
    throw InputError(
        "is not text in UTF-8 or marked UTF-16; unpack it, or export it as JSON or CSV");
  }
  if (dialect.arguments && opens_arguments(json)) {
    const auto read = arguments_span_lines(json) ? read_arguments : read_lines;
    return read(std::move(input), dialect);
  }
  const bool documents = opens_json(json.line()) && holds_documents(json);
  if (first.line().starts_with('{')) {
    if (auto reader = unwrap(input, dialect, !documents && first.is_whole())) return reader;
  }
  return documents ? read_documents(std::move(input)) : read_lines(std::move(input), dialect);
}

}  // namespace pairlane::records
