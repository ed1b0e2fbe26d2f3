// Counts the AVX-512 kernel's vector operations for each operation of `pairlane bench`, through its
// portable model. The figures are free of noise, and the same on every machine.
#include <cstdio>

#include "bench/selection.h"
#include "kernels/avx512/model.h"
#include "kernels/avx512/model_kernel.h"

namespace pairlane::bench {
namespace {

// For the cases whose names, CURVE/OPERATION/VARIANT, contain `filter`.
int print_counts(std::string_view filter) {
  const Filters every_operation = {
      .levels = {"all"},
      .curves = Names(built_in_curve_names().begin(), built_in_curve_names().end()),
      .kernels = {"avx512"},
      .variants = {"all"},
      .batches = {256},
      .threads = {1}};

  std::printf("%-44s %12s %12s   (for eight items)\n", "operation", "IFMA", "other");
  for (const Case& subject : select_cases(every_operation, 1)) {
    const std::string name = subject.curve + "/" + subject.operation + "/" + subject.variant;
    if (name.find(filter) == std::string::npos) continue;
    const Job job = find_workload(subject)->prepare(subject, avx512::model_kernel());
    avx512::model_counts = {};
    if (!job.run()) {
      std::fprintf(stderr, "wrong result from %s\n", name.c_str());
      return 1;
    }
    const double registers = static_cast<double>(job.items) / avx512::ModelLanes::kCount;
    std::printf("%-44s %12.0f %12.0f\n", name.c_str(),
                static_cast<double>(avx512::model_counts.multiplications) / registers,
                static_cast<double>(avx512::model_counts.others) / registers);
  }
  return 0;
}

}  // namespace
}  // namespace pairlane::bench

int main(int argc, char** argv) {
  return pairlane::bench::print_counts(argc > 1 ? argv[1] : "bls12-381");
}
