#include "planner/structure/spacing.h"

namespace skua::structure {

timeline::Line& Spacing::line_of(Variable variable) {
  return lines_
      .try_emplace(variable, task_.initial[variable] != 0, task_.timed_writes[variable], task_.epsilon)
      .first->second;
}

bool Spacing::add(ActionId action, double duration, double earliest) {
  const std::vector<Use>& uses = task_.actions[action].uses;
  timeline::Step step{.action = action, .duration = duration, .start = earliest};
  for (bool has_moved = true; std::exchange(has_moved, false);) {
    for (const Use& use : uses) {
      const auto wait = line_of(use.variable).obstacle(use, step.start, duration);
      if (!wait) continue;
      if (std::isinf(wait->start)) return false;
      step.start = std::max(wait->start, step.start + timeline::kTimeNoise);
      has_moved = true;
    }
  }
  for (const Use& use : uses)
    line_of(use.variable).add(use, step, static_cast<timeline::StepIndex>(steps_.size()));
  steps_.push_back(std::move(step));
  return true;
}

timeline::Steps Spacing::finish() {
  std::ranges::stable_sort(steps_, {}, &timeline::Step::start);
  double end = task_.earliest_end;
  for (const timeline::Step& step : steps_) end = std::max(end, step.time_of(kEnd));
  steps_.push_back({.action = task_.end, .start = end});
  return std::move(steps_);
}

}  // namespace skua::structure
