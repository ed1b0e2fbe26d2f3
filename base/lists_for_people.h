// Lists in messages: "a, b, c".
#pragma once

#include <string>
#include <string_view>

namespace pairlane {

inline void append_to_list(std::string& list, std::string_view entry) {
  if (!list.empty()) list += ", ";
  list += entry;
}

}  // namespace pairlane
