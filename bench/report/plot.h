// Plots, as SVG that needs no script, style sheet or font file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pairlane::bench {

struct Series {
  struct Point {
    double x;
    double y;
  };
  std::string label;
  std::string_view colour;
  bool dashed = false;
  std::vector<Point> points = {};
};

struct Axis {
  std::string label;
  bool logarithmic = false;        // Its values are then positive. A linear one starts from zero.
  std::vector<double> ticks = {};  // Round numbers, if there are none.
};

struct Plot {
  // An upright line.
  struct Mark {
    double x;
    std::string label;
  };
  std::string id;
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series = {};
  // If there are any, the plot is of bars: x is a length, and y is the index of a category.
  std::vector<std::string> categories = {};
  std::optional<Mark> mark = std::nullopt;
  std::string group = {};  // On a page, the plots of a new group start a new row.
};

// At least one series has a point.
std::string as_svg(const Plot& plot);

// Safe in the text and the quoted attributes of HTML and XML.
std::string escaped(std::string_view text);

}  // namespace pairlane::bench
