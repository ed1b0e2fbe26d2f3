// Everything that can be timed, and whether it can be timed here.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "bench/case.h"
#include "bench/host.h"
#include "bench/workloads/workload.h"

namespace pairlane::bench {

using Names = std::vector<std::string>;

// An operation may have one for prime curves and another for eta curves.
std::span<const Workload> all_workloads();

// Those of every architecture: scalar, and then the others from the slowest.
Names kernel_names();

// From now on its name stands for the curve, which must last for ever. False if the name means
// something else already. Not thread-safe.
[[nodiscard]] bool add_curve(const Curve& curve);
Names curve_names();
std::string curve_of_scheme(std::string_view scheme);
std::string_view level_of(std::string_view operation);
// log2 of the size of the base field.
int field_bits(std::string_view curve);

// Null if the operation does not exist with the case's curve, scheme and variant.
const Workload* find_workload(const Case& subject);

// Whether pairlane has the case at all. A kernel that cannot run here gets the benefit of the
// doubt, and one of another architecture is taken to have what any of this build has.
bool exists(const Case& subject);

// A sentence for each of the modes that a prime curve lacks, where a kernel that runs here has it.
Names absent_modes(const Names& curves, const Names& kernels, const Names& modes);

// The job, or why it cannot be timed on this host.
std::variant<Job, std::string> prepare(const Case& subject, const Host& host);

}  // namespace pairlane::bench
