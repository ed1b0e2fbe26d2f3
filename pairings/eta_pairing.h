// The part of pairings/pairing.h that is about eta curves.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pairings/pairing.h"

namespace pairlane {

// Why the curve cannot run as asked, for people. Empty if it can.
std::optional<std::string> eta_obstacle(const Kernel& kernel, const eta::Curve& curve,
                                        const PairOptions& options);

// The product of each list's pairings, where there is no obstacle. A malformed outcome's position
// is that of the factor.
std::vector<PairResult> eta_products(const Kernel& kernel, const eta::Curve& curve,
                                     std::span<const std::vector<FactorView>> lists,
                                     const PairOptions& options, const ParallelFor& parallel_for);

// x and then y, as PointInput takes them.
Bytes eta_point_bytes(const eta::Curve& curve, const eta::Point& point);

// As sample_pairs() in schemes/sampling.h.
std::vector<PairRequest> sample_eta_pairs(const Kernel& kernel, const eta::Curve& curve,
                                          uint64_t seed, uint64_t first, size_t count);

}  // namespace pairlane
