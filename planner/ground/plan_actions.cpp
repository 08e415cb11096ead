#include "planner/ground/plan_actions.h"

#include <map>

#include "planner/lower/penalties.h"

namespace skua::ground {

PlanActions::PlanActions(const Task& task, const pddl::Plan& plan) {
  std::map<std::string, std::size_t> visible_arguments;
  std::map<Instance, Step> found;
  for (const pddl::PlanStep& step : plan.steps) {
    visible_arguments[step.action] = step.arguments.size();
    found[{step.action, step.arguments}];
  }
  for (const ActionId id : task.actions.ids()) {
    const Operator& action = task.actions[id];
    const Timing::Part part = action.timing ? task.timing_of(action).part : Timing::Part::instant;
    if (const auto visible = visible_arguments.find(action.name); visible != visible_arguments.end()) {
      Instance shown = action;
      shown.arguments.resize(visible->second);
      const bool is_end = action.role == Operator::Role::end || part == Timing::Part::end;
      if (const auto step = found.find(shown); step != found.end())
        (is_end ? step->second.ends : step->second.starts).push_back(id);
    } else if (part == Timing::Part::timed) {
      timed.push_back(id);
    } else if (action.name == lower::kFinishName) {
      finish = id;
    } else if (lower::is_added(action.name)) {
      noting.push_back(id);
    }
  }
  for (const pddl::PlanStep& step : plan.steps) steps.push_back(found.at({step.action, step.arguments}));
}

}  // namespace skua::ground
