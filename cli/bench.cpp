#include "cli/bench.h"

#include "bench/coprocessor/tables.h"
#include "cli/output.h"

namespace pairlane::cli {

ExitStatus run_bench_coprocessor(const Options& options, const Console& console) {
  const std::vector<bench::Table> tables = bench::coprocessor::tables();
  print(console, options.json ? as_json(tables) : as_text(tables));
  return ExitStatus::kSuccess;
}

}  // namespace pairlane::cli
