#pragma once

#include "planner/refute/workload.h"

namespace skua::refute {

/// The state equation: however often each step is taken, what is used up must have been there or be made.
/// Says what is short. Empty if the books may balance, or if the task is too large.
std::optional<std::string> find_imbalance(const Analysis& analysis, const Needs& needs,
                                          std::span<const Resource> resources);

}  // namespace skua::refute
