// `verify` and `pair`: files to records, records through the dispatcher, results to the report.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <utility>

#include "cli/commands.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/pipeline.h"
#include "cli/report.h"
#include "records/claim_record.h"
#include "records/pair_record.h"
#include "scheduler/dispatcher.h"
#include "schemes/key_table.h"

namespace pairlane::cli {
namespace {

struct Verifying {
  using Job = Claim;
  using Result = Outcome;
  static constexpr std::string_view kSuccess = "valid";
  static constexpr auto kDialect = records::claim_dialect;
  static constexpr auto kRead = records::read_claim;
  static constexpr auto kSubmit = &Dispatcher::verify;
  static constexpr size_t kLargestUsefulBatch = SIZE_MAX;
};

struct Pairing {
  using Job = PairRequest;
  using Result = PairResult;
  static constexpr std::string_view kSuccess = "paired";
  static constexpr auto kDialect = records::pair_dialect;
  static constexpr auto kRead = records::read_pair;
  static constexpr auto kSubmit = &Dispatcher::pair;
  // Pairings share nothing beyond this, and their results are large.
  static constexpr size_t kLargestUsefulBatch = 2 * kPointsPerSlice;
};

template <class Task>
using PipelineOf = Pipeline<typename Task::Job, typename Task::Result>;

// Sends what has been read before it waits long for more. A file is always ready, and so fills its
// chunks; a slow pipe gets its answers promptly.
template <class Task>
class PromptSource final : public records::Source {
 public:
  PromptSource(InputFile& file, PipelineOf<Task>& pipeline) : file_(&file), pipeline_(&pipeline) {}

  size_t read(std::span<char> buffer) override {
    const std::optional<Time> deadline = pipeline_->send_by();
    if (deadline && !file_->ready_by(*deadline)) pipeline_->send();
    return file_->read(buffer);
  }

 private:
  InputFile* file_;
  PipelineOf<Task>* pipeline_;
};

// Returns whether the file held a record. Throws records::InputError.
template <class Task>
bool feed(InputFile& file, std::string_view name, const records::Pins& pins,
          PipelineOf<Task>& pipeline) {
  PromptSource<Task> source(file, pipeline);
  const auto reader = records::open_reader(source, Task::kDialect());
  bool found = false;
  for (records::RawRecord record; reader->next(record); found = true) {
    records::Label label;
    auto job = Task::kRead(record, pins, label);
    pipeline.add(name, std::move(label), std::move(job), record.bytes);
  }
  return found;
}

template <class Task>
ExitStatus judge(const Options& options, const Console& console) {
  Dispatcher dispatcher(*options.kernel,
                        {.scheduler = options.scheduler,
                         .each = options.each,
                         .keys = options.table.empty() ? nullptr : KeyTable::open(options.table),
                         .pairing = options.pairing});
  Report report(console, {.json = options.json,
                          .success = Task::kSuccess,
                          .workers = fmt::format("{}, {}", options.kernel->name,
                                                 counted(dispatcher.threads(), "thread"))});
  std::deque<std::string> names;  // The pipeline refers to them.
  PipelineOf<Task> pipeline(
      [&](auto jobs, auto done) {
        (dispatcher.*Task::kSubmit)(std::move(jobs), std::move(done), {});
      },
      std::min(options.scheduler.max_batch, Task::kLargestUsefulBatch), dispatcher.threads(),
      report);

  for (const std::string& path : options.files) {
    const std::string& name = names.emplace_back(display_name(path));
    try {
      InputFile file(path, console);
      if (feed<Task>(file, name, options.pins, pipeline)) continue;
      pipeline.drain();
      report.warn(fmt::format("{}: no records", name));
    } catch (const records::InputError& error) {
      pipeline.drain();
      report.fail(fmt::format("{}: {}", name, error.what()));
    }
  }
  pipeline.drain();
  return report.finish();
}

}  // namespace

ExitStatus run_verify(const Options& options, const Console& console) {
  return judge<Verifying>(options, console);
}

ExitStatus run_pair(const Options& options, const Console& console) {
  const ExitStatus status = judge<Pairing>(options, console);
  if (!options.json && status == ExitStatus::kSuccess) tell(console, "--json prints the values");
  return status;
}

}  // namespace pairlane::cli
