// `bench` and its commands.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "bench/coprocessor/tables.h"
#include "bench/papers/counts.h"
#include "bench/papers/timings.h"
#include "bench/report/rows.h"
#include "bench/runner.h"
#include "bench/study/sections.h"
#include "cli/commands.h"
#include "cli/pins.h"
#include "cli/progress.h"

namespace pairlane::cli {
namespace {

using bench::Measurement;

constexpr uint64_t kLargestTimedBatch = 1 << 16;
constexpr uint64_t kMostRepetitions = 10'000;

constexpr const char* kBenchHelp =
    R"(With no filter, times pairings and verifications on every kernel, in under half a minute.
A filter takes a list with commas, or `all` for every name. A name that matches nothing
is answered with the choices. Every timed result is checked.

A pairing starts from points that are known to be good, and a verification from a record's
bytes; neither reads or writes text. An msm is one product of --batch terms, which all
threads share. verify-column is one column of --batch cells, and verify-cells all 128 columns
of --batch cells together. Field and tower operations are timed in dependent chains.

The exit status is 2 if nothing was timed, or if a kernel or variant that was named could
not be. PAIRLANE_KERNEL does not narrow the kernels.

Examples:
  pairlane bench
  pairlane bench --level stage --kernel avx2 --batch 256
  pairlane bench --curve bn254 --operation pairing --mode all --batch 1,4,8 --csv
  pairlane bench --curve bn254 --curve-file mine.json --mode all
  pairlane bench --scheme all --threads 1 --json > run.jsonl)";

constexpr const char* kCompareHelp =
    R"(Times non-SIMD, horizontal, vertical and RNS arithmetic on bn254, bls12-381, eta2-1223
and eta3-509, or on the curves that you name, and tells which wins. It takes a few minutes.

Examples:
  pairlane bench compare --html report.html
  pairlane bench compare --curve bls12-381 --kernel avx2
  pairlane bench compare --curve-file mine.json)";

constexpr const char* kPapersHelp =
    R"(Prints each paper's headline cycles and times beside this machine's, their operation counts
beside those of the real code, and the model of Yao's coprocessor. It takes a minute or two.

Examples:
  pairlane bench papers
  pairlane bench papers --repetitions 3 --json)";

constexpr const char* kCoprocessorHelp =
    R"(Runs real pairings on bn254n and bn258 through a bit-exact model of the Cox-Rower datapath,
checks them against the library's, and counts what they took. There is no hardware.

Examples:
  pairlane bench coprocessor
  pairlane bench coprocessor --json)";

// The other commands take the default effort, which ends well within half a minute.
constexpr bench::Effort kStudyEffort = {.budget_s = 150, .sample_ns = 2e6};
constexpr bench::Effort kPapersEffort = {.budget_s = 90};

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
  return narrows_the_work(chosen) || !chosen.curves.empty() || !chosen.curve_files.empty() ||
         !chosen.kernels.empty() || !chosen.threads.empty() || chosen.csv;
}

// Each file's curve counts as if --curve had named it.
bench::Filters with_curve_files(const BenchOptions& chosen) {
  bench::Filters filters = static_cast<const bench::Filters&>(chosen);
  for (Text path : chosen.curve_files) {
    const Curve& curve = read_curve(path);
    if (!bench::add_curve(curve)) {
      throw std::invalid_argument(fmt::format("{}: the name {} is taken; give the curve another",
                                              display_name(path), curve.name));
    }
    filters.curves.push_back(curve.name);
  }
  return filters;
}

