// Times each stage on each kernel that runs here. Google Benchmark's options apply.
#include <benchmark/benchmark.h>

#include "bench/workloads.h"

int main(int argc, char** argv) {
  using namespace pairlane;
  benchmark::Initialize(&argc, argv);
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
  benchmark::RunSpecifiedBenchmarks();
}
