// The options of `bench`.
#include "cli/bench.h"
#include "cli/command_line.h"

namespace pairlane::cli {
namespace {

constexpr const char* kCoprocessorHelp =
    R"(Runs real pairings on bn254n and bn258 through a bit-exact model of the Cox-Rower datapath,
checks them against the library's, and counts what they took. There is no hardware.

Examples:
  pairlane bench coprocessor
  pairlane bench coprocessor --json)";

}  // namespace

void add_bench_commands(CommandLine program) {
  const CommandLine bench = program.add_group("bench", "Measure this machine", kCoprocessorHelp);
  CommandLine coprocessor =
      bench.add_command("coprocessor", "Count the cycles of a model of Yao's RNS coprocessor",
                        kCoprocessorHelp, run_bench_coprocessor);
  coprocessor.add_json("One JSON object a table");
}

}  // namespace pairlane::cli
