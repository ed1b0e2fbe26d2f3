#include "scheduler/cpus.h"

#include <omp.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <locale>
#include <sstream>
#include <string>

#include "base/os.h"

namespace pairlane {
namespace {

namespace fs = std::filesystem;

using Quota = std::optional<size_t>;

enum class CgroupVersion : uint8_t { kV1, kV2 };

Quota tighter(Quota a, Quota b) {
  if (a && b) return std::min(*a, *b);
  return a ? a : b;
}

bool lists_cpu_controller(const std::string& comma_separated) {
  return ("," + comma_separated + ",").find(",cpu,") != std::string::npos;
}

// Lines of /proc/self/cgroup are ID:CONTROLLERS:PATH, and version 2 lists no controllers.
std::optional<fs::path> own_cgroup(const fs::path& root, CgroupVersion version) {
  std::ifstream file(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string path;
  while (getline(file, id, ':') && getline(file, controllers, ':') && getline(file, path)) {
    if (version == CgroupVersion::kV2 ? controllers.empty() : lists_cpu_controller(controllers)) {
      return path;
    }
  }
  return std::nullopt;
}

// In the program's own locale, a space may join two numbers into one.
std::ifstream numbers_in(const fs::path& path) {
  std::ifstream file(path);
  file.imbue(std::locale::classic());
  return file;
}

// No limit is written as "max" in version 2, and as -1 in version 1.
Quota quota_in(const fs::path& folder, CgroupVersion version) {
  int64_t quota_us = 0;
  int64_t period_us = 0;
  if (version == CgroupVersion::kV2) {
    numbers_in(folder / "cpu.max") >> quota_us >> period_us;
  } else {
    numbers_in(folder / "cpu.cfs_quota_us") >> quota_us;
    numbers_in(folder / "cpu.cfs_period_us") >> period_us;
  }
  if (quota_us <= 0 || period_us <= 0) return std::nullopt;
  return (quota_us - 1) / period_us + 1;
}

// A line of /proc/self/mountinfo, as in proc(5).
struct Mount {
  explicit Mount(const std::string& line) {
    std::istringstream fields(line);
    std::string skipped;
    fields >> skipped >> skipped >> skipped >> subtree >> mount_point;
    while (skipped != "-" && fields) fields >> skipped;
    fields >> type >> skipped >> options;
  }

  std::string subtree;  // The part of the file system that the mount shows.
  std::string mount_point;
  std::string type;
  std::string options;
};

// Walks from the top of the mount down to this process's cgroup.
Quota quota_under(const fs::path& root, const Mount& mount, CgroupVersion version) {
  const std::optional<fs::path> cgroup = own_cgroup(root, version);
  if (!cgroup) return std::nullopt;

  fs::path folder = root / fs::path(mount.mount_point).relative_path();
  Quota quota = quota_in(folder, version);
  for (const fs::path& step : cgroup->lexically_relative(mount.subtree)) {
    if (step == "..") break;  // In some containers, the two paths have different origins.
    folder /= step;
    quota = tighter(quota, quota_in(folder, version));
  }
  return quota;
}

// When OpenMP binds threads, it confines the initial thread to its first place (OpenMP 5.0, section
// 6.4), so a mask no longer tells where a team will run. Places may overlap.
size_t cpus_for_a_team() {
  if (omp_get_proc_bind() == omp_proc_bind_false || omp_get_num_places() == 0) {
    return os::allowed_cpus();
  }
  int cpus = 0;
  for (int place = 0; place < omp_get_num_places(); ++place) cpus += omp_get_place_num_procs(place);
  return std::min(cpus, omp_get_num_procs());
}

}  // namespace

std::optional<size_t> cgroup_cpu_quota(const fs::path& root) {
  Quota quota;
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; getline(mounts, line);) {
    const Mount mount(line);
    if (mount.type == "cgroup2") {
      quota = tighter(quota, quota_under(root, mount, CgroupVersion::kV2));
    } else if (mount.type == "cgroup" && lists_cpu_controller(mount.options)) {
      quota = tighter(quota, quota_under(root, mount, CgroupVersion::kV1));
    }
  }
  return quota;
}

size_t usable_cpus() {
  const size_t cpus = std::max<size_t>(cpus_for_a_team(), 1);
  return std::min(cpus, cgroup_cpu_quota().value_or(cpus));
}

}  // namespace pairlane
