#pragma once

#include "cli/command_line.h"

namespace pairlane::cli {

// The pins, --keys and --each, for every command that judges records.
void add_verdict_options(CommandLine command);

}  // namespace pairlane::cli
