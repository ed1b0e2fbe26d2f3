// The study's tables and plots, all computed from its measurements.
#pragma once

#include <span>
#include <vector>

#include "bench/host.h"
#include "bench/report/page.h"
#include "bench/study/plan.h"

namespace pairlane::bench {

inline constexpr std::string_view kStudyTitle = "Horizontal or vertical SIMD?";

std::vector<Section> study_sections(const Plan& plan, std::span<const Measurement> measurements,
                                    const Host& host);

}  // namespace pairlane::bench
