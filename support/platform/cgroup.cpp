#include "support/platform/cgroup.h"

#include <algorithm>
#include <fstream>

#include "support/text.h"

namespace skua {
namespace {

void tighten(std::optional<std::size_t>& limit, long long value) {
  if (value > 0) limit = std::min(limit.value_or(SIZE_MAX), static_cast<std::size_t>(value));
}

/// A limit that is missing, or is `max` or -1, leaves a number that is not positive.
void read_limits_in(const std::filesystem::path& group, GroupLimits& limits) {
  // Past memory.high a process is not killed, but slowed to a crawl.
  for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    long long bytes = 0;
    std::ifstream(group / name) >> bytes;
    tighten(limits.memory_bytes, bytes);
  }
  long long quota_us = 0;
  long long period_us = 0;
  std::ifstream(group / "cpu.max") >> quota_us >> period_us;
  std::ifstream(group / "cpu.cfs_quota_us") >> quota_us;
  std::ifstream(group / "cpu.cfs_period_us") >> period_us;
  if (quota_us > 0 && period_us > 0) tighten(limits.cores, (quota_us + period_us - 1) / period_us);
}

}  // namespace

GroupLimits read_group_limits(const std::filesystem::path& root) {
  GroupLimits limits;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const std::vector<std::string_view> parts = split(line, ':');
    if (parts.size() < 3) continue;
    const std::vector<std::string_view> controllers = split(parts[1], ',');
    if (!parts[1].empty() &&
        std::ranges::count(controllers, "memory") + std::ranges::count(controllers, "cpu") == 0)
      continue;
    std::filesystem::path group = root / "sys/fs/cgroup" / parts[1];
    read_limits_in(group, limits);
    for (const std::filesystem::path& name :
         std::filesystem::path(line.substr(parts[0].size() + parts[1].size() + 2)).relative_path())
      read_limits_in(group /= name, limits);
  }
  return limits;
}

const GroupLimits& group_limits() {
  static const GroupLimits limits = read_group_limits("/");
  return limits;
}

}  // namespace skua
