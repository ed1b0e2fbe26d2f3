#include "service/api/body.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "fields/text.h"
#include "records/json_nesting.h"
#include "records/json_parser.h"
#include "records/layouts.h"
#include "service/http/memory_budget.h"
#include "service/http/message.h"

namespace pairlane::service {
namespace {

using Visit = std::function<bool(const records::RawRecord&)>;

[[noreturn]] void refuse_json(std::string_view problem) {
  throw Problem(Status::kBadRequest, "bad_json",
                fmt::format("{}; send one JSON object, one array, or JSON Lines as {}", problem,
                            kLinesMediaType));
}

bool visit_object(std::string_view text, const Visit& visit) {
  // A parser keeps the memory of its largest text, so only that for small ones is kept.
  thread_local records::JsonParser kept_parser;
  std::optional<records::JsonParser> own_parser;
  records::JsonParser& parser =
      text.size() <= MemoryBudget::kSmallBytes ? kept_parser : own_parser.emplace();

  records::RawRecord record{.line = 1, .bytes = text.size(), .value = {}, .refusal = {}};
  record.refusal = parser.parse(text, record.value);
  if (record.refusal && record.refusal->reason() == Reason::kBadJson) {
    refuse_json(record.refusal->what());
  }
  return visit(record);
}

// Cuts after each comma between entries. The reader of files would go on to a second array.
void for_each_entry(std::string_view array, const std::function<void(std::string_view)>& visit) {
  records::JsonNesting nesting;
  size_t start = 0;
  for (size_t at = 0; at + 1 < array.size();) {
    if (array[at] == ',' && !nesting.in_string() && nesting.depth() == 1) {
      visit(array.substr(start + 1, at - start));
      start = at;
    }
    at += nesting.stride(array.substr(at));
    if (nesting.depth() == 0) refuse_json("something follows the array");
  }
  visit(array.substr(start + 1));
}

}  // namespace

Layout layout_of(std::string_view media_type, std::string_view body) {
  const std::string_view text = trim(body);
  if (text.empty()) throw Problem(Status::kBadRequest, "no_records", "the body is empty");
  if (media_type == kLinesMediaType || media_type == "application/jsonl") return Layout::kLines;
  if (text.starts_with('{')) return Layout::kObject;
  if (text.starts_with('[')) return Layout::kArray;
  refuse_json("the body starts with " + excerpt(text));
}

size_t parsing_bytes(std::string_view body, Layout layout) {
  using records::JsonParser;
  size_t longest = 0;
  size_t most_tokens = 0;
  size_t window = 0;  // A reader's own copy of a record.
  const auto measure = [&](std::string_view record) {
    if (layout != Layout::kObject) window = std::max(window, record.size());
    const size_t tokens = JsonParser::count_tokens(record);
    if (tokens > JsonParser::kMostTokens) return;
    longest = std::max(longest, record.size());
    most_tokens = std::max(most_tokens, tokens);
  };
  if (layout == Layout::kObject) {
    measure(trim(body));
  } else if (layout == Layout::kArray) {
    for_each_entry(trim(body), measure);
  } else if (body.starts_with("\xff\xfe") || body.starts_with("\xfe\xff")) {
    // UTF-16: two bytes may become a token, or three bytes.
    window = longest = body.size() / 2 * 3;
    most_tokens = std::min(body.size() / 2, JsonParser::kMostTokens);
  } else {
    for (size_t end = 0; !body.empty(); body.remove_prefix(std::min(end + 1, body.size()))) {
      end = std::min(body.find('\n'), body.size());
      measure(body.substr(0, end));
    }
  }
  // A window is there twice while it grows.
  return window + std::max(window, JsonParser::memory_bytes_for(longest, most_tokens));
}

bool for_each_record(std::string_view body, Layout layout, const records::Dialect& dialect,
                     const Visit& visit) {
  if (layout == Layout::kObject) return visit_object(trim(body), visit);
  if (layout == Layout::kArray) for_each_entry(trim(body), [](std::string_view /*entry*/) {});
  try {
    records::MemorySource source(body);
    records::TextInput input(source);
    if (layout == Layout::kLines && !records::starts_as_text(input)) {
      refuse_json("the body is not text, and may be compressed");
    }
    const auto reader = layout == Layout::kArray ? records::read_documents(std::move(input))
                                                 : records::read_lines(std::move(input), dialect);
    for (records::RawRecord record; reader->next(record);) {
      if (!visit(record)) return false;
    }
    return true;
  } catch (const InputError& error) {
    refuse_json(error.what());
  }
}

}  // namespace pairlane::service
