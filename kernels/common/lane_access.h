// The rare work that treats lanes differently: one lane of a vector in memory, and integers on
// their way in.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "engine/numbers/plain.h"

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

// The words of an integer of at most that many bits in each lane.
template <class Vector, int Bits>
using WordsInLanes = std::array<Vector, std::min((Bits + 63) / 64, Integer::kWords)>;

template <class Words>
Words deal_words(const auto& word_of_lane) {
  constexpr int kLanes = sizeof(typename Words::value_type) / sizeof(uint64_t);
  Words words;
#pragma GCC unroll 8
  for (int lane = 0; lane < kLanes; ++lane) {
#pragma GCC unroll 10
    for (size_t i = 0; i < words.size(); ++i)
      set_lane<uint64_t>(words[i], lane, word_of_lane(lane, i));
  }
  return words;
}

// `Count` of their bits, from bit `First` upward.
template <int First, int Count, class Vector, size_t N>
Vector bits_of(const std::array<Vector, N>& words) {
  constexpr size_t kWord = First / 64;
  constexpr int kInWord = std::min(Count, 64 - First % 64);
  Vector bits = Vector::all(0);
  if constexpr (kWord < N) {
    bits = words[kWord].template shifted_right<First % 64>() &
           Vector::all((uint64_t{1} << kInWord) - 1);
  }
  if constexpr (kInWord < Count && kWord + 1 < N) {
    bits = bits | (words[kWord + 1].template shifted_left<kInWord>() &
                   Vector::all((uint64_t{1} << Count) - 1));
  }
  return bits;
}

// Calls put(i, digit) for so many of their digits.
template <int RadixBits, int Count>
void for_each_digit(const auto& words, const auto& put) {
  [&]<int... I>(std::integer_sequence<int, I...>) {
    (put(I, bits_of<RadixBits * I, RadixBits>(words)), ...);
  }(std::make_integer_sequence<int, Count>{});
}

}  // namespace pairlane
