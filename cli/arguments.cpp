// The only file that includes CLI11. Values reach us as text, since it would read 010 as eight.
#include "cli/arguments.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <functional>
#include <limits>
#include <stdexcept>

#include "cli/help.h"
#include "curves/limits.h"
#include "curves/search.h"
#include "records/text.h"

namespace pairlane::cli {
namespace {

using Text = const std::string&;

constexpr uint64_t kAnyNumber = std::numeric_limits<uint64_t>::max();
constexpr uint64_t kLargestBatch = 1 << 20;
constexpr uint64_t kMostSigners = 1 << 17;

// What an option takes, for a value that is none of that.
struct Expected : std::invalid_argument {
  using invalid_argument::invalid_argument;
};

uint64_t to_number(Text text, uint64_t least, uint64_t most) {
  const std::optional<uint64_t> number = records::parse_decimal(text);
  if (number && *number >= least && *number <= most) return *number;
  throw Expected(fmt::format("a whole number from {} to {}", least, most));
}

double to_fraction(Text text) {
  double fraction = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, fraction);
  if (error == std::errc() && stop == end && fraction >= 0 && fraction <= 1) return fraction;
  throw Expected("a fraction from 0 to 1, such as 0.01");
}

Scheme to_scheme(Text text) {
  if (const std::optional<Scheme> scheme = find_scheme(text)) return *scheme;
  throw Expected("one of " + records::scheme_names());
}

const Curve* to_curve(Text text) {
  if (const Curve* curve = find_curve(text)) return curve;
  throw Expected("one of " + records::curve_names());
}

Coordinates to_coordinates(Text text) {
  if (text == "auto") return Coordinates::kAuto;
  if (text == "projective") return Coordinates::kProjective;
  if (text == "jacobian") return Coordinates::kJacobian;
  if (text == "affine") return Coordinates::kAffine;
  throw Expected("one of auto, projective, jacobian, affine");
}

std::string to_dst(Text text) {
  if (!text.empty() && records::is_utf8(text)) return text;
  throw Expected("UTF-8 text that is not empty");
}

std::string to_path(Text text) {
  if (!text.empty()) return text;
  throw Expected("the name of a file");
}

BlsShape to_shape(Text text) {
  if (text == "single") return BlsShape::kSingle;
  if (text == "fast-aggregate") return BlsShape::kFastAggregate;
  if (text == "aggregate") return BlsShape::kAggregate;
  throw Expected("one of single, fast-aggregate, aggregate");
}

const Kernel& kernel_from_environment() {
  const char* const name = std::getenv("PAIRLANE_KERNEL");
  if (name == nullptr || *name == '\0') return best_kernel();
  try {
    return select_kernel(name);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("PAIRLANE_KERNEL: {}", error.what()));
  }
}

