// A report as one HTML file, which loads nothing and runs no script.
#pragma once

#include <string>
#include <vector>

#include "bench/report/plot.h"
#include "bench/report/table.h"

namespace pairlane::bench {

// A table, and the plots of its figures.
struct Section {
  Table table;
  std::vector<Plot> plots = {};
};

// It is also well-formed XML. A section's id is its table's name.
std::string as_html(std::string_view title, const std::vector<Section>& sections);

}  // namespace pairlane::bench
