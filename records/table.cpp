// Tables with a header: RFC 4180, with commas, semicolons or tabs. A quoted cell may span lines,
// but one that is never properly closed, or that may hide a row, spoils its own line only.
#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "fields/field_name.h"
#include "fields/limits.h"
#include "fields/text.h"
#include "records/layouts.h"

namespace pairlane::records {
namespace {

// The cells of one row, built from its lines.
class Row {
 public:
  enum class State : uint8_t { kComplete, kInQuotes, kBroken };

  explicit Row(char delimiter) : delimiter_(delimiter) {}

  [[nodiscard]] char delimiter() const { return delimiter_; }
  [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }

  State start(std::string_view line) {
    // Where two files were joined, it stands before the header's first quote.
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    cells_.assign(1, {});
    return split(line, /*in_quotes=*/false);
  }

  // After kInQuotes.
  State resume(std::string_view line) {
    cells_.back() += '\n';
    return split(line, /*in_quotes=*/true);
  }

 private:
  State split(std::string_view line, bool in_quotes) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    for (; cells_.size() <= kMaxRecordValues; cells_.emplace_back()) {
      const bool quoted = std::exchange(in_quotes, false) || take_opening_quote(line);
      if (quoted && !take_quoted_text(line)) return State::kInQuotes;

      const size_t end = line.find(delimiter_);
      const std::string_view plain = trim(line.substr(0, end));
      if (quoted && !plain.empty()) return State::kBroken;
      cells_.back() += plain;
      if (end == std::string_view::npos) return State::kComplete;
      line.remove_prefix(end + 1);
    }
    return State::kBroken;
  }

  static bool take_opening_quote(std::string_view& line) {
    const size_t first = line.find_first_not_of(' ');
    if (first == std::string_view::npos || line[first] != '"') return false;
    line.remove_prefix(first + 1);
    return true;
  }

  // Moves text into the last cell, up to the closing quote. False if the line ends first.
  bool take_quoted_text(std::string_view& line) {
    while (true) {
      const size_t quote = line.find('"');
      cells_.back() += line.substr(0, quote);
      if (quote == std::string_view::npos) return false;
      line.remove_prefix(quote + 1);
      if (!line.starts_with('"')) return true;
      cells_.back() += '"';
      line.remove_prefix(1);
    }
  }

  char delimiter_;
  std::vector<std::string> cells_;
};

// The field that a header's cell names.
std::string column_name(std::string_view cell) {
  std::string name = lower_case(trim(cell));
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-'; }, '_');
  return name;
}

bool is_blank(const std::string& cell) { return trim(cell).empty(); }

class TableReader final : public Reader {
 public:
  TableReader(TextInput input, char delimiter, bool empty_is_a_value)
      : input_(std::move(input)), row_(delimiter), empty_is_a_value_(empty_is_a_value) {
    const auto header = input_.peek_line(0, kMaxRecordBytes).value_or(TextInput::Line{});
    row_.start(header.text);
    for (const std::string& cell : row_.cells()) columns_.push_back(column_name(cell));
    require_distinct_columns();
    input_.consume(header.end);
  }

  bool next(RawRecord& record) override {
    while (const auto line = start_at_next_line(input_, record)) {
      if (record.refusal) return true;
      const bool is_empty_value =
          empty_is_a_value_ && columns_.size() == 1 && trim(line->text) == R"("")";
      if (const std::string_view fault = read_row(*line, record); !fault.empty()) {
        record.value = {};
        record.refusal = Refusal(
            Reason::kBadCsv,
            fmt::format("{}; write a ditto mark or another quote in a cell as two, within quotes",
                        fault));
        return true;
      }
      if (is_empty_value || (!std::ranges::all_of(row_.cells(), is_blank) && !repeats_header())) {
        fill(record);
        return true;
      }
    }
    return false;
  }

 private:
  void require_distinct_columns() const {
    std::vector<std::string_view> names(columns_.begin(), columns_.end());
    std::erase(names, "");
    std::ranges::sort(names);
    const auto repeated = std::ranges::adjacent_find(names);
    if (repeated == names.end()) return;
    throw InputError(fmt::format("line {}: the header names the column {} twice",
                                 input_.line_number(), excerpt(*repeated)));
  }

  [[nodiscard]] bool is_as_wide_as_a_row(std::string_view line) const {
    // Any line is as wide as one column, so there only a ditto mark counts.
    if (columns_.size() == 1 && trim(line) == "\"") return true;
    const size_t cells = std::ranges::count(line, row_.delimiter()) + 1;
    return cells > 1 && cells >= columns_.size();
  }

  // Whether the quotes around the cell would each be a cell too, if they were no quotes.
  [[nodiscard]] bool lies_between_ditto_marks(std::string_view cell) const {
    const auto is_border = [&](char c) { return c == '\n' || c == row_.delimiter(); };
    return is_border(cell[cell.find_first_not_of(' ')]) &&
           is_border(cell[cell.find_last_not_of(' ')]);
  }