std::vector<Measurement> measure(const std::vector<bench::Case>& cases, bench::Effort effort,
                                 const bench::Host& host, const Options& options) {
  if (options.json && options.bench.csv) throw std::invalid_argument("--json excludes --csv");
  if (const auto repetitions = options.bench.repetitions) {
    effort.fewest_rounds = effort.most_rounds = *repetitions;
  }
  ProgressLine line;
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  const auto progress = [&](std::string_view phase, size_t done, size_t total) {
    if (!on_terminal && done == 0) {
      tell(fmt::format("{}: {}", phase, counted(total, "case")));
    } else if (const Time now = std::chrono::steady_clock::now(); line.due(now)) {
      line.show(now, fmt::format("{}: {} of {}", phase, done, counted(total, "case")));
    }
  };
  const auto prepare = [&](const bench::Case& subject) { return bench::prepare(subject, host); };
  return bench::Runner{prepare, bench::system_instruments(), effort, progress}.measure(cases);
}

// As rows for programs, if they were asked for.
void print_results(std::span<const Measurement> measurements, std::span<const bench::Table> tables,
                   const bench::Host& host, const Options& options) {
  if (options.json) {
    print(rows_as_json(measurements, host));
  } else {
    print(options.bench.csv ? rows_as_csv(measurements, host) : as_text(tables));
  }
}

