// A table of a report, and its forms as text and as JSON.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pairlane::bench {

struct Cell {
  Cell(std::string words) : text(std::move(words)) {}
  Cell(const char* words) : text(words) {}
  Cell(std::string words, double value) : text(std::move(words)), number(value) {}

  std::string text;
  std::optional<double> number;  // What JSON gets in place of the text.
  std::string_view tint;         // On a page, a colour as "#rrggbb" to show faintly behind it.
};

// "12,345"
Cell whole(double number);
// Three significant digits, or the whole part if that is longer: "0.0123", "12.3", "12,345".
Cell figure(double number);
// "2.31×"
Cell factor(double ratio);
// "+2.5%" for 1.025. The number is the percentage.
Cell change(double ratio);

using Row = std::vector<Cell>;

struct Table {
  std::string name;  // For programs.
  std::string title;
  std::vector<std::string> columns = {};
  std::vector<Row> rows = {};
  std::vector<std::string> notes = {};  // Paragraphs.

  // Such a column is aligned to the right.
  [[nodiscard]] bool has_numbers(size_t column) const;
};

std::string as_text(std::span<const Table> tables);
// One object a line.
std::string as_json(std::span<const Table> tables);

void append_json(std::string& out, const Cell& cell);
// Six significant digits, or all of a whole number; null if it is not finite.
std::string json_number(double number);

}  // namespace pairlane::bench
