#include "scheduler/cpus.h"

#include <gtest/gtest.h>
#include <sched.h>

#include <locale>
#include <string>
#include <thread>

#include "tests/scratch_folder.h"

namespace pairlane {
namespace {

constexpr std::string_view kV2Mounts =
    "22 1 254:0 / / rw,relatime shared:1 - ext4 /dev/vda rw\n"
    "30 22 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";

// As a container sees them: each mount starts at the container's own cgroup.
constexpr std::string_view kV1Mounts =
    "31 22 0:27 /box/7 /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
    "32 22 0:28 /box/7 /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n";

class Cgroups : public testing::Test {
 protected:
  void write(const std::string& name, std::string_view contents) const {
    write_file(root_.path() / name, contents);
  }
  [[nodiscard]] std::optional<size_t> quota() const { return cgroup_cpu_quota(root_.path()); }

 private:
  ScratchFolder root_;
};

TEST_F(Cgroups, NoneMeansNoQuota) { EXPECT_EQ(quota(), std::nullopt); }

TEST_F(Cgroups, Version2TakesTheTightestAncestorAndRoundsUp) {
  write("proc/self/mountinfo", kV2Mounts);
  write("proc/self/cgroup", "0::/pods/pod 1/app\n");
  write("sys/fs/cgroup/pods/pod 1/app/cpu.max", "max 100000\n");
  EXPECT_EQ(quota(), std::nullopt);
  write("sys/fs/cgroup/pods/pod 1/app/cpu.max", "400000 100000\n");
  EXPECT_EQ(quota(), 4U);
  write("sys/fs/cgroup/pods/cpu.max", "125000 50000\n");
  EXPECT_EQ(quota(), 3U);
}

TEST_F(Cgroups, Version2InANamespaceHasItsQuotaAtTheTop) {
  write("proc/self/mountinfo", kV2Mounts);
  write("proc/self/cgroup", "0::/\n");
  write("sys/fs/cgroup/cpu.max", "10000 100000\n");
  EXPECT_EQ(quota(), 1U);
}

TEST_F(Cgroups, Version1ReadsTheCpuController) {
  write("proc/self/mountinfo", kV1Mounts);
  write("proc/self/cgroup", "5:cpuset:/elsewhere\n4:cpu,cpuacct:/box/7/app\n");
  write("sys/fs/cgroup/cpu,cpuacct/app/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/cpu,cpuacct/app/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(quota(), std::nullopt);
  write("sys/fs/cgroup/cpu,cpuacct/app/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(quota(), 2U);
}

TEST_F(Cgroups, WhatCannotBeReadIsNoQuota) {
  write("proc/self/mountinfo", "nonsense\n\n" + std::string(kV2Mounts));
  write("proc/self/cgroup", "0::/\n");
  for (const char* text : {"", "5", "100000 0", "0 100000", "many few"}) {
    write("sys/fs/cgroup/cpu.max", text);
    EXPECT_EQ(quota(), std::nullopt) << text;
  }
}

TEST_F(Cgroups, TheProgramsLocaleDoesNotMatter) {
  struct French : std::numpunct<char> {
    [[nodiscard]] char do_thousands_sep() const override { return ' '; }
    [[nodiscard]] std::string do_grouping() const override { return "\3"; }
  };
  write("proc/self/mountinfo", kV2Mounts);
  write("proc/self/cgroup", "0::/\n");
  write("sys/fs/cgroup/cpu.max", "200000 100000\n");
  const std::locale usual = std::locale::global({std::locale::classic(), new French});
  EXPECT_EQ(quota(), 2U);
  std::locale::global(usual);
}

TEST(UsableCpus, FollowTheAffinityMask) {
  std::jthread([] {
    cpu_set_t here{};
    CPU_SET(sched_getcpu(), &here);
    ASSERT_EQ(sched_setaffinity(0, sizeof(here), &here), 0);
    EXPECT_EQ(usable_cpus(), 1U);
  }).join();
}

}  // namespace
}  // namespace pairlane
