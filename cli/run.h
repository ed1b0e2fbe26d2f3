#pragma once

#include <string>
#include <vector>

#include "cli/console.h"

namespace pairlane::cli {

// The whole program. The arguments exclude its name. Every failure becomes a message and a status.
ExitStatus run(const std::vector<std::string>& arguments, const Console& console);

}  // namespace pairlane::cli
