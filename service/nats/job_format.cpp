#include "service/nats/job_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <new>

#include "fields/text.h"
#include "records/json_parser.h"
#include "records/results.h"
#include "records/warnings.h"

namespace pairlane::service {
namespace {

using Kind = Value::Kind;

constexpr std::string_view kFormat = "2";

void append_value(std::string& out, const Value& value);

// A table may have several such columns. They mean nothing, but in JSON would be duplicates.
bool is_nameless_cell(const Value& value) {
  return value.kind == Kind::kCell && (value.name.empty() || !is_utf8(value.name));
}

void append_children(std::string& out, const Value& parent) {
  const bool named = parent.kind == Kind::kObject;
  out += named ? '{' : '[';
  const size_t start = out.size();
  for (const Value& child : parent.children) {
    if (is_nameless_cell(child)) continue;
    if (out.size() > start) out += ',';
    if (named) {
      append_json_string(out, child.name);
      out += ':';
    }
    append_value(out, child);
  }
  out += named ? '}' : ']';
}

// Of a boolean or a fraction a Value keeps only the kind, since no field takes either.
void append_value(std::string& out, const Value& value) {
  switch (value.kind) {
    case Kind::kNull:
      out += "null";
      break;
    case Kind::kBoolean:
      out += "false";
      break;
    case Kind::kReal:
      out += "0.5";
      break;
    case Kind::kInteger:
      out += value.text;
      break;
    case Kind::kString:
    case Kind::kCell:
      append_json_string(out, value.text);
      break;
    case Kind::kArray:
    case Kind::kObject:
      append_children(out, value);
      break;
  }
}

std::string_view take_line(std::string_view& text) {
  const size_t end = text.find('\n');
  if (end == std::string_view::npos) throw FormatError("a line is missing or cut short");
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end + 1);
  return line;
}

Value parse_object(records::JsonParser& parser, std::string_view line) {
  Value value;
  if (parser.parse(line, value) || value.kind != Kind::kObject) {
    throw FormatError("a line is no JSON object: " + excerpt(line));
  }
  return value;
}

// Empty if the member is absent.
std::string_view text_of(const Value& object, std::string_view name) {
  const auto member = std::ranges::find(object.children, name, &Value::name);
  return member == object.children.end() ? std::string_view() : member->text;
}

TableIdentity read_table(const Value& table) {
  const std::optional<uint64_t> keys = parse_decimal(text_of(table, "keys"));
  const std::string_view hex = text_of(table, "checksum");
  uint64_t checksum = 0;
  const auto [end, error] = std::from_chars(hex.data(), hex.data() + hex.size(), checksum, 16);
  if (!keys || error != std::errc() || end != hex.data() + hex.size()) {
    throw FormatError("the table needs keys and a checksum");
  }
  return {.keys = *keys, .checksum = checksum};
}

RemoteVerdict read_verdict(const Value& result) {
  const std::string_view verdict = text_of(result, "verdict");
  const std::string_view stated = text_of(result, "reason");
  const bool plainly_valid = stated.empty() && verdict == name(Verdict::kValid);
  const std::optional<Reason> reason = plainly_valid ? Reason::kValid : find_reason(stated);
  if (!reason || name(Outcome{*reason}.verdict()) != verdict) {
    throw FormatError(fmt::format("this release has no verdict {} with the reason {}",
                                  excerpt(verdict), excerpt(stated)));
  }
  return {.reason = *reason,
          .scheme = find_scheme(text_of(result, "scheme")),
          .message = printable(text_of(result, "message"))};
}

}  // namespace

std::string header_line(const JobHeader& header) {
  std::string line =
      fmt::format(R"({{"format":{},"check":"{}","strings":"{}","pins":{{)", kFormat,
                  header.each ? "each" : "combined", header.cells ? "cells" : "json");
  for (const auto& [pin, text] : header.pins) {
    if (!line.ends_with('{')) line += ',';
    line += json_string(pin) + ':' + json_string(text);
  }
  line += '}';
  if (header.table) {
    line += fmt::format(R"(,"table":{{"keys":{},"checksum":"{:016x}"}})", header.table->keys,
                        header.table->checksum);
  }
  return line + "}\n";
}

