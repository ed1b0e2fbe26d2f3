// Times each stage on each kernel that runs here. Google Benchmark's options apply.
#include <benchmark/benchmark.h>

#include "bench/workloads.h"

namespace pairlane {
namespace {

void register_stages() {
  for (const Kernel* kernel : all_kernels()) {
    if (!kernel->runs_here()) continue;
    for (const bench::Workload& workload : bench::all_workloads()) {
      const auto run = [kernel, workload](benchmark::State& state) {
        const auto job = workload.prepare(*kernel, kDefaultMaxBatch);
        while (state.KeepRunningBatch(kDefaultMaxBatch)) job();
      };
      const std::string name = std::string(kernel->name) + "/" + workload.name;
      benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMicrosecond);
    }
  }
}

}  // namespace
}  // namespace pairlane

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  pairlane::register_stages();
  benchmark::RunSpecifiedBenchmarks();
}
