#include "records/json_parser.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <charconv>
#include <string>
#include <vector>

#include "fields/limits.h"
#include "fields/text.h"
#include "records/json_nesting.h"

namespace pairlane::records {
namespace {

using Kind = Value::Kind;
using Type = simdjson::dom::element_type;

std::string explain(simdjson::error_code error, std::string_view text) {
  text = trim(text);
  if (text.empty()) return "there is no text";
  if (text.find('\0') != std::string_view::npos) return "the text is not JSON: it holds a NUL byte";
  if (text.starts_with("```")) return "the text is not JSON: remove the Markdown fence around it";
  if (text.find_first_of("/#") == 0) return "the text is not JSON, which has no comments";
  switch (error) {
    case simdjson::DEPTH_ERROR:
      return fmt::format("the JSON is nested beyond the limit of {} levels", kMaxNesting);
    case simdjson::UTF8_ERROR:
      return "the text is not UTF-8";
    case simdjson::UNCLOSED_STRING:
      return "the text is not JSON: a string is not closed";
    case simdjson::UNESCAPED_CHARS:
      return "the text is not JSON: a string is not closed, or holds a control character";
    case simdjson::STRING_ERROR:
      return "the text is not JSON: a string holds a bad escape";
    case simdjson::NUMBER_ERROR:
      return "the text is not JSON: a number is badly formed";
    default:
      return "the text is not JSON: look for a missing or extra comma, quote or bracket";
  }
}

Refusal too_many_values() {
  return {Reason::kRecordTooLarge,
          fmt::format("the record holds more than the limit of {} values", kMaxRecordValues)};
}

bool has_too_many_tokens(std::string_view text) {
  return text.size() > JsonParser::kMostTokens &&
         JsonParser::count_tokens(text) > JsonParser::kMostTokens;
}

// The place of the quote that closes the string which opens at `at`, or else the text's end.
size_t end_of_string(std::string_view text, size_t at) {
  while ((at = text.find('"', at + 1)) != std::string_view::npos) {
    const size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
    if (backslashes % 2 == 0) return at;
  }
  return text.size();
}

}  // namespace

class JsonParser::State {
 public:
  State() {
    // simdjson counts the document itself as a level.
    if (parser_.allocate(0, kMaxNesting + 1) != simdjson::SUCCESS) throw std::bad_alloc();
  }

  // Lasts until the next copy.
  std::string_view padded_copy(std::string_view text) {
    copy_.reserve(text.size() + kPaddingBytes);
    copy_.assign(text).append(kPaddingBytes, ' ');
    return {copy_.data(), text.size()};
  }

  // `padded` is the text, or its copy.
  std::optional<Refusal> parse(std::string_view text, std::string_view padded, Value& value) {
    hidden_numbers_.clear();
    auto parsed = parser_.parse(padded.data(), padded.size(), /*realloc_if_needed=*/false);
    if (parsed.error() != simdjson::SUCCESS && hide_integers(text)) {
      parsed = parser_.parse(copy_.data(), text.size(), /*realloc_if_needed=*/false);
    }
    if (parsed.error() == simdjson::MEMALLOC) throw std::bad_alloc();
    if (parsed.error() != simdjson::SUCCESS) {
      return Refusal(Reason::kBadJson, explain(parsed.error(), text));
    }

    // Neither outgrows its room, so views into them stay valid: no integer is longer than its
    // text, and every child takes two characters at least.
    digits_.clear();
    digits_.reserve(text.size());
    children_.clear();
    children_.reserve(std::min(text.size() / 2, kMaxRecordValues));
    too_many_values_ = false;
    number_count_ = 0;
    duplicate_.reset();
    convert(parsed.value_unsafe(), value);
    if (too_many_values_) {
      value = {};
      return too_many_values();
    }
    if (!duplicate_) return std::nullopt;
    return Refusal(Reason::kDuplicateField,
                   fmt::format("the field {} is given twice", excerpt(*duplicate_)));
  }

 private:
  // JSON has integers of any size, and simdjson refuses those beyond 64 bits. So this copies the
  // text with 0 for each integer, and lists the text of all numbers in order. False if there is no
  // number.
  bool hide_integers(std::string_view text) {
    padded_copy(text);
    JsonNesting nesting;
    for (size_t at = 0; at < text.size() && hidden_numbers_.size() <= kMaxRecordValues; ++at) {
      const char c = text[at];
      if (!nesting.step(c) || (c != '-' && (c < '0' || c > '9'))) continue;
      const auto number = text.substr(at, text.find_first_not_of("0123456789+-.eE", at) - at);
      hidden_numbers_.push_back(number);
      if (is_integer(number)) {
        std::fill_n(&copy_[at], number.size(), ' ');
        copy_[at] = '0';
      }
      at += number.size() - 1;
    }
    return !hidden_numbers_.empty();
  }

