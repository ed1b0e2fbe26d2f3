// `serve`, `worker` and `submit`. A build without the service has them too, and they say so.
#pragma once

#include "cli/command_line.h"

namespace pairlane::cli {

void add_service_commands(CommandLine program);

ExitStatus run_serve(const Options& options, const Console& console);
ExitStatus run_worker(const Options& options, const Console& console);
ExitStatus run_submit(const Options& options, const Console& console);

}  // namespace pairlane::cli
