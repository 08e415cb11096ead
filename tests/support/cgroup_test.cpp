#include "support/platform/cgroup.h"

#include "support/atomic_write.h"
#include "support/files.h"
#include "tests/catch.h"
#include "tests/helpers.h"

TEST_CASE("The tightest limits of a control group and its parents hold, in either version", "[support]") {
  const skua::testing::ScratchFolder root;
  const auto put = [&](const std::string& name, std::string_view text) {
    skua::make_folder(std::filesystem::path(root.path(name)).parent_path());
    skua::write_atomically(root.path(name), text);
  };
  CHECK(!skua::read_group_limits(root.path()).memory_bytes);
  if (GENERATE(1, 2) == 2) {
    put("proc/self/cgroup", "0::/slurm/job:7\n");
    const bool is_throttled = GENERATE(false, true);
    put("sys/fs/cgroup/slurm/memory.max", is_throttled ? "4000\n" : "3000\n");
    put("sys/fs/cgroup/slurm/memory.high", is_throttled ? "3000\n" : "max\n");
    put("sys/fs/cgroup/slurm/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/slurm/job:7/memory.max", "max\n");
    put("sys/fs/cgroup/slurm/job:7/cpu.max", "150000 100000\n");
  } else {
    put("proc/self/cgroup", "5:memory:/job\n4:cpu,cpuacct:/job\n3:pids:/job\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    put("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "3000\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "200000\n");
    put("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  }
  const skua::GroupLimits limits = skua::read_group_limits(root.path());
  CHECK(limits.memory_bytes == 3000);
  CHECK(limits.cores == 2);
}
