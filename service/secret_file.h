#pragma once

#include <string>

namespace pairlane::service {

// The one token in a file, without the white space around it. Throws std::runtime_error, with a
// message that names the file but shows nothing of what is in it.
std::string read_token_file(const std::string& path);

}  // namespace pairlane::service
