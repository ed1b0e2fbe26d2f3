#include "bench/report/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bench/report/table.h"
#include "fields/text.h"

namespace pairlane::bench {
namespace {

// In pixels.
constexpr double kWidth = 400;
constexpr double kHeight = 340;
constexpr double kTop = 68;
constexpr double kBottom = kHeight - 44;
constexpr double kRight = kWidth - 20;
constexpr double kLeftOfLines = 68;
constexpr double kLeftOfBars = 132;
constexpr double kLetterWidth = 6.6;

// From values to pixels.
class Scale {
 public:
  Scale(const Axis& axis, std::vector<double> values, double first_pixel, double last_pixel)
      : logarithmic_(axis.logarithmic), first_pixel_(first_pixel), last_pixel_(last_pixel) {
    const auto [least, most] = std::ranges::minmax(values);
    // The margin keeps dots and labels inside, and gives a lone value a range.
    low_ = logarithmic_ ? least / 1.2 : 0;
    high_ = std::max(most * (logarithmic_ ? 1.2 : 1.12), low_ + 1e-9);
    ticks_ = axis.ticks.empty() ? round_ticks() : axis.ticks;
    std::erase_if(ticks_, [&](double tick) { return tick < low_ || tick > high_; });
  }

  double operator()(double value) const {
    const double share =
        logarithmic_ ? std::log(value / low_) / std::log(high_ / low_) : value / high_;
    return std::lerp(first_pixel_, last_pixel_, share);
  }

  [[nodiscard]] const std::vector<double>& ticks() const { return ticks_; }

 private:
  [[nodiscard]] std::vector<double> round_ticks() const {
    constexpr int kMostSteps = 7;
    const auto decade = [](double value) {
      return static_cast<int>(std::floor(std::log10(value)));
    };
    std::vector<double> ticks;
    if (logarithmic_ && high_ > 5 * low_) {
      for (int power = decade(low_); power <= decade(high_); ++power) {
        for (const int digit : {1, 2, 5}) {
          if (digit == 1 || high_ < 300 * low_) ticks.push_back(digit * std::pow(10, power));
        }
      }
      return ticks;
    }
    const double least_step = (high_ - low_) / kMostSteps;
    for (const int digit : {1, 2, 5, 10}) {
      const double step = digit * std::pow(10, decade(least_step));
      if (step < least_step) continue;
      for (int i = 0; i * step <= high_; ++i) ticks.push_back(i * step);
      break;
    }
    return ticks;
  }

  bool logarithmic_;
  double first_pixel_;
  double last_pixel_;
  double low_;
  double high_;
  std::vector<double> ticks_;
};

std::string text(double x, double y, std::string_view words, std::string_view attributes = "") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes,
                     escaped(words));
}

std::string line(double x1, double y1, double x2, double y2, std::string_view attributes) {
  return fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" {}/>\n", x1, y1, x2, y2, attributes);
}

std::string stroke(const Series& series) {
  return fmt::format(R"(fill="none" stroke="{}" stroke-width="2"{})", escaped(series.colour),
                     series.dashed ? R"( stroke-dasharray="4 3")" : "");
}

std::string tick_label(double value) {
  return value >= 1000 ? whole(value).text : fmt::format("{:g}", value);
}

constexpr std::string_view kGrid = R"(stroke="#e2e2e2")";
constexpr std::string_view kCentred = R"(text-anchor="middle")";
constexpr std::string_view kFlushRight = R"(text-anchor="end")";

std::vector<double> values_of(const Plot& plot, double Series::Point::* coordinate) {
  std::vector<double> values;
  for (const Series& series : plot.series) {
    for (const Series::Point& point : series.points) values.push_back(point.*coordinate);
  }
  return values;
}

std::string legend(const Plot& plot) {
  std::string svg;
  double x = 12;
  for (const Series& series : plot.series) {
    svg += line(x, 38, x + 14, 38, stroke(series)) + text(x + 18, 42, series.label);
    x += 30 + kLetterWidth * static_cast<double>(series.label.size());
  }
  return svg;
}

