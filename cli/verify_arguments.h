#pragma once

#include "cli/command_line.h"

namespace pairlane::cli {

// The options that fill Options::pins, for every command that judges records.
void add_pin_options(CommandLine command);

}  // namespace pairlane::cli
