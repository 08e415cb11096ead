#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace skua::refute {

/// Places among some goals, in order.
using Subset = std::vector<std::size_t>;

/// Of `count` goals that conflict, as few as are shown to conflict too. It first finds a set from which none
/// can be dropped, and then tries all smaller ones. It stops early once `conflicts` gives no answer.
Subset smallest_conflict(std::size_t count,
                         const std::function<std::optional<bool>(const Subset&)>& conflicts);

}  // namespace skua::refute