std::string lines(const Plot& plot, const Scale& x) {
  const Scale y(plot.y, values_of(plot, &Series::Point::y), kBottom, kTop);
  std::string svg = text(-(kTop + kBottom) / 2, 16, plot.y.label,
                         R"svg(text-anchor="middle" transform="rotate(-90)")svg");
  for (const double tick : y.ticks()) {
    svg += line(kLeftOfLines, y(tick), kRight, y(tick), kGrid);
    svg += text(kLeftOfLines - 6, y(tick) + 4, tick_label(tick), kFlushRight);
  }
  for (const Series& series : plot.series) {
    std::string corners;
    for (const Series::Point& point : series.points) {
      corners += fmt::format("{:.1f},{:.1f} ", x(point.x), y(point.y));
      svg += fmt::format(
          "<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\" fill=\"{}\"><title>{}: {}, {}</title>"
          "</circle>\n",
          x(point.x), y(point.y), series.dashed ? 1.5 : 3, escaped(series.colour),
          escaped(series.label), tick_label(point.x), figure(point.y).text);
    }
    svg += fmt::format("<polyline points=\"{}\" {}/>\n", corners, stroke(series));
  }
  return svg;
}

std::string bars(const Plot& plot, const Scale& x) {
  const double band = (kBottom - kTop) / static_cast<double>(plot.categories.size());
  const double thickness = std::min(0.86 * band / static_cast<double>(plot.series.size()), 14.0);
  const double margin = (band - thickness * static_cast<double>(plot.series.size())) / 2;
  std::string svg;
  for (size_t i = 0; i < plot.categories.size(); ++i) {
    svg += text(kLeftOfBars - 6, kTop + (i + 0.5) * band + 4, plot.categories[i], kFlushRight);
  }
  for (size_t i = 0; i < plot.series.size(); ++i) {
    for (const Series::Point& point : plot.series[i].points) {
      const double top = kTop + point.y * band + margin + i * thickness;
      svg += fmt::format(
          "<rect x=\"{}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" fill=\"{}\"/>\n",
          kLeftOfBars, top, x(point.x) - kLeftOfBars, thickness - 1,
          escaped(plot.series[i].colour));
      // The white outline keeps the grid and the mark from striking through the figure.
      svg += text(x(point.x) + 3, top + thickness / 2 + 2.5, figure(point.x).text,
                  R"(font-size="9" stroke="#fff" stroke-width="2" paint-order="stroke")");
    }
  }
  return svg;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    const bool special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    out += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return out;
}

std::string as_svg(const Plot& plot) {
  const bool of_bars = !plot.categories.empty();
  const double left = of_bars ? kLeftOfBars : kLeftOfLines;
  std::vector<double> xs = values_of(plot, &Series::Point::x);
  if (plot.mark) xs.push_back(plot.mark->x);
  const Scale x(plot.x, std::move(xs), left, kRight);

  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" id="{0}" viewBox="0 0 {1} {2}" width="{1}" )"
      R"(height="{2}" role="img" font-family="sans-serif" font-size="12" fill="#222">)"
      "<title>{3}</title>\n"
      R"(<rect width="{1}" height="{2}" fill="#fff"/>)"
      "\n",
      escaped(plot.id), kWidth, kHeight, escaped(plot.title));
  svg += text(12, 20, plot.title, R"(font-size="13" font-weight="bold")") + legend(plot);
  double labelled_until = 0;
  for (const double tick : x.ticks()) {
    svg += line(x(tick), kTop, x(tick), kBottom, kGrid);
    const std::string label = tick_label(tick);
    const double reach = kLetterWidth * static_cast<double>(label.size() + 1) / 2;
    if (x(tick) - reach < labelled_until) continue;
    labelled_until = x(tick) + reach;
    svg += text(x(tick), kBottom + 16, label, kCentred);
  }
  svg += text((left + kRight) / 2, kHeight - 8, plot.x.label, kCentred);
  if (plot.mark) {
    const double at = x(plot.mark->x);
    svg += line(at, kTop - 4, at, kBottom, R"(stroke="#555" stroke-dasharray="2 3")");
    svg += text(std::min(at, kRight - 36), kTop - 8, plot.mark->label, kCentred);
  }
  return svg + (of_bars ? bars(plot, x) : lines(plot, x)) + "</svg>\n";
}

}  // namespace pairlane::bench
