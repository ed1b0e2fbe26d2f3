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
body { max-width: 1640px; margin: 0 auto; padding: 0 16px 16px; }
p { max-width: 80ch; }
h1, h2 { line-height: 1.2; }
h2 { margin: 1.6em 0 0.6em; }
nav { display: flex; flex-wrap: wrap; gap: 0 1.2em; font-size: 13px; }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); gap: 8px; }
.plots { margin: 12px 0; }
svg { width: 100%; max-width: 440px; height: auto; }
.scrolls { overflow-x: auto; margin: 12px 0; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 10px; border-bottom: 1px solid #e2e2e2; text-align: left; }
th { vertical-align: bottom; }
td { white-space: nowrap; }
.opens td { border-top: 2px solid #bbb; }
.number { text-align: right; }
@media (max-width: 700px) {
  body { padding: 0 10px 10px; }
  h1 { font-size: 22px; }
  h2 { font-size: 18px; }
  table { font-size: 13px; }
  th, td { padding: 3px 5px; }
  th { min-width: 4em; }
  td[style] { white-space: normal; min-width: 6em; }
}
</style>
)";

std::string html_cell(std::string_view tag, const Cell& cell, bool is_number) {
  return fmt::format(
      "<{0}{1}{2}>{3}</{0}>", tag, is_number ? R"( class="number")" : "",
      cell.tint.empty() ? "" : fmt::format(R"( style="background: {}38")", escaped(cell.tint)),
      escaped(cell.text));
}

// A heavier rule marks where the first column changes.
std::string html_table(const Table& table) {
  if (table.rows.empty()) return "";
  std::string html = "<div class=\"scrolls\"><table>\n<tr>";
  for (size_t i = 0; i < table.columns.size(); ++i) {
    html += html_cell("th", table.columns[i], table.has_numbers(i));
  }
  std::string_view above;
  for (const Row& row : table.rows) {
    html += row[0].text == above ? "</tr>\n<tr>" : "</tr>\n<tr class=\"opens\">";
    above = row[0].text;
    for (size_t i = 0; i < row.size(); ++i) html += html_cell("td", row[i], table.has_numbers(i));
  }
  return html + "</tr>\n</table></div>\n";
}

std::string html_plots(const std::vector<Plot>& plots) {
  std::string html = "<div class=\"plots\">\n";
  for (size_t i = 0; i < plots.size(); ++i) {
    if (i > 0 && plots[i].group != plots[i - 1].group) html += "</div>\n<div class=\"plots\">\n";
    html += as_svg(plots[i]);
  }
  return html + "</div>\n";
}

}  // namespace

std::string as_html(std::string_view title, const std::vector<Section>& sections) {
  std::string links;
  std::string body;
  for (const auto& [table, plots] : sections) {
    const std::string id = escaped(table.name);
    std::string notes;
    for (const std::string& note : table.notes) notes += "<p>" + escaped(note) + "</p>\n";
    links += fmt::format("<a href=\"#{}\">{}</a>\n", id, escaped(table.title));
    body += fmt::format(
        "<section id=\"{}\">\n<h2>{}</h2>\n{}</section>\n", id, escaped(table.title),
        plots.empty() ? html_table(table) + notes : notes + html_plots(plots) + html_table(table));
  }
  return fmt::format(
      "{0}<title>{1}</title>\n</head>\n<body>\n<h1>{1}</h1>\n<nav>\n{2}</nav>\n{3}</body>\n</"
      "html>\n",
      kHead, escaped(title), links, body);
}

}  // namespace pairlane::bench
