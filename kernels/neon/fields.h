#pragma once

#include "kernels/common/fma_field.h"
#include "kernels/neon/lanes.h"

namespace pairlane::fields {

struct Neon : FmaFields<neon::Lanes> {};

}  // namespace pairlane::fields
