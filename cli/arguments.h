// The program as a whole: its commands, and the defaults that they share.
#pragma once

#include <string>
#include <vector>

#include "cli/command_line.h"

namespace pairlane::cli {

extern const char* const kProgramDescription;
extern const char* const kProgramHelp;

void add_commands(CommandLine program);
Options with_defaults(const Choices& choices);

struct Invocation {
  Command command = nullptr;  // Null if the user asked for `text`: the help or the version.
  Options options;
  std::string text;
};

// Also reads PAIRLANE_KERNEL. Throws std::invalid_argument, with a message for people.
Invocation parse_arguments(const std::vector<std::string>& arguments);

}  // namespace pairlane::cli
