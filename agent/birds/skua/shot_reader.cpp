#include "agent/birds/skua/shot_reader.h"

namespace skua::birds::detailed {

ShotReader::ShotReader(const pddl::Task& task) {
  for (const auto& [fluent, value] : task.problem.values) {
    const std::string& function = task.domain.functions[fluent.symbol].name;
    if (function == "lowest-angle") lowest_angle_deg_ = value;
    if (function == "aim-rate") aim_rate_deg_per_s_ = value;
    if (function == "pull-share") pulls_.emplace_back(fluent.arguments.at(0).resolve({}), value);
  }
}

Shot ShotReader::first_shot(const pddl::Plan& plan) const {
  const pddl::PlanStep& release = plan.steps.at(0);
  Shot shot{lowest_angle_deg_ + aim_rate_deg_per_s_ * release.time};
  for (const auto& [aim, pull] : pulls_) {
    if (aim == release.arguments.at(1)) shot.power = pull;
  }
  if (plan.steps.size() > 1 && plan.steps[1].action != release.action)
    shot.tap_s = plan.steps[1].time - release.time;
  return shot;
}

}  // namespace skua::birds::detailed
