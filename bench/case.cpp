#include "bench/case.h"

#include <fmt/core.h>

#include <algorithm>

namespace pairlane::bench {

std::string describe(const Case& subject) {
  return fmt::format("{} on {}, {} {}{}, batch {}, {} thread{}", subject.operation,
                     subject.scheme.empty() ? subject.curve : subject.scheme, subject.kernel,
                     subject.mode, subject.variant == "auto" ? "" : " " + subject.variant,
                     subject.batch, subject.threads, subject.threads == 1 ? "" : "s");
}

const Timing* find_timing(std::span<const Measurement> measurements, const Case& subject) {
  for (const Measurement& measurement : measurements) {
    if (measurement.subject == subject && measurement.timing) return &*measurement.timing;
  }
  return nullptr;
}

bool are_level(const Timing& a, const Timing& b) {
  constexpr double kLeastNoise = 0.02;
  const auto [less, more] = std::minmax(a.ns, b.ns);
  return a.spread && b.spread && more / less - 1 <= std::max(*a.spread + *b.spread, kLeastNoise);
}

}  // namespace pairlane::bench
