// How names are compared: in any case, and in snake_case, kebab-case or camelCase alike.
#pragma once

#include <cstdint>
#include <string_view>

namespace pairlane {

enum class NameMatch : uint8_t {
  kNone,
  kLookalike,  // Some parsers would take it for the field, and others would not.
  kSpelling,
};

// The field's name is ASCII, with _ between its words or a capital at the start of each.
NameMatch match_name(std::string_view given, std::string_view field);

// Whether both names are in capitals, or both start with their only capital, or the word is in
// small letters beside a name that starts with one, as in camelCase.
bool have_one_case(std::string_view word, std::string_view name);

}  // namespace pairlane
