// One lane of a vector in memory, for the rare work that treats lanes differently.
#pragma once

#include <cstddef>
#include <cstring>

namespace pairlane {

template <class Word, class Vector>
Word get_lane(const Vector& vector, int lane) {
  Word word;
  std::memcpy(&word, reinterpret_cast<const std::byte*>(&vector) + lane * sizeof(Word),
              sizeof(Word));
  return word;
}

template <class Word, class Vector>
void set_lane(Vector& vector, int lane, Word word) {
  std::memcpy(reinterpret_cast<std::byte*>(&vector) + lane * sizeof(Word), &word, sizeof(Word));
}

}  // namespace pairlane