CLI::Option* add_value(CLI::App& command, Text name, Text placeholder, Text help,
                       const std::function<void(Text)>& store) {
  const auto checked = [name, store](Text text) {
    try {
      store(text);
    } catch (const Expected& expected) {
      throw std::invalid_argument(
          fmt::format("{} takes {}, not {}", name, expected.what(), records::excerpt(text)));
    }
  };
  return command.add_option_function<std::string>(name, checked, help)->option_text(placeholder);
}

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", "pairlane " PAIRLANE_VERSION, "Print the version and exit");
    app_.require_subcommand(0, 1);
    app_.footer(kProgramHelp);
    add_verify();
    add_pair();
    add_sample();
    add_keys();
    add_curve_commands();
    add_info();
  }

  Invocation parse(const std::vector<std::string>& arguments) {
    try {
      app_.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
      return {.options = {}, .text = app_.help()};
    } catch (const CLI::CallForVersion& version) {
      return {.options = {}, .text = fmt::format("{}\n", version.what())};
    } catch (const CLI::ParseError& error) {
      fail(error.what());
    }
    if (command_ == nullptr) {
      if (app_.got_subcommand("keys")) fail("keys needs a command: add or info");
      if (app_.got_subcommand("curve")) fail("curve needs a command: list, show, derive or search");
      fail("name a command: verify, pair, sample, keys, curve or info");
    }
    refuse_misread(arguments);
    if (options_.files.empty()) options_.files.emplace_back("-");
    if (command_ == run_pair && options_.curve_file == "-" &&
        std::ranges::count(options_.files, "-") > 0) {
      fail("the curve file and the records cannot both come from standard input");
    }
    if (options_.kernel == nullptr) options_.kernel = &kernel_from_environment();
    return {.command = command_, .options = options_, .text = {}};
  }

 private:
  [[noreturn]] void fail(std::string_view problem) const {
    std::string command = app_.get_name();
    for (const CLI::App* at = &app_; !at->get_subcommands().empty();) {
      at = at->get_subcommands().front();
      command += " " + at->get_name();
    }
    throw std::invalid_argument(fmt::format("{} (see {} --help)", problem, command));
  }

  // CLI11 takes the file [a,b] for the files a and b, and gives --dst= the next argument.
  void refuse_misread(const std::vector<std::string>& arguments) const {
    for (Text argument : arguments) {
      if (argument == options_.pins.dst || argument == options_.table) continue;
      if (argument.starts_with('[') && argument.ends_with(']')) {
        fail(fmt::format("write the file {0} as ./{0}", argument));
      }
      if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
        fail(fmt::format("{} needs a value", argument));
      }
    }
  }

  CLI::App& add_command(CLI::App& parent, Text name, Text description, Text help, Command run) {
    return *parent.add_subcommand(name, description)->footer(help)->callback([this, run] {
      command_ = run;
    });
  }

  void add_verify() {
    CLI::App& verify = add_command(app_, "verify", "Judge BLS signatures", kVerifyHelp, run_verify);
    add_files(verify);
    add_scheme(verify, "Scheme of every record (default: its own, or min-pk-pop)");
    add_dst(verify, "Domain separation tag of every record");
    add_value(verify, "--keys", "TABLE", "Key table, for records that give indices",
              [this](Text text) { options_.table = to_path(text); });
    verify.add_flag("--each", options_.each, "Give every record its own pairing check");
    add_json(verify, "One JSON result a line, in input order");
    add_workers(verify);
    add_max_batch(verify);
  }

  void add_pair() {
    CLI::App& pair = add_command(app_, "pair", "Compute pairings", kPairHelp, run_pair);
    add_files(pair);
    CLI::Option* curve = add_curve(pair, "--curve", "Curve of every record (see `curve list`)");
    add_curve_file(pair, "The same, from a curve file")->excludes(curve);
    PairOptions& chosen = options_.pairing;
    pair.add_flag("--exact", chosen.exact, "Raise to exactly (p^12 - 1)/r, not to a multiple");
    add_value(pair, "--coordinates", "SYSTEM", "auto (default), projective, jacobian or affine",
              [&chosen](Text text) { chosen.coordinates = to_coordinates(text); });
    pair.add_flag("--trusted", chosen.trusted, "Skip the subgroup checks");
    add_json(pair, "One JSON result a line, in input order, with the values");
    add_workers(pair);
    add_max_batch(pair);
  }

  void add_sample() {
    CLI::App& sample = add_command(app_, "sample", "Write records for tests (never for real use)",
                                   kSampleHelp, run_sample);
    SampleOptions& chosen = options_.sample;
    add_value(sample, "--count", "N", "How many records (required)", [this](Text text) {
      options_.sample_count = to_number(text, 1, kAnyNumber);
    })->required();
    add_value(sample, "--seed", "N", "The same seed gives the same records (default: 1)",
              [&chosen](Text text) { chosen.seed = to_number(text, 0, kAnyNumber); });
    const std::vector<CLI::Option*> of_signatures = {
        add_scheme(sample, "Scheme of the signatures (default: min-pk-pop)"),
        add_dst(sample, "Domain separation tag, if not the scheme's own"),
        add_value(sample, "--invalid", "FRACTION", "Share of records that do not verify",
                  [&chosen](Text text) { chosen.invalid_fraction = to_fraction(text); }),
        add_value(sample, "--shape", "SHAPE", "single (default), fast-aggregate or aggregate",
                  [&chosen](Text text) { chosen.shape = to_shape(text); }),
        add_value(sample, "--signers", "N", "Keys in each aggregate (default: 1)",
                  [&chosen](Text text) { chosen.signers = to_number(text, 1, kMostSigners); }),
        sample.add_flag("--same-message", chosen.same_message, "One message for all records")
            ->option_text(" "),
    };
    CLI::Option* curve = add_curve(sample, "--curve", "Write pairs of points instead, for `pair`");
    CLI::Option* file = add_curve_file(sample, "The same, from a curve file")->excludes(curve);
    for (CLI::Option* option : of_signatures) option->excludes(curve, file);
    add_json(sample, "No effect: samples are always JSON Lines");
    add_workers(sample);
  }

  void add_keys() {
    CLI::App& keys = *app_.add_subcommand("keys", "Validate public keys once, and store them");
    keys.footer(kKeysHelp);

    CLI::App& add = add_command(keys, "add", "Append keys to a table, creating it if need be",
                                kKeysHelp, run_keys_add);
    add_table(add);
    add_files(add);
    add_scheme(add, "Scheme of the keys (default: by the first key)");
    add_json(add, "Print the result as JSON");
    add_workers(add);

    CLI::App& info =
        add_command(keys, "info", "Check a table and describe it", kKeysHelp, run_keys_info);
    add_table(info);
    add_json(info, "Print one JSON object");
  }

  void add_curve_commands() {
    CLI::App& curve = *app_.add_subcommand("curve", "List, show, derive and search for curves");
    curve.footer(kCurveHelp)->require_subcommand(0, 1);

    CLI::App& list = add_command(curve, "list", "List the built-in curves and their security",
                                 kCurveHelp, run_curve_list);
    add_json(list, "One JSON object a curve");

    CLI::App& show =
        add_command(curve, "show", "Show a curve's parameters", kCurveHelp, run_curve_show);
    CLI::Option* built_in = add_curve(show, "CURVE", "A built-in curve")->option_text(" ");
    add_curve_file(show, "Verify and show this curve instead")->excludes(built_in);
    add_json(show, "Print one JSON object");

    add_curve_derive(curve);
    add_curve_search(curve);
  }

  void add_curve_derive(CLI::App& curve) {
    CLI::App& derive = add_command(curve, "derive", "Print the curve file of a BN parameter",
                                   kDeriveHelp, run_curve_derive);
    CurveOptions& chosen = options_.curve;
    add_value(derive, "--u", "U", "In decimal, in hex with 0x, or as a sum of powers (required)",
              [&chosen](Text text) { chosen.u = text; })
        ->required();
    add_value(derive, "--name", "NAME", "What records call the curve (default: made from u)",
              [&chosen](Text text) { chosen.name = text; });
    add_json(derive, "Print the file on one line, with the fields that `show` adds");
  }

  void add_curve_search(CLI::App& curve) {
    CLI::App& search = add_command(curve, "search", "Find friendly BN curves with a sparse u",
                                   kSearchHelp, run_curve_search);
    CurveOptions& chosen = options_.curve;
    add_value(search, "--bits", "N", "The length of p (required)", [&chosen](Text text) {
      chosen.bits = to_number(text, curves::kMinBits, curves::kMaxBits);
    })->required();
    add_value(
        search, "--max-weight", "N", "Most terms in u's non-adjacent form",
        [&chosen](Text text) { chosen.max_weight = to_number(text, 1, curves::kMaxSearchWeight); });
    add_value(search, "--count", "N", "Stop after this many curves",
              [&chosen](Text text) { chosen.count = to_number(text, 1, kAnyNumber); });
    add_json(search, "One curve file a line");
    add_threads(search);
  }

  void add_info() {
    CLI::App& info =
        add_command(app_, "info", "Show the version, CPU and kernels", kInfoHelp, run_info);
    add_json(info, "Print one JSON object");
    add_kernel(info);
  }

  void add_files(CLI::App& command) {
    command.add_option("FILE", options_.files, "Input; none, or -, is standard input")
        ->option_text(" ");
  }

  void add_table(CLI::App& command) {
    add_value(command, "TABLE", " ", "The table's file", [this](Text text) {
      options_.table = to_path(text);
    })->required();
  }

  void add_json(CLI::App& command, Text help) { command.add_flag("--json", options_.json, help); }

  CLI::Option* add_scheme(CLI::App& command, Text help) {
    return add_value(command, "--scheme", "SCHEME", help,
                     [this](Text text) { options_.pins.scheme = to_scheme(text); });
  }

  CLI::Option* add_dst(CLI::App& command, Text help) {
    return add_value(command, "--dst", "TAG", help,
                     [this](Text text) { options_.pins.dst = to_dst(text); });
  }

  CLI::Option* add_curve(CLI::App& command, Text name, Text help) {
    return add_value(command, name, "CURVE", help,
                     [this](Text text) { options_.pins.curve = to_curve(text); });
  }

  CLI::Option* add_curve_file(CLI::App& command, Text help) {
    return add_value(command, "--curve-file", "FILE", help,
                     [this](Text text) { options_.curve_file = to_path(text); });
  }

  void add_kernel(CLI::App& command) {
    add_value(command, "--kernel", "KERNEL",
              "auto, or one that `info` lists (default: PAIRLANE_KERNEL, or auto)",
              [this](Text text) { options_.kernel = &select_kernel(text); });
  }

  void add_workers(CLI::App& command) {
    add_kernel(command);
    add_threads(command);
  }

  void add_threads(CLI::App& command) {
    add_value(command, "--threads", "N", "Workers (default: the CPUs that this process may use)",
              [this](Text text) { options_.scheduler.threads = to_number(text, 1, kMaxThreads); });
  }

  void add_max_batch(CLI::App& command) {
    size_t& max_batch = options_.scheduler.max_batch;
    add_value(command, "--max-batch", "N",
              fmt::format("Most records that a worker takes at a time (default: {})", max_batch),
              [&max_batch](Text text) { max_batch = to_number(text, 1, kLargestBatch); });
  }

  CLI::App app_{"Verifies BLS signatures and computes pairings, many at a time in SIMD lanes.",
                "pairlane"};
  Options options_;
  Command command_ = nullptr;
};

}  // namespace

Invocation parse_arguments(const std::vector<std::string>& arguments) {
  return Parser().parse(arguments);
}

}  // namespace pairlane::cli
