// How many threads this process can keep busy.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace pairlane {

// The CPUs in the calling thread's affinity mask, or in OpenMP's places if it binds threads to
// them; or the cgroup quota if that is less. At least 1.
size_t usable_cpus();

// The tightest CPU quota, rounded up, among this process's cgroups (v1 or v2) and their ancestors.
// `root` is where /proc and the cgroup mounts are looked for.
std::optional<size_t> cgroup_cpu_quota(const std::filesystem::path& root = "/");

}  // namespace pairlane