  // Two stray quotes make one row of all the lines from one to the other. It shows in a point among
  // a cell's delimiters, or in several lines as wide as the table. A note with delimiters has such
  // lines too, but leaves the row's point outside.
  [[nodiscard]] bool may_hide_a_row(size_t wide_lines) const {
    bool has_own_point = false;
    for (const std::string_view cell : row_.cells()) {
      const auto holds = [&](char c) { return cell.find(c) != std::string_view::npos; };
      if (!holds('\n')) {
        has_own_point = has_own_point || holds_a_point(cell);
      } else if (wide_lines > 1 ? may_hold_a_point(cell) || lies_between_ditto_marks(cell)
                                : holds(row_.delimiter()) && holds_a_point(cell)) {
        return true;
      }
    }
    return wide_lines > 1 && !has_own_point;
  }

  // Consumes the row that starts with this line, or else that line alone, and returns its fault.
  std::string_view read_row(const TextInput::Line& first, RawRecord& record) {
    Row::State state = row_.start(first.text);
    size_t end = first.end;
    size_t wide_lines = state == Row::State::kInQuotes && is_as_wide_as_a_row(first.text) ? 1 : 0;
    bool swallows_a_record = false;  // Then a pipe need not wait for the closing quote.
    size_t cells_across_lines = 1;
    while (state == Row::State::kInQuotes && row_.cells().size() <= columns_.size() &&
           cells_across_lines <= kMaxCellsAcrossLines && !swallows_a_record) {
      const auto line = input_.peek_line(end, first.end + kMaxLookaheadBytes);
      if (!line || !line->whole) break;
      if (is_as_wide_as_a_row(line->text)) ++wide_lines;
      const size_t cells = row_.cells().size();
      state = row_.resume(line->text);
      if (state == Row::State::kInQuotes && row_.cells().size() > cells) ++cells_across_lines;
      end = line->end;
      swallows_a_record =
          state == Row::State::kInQuotes && wide_lines > 1 && may_hold_a_point(line->text);
    }
    const bool spans_lines = end != first.end;
    const bool closed =
        state == Row::State::kComplete && (!spans_lines || row_.cells().size() == columns_.size());
    std::string_view fault = closed ? "" : "the row's quotes are not closed properly";
    if (cells_across_lines > kMaxCellsAcrossLines) fault = "too many of the row's cells span lines";
    if (swallows_a_record || (closed && spans_lines && may_hide_a_row(wide_lines))) {
      fault = "a quoted cell runs over the next lines, and could hide a row: close it on this line";
    }
    record.bytes = fault.empty() ? end : first.end;
    input_.consume(record.bytes);
    return fault;
  }

  // As where two files were joined.
  [[nodiscard]] bool repeats_header() const {
    return std::ranges::equal(row_.cells(), columns_, {}, column_name);
  }

  void fill(RawRecord& record) {
    members_.clear();
    const std::vector<std::string>& cells = row_.cells();
    for (size_t i = 0; i < cells.size(); ++i) {
      // A spreadsheet pads the header to its widest row.
      if (i < columns_.size() && columns_[i].empty() && holds_a_point(cells[i])) {
        record.refusal = Refusal(
            Reason::kBadCsv,
            fmt::format("column {} has no name, and the point in it would pass for verified",
                        i + 1));
        break;
      }
      if (i < columns_.size()) {
        members_.push_back({.kind = Value::Kind::kCell, .name = columns_[i], .text = cells[i]});
      } else if (!is_blank(cells[i])) {
        record.refusal = Refusal(
            Reason::kBadCsv,
            fmt::format("the row has {} cells, and the header {}", cells.size(), columns_.size()));
        break;
      }
    }
    record.value = {.kind = Value::Kind::kObject, .children = members_};
  }

  TextInput input_;
  Row row_;
  bool empty_is_a_value_;
  std::vector<std::string> columns_;
  std::vector<Value> members_;
};

}  // namespace

std::optional<char> header_delimiter(std::string_view line, const Dialect& dialect) {
  const auto is_known = [&](const std::string& cell) {
    return std::ranges::any_of(dialect.columns, [&](auto known) {
      return match_name(trim(cell), known) != NameMatch::kNone;
    });
  };
  for (const char delimiter : {',', ';', '\t'}) {
    Row row(delimiter);
    if (row.start(line) != Row::State::kComplete) continue;
    const auto known = static_cast<size_t>(std::ranges::count_if(row.cells(), is_known));
    if (known >= dialect.min_columns) return delimiter;
  }
  return std::nullopt;
}

std::unique_ptr<Reader> read_table(TextInput input, char delimiter, bool empty_is_a_value) {
  return std::make_unique<TableReader>(std::move(input), delimiter, empty_is_a_value);
}

}  // namespace pairlane::records
