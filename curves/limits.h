// The BN curves for which the engine's bounds are proved.
#pragma once

namespace pairlane::curves {

inline constexpr int kMinBits = 128;
inline constexpr int kMaxBits = 638;
inline constexpr int kMinBeta = -31;
inline constexpr int kMaxXiSize = 512;

}  // namespace pairlane::curves
