#include "bench/study/sections.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "bench/report/rows.h"
#include "bench/study/bhattacharya.h"
#include "bench/study/findings.h"

namespace pairlane::bench {
namespace {

constexpr const char* kAbsent = "-";

using Points = std::vector<Series::Point>;

void add_series(Plot& plot, const Method& method, Points points) {
  if (points.empty()) return;
  plot.series.push_back(
      {method.label(), method.colour(), method.mode == "auto", std::move(points)});
}

Plot plot_of(std::string_view kind, const Findings& findings, Axis x, Axis y) {
  std::string id = fmt::format("{}-{}-{}", kind, findings.subject.label(), findings.kernel);
  std::ranges::replace(id, ' ', '-');
  return {id, findings.subject.label() + " on " + findings.kernel, std::move(x), std::move(y)};
}

// "3", or "7, for good from 16".
std::string crossover_text(const Findings& findings) {
  const std::optional<size_t> first = findings.crossover();
  const std::optional<size_t> lasting = findings.lasting_crossover();
  if (!first) return "never";
  if (!lasting) return fmt::format("{}, but not for good", *first);
  return first == lasting ? std::to_string(*first)
                          : fmt::format("{}, for good from {}", *first, *lasting);
}

Cell microseconds(const Timing* timing) {
  return timing != nullptr ? figure(timing->ns / 1e3) : Cell(kAbsent);
}

class Study {
 public:
  Study(const Plan& plan, std::span<const Measurement> measurements)
      : plan_(plan), measurements_(measurements) {
    for (const Subject& subject : plan.subjects) {
      std::vector<Findings> on_kernels;
      for (const std::string& kernel : plan.kernels) {
        const Findings findings(measurements, subject, kernel);
        if (findings.ran()) on_kernels.push_back(findings);
      }
      if (!on_kernels.empty()) widest_.push_back(on_kernels.back());
      for (const Findings& findings : on_kernels) {
        if (findings.kernel != "scalar") with_lanes_.push_back(findings);
      }
    }
  }

  [[nodiscard]] Section winners() const {
    Table table = {
        "winners",
        "Winners",
        {"Curve", "Kernel", "One pairing alone", fmt::format("A batch of {}", Plan::kFullBatch),
         "Vertical wins from", "Alone, µs", "In a batch, µs"}};
    bool knows_noise = true;
    for (const Findings& findings : with_lanes_.empty() ? widest_ : with_lanes_) {
      const std::vector<Entry> alone = findings.ranking(1);
      const std::vector<Entry> together = findings.ranking(Plan::kFullBatch);
      table.rows.push_back({findings.subject.label(), findings.kernel, winner_cell(alone),
                            winner_cell(together), crossover_text(findings),
                            microseconds(&alone.front().timing),
                            microseconds(&together.front().timing)});
      knows_noise = knows_noise && alone.front().timing.spread;
    }
    table.notes = {
        "Vertical puts one pairing in each lane. Horizontal spreads one across the lanes, and RNS "
        "spreads the residues of its numbers. Non-SIMD is the scalar kernel. On the eta curves, "
        "comb "
        "and clmul are the two multipliers.",
        fmt::format(
            "A winner's lead is over the second fastest, and the times are the winner's, for one "
            "pairing. Vertical wins from the batch size shown. {}",
            knows_noise
                ? "\"=\" joins methods that are level within the noise."
                : "The rounds were too few to know the noise, so a small lead means nothing.")};
    Names curves;
    for (const Subject& subject : plan_.subjects) curves.push_back(subject.curve);
    for (std::string& note : absent_modes(curves, plan_.kernels, {"horizontal", "rns"})) {
      table.notes.push_back(std::move(note));
    }
    return {table};
  }

  [[nodiscard]] Section by_batch() const {
    Section section = {{.name = "batch",
                        .title = "Time against batch size",
                        .notes = {"The crossover is the least batch at which vertical beats every "
                                  "other method by more than the noise. It can fall behind again "
                                  "where a batch leaves its last register nearly empty."}}};
    for (const Findings& findings : with_lanes_) {
      Plot plot =
          plot_of("batch", findings, {"Pairings in a batch", true, {1, 2, 4, 8, 16, 32, 64}},
                  {"µs a pairing", true});
      std::vector<Method> methods = Plan::methods(findings.kernel);
      methods.push_back({findings.kernel, "auto"});
      for (const Method& method : methods) {
        add_series(plot, method, over_batches(findings, method, [](double batch, const Timing& at) {
                     return Series::Point{batch, at.ns / 1e3};
                   }));
      }
      if (const std::optional<size_t> batch = findings.crossover()) {
        plot.mark = {static_cast<double>(*batch), fmt::format("crossover: {}", *batch)};
      }
      plot.group = findings.subject.label();
      section.plots.push_back(std::move(plot));
    }
    return section;
  }

