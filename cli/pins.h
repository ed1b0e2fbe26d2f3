// The options that say what records must be, which several commands have.
#pragma once

#include <string_view>
#include <vector>

#include "cli/command_line.h"

namespace pairlane::cli {

Option add_pin(CommandLine command, const OptionInfo& pin);
Option add_scheme(CommandLine command, std::string_view help);
Option add_sample_option(CommandLine command, const SchemeOption& option);

// The pins, --keys and --each, for every command that judges records.
void add_verdict_options(CommandLine command);

Option add_curve(CommandLine command, Text name, Text placeholder, Text help);
// --curve and --curve-file, which exclude each other.
std::vector<Option> add_curve_pin(CommandLine command, Text help);

// Verifies the curve. Throws std::runtime_error, with the file's name.
const Curve& read_curve(Text path);

// Reads the curve file, if there is one. A pinned curve that cannot run as asked is refused here,
// before any record is read.
void pin_curve(Options& options);

}  // namespace pairlane::cli
