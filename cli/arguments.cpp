#include "cli/arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "cli/service.h"

namespace pairlane::cli {
namespace {

constexpr const char* kInfoHelp = R"(Examples:
  pairlane info
  pairlane info --json)";

const Kernel& kernel_from_environment() {
  const char* const name = std::getenv("PAIRLANE_KERNEL");
  if (name == nullptr || *name == '\0') return best_kernel();
  try {
    return select_kernel(name);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("PAIRLANE_KERNEL: {}", error.what()));
  }
}

void add_info_command(CommandLine program) {
  CommandLine info =
      program.add_command("info", "Show the version, CPU and kernels", kInfoHelp, run_info);
  info.add_json("Print one JSON object");
  info.add_kernel();
}

}  // namespace

const char* const kProgramDescription =
    "Verifies BLS signatures and computes pairings, many at a time in SIMD lanes.";

const char* const kProgramHelp = R"(Examples:
  pairlane verify examples/signatures.jsonl
  pairlane sample --count 1000 --invalid 0.01 | pairlane verify
  pairlane verify --help

Exit status: 0 if there was a record and all were valid, 1 if some were invalid or
malformed, 2 if the run could not judge everything.

pairlane is unaudited. It runs in variable time, so give it public inputs only.)";

void add_commands(CommandLine program) {
  add_verify_command(program);
  add_pair_command(program);
  add_sample_command(program);
  add_keys_commands(program);
  add_curve_commands(program);
  add_bench_commands(program);
  add_service_commands(program);
  add_info_command(program);
}

Options with_defaults(const Choices& choices) {
  Options options = choices.options;
  if (options.files.empty()) options.files.emplace_back("-");
  if (choices.command == run_pair && options.curve_file == "-" &&
      std::ranges::count(options.files, "-") > 0) {
    throw std::invalid_argument(
        "the curve file and the records cannot both come from standard input");
  }
  const Kernel& kernel = options.kernel != nullptr ? *options.kernel : kernel_from_environment();
  options.kernel = &in_mode(kernel, choices.mode);
  return options;
}

}  // namespace pairlane::cli
