#pragma once

#include <cstddef>
#include <cstdint>

namespace pairlane {

enum class Group : uint8_t { kG1, kG2 };

template <size_t Degree>
inline constexpr Group kGroupOfDegree = Degree == 1 ? Group::kG1 : Group::kG2;

// Calls work<degree>().
auto with_degree(Group group, const auto& work) {
  return group == Group::kG1 ? work.template operator()<1>() : work.template operator()<2>();
}

}  // namespace pairlane