  [[nodiscard]] Section pairings() const {
    Section section = {
        {"pairings",
         "Latency against throughput",
         {"Curve", "Kernel", "Method", "Alone, µs", "Speed-up alone", "In a full batch, µs",
          "Speed-up in a batch"},
         {},
         {"Times are for one pairing, on one thread, and speed-ups are over non-SIMD. "
          "In a plot, each dot is a batch size, and up and to the left is better."}}};
    for (const Subject& subject : plan_.subjects) {
      const Findings findings(measurements_, subject, plan_.widest);
      for (const Method& method : all_methods()) {
        const Timing* alone = findings.timing(method, "pairing", 1);
        if (alone == nullptr) continue;
        section.table.rows.push_back({subject.label(), method.kernel, method.label(),
                                      microseconds(alone), speed_up(findings, method, "pairing", 1),
                                      microseconds(findings.timing(method)),
                                      speed_up(findings, method, "pairing")});
      }
    }
    for (const Findings& findings : widest_) {
      Plot plot = plot_of("latency", findings, {"µs until the batch is done", true},
                          {"Pairings a second", true});
      for (const Method& method : Plan::methods(findings.kernel)) {
        add_series(plot, method, over_batches(findings, method, [](double batch, const Timing& at) {
                     return Series::Point{batch * at.ns / 1e3, at.per_second()};
                   }));
      }
      section.plots.push_back(std::move(plot));
    }
    return section;
  }

  [[nodiscard]] Section by_operation() const {
    Section section = {{"operations",
                        "Speed-up by operation",
                        {"Curve", "Operation", "Non-SIMD"},
                        {},
                        {fmt::format("In batches of {}, over the scalar kernel with the same "
                                     "multiplier. H is horizontal, V vertical and R RNS.",
                                     Plan::kFullBatch)}}};
    std::vector<Method> methods = all_methods();
    std::erase_if(methods, [](const Method& method) { return method.is_baseline(); });
    for (const Method& method : methods) {
      section.table.columns.push_back(
          fmt::format("{} {}", method.kernel, static_cast<char>(std::toupper(method.mode[0]))));
    }
    for (const Subject& subject : plan_.subjects) {
      const Findings findings(measurements_, subject, plan_.widest);
      for (const std::string& operation : Plan::operations(subject)) {
        const Timing* baseline = findings.timing({}, operation);
        if (baseline == nullptr) continue;
        Row row = {subject.label(), operation, duration(baseline->ns)};
        for (const Method& method : methods) row.push_back(speed_up(findings, method, operation));
        section.table.rows.push_back(std::move(row));
      }
    }
    for (const Findings& findings : with_lanes_) section.plots.push_back(operation_plot(findings));
    return section;
  }

  [[nodiscard]] Section by_threads() const {
    Section section = {{"threads",
                        "Scaling by threads",
                        {"Curve", "Kernel", "Method"},
                        {},
                        {"Pairings a second, when each thread works through full batches of its "
                         "own. The efficiency is the gain with the most threads, over their "
                         "number."}}};
    const std::vector<double> ticks(plan_.threads.begin(), plan_.threads.end());
    for (const size_t count : plan_.threads) {
      section.table.columns.push_back(fmt::format("{} thread{}", count, count == 1 ? "" : "s"));
    }
    section.table.columns.emplace_back("Efficiency");
    for (const Findings& findings : widest_) {
      if (findings.kernel != plan_.widest) continue;
      Plot plot = plot_of("threads", findings, {"Threads", true, ticks}, {"Pairings a second"});
      for (const Entry& entry : findings.ranking(Plan::kFullBatch)) {
        Row row = {findings.subject.label(), entry.method.kernel, entry.method.label()};
        Points points;
        for (const size_t count : plan_.threads) {
          const Timing* timing = findings.timing(entry.method, "pairing", Plan::kFullBatch, count);
          row.push_back(timing != nullptr ? figure(timing->per_second()) : Cell(kAbsent));
          if (timing != nullptr)
            points.push_back({static_cast<double>(count), timing->per_second()});
        }
        const double percent = 100 * points.back().y / points.front().y / points.back().x;
        row.emplace_back(fmt::format("{:.0f}%", percent), percent);
        section.table.rows.push_back(std::move(row));
        add_series(plot, entry.method, std::move(points));
      }
      section.plots.push_back(std::move(plot));
    }
    return section;
  }

