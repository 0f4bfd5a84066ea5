#include "service/server/container_limits.h"

#include <optional>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "service/host/cgroups.h"
#include "sim/batch/executor.h"
#include "tests/service/server/scratch_folder.h"

namespace lanesim::server {
namespace {

using host::DefaultThreads;
using host::ReadContainerLimits;
using ::testing::FieldsAre;

constexpr char kUnifiedMount[] =
    "30 23 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n";

TEST(ContainerLimitsTest, IsUnlimitedWithoutControlGroups) {
  EXPECT_THAT(ReadContainerLimits(ScratchFolder().path()),
              FieldsAre(std::nullopt, std::nullopt));
}

TEST(ContainerLimitsTest, ReadsAContainersOwnNamespace) {
  const ScratchFolder root;
  root.Put("proc/self/cgroup", "0::/\n");
  root.Put("proc/self/mountinfo", kUnifiedMount);
  root.Put("sys/fs/cgroup/cpu.max", "max 100000\n");
  root.Put("sys/fs/cgroup/memory.max", "max\n");
  EXPECT_THAT(ReadContainerLimits(root.path()),
              FieldsAre(std::nullopt, std::nullopt));
  root.Put("sys/fs/cgroup/cpu.max", "250000 100000\n");
  root.Put("sys/fs/cgroup/memory.max", "4096\n");
  EXPECT_THAT(ReadContainerLimits(root.path()), FieldsAre(2.5, 4096));
}

TEST(ContainerLimitsTest, TakesTheTightestOfNestedGroups) {
  const ScratchFolder root;
  root.Put("proc/self/cgroup", "0::/pods/pod:1/box\n");
  root.Put("proc/self/mountinfo", kUnifiedMount);
  root.Put("sys/fs/cgroup/pods/cpu.max", "800000 100000\n");
  root.Put("sys/fs/cgroup/pods/memory.max", "9000\n");
  root.Put("sys/fs/cgroup/pods/other/cpu.max", "1000 100000\n");
  root.Put("sys/fs/cgroup/pods/pod:1/cpu.max", "150000 50000\n");
  root.Put("sys/fs/cgroup/pods/pod:1/box/cpu.max", "400000 100000\n");
  root.Put("sys/fs/cgroup/pods/pod:1/box/memory.max", "5000\n");
  EXPECT_THAT(ReadContainerLimits(root.path()), FieldsAre(3.0, 5000));
}

TEST(ContainerLimitsTest, ReadsVersionOneWhereOnlyASubtreeIsMounted) {
  const ScratchFolder root;
  root.Put("proc/self/cgroup",
           "5:cpuset:/\n4:memory:/docker/a\n3:cpu,cpuacct:/docker/a/b\n0::/\n");
  root.Put("proc/self/mountinfo",
           "1 0 0:1 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n"
           "2 0 0:2 /docker/a /cg/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
           "3 0 0:3 /docker/a /cg/my\\040memory rw - cgroup cgroup rw,memory\n"
           "4 0 0:3 /docker/z /cg/other rw - cgroup cgroup rw,memory\n");
  root.Put("cg/cpu/cpu.cfs_quota_us", "50000\n");
  root.Put("cg/cpu/cpu.cfs_period_us", "100000\n");
  root.Put("cg/cpu/b/cpu.cfs_quota_us", "-1\n");
  root.Put("cg/cpu/b/cpu.cfs_period_us", "100000\n");
  root.Put("cg/my memory/memory.limit_in_bytes", "8192\n");
  root.Put("cg/other/memory.limit_in_bytes", "1\n");
  EXPECT_THAT(ReadContainerLimits(root.path()), FieldsAre(0.5, 8192));
}

TEST(ContainerLimitsTest, SetsTheDefaults) {
  EXPECT_EQ(DefaultThreads({.cores = 0.1}), 1);
  EXPECT_EQ(DefaultThreads({.cores = 1.9}), 1);
  EXPECT_EQ(DefaultThreads({.cores = 1e12}), batch::DefaultThreadCount());
  EXPECT_EQ(DefaultThreads({}), batch::DefaultThreadCount());
  EXPECT_EQ(DefaultCallMemory(1000, {.memory_bytes = 600}), 300);
  EXPECT_EQ(DefaultCallMemory(1000, {.memory_bytes = 6000}), 1000);
  EXPECT_EQ(DefaultCallMemory(1000, {}), 1000);
}

}  // namespace
}  // namespace lanesim::server
