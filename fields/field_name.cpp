#include "fields/field_name.h"

#include <algorithm>
#include <array>
#include <utility>

namespace pairlane {
namespace {

// All that Unicode's case folding, or Java's, turns into ASCII letters.
constexpr auto kFolds =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"\u00df", "ss"},
                                                                  {"\u0130", "i"},
                                                                  {"\u0131", "i"},
                                                                  {"\u017f", "s"},
                                                                  {"\u1e9e", "ss"},
                                                                  {"\u212a", "k"},
                                                                  {"\ufb00", "ff"},
                                                                  {"\ufb01", "fi"},
                                                                  {"\ufb02", "fl"},
                                                                  {"\ufb03", "ffi"},
                                                                  {"\ufb04", "ffl"},
                                                                  {"\ufb05", "st"},
                                                                  {"\ufb06", "st"}});

// More than any field's name takes, however it is folded.
constexpr size_t kLongestNameBytes = 96;

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
char small_letter(char c) { return is_capital(c) ? static_cast<char>(c - 'A' + 'a') : c; }

// Removes the letters from the start of `field`, if they stand there.
bool take_letters(std::string_view& field, std::string_view letters) {
  return std::ranges::all_of(letters, [&](char letter) {
    if (field.starts_with('_')) field.remove_prefix(1);
    if (field.empty() || small_letter(field.front()) != small_letter(letter)) return false;
    field.remove_prefix(1);
    return true;
  });
}

// Removes the first character, and returns the letters that it stands for.
std::string_view take_character(std::string_view& text) {
  std::pair first(text.substr(0, 1), text.substr(0, 1));
  for (const auto& fold : kFolds) {
    if ((text.front() & 0x80) == 0) break;
    if (text.starts_with(fold.first)) first = fold;
  }
  text.remove_prefix(first.first.size());
  return first.second;
}

}  // namespace

NameMatch match_name(std::string_view given, std::string_view field) {
  if (given == field) return NameMatch::kSpelling;
  // Databases mark their own members so, as in _id.
  if (given.starts_with('_')) return NameMatch::kNone;

  const bool is_cut = given.size() > kLongestNameBytes;
  bool plain = true;
  std::string_view rest = field;
  // A parser in C ends a name at its first NUL.
  for (given = given.substr(0, kLongestNameBytes); !given.empty() && given.front() != '\0';) {
    const char c = given.front();
    const std::string_view letters = take_character(given);
    if (c != '_' && c != '-' && c != ' ') {
      if (!take_letters(rest, letters)) return NameMatch::kNone;
      plain = plain && (c & 0x80) == 0;
    } else if (rest.starts_with('_')) {
      rest.remove_prefix(1);
    } else {
      plain = plain && !rest.empty() && rest != field && is_capital(rest.front());
    }
  }
  // A long run of separators may hide the rest.
  if (is_cut && given.empty() && rest != field) return NameMatch::kLookalike;
  if (!rest.empty()) return NameMatch::kNone;
  return plain && given.empty() ? NameMatch::kSpelling : NameMatch::kLookalike;
}

bool have_one_case(std::string_view word, std::string_view name) {
  const auto both = [&](const auto& test) { return test(word) && test(name); };
  const auto is_small = [](std::string_view text) {
    return std::ranges::none_of(text, is_capital);
  };
  return (is_small(word) && is_small(name.substr(0, 1))) ||
         both([](std::string_view text) { return std::ranges::all_of(text, is_capital); }) ||
         both([&](std::string_view text) { return !is_small(text) && is_small(text.substr(1)); });
}

}  // namespace pairlane
