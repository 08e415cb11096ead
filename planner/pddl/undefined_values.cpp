#include "planner/pddl/undefined_values.h"

#include <fmt/core.h>

#include "planner/pddl/universe.h"
#include "planner/pddl/usage.h"

namespace skua::pddl {

void warn_of_undefined_values(const Task& task, const SourceFile& problem, Diagnostics& diagnostics) {
  const Usage usage(task);
  Universe universe(task);
  IdVector<FunctionId, double> given(task.domain.functions.size());
  for (const InitialValue& initial : task.problem.values) ++given[initial.fluent.symbol];
  for (const FunctionId function : given.ids()) {
    if (!usage.functions[function].starts_at_zero()) continue;
    const Signature& signature = task.domain.functions[function];
    if (given[function] >= universe.count_bindings(signature.parameters)) continue;
    diagnostics.warning(
        problem, task.problem.init_position,
        fmt::format("'{}' is increased or decreased but {}has no initial value, so it starts at 0",
                    signature.name, given[function] > 0 ? "for some objects " : ""));
  }
}

}  // namespace skua::pddl
