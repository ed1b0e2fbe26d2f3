// The commands of `bench`.
#pragma once

#include "cli/commands.h"

namespace pairlane::cli {

ExitStatus run_bench(const Options& options, const Console& console);
ExitStatus run_bench_compare(const Options& options, const Console& console);
ExitStatus run_bench_papers(const Options& options, const Console& console);
ExitStatus run_bench_coprocessor(const Options& options, const Console& console);

}  // namespace pairlane::cli
