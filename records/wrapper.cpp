// A record that passed for a wrapper would get the verdict of whatever it holds. So text that is
// small enough to be a record is seen to its end before any of it is judged. Larger text is
// streamed, and fails its file if it then turns out to be no wrapper.
#include "records/wrapper.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "fields/field_name.h"
#include "fields/limits.h"
#include "fields/text.h"
#include "records/json_nesting.h"
#include "records/json_parser.h"
#include "records/layouts.h"
#include "records/pair_record.h"
#include "schemes/catalogue.h"

namespace pairlane::records {
namespace {

constexpr Field kDataField = {"data"};

bool is_field_of_a_record(const Value& member, const Dialect& dialect) {
  const auto is_it = [&](const Field* field) { return !field->name_of(member).empty(); };
  const auto is_its_name = [&](std::string_view column) {
    return match_name(member.name, column) != NameMatch::kNone;
  };
  return std::ranges::any_of(all_fields(), is_it) || std::ranges::any_of(pair_fields(), is_it) ||
         std::ranges::any_of(dialect.columns, is_its_name);
}

// A signature at any depth, or a point in any other field: notes have names such as `message` too.
bool holds_a_record(const Value& value, const Dialect& dialect, bool in_field = false) {
  in_field = in_field || (!value.name.empty() && is_field_of_a_record(value, dialect));
  const auto holds_one = [&](const Value& child) {
    return holds_a_record(child, dialect, in_field);
  };
  return (in_field && may_hold_a_point(value.text)) ||
         first_member(value, kSignatureField) != nullptr ||
         std::ranges::any_of(value.children, holds_one);
}

// Why the members make the object no wrapper, or else nothing.
std::string fault_of_members(const Value& object, const Dialect& dialect) {
  bool has_data = false;
  for (const Value& member : object.children) {
    if (is_field_of_a_record(member, dialect)) {
      return fmt::format("it has {}, a field of a record", excerpt(member.name));
    }
    if (!kDataField.name_of(member).empty()) {
      if (std::exchange(has_data, true)) return "it has \"data\" twice";
    } else if (holds_a_record(member, dialect)) {
      return fmt::format("the records in {} would pass for verified", excerpt(member.name));
    }
  }
  return "";
}

// The same for the text before and after the data.
std::string fault_of_frame(std::string_view head, std::string_view tail, const Dialect& dialect) {
  const std::string text = fmt::format("{}[]{}", head, tail);
  JsonParser parser;
  Value object;
  if (const std::optional<Refusal> refusal = parser.parse(text, object)) return refusal->what();
  return fault_of_members(object, dialect);
}

// Walks through the input's window, and consumes nothing.
class Walk {
 public:
  Walk(TextInput& input, bool one_line) : input_(&input), one_line_(one_line) {}

  [[nodiscard]] size_t offset() const { return offset_; }
  [[nodiscard]] std::string_view since(size_t start) const {
    return input_->window().substr(start, offset_ - start);
  }

  // Stops before the value of the object's member `data`. False if there is none.
  bool reach_data() {
    size_t name_start = 0;
    while (const std::optional<char> c = next_mark(kMaxLookaheadBytes)) {
      if (nesting_.depth() <= 0) return false;
      if (nesting_.depth() > 1) continue;
      if (c == ':' && names_data(since(name_start))) return true;
      if (c == '{' || c == ',') name_start = offset_;
    }
    return false;
  }

  // The next character that is no white space and in no string. Empty at the end, or at the limit.
  std::optional<char> next_mark(size_t limit) {
    while (offset_ <= limit && (offset_ < input_->window().size() || input_->extend())) {
      const std::string_view rest = input_->window().substr(offset_);
      const size_t plain = nesting_.plain_text_length(rest);
      offset_ += std::max<size_t>(plain, 1);
      if (plain > 0) continue;
      if (rest[0] == '\n' && one_line_ && nesting_.depth() > 0) break;
      const bool was_in_string = nesting_.in_string();
      nesting_.step(rest[0]);
      if (!was_in_string && !is_space(rest[0])) return rest[0];
    }
    return std::nullopt;
  }

