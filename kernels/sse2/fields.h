#pragma once

#include "kernels/common/fma_field.h"
#include "kernels/sse2/lanes.h"

namespace pairlane::fields {

struct Sse2 : FmaFields<sse2::Lanes> {};

}  // namespace pairlane::fields
