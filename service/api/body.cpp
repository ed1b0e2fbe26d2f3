#include "service/api/body.h"

#include <fmt/core.h>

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

// The reader of files would go on to a second array.
void require_one_array(std::string_view text) {
  records::JsonNesting nesting;
  for (text.remove_suffix(1); !text.empty();) {
    text.remove_prefix(nesting.stride(text));
    if (nesting.depth() == 0) refuse_json("something follows the array");
  }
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

bool for_each_record(std::string_view body, Layout layout, const records::Dialect& dialect,
                     const Visit& visit) {
  if (layout == Layout::kObject) return visit_object(trim(body), visit);
  if (layout == Layout::kArray) require_one_array(trim(body));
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
