#pragma once

// The three fields of a durative action, sorted by the time that each part speaks of.

#include <optional>

#include "planner/pddl/scope.h"

namespace skua::pddl {

enum class Timing { at_start, over_all, at_end };

/// Tells `(at start (...))` from an atom of a predicate called `at`.
std::optional<Timing> timing_of(const Syntax& form);

void read_duration(Scope& scope, const Syntax& form, DurativeAction& action);
void read_timed_condition(Scope& scope, const Syntax& form, DurativeAction& action);
void read_timed_effect(Scope& scope, const Syntax& form, DurativeAction& action);

}  // namespace skua::pddl
