#pragma once

#include "kernels/avx512f/lanes.h"
#include "kernels/common/fma_field.h"

namespace pairlane::fields {

struct Avx512f : FmaFields<avx512f::Lanes> {};

// For tests, which compile it outside a region.
struct Avx512fSimde : Avx512f {};

}  // namespace pairlane::fields
