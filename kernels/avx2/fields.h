#pragma once

#include "kernels/avx2/lanes.h"
#include "kernels/common/fma_field.h"

namespace pairlane::fields {

struct Avx2 : FmaFields<avx2::Lanes> {};

}  // namespace pairlane::fields
