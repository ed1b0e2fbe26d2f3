// Files to records, records through the dispatcher, results to the report.
#pragma once

#include <algorithm>
#include <utility>

#include "cli/options.h"
#include "cli/pipeline.h"
#include "cli/report.h"
#include "records/judging.h"
#include "records/sink.h"

namespace pairlane::cli {

// Hands each file's records to the sink, and finishes the report. An empty or unreadable file is
// reported after the results that precede it, and fails the run without stopping it.
ExitStatus feed(const std::vector<std::string>& paths, const records::Dialect& dialect,
                records::Sink& sink, Report& report);

// The Task is a kind of record, from records/judging.h. `success` is as in Report::Style.
template <class Task>
ExitStatus judge(const Options& options, std::string_view success,
                 size_t largest_useful_batch = SIZE_MAX) {
  DispatcherOptions chosen = options.dispatcher;
  chosen.keys = options.open_key_table();
  Dispatcher dispatcher(*options.kernel, chosen);
  Report report({.json = options.json,
                 .success = success,
                 .workers = std::string(options.kernel->name) + ", " +
                            counted(dispatcher.threads(), "thread")});
  Pipeline<typename Task::Job, typename Task::Result> pipeline(
      [&](const auto& record, auto& label) {
        return Task::kRead(record, options.*Task::kPins, label);
      },
      [&](auto jobs, auto done) {
        (dispatcher.*Task::kSubmit)(std::move(jobs), std::move(done), {});
      },
      std::min(chosen.scheduler.max_batch, largest_useful_batch), dispatcher.threads(), report);
  return feed(options.files, Task::kDialect(), pipeline, report);
}

}  // namespace pairlane::cli