  [[nodiscard]] Section by_field_size() const {
    Section section = {
        {"field-size",
         "Scaling by field size",
         {"Curve", "Bits"},
         {},
         {fmt::format("Microseconds a pairing in a full batch, on {}. These BN "
                      "curves all run the general code. A dash marks a mode that the curve lacks.",
                      plan_.widest)}}};
    const std::vector<Method> methods = Plan::methods(plan_.widest);
    for (const Method& method : methods) section.table.columns.push_back(method.label());
    for (const std::vector<Subject>& family : plan_.families) {
      const std::string span = family.front().label() + " to " + family.back().label();
      Plot plot = {"field-size-" + family.front().curve,
                   span + " on " + plan_.widest,
                   {"Bits in the field", true},
                   {"µs a pairing", true}};
      std::vector<Points> points(methods.size());
      for (const Subject& subject : family) {
        const double bits = plot.x.ticks.emplace_back(field_bits(subject.curve));
        Row& row = section.table.rows.emplace_back(Row{subject.label(), whole(bits)});
        for (size_t i = 0; i < methods.size(); ++i) {
          const Timing* timing = Findings(measurements_, subject, plan_.widest).timing(methods[i]);
          row.push_back(microseconds(timing));
          if (timing != nullptr) points[i].push_back({bits, timing->ns / 1e3});
        }
      }
      for (size_t i = 0; i < methods.size(); ++i) add_series(plot, methods[i], points[i]);
      if (plot.series.empty()) continue;
      section.table.notes.push_back(fmt::format(
          "From {}, time grows as this power of the field's length: {}.", span, powers(plot)));
      section.plots.push_back(std::move(plot));
    }
    return section;
  }

 private:
  // Of every kernel, that ran on any curve.
  [[nodiscard]] std::vector<Method> all_methods() const {
    std::vector<Method> methods = {{}};
    for (const std::string& kernel : plan_.kernels) {
      for (const Method& method : Plan::methods(kernel)) {
        const auto ran = [&](const Subject& subject) {
          return find_timing(measurements_, Plan::make_case(subject, method)) != nullptr;
        };
        if (!method.is_baseline() && std::ranges::any_of(plan_.subjects, ran)) {
          methods.push_back(method);
        }
      }
    }
    return methods;
  }

  static Cell speed_up(const Findings& findings, const Method& method, const std::string& operation,
                       size_t batch = Plan::kFullBatch) {
    const Timing* baseline = findings.timing({}, operation, batch);
    const Timing* timing = findings.timing(method, operation, batch);
    return baseline != nullptr && timing != nullptr ? factor(baseline->ns / timing->ns) : kAbsent;
  }

  static Points over_batches(const Findings& findings, const Method& method,
                             Series::Point (*point)(double batch, const Timing&)) {
    Points points;
    for (const size_t batch : Plan::batches(findings.subject)) {
      const Timing* timing = findings.timing(method, "pairing", batch);
      if (timing != nullptr) points.push_back(point(static_cast<double>(batch), *timing));
    }
    return points;
  }

  static Plot operation_plot(const Findings& findings) {
    Plot plot = plot_of("operations", findings, {"Times as fast as non-SIMD"}, {});
    plot.categories = Plan::operations(findings.subject);
    plot.mark = {1, "non-SIMD"};
    plot.group = findings.subject.label();
    for (const Method& method : Plan::methods(findings.kernel)) {
      Points points;
      for (size_t i = 0; i < plot.categories.size() && !method.is_baseline(); ++i) {
        const Cell ratio = speed_up(findings, method, plot.categories[i]);
        if (ratio.number) points.push_back({*ratio.number, static_cast<double>(i)});
      }
      add_series(plot, method, std::move(points));
    }
    return plot;
  }

  // The slope of each series between its ends, on logarithmic axes.
  static std::string powers(const Plot& plot) {
    Names slopes;
    for (const Series& series : plot.series) {
      if (series.points.size() < 2) continue;
      const auto& [first, last] = std::pair(series.points.front(), series.points.back());
      const double slope = std::log(last.y / first.y) / std::log(last.x / first.x);
      const bool in_part = first.x != plot.x.ticks.front() || last.x != plot.x.ticks.back();
      slopes.push_back(
          fmt::format("{} {:.1f}{}", series.label, slope,
                      in_part ? fmt::format(" ({} to {} bits)", first.x, last.x) : ""));
    }
    return joined(slopes);
  }

  const Plan& plan_;
  std::span<const Measurement> measurements_;
  std::vector<Findings> with_lanes_;  // Each subject on each SIMD kernel that ran it.
  std::vector<Findings> widest_;      // Each subject on the widest kernel that ran it.
};

Section method_section(std::span<const Measurement> measurements, const Host& host) {
  Table table = {"method", "Machine and method", {}, {}, {describe(host)}};
  table.notes.emplace_back(
      "A pairing is a Miller loop and a final exponentiation, without checks of its points.");
  table.notes.push_back(method_note(measurements));
  for (std::string& note : not_run_notes(measurements)) table.notes.push_back(std::move(note));
  return {table};
}

}  // namespace

std::vector<Section> study_sections(const Plan& plan, std::span<const Measurement> measurements,
                                    const Host& host) {
  const Study study(plan, measurements);
  std::vector<Section> sections = {study.winners(),      {against_bhattacharya(measurements)},
                                   study.by_batch(),     study.pairings(),
                                   study.by_operation(), study.by_threads(),
                                   study.by_field_size()};
  std::erase_if(sections, [](const Section& section) {
    return section.table.rows.empty() && section.plots.empty();
  });
  sections.push_back(method_section(measurements, host));
  return sections;
}

}  // namespace pairlane::bench
