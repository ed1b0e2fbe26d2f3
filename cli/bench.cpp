#include "cli/bench.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "bench/coprocessor/tables.h"
#include "bench/papers/counts.h"
#include "bench/papers/timings.h"
#include "bench/report/rows.h"
#include "bench/runner.h"
#include "bench/selection.h"
#include "bench/study/sections.h"
#include "cli/output.h"
#include "cli/progress.h"

namespace pairlane::cli {
namespace {

using bench::Measurement;

// The other commands take the default effort, which ends well within half a minute.
constexpr bench::Effort kStudyEffort = {.budget_s = 150, .sample_ns = 2e6};
constexpr bench::Effort kPapersEffort = {.budget_s = 90};

bench::Filters filters_of(const BenchOptions& chosen) {
  return {chosen.levels, chosen.operations, chosen.curves,  chosen.schemes, chosen.kernels,
          chosen.modes,  chosen.variants,   chosen.batches, chosen.threads};
}

// The options of `bench` itself can also be written before one of its commands.
void refuse_unused(std::string_view command, bool given) {
  if (!given) return;
  throw std::invalid_argument(fmt::format(
      "an option before \"{0}\" does not apply to it (see pairlane bench {0} --help)", command));
}

bool narrows_the_work(const BenchOptions& chosen) {
  return !chosen.levels.empty() || !chosen.operations.empty() || !chosen.schemes.empty() ||
         !chosen.modes.empty() || !chosen.variants.empty() || !chosen.batches.empty();
}

bool has_options_of_rows(const BenchOptions& chosen) {
  return narrows_the_work(chosen) || !chosen.curves.empty() || !chosen.kernels.empty() ||
         !chosen.threads.empty() || chosen.csv;
}

std::vector<Measurement> measure(const std::vector<bench::Case>& cases, bench::Effort effort,
                                 const bench::Host& host, const Options& options,
                                 const Console& console) {
  if (options.json && options.bench.csv) throw std::invalid_argument("--json excludes --csv");
  if (const auto repetitions = options.bench.repetitions) {
    effort.fewest_rounds = effort.most_rounds = *repetitions;
  }
  ProgressLine line(console, std::chrono::steady_clock::now());
  const bool on_terminal = isatty(console.err) != 0;
  const auto progress = [&](std::string_view phase, size_t done, size_t total) {
    if (!on_terminal && done == 0) {
      tell(console, fmt::format("{}: {}", phase, counted(total, "case")));
    } else if (const Time now = std::chrono::steady_clock::now(); line.due(now)) {
      line.show(now, fmt::format("{}: {} of {}", phase, done, counted(total, "case")));
    }
  };
  const auto prepare = [&](const bench::Case& subject) { return bench::prepare(subject, host); };
  return bench::Runner{prepare, bench::system_instruments(), effort, progress}.measure(cases);
}

// As rows for programs, if they were asked for.
void print_results(std::span<const Measurement> measurements, std::span<const bench::Table> tables,
                   const bench::Host& host, const Options& options, const Console& console) {
  if (options.json) {
    print(console, rows_as_json(measurements, host));
  } else {
    print(console, options.bench.csv ? rows_as_csv(measurements, host) : as_text(tables));
  }
}

// Something must have been timed, and so must every kernel and variant that was asked for by name.
ExitStatus status_of(std::span<const Measurement> measurements, const BenchOptions& chosen,
                     const Console& console) {
  for (const Measurement& skipped : measurements) {
    if (skipped.timing) continue;
    const auto is_missed = [&](const bench::Names& named, std::string bench::Case::* part) {
      return std::ranges::count(named, skipped.subject.*part) > 0 &&
             std::ranges::none_of(measurements, [&](const Measurement& other) {
               return other.timing && other.subject.*part == skipped.subject.*part;
             });
    };
    const auto is_timed = [](const Measurement& other) { return other.timing.has_value(); };
    if (std::ranges::none_of(measurements, is_timed) ||
        is_missed(chosen.kernels, &bench::Case::kernel) ||
        is_missed(chosen.variants, &bench::Case::variant)) {
      tell(console,
           fmt::format("cannot time {} here: {}", skipped.subject.kernel, skipped.not_run));
      return ExitStatus::kIncomplete;
    }
  }
  return ExitStatus::kSuccess;
}

void write_page(const std::string& path, std::ios::openmode mode, std::string_view html) {
  std::ofstream file(path, mode);
  file << html;
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

void print_tables(std::span<const bench::Table> tables, const Options& options,
                  const Console& console) {
  print(console, options.json ? as_json(tables) : as_text(tables));
}

}  // namespace

ExitStatus run_bench(const Options& options, const Console& console) {
  const bench::Host host = bench::this_host();
  const auto cases = select_cases(filters_of(options.bench), host.cpus);
  const auto measurements = measure(cases, {}, host, options, console);
  print_results(measurements, std::vector{rows_as_table(measurements, host)}, host, options,
                console);
  return status_of(measurements, options.bench, console);
}

ExitStatus run_bench_compare(const Options& options, const Console& console) {
  refuse_unused("compare", narrows_the_work(options.bench));
  const bench::Host host = bench::this_host();
  const bench::Plan plan(filters_of(options.bench), host.cpus);
  const std::string& page = options.bench.html;
  // Find out before the long part, and keep an earlier page until there is a new one.
  if (!page.empty()) write_page(page, std::ios::app, "");

  const auto measurements = measure(plan.cases(), kStudyEffort, host, options, console);
  const std::vector<bench::Section> sections = study_sections(plan, measurements, host);
  if (!page.empty()) write_page(page, std::ios::trunc, as_html(bench::kStudyTitle, sections));
  std::vector<bench::Table> tables;
  tables.reserve(sections.size());
  for (const bench::Section& section : sections) tables.push_back(section.table);
  print_results(measurements, tables, host, options, console);
  return status_of(measurements, options.bench, console);
}

ExitStatus run_bench_papers(const Options& options, const Console& console) {
  refuse_unused("papers", has_options_of_rows(options.bench));
  const bench::Host host = bench::this_host();
  const auto measurements = measure(bench::paper_cases(), kPapersEffort, host, options, console);

  bench::Table machine = {.name = "method", .title = "This machine"};
  machine.notes = not_run_notes(measurements);
  machine.notes.insert(machine.notes.begin(),
                       {describe(host), method_note(measurements),
                        "Times are for one item. The papers' cycles are converted at the clock "
                        "rates that they state."});
  std::vector<bench::Table> tables = bench::paper_timings(measurements);
  tables.insert(tables.begin(), machine);
  tables.push_back(bench::paper_counts());
  for (bench::Table& table : bench::coprocessor::tables()) tables.push_back(std::move(table));
  print_tables(tables, options, console);
  return status_of(measurements, options.bench, console);
}

ExitStatus run_bench_coprocessor(const Options& options, const Console& console) {
  refuse_unused("coprocessor", has_options_of_rows(options.bench) || options.bench.repetitions);
  print_tables(bench::coprocessor::tables(), options, console);
  return ExitStatus::kSuccess;
}

}  // namespace pairlane::cli
