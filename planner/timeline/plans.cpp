#include "planner/timeline/plans.h"

#include <algorithm>
#include <map>

namespace skua::timeline {

pddl::Plan plan_of(const Task& task, const Steps& steps) {
  pddl::Plan plan;
  for (const Step& step : steps) {
    const Action& action = task.actions[step.action];
    if (action.kind == Action::Kind::probe) continue;
    pddl::PlanStep& added = plan.steps.emplace_back(pddl::PlanStep{
        pddl::round_time(step.start), action.name, action.arguments, std::nullopt, step.controls});
    if (action.kind == Action::Kind::durative) added.duration = pddl::round_time(step.duration);
  }
  std::ranges::stable_sort(plan.steps, {}, &pddl::PlanStep::time);
  for (std::size_t i = 0; i < plan.steps.size() && !task.has_time; ++i)
    plan.steps[i].time = static_cast<double>(i + 1);
  const double last_end = pddl::last_end_of(plan);
  const double end = task.has_time ? pddl::round_time(steps.back().start) : 0;
  plan.end_time = end > last_end + 10 * kTimeNoise ? end : last_end;
  return plan;
}

std::optional<Steps> steps_of(const Task& task, const pddl::Plan& plan) {
  std::map<ground::Instance, std::optional<ActionId>> ids;
  for (const pddl::PlanStep& step : plan.steps) ids[{step.action, step.arguments}];
  for (const ActionId id : task.actions.ids()) {
    if (const auto wanted = ids.find(task.actions[id]); wanted != ids.end()) wanted->second = id;
  }
  Steps steps;
  for (const pddl::PlanStep& step : plan.steps) {
    const std::optional<ActionId> id = ids[{step.action, step.arguments}];
    if (!id) return std::nullopt;
    const Action& action = task.actions[*id];
    const bool minds_time = std::ranges::any_of(
        action.parts, [&](const Part& part) { return task.subsystems[part.subsystem].minds_time(); });
    // It is not known what each is for. Where a process runs, it keeps its time if it is built again.
    steps.push_back({.action = *id,
                     .role = Step::Role::supply,
                     .duration = step.duration.value_or(0),
                     .controls = step.controls,
                     .lag = minds_time ? step.time : 0,
                     .start = step.time});
  }
  steps.push_back({.action = task.end, .start = plan.end_time.value_or(pddl::last_end_of(plan))});
  return steps;
}

Steps without_probes(const Task& task, Steps steps) {
  std::erase_if(steps, [&](const Step& step) {
    return task.actions[step.action].kind == Action::Kind::probe && step.action != task.end;
  });
  return steps;
}

}  // namespace skua::timeline