// Something must have been timed, and so must every kernel and variant that was asked for by name.
ExitStatus status_of(std::span<const Measurement> measurements, const BenchOptions& chosen) {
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
      tell(fmt::format("cannot time {} here: {}", skipped.subject.kernel, skipped.not_run));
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

// Finds out before the long part, and keeps an earlier page until there is a new one. A slip of the
// hand must not cost a curve file or a key table.
void require_room_for_page(const std::string& path) {
  write_page(path, std::ios::app, "");
  if (!std::filesystem::is_regular_file(path)) return;
  if (char first = 0; std::ifstream(path) >> first && first != '<') {
    throw std::invalid_argument(
        fmt::format("{} is no HTML page, so --html will not replace it", path));
  }
}

void print_tables(std::span<const bench::Table> tables, const Options& options) {
  print(options.json ? as_json(tables) : as_text(tables));
}

ExitStatus run_bench(const Options& options) {
  const bench::Host host = bench::this_host();
  const bench::Filters filters = with_curve_files(options.bench);
  const auto cases = select_cases(filters, host.cpus);
  for (Text note : absent_modes(filters, cases)) tell(note);
  const auto measurements = measure(cases, {}, host, options);
  print_results(measurements, std::vector{rows_as_table(measurements, host)}, host, options);
  return status_of(measurements, options.bench);
}

ExitStatus run_bench_compare(const Options& options) {
  refuse_unused("compare", narrows_the_work(options.bench));
  const bench::Host host = bench::this_host();
  const bench::Plan plan(with_curve_files(options.bench), host.cpus);
  const std::string& page = options.bench.html;
  if (!page.empty()) require_room_for_page(page);

  const auto measurements = measure(plan.cases(), kStudyEffort, host, options);
  const std::vector<bench::Section> sections = study_sections(plan, measurements, host);
  std::vector<bench::Table> tables;
  tables.reserve(sections.size());
  for (const auto& [table, plots] : sections) {
    if (!table.rows.empty() || plots.empty()) tables.push_back(table);
  }
  try {
    if (!page.empty()) write_page(page, std::ios::trunc, as_html(bench::kStudyTitle, sections));
  } catch (const std::system_error&) {
    print_results(measurements, tables, host, options);  // They took minutes.
    throw;
  }
  print_results(measurements, tables, host, options);
  return status_of(measurements, options.bench);
}

ExitStatus run_bench_papers(const Options& options) {
  refuse_unused("papers", has_options_of_rows(options.bench));
  const bench::Host host = bench::this_host();
  const auto measurements = measure(bench::paper_cases(), kPapersEffort, host, options);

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
  print_tables(tables, options);
  return status_of(measurements, options.bench);
}

ExitStatus run_bench_coprocessor(const Options& options) {
  refuse_unused("coprocessor", has_options_of_rows(options.bench) || options.bench.repetitions);
  print_tables(bench::coprocessor::tables(), options);
  return ExitStatus::kSuccess;
}

void add_names(CommandLine command, Text option, std::vector<std::string>& names, Text help) {
  command.add_value(option, "LIST", help, [&names](Text text) {
    names.clear();
    for (const std::string_view entry : split(text, ',')) names.emplace_back(trim(entry));
  });
}

void add_numbers(CommandLine command, Text option, std::vector<size_t>& numbers, uint64_t most,
                 Text help) {
  command.add_value(option, "LIST", help, [&numbers, most](Text text) {
    for (const std::string_view entry : split(text, ',')) {
      const size_t number = to_number(trim(entry), 1, most);
      if (std::ranges::count(numbers, number) == 0) numbers.push_back(number);
    }
  });
}

void add_curves(CommandLine command, Text help) {
  BenchOptions& chosen = command.options().bench;
  add_names(command, "--curve", chosen.curves, help);
  command
      .add_value("--curve-file", "FILE",
                 "A curve file's curve, as if --curve named it; may be repeated",
                 [&chosen](Text text) { chosen.curve_files.push_back(to_path(text)); })
      .allow_repeats();
}

void add_repetitions(CommandLine command) {
  command.add_number("--repetitions", command.options().bench.repetitions, 1, kMostRepetitions,
                     "Rounds of timing (default: 3 to 15, as time allows)");
}

void add_row_formats(CommandLine command) {
  command.add_json("One JSON object a measurement");
  command.add_flag("--csv", command.options().bench.csv, "The same as CSV, with a header");
}

void add_filters(CommandLine bench) {
  BenchOptions& chosen = bench.options().bench;
  add_names(bench, "--level", chosen.levels, "field, tower, miller, final, stage or end-to-end");
  add_names(bench, "--operation", chosen.operations, "Default: the levels', or pairing and verify");
  add_curves(bench, "Default: bls12-381 and bn254");
  add_names(bench, "--scheme", chosen.schemes, "Of verifications (default: min-pk-pop)");
  add_names(bench, "--kernel", chosen.kernels, "Default: all");
  add_names(bench, "--mode", chosen.modes, "auto (default), vertical, horizontal or rns");
  add_names(bench, "--variant", chosen.variants,
            "auto (default), projective, jacobian, affine, exact, comb or clmul");
  add_numbers(bench, "--batch", chosen.batches, kLargestTimedBatch,
              "Items that a thread takes at a time (default: 1 and 128)");
  add_numbers(bench, "--threads", chosen.threads, kMaxThreads,
              "Default: 1, and also every CPU for end-to-end batches");
}

void add_compare(CommandLine bench) {
  CommandLine compare =
      bench.add_command("compare", "Find out whether horizontal or vertical SIMD wins",
                        kCompareHelp, run_bench_compare);
  BenchOptions& chosen = compare.options().bench;
  compare.add_path("--html", chosen.html, "Also write a page with plots, which works offline");
  add_curves(compare, "These curves, without the scaling by field size");
  add_names(compare, "--kernel", chosen.kernels, "These kernels, against non-SIMD (default: all)");
  add_numbers(compare, "--threads", chosen.threads, kMaxThreads,
              "For the scaling by threads (default: powers of two, and every CPU)");
  add_repetitions(compare);
  add_row_formats(compare);
}

}  // namespace

void add_bench_commands(CommandLine program) {
  const CommandLine bench =
      program.add_command("bench", "Measure this machine", kBenchHelp, run_bench);
  add_filters(bench);
  add_repetitions(bench);
  add_row_formats(bench);
  add_compare(bench);

  CommandLine papers = bench.add_command("papers", "Set the papers' figures beside this machine's",
                                         kPapersHelp, run_bench_papers);
  add_repetitions(papers);
  papers.add_json("One JSON object a table");

  CommandLine coprocessor =
      bench.add_command("coprocessor", "Count the cycles of a model of Yao's RNS coprocessor",
                        kCoprocessorHelp, run_bench_coprocessor);
  coprocessor.add_json("One JSON object a table");
}

}  // namespace pairlane::cli
