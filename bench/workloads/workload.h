// An operation that can be timed, and what the files that define some have in common.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "bench/case.h"
#include "dispatch/eta_kernel.h"
#include "pairings/pairing_curve.h"

namespace pairlane::bench {

inline constexpr std::string_view kSameMessageFlag = "same-message";

// Where an operation exists.
enum class Domain : uint8_t {
  kPrimeCurves,
  kPrimeCurvesWithoutSimd,
  kBls12Curves,
  kEtaCurves,
  kSchemes,
  kSchemesOfOneMessage,  // Those whose samples have kSameMessageFlag.
  kOneScheme,            // The workload's own.
};

struct Workload {
  std::string_view operation;
  std::string_view level;
  Domain domain;
  // Takes the kernel and its mode from the argument, and the rest from the case.
  std::function<Job(const Case&, const Kernel&)> prepare;
  std::vector<std::string_view> variants = {};     // Besides "auto".
  std::string_view scheme = {};                    // For Domain::kOneScheme.
  size_t (*largest_batch)(const Case&) = nullptr;  // If its inputs are large.
};

std::vector<Workload> prime_workloads();
std::vector<Workload> multi_scalar_workloads();
std::vector<Workload> eta_workloads();
std::vector<Workload> verification_workloads();

// A batch repeats this many inputs, so that their answers are quick to find. It is coprime to every
// number of lanes. Verifications, where repeats would save work, have none.
inline constexpr size_t kDistinctInputs = 9;

// A built-in curve, or one from add_curve(). Null if there is none.
PairingCurve curve_named(std::string_view name);

// Another kernel, which gives the answers that this one must match.
const Kernel& witness_for(const Kernel& kernel);

Multiplier multiplier_of(const Case& subject);

template <class T>
std::vector<T> cycled(const std::vector<T>& distinct, size_t count) {
  std::vector<T> all;
  all.reserve(count);
  for (size_t i = 0; i < count; ++i) all.push_back(distinct[i % distinct.size()]);
  return all;
}

}  // namespace pairlane::bench
