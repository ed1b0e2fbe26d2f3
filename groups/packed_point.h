// A BLS12-381 point as key tables and decoded values hold it, and as op::PackedSum takes it: affine
// x and then y, as plain residues. All zeros is infinity.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "engine/numbers/plain.h"
#include "groups/group.h"

namespace pairlane {

// They are little-endian.
inline constexpr size_t kWordsPerResidue = 6;

constexpr size_t words_per_key(Group group) {
  return (group == Group::kG1 ? 2 : 4) * kWordsPerResidue;
}

using PackedPoint = const uint64_t*;

template <size_t Degree>
void pack(const Point<Degree>& point, uint64_t* words) {
  for (const Residues<Degree>* coordinate : {&point.x, &point.y}) {
    for (const Integer& residue : *coordinate) {
      words = std::copy_n(residue.words.begin(), kWordsPerResidue, words);
    }
  }
}

template <size_t Degree>
Point<Degree> unpack(PackedPoint words) {
  Point<Degree> point;
  for (Residues<Degree>* coordinate : {&point.x, &point.y}) {
    for (Integer& residue : *coordinate) {
      std::copy_n(words, kWordsPerResidue, residue.words.begin());
      words += kWordsPerResidue;
    }
  }
  return point;
}

}  // namespace pairlane