  // Stops after the bracket that closes that many more than it has opened.
  bool close(int64_t levels, size_t limit) {
    for (const int64_t depth = nesting_.depth() - levels; nesting_.depth() > depth;) {
      if (!next_mark(limit)) return false;
    }
    return true;
  }

  // From the end of the data on: why the input is no wrapper, or else nothing.
  std::string fault_of_rest(std::string_view head, const Dialect& dialect) {
    const size_t start = offset_;
    const size_t limit = start + kMaxLookaheadBytes;
    if (!close(1, limit)) return "it is not closed";
    std::string fault = fault_of_frame(head, since(start), dialect);
    if (fault.empty() && (next_mark(limit) || offset_ > limit)) return "more text follows it";
    return fault;
  }

 private:
  // `text` runs from before a member's name to its colon.
  static bool names_data(std::string_view text) {
    const std::vector<std::string_view> pieces = split(text, '"');
    return pieces.size() == 3 && match_name(pieces[1], kDataField.name) == NameMatch::kSpelling;
  }

  TextInput* input_;
  bool one_line_;
  JsonNesting nesting_;
  size_t offset_ = 0;
};

}  // namespace

std::unique_ptr<Reader> unwrap(TextInput& input, const Dialect& dialect, bool one_line) {
  Walk walk(input, one_line);
  if (!walk.reach_data()) return nullptr;
  std::string head(walk.since(0));
  if (!fault_of_frame(head, "}", dialect).empty()) return nullptr;

  const std::optional<char> first = walk.next_mark(kMaxRecordBytes);
  const bool is_null = first == 'n';
  if (!is_null && first != '[' && first != '{') return nullptr;
  for (const char letter : std::string_view(is_null ? "ull" : "")) {
    if (walk.next_mark(kMaxRecordBytes) != letter) return nullptr;
  }
  const size_t inside = walk.offset();
  if (is_null || walk.close(1, kMaxRecordBytes)) {
    const bool is_empty = trim(walk.since(inside)).size() <= 1;
    if (!walk.fault_of_rest(head, dialect).empty()) return nullptr;
    if (is_empty) throw InputError("no records: its \"data\" is empty");
  } else if (walk.offset() <= kMaxRecordBytes) {
    return nullptr;
  }

  input.consume(head.size());
  return read_one_document(std::move(input), [head = std::move(head), dialect](TextInput& rest) {
    const std::string fault = Walk(rest, /*one_line=*/false).fault_of_rest(head, dialect);
    if (fault.empty()) return;
    throw InputError(fmt::format(
        "line {}: the object around \"data\" is no wrapper, so the results from this file do not "
        "stand for it: {}",
        rest.line_number(), fault));
  });
}

Refusal refusal_of_possible_wrapper(const Refusal& refusal, const Value& value,
                                    const Dialect& dialect) {
  if (const Value* data = first_member(value, kDataField); data != nullptr) {
    const std::string fault = fault_of_members(value, dialect);
    if (fault.empty() && !data->children.empty()) {
      return {Reason::kMissingField,
              "the record has \"data\" and no field of its own; such a wrapper is read only where "
              "it is a whole file"};
    }
    if (!holds_a_record(*data, dialect)) return refusal;
    return {refusal.reason(),
            fmt::format("{}; its \"data\" is not unwrapped, since {}", refusal.what(), fault)};
  }
  const auto is_object = [](const Value& entry) { return entry.kind == Value::Kind::kObject; };
  if (refusal.reason() == Reason::kNotAnObject && std::ranges::any_of(value.children, is_object)) {
    return {
        refusal.reason(),
        fmt::format("{}, and this is an array of them; join the arrays into one", refusal.what())};
  }
  const auto is_own = [&](const Value& member) { return is_field_of_a_record(member, dialect); };
  if (value.kind != Value::Kind::kObject || std::ranges::any_of(value.children, is_own)) {
    return refusal;
  }
  const auto holder = std::ranges::find_if(
      value.children, [&](const Value& member) { return holds_a_record(member, dialect); });
  if (holder == value.children.end()) return refusal;
  return {refusal.reason(), fmt::format("{}; to judge what {} holds, give that alone",
                                        refusal.what(), excerpt(holder->name))};
}

}  // namespace pairlane::records