void append_record_line(std::string& job, const Value& record) {
  append_value(job, record);
  job += '\n';
}

bool has_cells(const Value& record) {
  return !record.children.empty() && record.children.front().kind == Kind::kCell;
}

JobHeader take_header(std::string_view& job) {
  records::JsonParser parser;
  const Value object = parse_object(parser, take_line(job));
  if (text_of(object, "format") != kFormat) {
    throw FormatError("this release has no format " + excerpt(text_of(object, "format")));
  }
  JobHeader header;
  for (const Value& member : object.children) {
    const std::string_view text = member.text;
    if (member.name == "pins" && member.kind == Kind::kObject) {
      for (const Value& pin : member.children) {
        header.pins.push_back({std::string(pin.name), std::string(pin.text)});
      }
    } else if (member.name == "table") {
      header.table = read_table(member);
    } else if (member.name == "check" && (text == "each" || text == "combined")) {
      header.each = text == "each";
    } else if (member.name == "strings" && (text == "cells" || text == "json")) {
      header.cells = text == "cells";
    } else if (member.name != "format") {
      throw FormatError("this release cannot follow the header's " + excerpt(member.name));
    }
  }
  return header;
}

void for_each_job_record(std::string_view lines, const JobHeader& header,
                         const std::function<void(const records::RawRecord&)>& visit) {
  std::optional<records::JsonParser> parser(std::in_place);
  std::vector<Value> row;
  for (records::RawRecord record; !lines.empty();) {
    const std::string_view line = take_line(lines);
    ++record.line;
    record.bytes = line.size();
    try {
      record.refusal = parser->parse(line, record.value);
    } catch (const std::bad_alloc&) {
      parser.emplace();  // It lets go of what it did get.
      record.value = {};
      record.refusal.emplace(Reason::kInternalError, kNoMemory);
    }
    if (header.cells) {
      row.assign(record.value.children.begin(), record.value.children.end());
      for (Value& cell : row) cell.kind = cell.kind == Kind::kString ? Kind::kCell : cell.kind;
      record.value.children = row;
    }
    visit(record);
  }
}

std::string result_text(std::vector<records::Label> labels, std::span<const Outcome> outcomes) {
  std::string text;
  records::WarningLedger ledger;
  auto next_outcome = outcomes.begin();
  for (size_t i = 0; i < labels.size(); ++i) {
    records::Label& label = labels[i];
    label.id = std::to_string(i);
    const Outcome outcome = label.refusal ? records::outcome_of(*label.refusal) : *next_outcome++;
    records::append_json_result(text, label, outcome, ledger.warnings_on(label, outcome));
    text += '\n';
  }
  return text;
}

std::string refusal_text(Reason reason, std::string_view message) {
  return fmt::format(R"({{"verdict":"unprocessed","reason":"{}","message":{}}})", name(reason),
                     json_string(message)) +
         '\n';
}

std::vector<RemoteVerdict> read_result(std::string_view text, size_t count) {
  records::JsonParser parser;
  std::vector<RemoteVerdict> verdicts;
  verdicts.reserve(count);
  while (!text.empty()) {
    const Value result = parse_object(parser, take_line(text));
    const RemoteVerdict& verdict = verdicts.emplace_back(read_verdict(result));
    const std::string_view id = text_of(result, "id");
    const bool unprocessed = Outcome{verdict.reason}.verdict() == Verdict::kUnprocessed;
    if (id.empty() && unprocessed && verdicts.size() == 1 && text.empty()) {
      return std::vector(count, verdict);
    }
    if (parse_decimal(id) != verdicts.size() - 1) {
      throw FormatError("the verdicts are out of order");
    }
  }
  if (verdicts.size() != count) {
    throw FormatError(fmt::format("there are {} verdicts for {} records", verdicts.size(), count));
  }
  return verdicts;
}

}  // namespace pairlane::service
