// Each family of commands declares itself, and runs, in a file of its own.
#pragma once

#include "cli/command_line.h"

namespace pairlane::cli {

void add_verify_command(CommandLine program);
void add_pair_command(CommandLine program);
void add_call_command(CommandLine program);
void add_sample_command(CommandLine program);
void add_keys_commands(CommandLine program);
void add_curve_commands(CommandLine program);
void add_bench_commands(CommandLine program);
void add_service_commands(CommandLine program);
void add_info_command(CommandLine program);

}  // namespace pairlane::cli
