#pragma once

// What is refused because it could never be finished. docs/command-line.md lists the limits.

#include "planner/pddl/model.h"
#include "support/diagnostic.h"

namespace skua::pddl {

inline constexpr std::size_t kMaxGroundOperators = 20'000'000;
inline constexpr std::size_t kMaxQuantifiedInstances = 100'000'000;

/// Throws InputError if `count` is more than kMaxGroundOperators.
void check_operator_count(const Task& task, const Schema& culprit, double count);

/// Reports each formula whose nested quantifiers range over more than kMaxQuantifiedInstances.
void check_quantifiers(const Task& task, const SourceFile& problem, Diagnostics& diagnostics);

}  // namespace skua::pddl
