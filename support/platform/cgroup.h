#pragma once

// The limits that a container or a scheduler has put on this process, under either version of Linux's control
// groups.

#include <cstddef>
#include <filesystem>
#include <optional>

namespace skua {

struct GroupLimits {
  std::optional<std::size_t> memory_bytes;
  std::optional<std::size_t> cores;  ///< Rounded up.
};

/// The tightest of the process's own group and those above it. `root` is where /proc and /sys are.
GroupLimits read_group_limits(const std::filesystem::path& root);
/// Read once.
const GroupLimits& group_limits();

}  // namespace skua
