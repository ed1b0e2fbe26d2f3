// Points to and from the words that op::PackedSum takes.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/batch/operations.h"

namespace pairlane {

using PackedPoint = const uint64_t*;

template <size_t Degree>
void pack(const Point<Degree>& point, uint64_t* words) {
  for (const Residues<Degree>* coordinate : {&point.x, &point.y}) {
    for (const Integer& residue : *coordinate) {
      words = std::copy_n(residue.words.begin(), kWordsInPackedResidue, words);
    }
  }
}

template <size_t Degree>
Point<Degree> unpack(PackedPoint words) {
  Point<Degree> point;
  for (Residues<Degree>* coordinate : {&point.x, &point.y}) {
    for (Integer& residue : *coordinate) {
      std::copy_n(words, kWordsInPackedResidue, residue.words.begin());
      words += kWordsInPackedResidue;
    }
  }
  return point;
}

}  // namespace pairlane
