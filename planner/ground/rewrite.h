#pragma once

#include <optional>

#include "planner/ground/task.h"
#include "support/budget.h"

namespace skua::ground {

/// The new id of each variable. One that has none keeps its initial value for ever.
struct Renumbering {
  IdVector<FactId, std::optional<FactId>> facts;
  IdVector<FluentId, std::optional<FluentId>> fluents;
};

/// Rebuilds every formula under `renumbering`, and drops the operators that can no longer fire or finish.
void rewrite(Task& task, const Renumbering& renumbering, const Budget& budget);

}  // namespace skua::ground
