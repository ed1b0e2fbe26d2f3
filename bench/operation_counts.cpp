// Counts the AVX-512 kernel's vector operations for each stage, through its portable model. The
// figures are free of noise, and the same on every machine.
#include <cstdio>

#include "bench/workloads.h"
#include "kernels/avx512/model.h"
#include "kernels/avx512/model_kernel.h"

namespace pairlane {
namespace {

// For the stages whose names contain `filter`.
void print_counts(std::string_view filter) {
  constexpr size_t kItems = 256;
  constexpr double kRegisters = static_cast<double>(kItems) / avx512::ModelLanes::kCount;

  std::printf("%-36s %12s %12s   (for eight items)\n", "stage", "IFMA", "other");
  for (const bench::Workload& workload : bench::all_workloads()) {
    if (workload.name.find(filter) == std::string::npos) continue;
    const auto job = workload.prepare(avx512::model_kernel(), kItems);
    avx512::model_counts = {};
    job();
    std::printf("%-36s %12.0f %12.0f\n", workload.name.c_str(),
                static_cast<double>(avx512::model_counts.multiplications) / kRegisters,
                static_cast<double>(avx512::model_counts.others) / kRegisters);
  }
}

}  // namespace
}  // namespace pairlane

int main(int argc, char** argv) { pairlane::print_counts(argc > 1 ? argv[1] : "bls12-381"); }
