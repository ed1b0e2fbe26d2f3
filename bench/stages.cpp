// Every operation of `pairlane bench`, on each kernel and mode that runs here, as a micro-benchmark
// named OPERATION/CURVE/KERNEL/MODE. Google Benchmark's options apply.
#include <benchmark/benchmark.h>

#include "bench/selection.h"

namespace pairlane::bench {
namespace {

void time_case(benchmark::State& state, const Case& subject, const Host& host) {
  const auto prepared = prepare(subject, host);
  const Job* job = std::get_if<Job>(&prepared);
  if (job == nullptr) {
    state.SkipWithError(("not run: " + std::get<std::string>(prepared)).c_str());
    return;
  }
  while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(job->items))) {
    if (job->run()) continue;
    state.SkipWithError("wrong result");
    return;
  }
}

void register_cases() {
  const Host host = this_host();
  Filters filters = {.levels = {"all"},
                     .curves = {"bls12-381", "bn254", "eta2-1223", "eta3-509"},
                     .modes = {"all"},
                     .batches = {128},
                     .threads = {1}};
  for (const Kernel* kernel : all_kernels()) {
    if (kernel->runs_here()) filters.kernels.emplace_back(kernel->name);
  }
  for (const Case& subject : select_cases(filters, host.cpus)) {
    const std::string name =
        subject.operation + "/" + subject.curve + "/" + subject.kernel + "/" + subject.mode;
    benchmark::RegisterBenchmark(name.c_str(), time_case, subject, host);
  }
}

}  // namespace
}  // namespace pairlane::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  pairlane::bench::register_cases();
  benchmark::RunSpecifiedBenchmarks();
}
