#pragma once

#include <string>
#include <vector>

#include "cli/commands.h"

namespace pairlane::cli {

struct Invocation {
  Command command = nullptr;  // Null if the user asked for `text`: the help or the version.
  Options options;
  std::string text;
};

// Also reads PAIRLANE_KERNEL. Throws std::invalid_argument, with a message for people.
Invocation parse_arguments(const std::vector<std::string>& arguments);

}  // namespace pairlane::cli
