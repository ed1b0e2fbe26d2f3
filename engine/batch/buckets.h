// Pippenger's method. Terms whose scalars have the same digit in the same place are added up in a
// bucket. The buckets are terms again, with one digit each, and are sorted by narrower digits in
// turn, down to single bits. So all additions but the last few hundred are affine sums of lists.
#pragma once

#include "engine/batch/backend.h"

namespace pairlane {

// The sum of a list of multiples is that of 2^j times its plane j.
template <size_t Degree>
using Planes = std::vector<NativePoint<Degree>>;

// Plane j is the list's sum with the magnitude of every half cut down to its bit j. There are as
// many as the longest half has bits.
template <size_t Degree>
std::vector<Planes<Degree>> bit_planes(const Backend& backend, ListViews<Multiple<Degree>> lists,
                                       const ParallelFor& parallel_for = nullptr);

template <size_t Degree>
std::vector<NativePoint<Degree>> sum_planes(const Backend& backend,
                                            std::span<const Planes<Degree>> planes,
                                            const ParallelFor& parallel_for = nullptr);

// The sum of each list. The memory that this takes is bounded, however long they are.
template <size_t Degree>
std::vector<NativePoint<Degree>> sum_by_buckets(const Backend& backend,
                                                ListViews<Multiple<Degree>> lists,
                                                const ParallelFor& parallel_for);

}  // namespace pairlane