  std::string_view integer_text(simdjson::dom::element number) {
    if (number_count_ < hidden_numbers_.size()) return hidden_numbers_[number_count_];
    std::array<char, 20> buffer{};
    char* const end =
        number.type() == Type::INT64
            ? std::to_chars(buffer.begin(), buffer.end(), number.get_int64().value_unsafe()).ptr
            : std::to_chars(buffer.begin(), buffer.end(), number.get_uint64().value_unsafe()).ptr;
    const size_t start = digits_.size();
    assert(start + (end - buffer.begin()) <= digits_.capacity());
    digits_.append(buffer.begin(), end);
    return std::string_view(digits_).substr(start);
  }

  void convert(simdjson::dom::element element, Value& value) {
    switch (element.type()) {
      case Type::OBJECT:
        convert_object(element.get_object().value_unsafe(), value);
        break;
      case Type::ARRAY:
        convert_array(element.get_array().value_unsafe(), value);
        break;
      case Type::STRING:
        value.kind = Kind::kString;
        value.text = element.get_string().value_unsafe();
        break;
      case Type::INT64:
      case Type::UINT64:
        value.kind = Kind::kInteger;
        value.text = integer_text(element);
        ++number_count_;
        break;
      case Type::DOUBLE:
        value.kind = Kind::kReal;
        ++number_count_;
        break;
      default:
        value.kind = element.is_null() ? Kind::kNull : Kind::kBoolean;
    }
  }

  void convert_object(simdjson::dom::object object, Value& value) {
    value.kind = Kind::kObject;
    auto member = object.begin();
    for (Value& child : add_children(value, object.size())) {
      child.name = member.key();
      convert(member.value(), child);
      ++member;
    }
    find_duplicate(value);
  }

  void convert_array(simdjson::dom::array array, Value& value) {
    value.kind = Kind::kArray;
    auto entry = array.begin();
    for (Value& child : add_children(value, array.size())) {
      convert(*entry, child);
      ++entry;
    }
  }

  // Adds none beyond the limit.
  std::span<Value> add_children(Value& parent, size_t count) {
    too_many_values_ = too_many_values_ || children_.size() + count > kMaxRecordValues;
    if (too_many_values_) return {};
    assert(children_.size() + count <= children_.capacity());
    children_.resize(children_.size() + count);
    const std::span<Value> added = std::span(children_).last(count);
    parent.children = added;
    return added;
  }

  // Parsers disagree on which duplicate wins, so a record with one has no single meaning.
  void find_duplicate(const Value& object) {
    names_.clear();
    for (const Value& member : object.children) names_.push_back(member.name);
    std::ranges::sort(names_);
    const auto repeated = std::ranges::adjacent_find(names_);
    if (repeated != names_.end()) duplicate_ = *repeated;
  }

  simdjson::dom::parser parser_;
  std::string copy_;
  std::string digits_;
  std::vector<Value> children_;
  std::vector<std::string_view> hidden_numbers_;
  std::vector<std::string_view> names_;
  std::optional<std::string_view> duplicate_;
  size_t number_count_ = 0;
  bool too_many_values_ = false;
};

// Strings end where they do for simdjson, which lists every token before it looks at any.
size_t JsonParser::count_tokens(std::string_view text) {
  size_t tokens = 0;
  bool in_scalar = false;
  bool escaped = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool opens_string = c == '"' && !escaped;
    // simdjson takes the control characters \f and \x1a for punctuation.
    const bool is_mark = opens_string || c == ',' || c == ':' || c == '[' || c == ']' || c == '{' ||
                         c == '}' || c == '\f' || c == '\x1a';
    const bool is_scalar = !is_mark && c != ' ' && c != '\t' && c != '\r' && c != '\n';
    if (is_mark || (is_scalar && !in_scalar)) ++tokens;
    in_scalar = is_scalar;
    escaped = c == '\\' && !escaped;
    if (opens_string) at = end_of_string(text, at);
  }
  return tokens;
}

// A copy of the text, and its strings or digits. A value has two tokens at least, and takes a
// Value, entries in simdjson's index and tape, and perhaps a view of its name or its digits.
size_t JsonParser::memory_bytes_for(size_t text_bytes, size_t tokens) {
  constexpr size_t kBytesPerToken = 64;
  return 2 * text_bytes + kBytesPerToken * tokens;
}

JsonParser::JsonParser() : state_(std::make_unique<State>()) {}
JsonParser::~JsonParser() = default;

std::optional<Refusal> JsonParser::parse(std::string_view text, Value& value) {
  value = {};
  if (has_too_many_tokens(text)) return too_many_values();
  return state_->parse(text, state_->padded_copy(text), value);
}

std::optional<Refusal> JsonParser::parse_padded(std::string_view text, Value& value) {
  static_assert(kPaddingBytes >= simdjson::SIMDJSON_PADDING);
  value = {};
  if (has_too_many_tokens(text)) return too_many_values();
  return state_->parse(text, text, value);
}

}  // namespace pairlane::records
