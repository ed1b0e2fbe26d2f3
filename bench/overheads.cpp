// Times what surrounds the arithmetic: the scheduler on jobs that do nothing, and a key table.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include <filesystem>

#include "engine/curves/curve.h"
#include "groups/key_table.h"
#include "scheduler/scheduler.h"

namespace pairlane {
namespace {

class EmptyRequest final : public Request {
 public:
  explicit EmptyRequest(size_t jobs) : jobs_(jobs) {}

  [[nodiscard]] size_t size() const override { return jobs_; }
  [[nodiscard]] JobShape shape(size_t /*job*/) const override { return {}; }
  void drop(size_t /*job*/, Drop /*why*/) noexcept override {}
  void finish() noexcept override {}

 private:
  size_t jobs_;
};

void job_in_request_of(benchmark::State& state) {
  Scheduler scheduler({.threads = 1}, 8, [](const Batch&) { return [](size_t /*position*/) {}; });
  while (state.KeepRunningBatch(state.range(0))) {
    scheduler.submit(std::make_unique<EmptyRequest>(state.range(0)));
  }
}

void part_of_a_batch(benchmark::State& state) {
  constexpr size_t kParts = 1024;
  Scheduler scheduler({.threads = 1, .capacity = 1}, 8, [&](const Batch&) {
    scheduler.parallel_for(kParts, [](size_t /*part*/) {});
    return [](size_t /*position*/) {};
  });
  while (state.KeepRunningBatch(kParts)) scheduler.submit(std::make_unique<EmptyRequest>(1));
}

// The file is in the page cache.
void open_two_million_keys(benchmark::State& state) {
  const auto path =
      std::filesystem::temp_directory_path() / ("pairlane-bench-" + std::to_string(getpid()));
  PackedKeys keys;
  for (int i = 0; i < 2'000'000; ++i) keys.push_back(bls12_381().g1);
  KeyTable::append(path, keys);
  while (state.KeepRunning()) benchmark::DoNotOptimize(KeyTable::open(path));
  std::filesystem::remove(path);
}

BENCHMARK(job_in_request_of)->Arg(1)->Arg(1024)->MeasureProcessCPUTime();
BENCHMARK(part_of_a_batch)->MeasureProcessCPUTime();
BENCHMARK(open_two_million_keys)->Iterations(10)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace pairlane

BENCHMARK_MAIN();
