// The commands. Each throws, with a message for people, when it cannot go on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "cli/console.h"
#include "kernels/kernel.h"
#include "records/pins.h"
#include "scheduler/options.h"
#include "schemes/sample.h"

namespace pairlane::cli {

// The command line, checked. Each command reads its own part.
struct Options {
  std::vector<std::string> files;  // "-" is standard input.
  const Kernel* kernel = nullptr;
  SchedulerOptions scheduler;
  records::Pins pins;
  std::string table;  // The key table's file, if any.
  bool json = false;
  bool each = false;
  bool trusted = false;
  SampleOptions sample;
  uint64_t sample_count = 0;
};

using Command = ExitStatus (*)(const Options&, const Console&);

ExitStatus run_verify(const Options& options, const Console& console);
ExitStatus run_pair(const Options& options, const Console& console);
ExitStatus run_sample(const Options& options, const Console& console);
ExitStatus run_info(const Options& options, const Console& console);
ExitStatus run_keys_add(const Options& options, const Console& console);
ExitStatus run_keys_info(const Options& options, const Console& console);

}  // namespace pairlane::cli
