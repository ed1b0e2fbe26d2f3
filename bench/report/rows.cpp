#include "bench/report/rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bench/instruments.h"
#include "bench/workloads/catalogue.h"
#include "fields/text.h"

namespace pairlane::bench {
namespace {

// A value that is absent is left out of JSON, and is an empty cell of CSV.
struct Field {
  std::string_view name;
  std::optional<Cell> value;
};

std::optional<Cell> text(std::string_view words) {
  return words.empty() ? std::nullopt : std::optional<Cell>(std::string(words));
}

std::optional<Cell> number(std::optional<double> value) {
  return value ? std::optional(Cell(json_number(*value), *value)) : std::nullopt;
}

double batch_ns(const Case& subject, const Timing& timing) {
  return timing.ns *
         static_cast<double>(subject.batch * (timing.shares_threads ? 1 : subject.threads));
}

std::vector<Field> fields(const Measurement& measurement, const Host& host) {
  const Case& subject = measurement.subject;
  const Timing timing = measurement.timing.value_or(Timing{});
  const auto if_timed = [&](std::optional<Cell> value) {
    return measurement.timing ? std::move(value) : std::nullopt;
  };
  return {
      {"level", text(level_of(subject.operation))},
      {"operation", text(subject.operation)},
      {"curve", text(subject.curve)},
      {"scheme", text(subject.scheme)},
      {"kernel", text(subject.kernel)},
      {"mode", text(subject.mode)},
      {"variant", text(subject.variant)},
      {"batch", number(subject.batch)},
      {"threads", number(subject.threads)},
      {"not_run", text(measurement.not_run)},
      {"ns_per_item", if_timed(number(timing.ns))},
      {"best_ns_per_item", if_timed(number(timing.best_ns))},
      {"items_per_second", if_timed(number(timing.per_second()))},
      {"ns_per_batch", if_timed(number(batch_ns(subject, timing)))},
      {"repetitions", if_timed(number(timing.repetitions))},
      {"spread", number(timing.spread)},
      {"clock", if_timed(text(clock_for(subject.threads) == ClockKind::kWall ? "wall" : "cpu"))},
      {"cycles_per_item", number(timing.events[0])},
      {"instructions_per_item", number(timing.events[1])},
      {"cache_misses_per_item", number(timing.events[2])},
      {"cpu", text(host.cpu)},
      {"compiler", text(host.compiler)},
      {"version", text(host.version)},
      {"commit", text(host.commit)}};
}

std::string csv_cell(const Cell& cell) {
  if (cell.number) return cell.text;
  std::string words = printable(cell.text);
  // A spreadsheet would take it for a formula, even in quotes or after spaces.
  if (trim(words).find_first_of("=+-@") == 0) words.insert(0, "'");
  if (words.find_first_of(",;\" ") == std::string::npos) return words;
  std::string quoted = "\"";
  for (const char c : words) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

Cell percentage(std::optional<double> share) {
  return share ? Cell(fmt::format("{:.1f}%", 100 * *share), 100 * *share) : Cell("");
}

// Those of these columns in which no row says anything.
void drop_idle_columns(Table& table, std::initializer_list<std::string_view> optional) {
  for (const std::string_view name : optional) {
    const auto column = std::ranges::find(table.columns, name) - table.columns.begin();
    const auto is_idle = [&](const Row& row) {
      return row[column].text.empty() || row[column].text == "auto";
    };
    if (!std::ranges::all_of(table.rows, is_idle)) continue;
    table.columns.erase(table.columns.begin() + column);
    for (Row& row : table.rows) row.erase(row.begin() + column);
  }
}

// Empty if the machine was idle enough.
std::string busy_warning(std::span<const Measurement> measurements) {
  constexpr double kMostWaiting = 0.05;
  double sum = 0;
  double count = 0;
  for (const auto& [subject, timing, not_run] : measurements) {
    if (!timing || !timing->waiting) continue;
    sum += *timing->waiting;
    ++count;
  }
  if (sum <= kMostWaiting * count) return {};
  return fmt::format(
      " The machine was busy: a lone thread waited for a CPU {:.0f}% of the time, so the figures "
      "for several threads mean little.",
      100 * sum / count);
}

}  // namespace

Cell duration(double ns) {
  if (ns < 999.5) return {figure(ns).text + " ns", ns};
  if (ns < 999.5e3) return {figure(ns / 1e3).text + " µs", ns};
  return {figure(ns / 1e6).text + " ms", ns};
}

Table rows_as_table(std::span<const Measurement> measurements, const Host& host) {
  Table table = {
      .name = "measurements",
      .title = describe(host),
      .columns = {"Operation", "On", "Kernel", "Mode", "Variant", "Batch", "Threads", "Per second",
                  "Per item", "Spread", "Cycles", "Instructions", "Cache misses"}};
  for (const auto& [subject, timing, not_run] : measurements) {
    if (!timing) continue;
    Row& row = table.rows.emplace_back(Row{
        subject.operation, subject.scheme.empty() ? subject.curve : subject.scheme, subject.kernel,
        subject.mode, subject.variant, whole(subject.batch), whole(subject.threads),
        figure(timing->per_second()), duration(timing->ns), percentage(timing->spread)});
    for (const auto& count : timing->events) row.push_back(count ? figure(*count) : Cell(""));
  }
  drop_idle_columns(table, {"Mode", "Variant", "Spread", "Cycles", "Instructions", "Cache misses"});
  table.notes = not_run_notes(measurements);
  if (!table.rows.empty()) table.notes.push_back(method_note(measurements));
  return table;
}

std::string rows_as_json(std::span<const Measurement> measurements, const Host& host) {
  std::string out;
  for (const Measurement& measurement : measurements) {
    char before = '{';
    for (const auto& [name, value] : fields(measurement, host)) {
      if (!value) continue;
      out += fmt::format("{}\"{}\":", std::exchange(before, ','), name);
      append_json(out, *value);
    }
    out += "}\n";
  }
  return out;
}

std::string rows_as_csv(std::span<const Measurement> measurements, const Host& host) {
  std::string out;
  for (const Field& field : fields({}, host)) out.append(field.name) += ',';
  out.back() = '\n';
  for (const Measurement& measurement : measurements) {
    for (const auto& [name, value] : fields(measurement, host)) {
      out.append(value ? csv_cell(*value) : "") += ',';
    }
    out.back() = '\n';
  }
  return out;
}

std::vector<std::string> not_run_notes(std::span<const Measurement> measurements) {
  std::vector<std::string> notes;
  for (const auto& [subject, timing, not_run] : measurements) {
    if (timing) continue;
    const auto ran_on_the_kernel = [&kernel = subject.kernel](const Measurement& other) {
      return other.timing && other.subject.kernel == kernel;
    };
    const std::string note = fmt::format("Not run: {}{}, since {}.", subject.kernel,
                                         std::ranges::any_of(measurements, ran_on_the_kernel)
                                             ? " on " + subject.curve + " in part"
                                             : "",
                                         not_run);
    if (std::ranges::count(notes, note) == 0) notes.push_back(note);
  }
  return notes;
}

std::string method_note(std::span<const Measurement> measurements) {
  size_t repetitions = 0;
  bool counted = false;
  std::vector<double> spreads;
  for (const auto& [subject, timing, not_run] : measurements) {
    if (!timing) continue;
    repetitions = timing->repetitions;
    counted = counted || timing->events != Events{};
    if (timing->spread) spreads.push_back(*timing->spread);
  }
  std::string note = fmt::format(
      "Each time is the median of {} interleaved round{}, and every result was checked. One thread "
      "is timed by its CPU time, and several by the wall clock. ",
      repetitions, repetitions == 1 ? "" : "s");
  if (spreads.empty()) {
    note += "That is too few rounds to know the noise.";
  } else {
    std::ranges::sort(spreads);
    note += fmt::format(
        "The spread, which is the interquartile range over the median, is typically {} and at "
        "most {}.",
        percentage(spreads[spreads.size() / 2]).text, percentage(spreads.back()).text);
  }
  return note + busy_warning(measurements) +
         (counted ? "" : " The processor's counters were not available.");
}

}  // namespace pairlane::bench
