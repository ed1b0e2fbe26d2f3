// Writing to the console. Writes are whole and unbuffered, so a failure is never found late.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cli/console.h"

namespace pairlane::cli {

// To standard output. Throws std::runtime_error on a full disk, a closed pipe and the like.
void print(const Console& console, std::string_view text);

// To standard error, as it is. A failure is ignored, there being nowhere left to report it.
void print_aside(const Console& console, std::string_view text);

// "pairlane: MESSAGE" on standard error, with control characters escaped.
void tell(const Console& console, std::string_view message);

// "1,024"
std::string grouped(uint64_t number);
// "1 key", "1,024 keys"
std::string counted(uint64_t number, std::string_view noun);

}  // namespace pairlane::cli
