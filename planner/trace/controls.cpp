#include "planner/trace/controls.h"

#include <algorithm>
#include <map>

#include "planner/pddl/writer.h"

namespace skua::validation {

void add_controls(const pddl::Task& task, const pddl::Plan& plan, Trace& trace) {
  using Settings = std::map<std::size_t, double>;
  const std::vector<pddl::DurativeAction>& actions = task.domain.durative_actions;
  std::map<std::string, std::size_t> columns;
  std::map<std::string, Settings> by_step;
  for (const pddl::PlanStep& step : plan.steps) {
    if (step.controls.empty()) continue;
    const auto action = std::ranges::find(actions, step.action, &pddl::Schema::name);
    for (std::size_t i = 0; action != actions.end() && i < step.controls.size(); ++i) {
      const std::string name =
          action->controls[i] + " of " + pddl::write_call(task, step.action, step.arguments);
      const auto [column, is_new] = columns.try_emplace(name, trace.fluents.size());
      if (is_new) trace.fluents.push_back(name);
      by_step[pddl::write_step(task, step)][column->second] = step.controls[i];
    }
  }
  std::vector<const Settings*> running;
  for (Trace::Row& row : trace.rows) {
    if (const auto step = by_step.find(row.name); step != by_step.end()) {
      if (row.cause == Trace::Cause::start) running.push_back(&step->second);
      if (row.cause == Trace::Cause::end) running.erase(std::ranges::find(running, &step->second));
    }
    row.values.resize(trace.fluents.size(), pddl::kUndefined);
    for (const Settings* settings : running) {
      for (const auto& [column, value] : *settings) row.values[column] = value;
    }
  }
}

}  // namespace skua::validation
