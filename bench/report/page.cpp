#include "bench/report/page.h"

#include <fmt/core.h>

namespace pairlane::bench {
namespace {

// The empty icon keeps a browser from asking for one.
constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; img-src data:"/>
<link rel="icon" href="data:,"/>
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; }
body { max-width: 1400px; margin: 0 auto; padding: 16px; }
p { max-width: 80ch; }
h2 { margin-top: 2em; }
.plots { display: flex; flex-wrap: wrap; gap: 8px; }
svg { max-width: 100%; height: auto; }
.scrolls { overflow-x: auto; margin: 12px 0; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 10px; border-bottom: 1px solid #e2e2e2; text-align: left; }
td { white-space: nowrap; }
.number { text-align: right; }
</style>
)";

std::string cell(std::string_view tag, const std::string& text, bool is_number) {
  return fmt::format("<{0}{1}>{2}</{0}>", tag, is_number ? R"( class="number")" : "",
                     escaped(text));
}

std::string html_table(const Table& table) {
  std::string html = "<div class=\"scrolls\"><table>\n<tr>";
  for (size_t i = 0; i < table.columns.size(); ++i) {
    html += cell("th", table.columns[i], table.has_numbers(i));
  }
  for (const Row& row : table.rows) {
    html += "</tr>\n<tr>";
    for (size_t i = 0; i < row.size(); ++i) html += cell("td", row[i].text, table.has_numbers(i));
  }
  return html + "</tr>\n</table></div>\n";
}

}  // namespace

std::string as_html(std::string_view title, const std::vector<Section>& sections) {
  std::string html =
      fmt::format("{0}<title>{1}</title>\n</head>\n<body>\n<h1>{1}</h1>\n", kHead, escaped(title));
  for (const auto& [table, plots] : sections) {
    html += fmt::format("<section id=\"{}\">\n<h2>{}</h2>\n", escaped(table.name),
                        escaped(table.title));
    for (const std::string& note : table.notes) html += "<p>" + escaped(note) + "</p>\n";
    html += "<div class=\"plots\">\n";
    for (const Plot& plot : plots) html += as_svg(plot);
    html += "</div>\n";
    if (!table.rows.empty()) html += html_table(table);
    html += "</section>\n";
  }
  return html + "</body>\n</html>\n";
}

}  // namespace pairlane::bench
