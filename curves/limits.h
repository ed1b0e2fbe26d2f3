// The BN curves that the engine promises to compute on, and is tested on.
#pragma once

#include "engine/curves/shape.h"

namespace pairlane::curves {

inline constexpr int kMinBits = AnyBnShape::kMinBits;
inline constexpr int kMaxBits = AnyBnShape::kMaxBits;

}  // namespace pairlane::curves
