#include "planner/repair/old_steps.h"

#include <algorithm>

#include "planner/lower/formulas.h"
#include "support/ranges.h"

namespace skua::repair {

using timeline::Action;
using timeline::ActionId;
using timeline::Step;
using timeline::Steps;

OldSteps::OldSteps(const timeline::Task& task, const pddl::Plan& plan)
    : end_time(plan.end_time.value_or(0)), counts_(task.actions.size()) {
  std::map<std::string, std::size_t> shown_arguments;
  std::map<ground::Instance, std::optional<ActionId>> firsts;
  for (const pddl::PlanStep& step : plan.steps) {
    shown_arguments[step.action] = step.arguments.size();
    firsts[{step.action, step.arguments}];
  }
  for (const ActionId id : task.actions.ids()) {
    const Action& action = task.actions[id];
    shown_as_.add(id);
    is_shown_.add(action.kind <= Action::Kind::durative && !lower::is_added(action.name));
    const auto count = shown_arguments.find(action.name);
    if (count == shown_arguments.end()) continue;
    ground::Instance shown = action;
    shown.arguments.resize(count->second);
    const auto first = firsts.find(shown);
    if (first == firsts.end()) continue;
    shown_as_[id] = first->second.value_or(id);
    first->second = shown_as_[id];
    forms_[shown_as_[id]].push_back(id);
  }
  for (const pddl::PlanStep& step : plan.steps) {
    const std::optional<ActionId> id = firsts.at({step.action, step.arguments});
    if (!id) continue;
    ++counts_[*id];
    const double time = std::max(0.0, step.time);
    steps.push_back({.action = *id,
                     .role = task.actions[*id].is_connector ? Step::Role::connector : Step::Role::supply,
                     .duration = step.duration.value_or(0),
                     .controls = step.controls,
                     .lag = time,
                     .start = time});
  }
  impossible = plan.steps.size() - steps.size();
}

std::span<const ActionId> OldSteps::forms_of(ActionId action) const {
  const auto found = forms_.find(shown_as_[action]);
  return found == forms_.end() ? std::span<const ActionId>() : found->second;
}

OldSteps::Difference OldSteps::difference_to(const Steps& others) const {
  // An action and a time; then the place, which is negative for an old step.
  std::vector<std::tuple<ActionId, double, std::ptrdiff_t>> all;
  for (std::ptrdiff_t i = 0; const Step& step : steps) all.emplace_back(step.action, step.start, --i);
  for (std::ptrdiff_t i = 0; const Step& step : others) {
    if (is_shown_[step.action]) all.emplace_back(shown_as_[step.action], step.start, i);
    ++i;
  }
  std::ranges::sort(all);
  // Of the steps of one action, an old and a new one that follow each other in time are taken for the same.
  std::vector<std::tuple<ActionId, double, std::ptrdiff_t>> unpaired;
  for (const auto& each : all) {
    const bool pairs = !unpaired.empty() && std::get<0>(unpaired.back()) == std::get<0>(each) &&
                       (std::get<2>(unpaired.back()) < 0) != (std::get<2>(each) < 0);
    pairs ? unpaired.pop_back() : unpaired.push_back(each);
  }
  Difference difference;
  for (const auto& [action, time, place] : unpaired)
    (place < 0 ? difference.dropped : difference.added)
        .push_back(static_cast<std::size_t>(place < 0 ? -place - 1 : place));
  std::ranges::sort(difference.dropped);
  std::ranges::sort(difference.added);
  return difference;
}

bool minds_time(const timeline::Task& task, const Step& step) {
  return std::ranges::any_of(task.actions[step.action].parts, [&](const timeline::Part& part) {
    return task.subsystems[part.subsystem].minds_time();
  });
}

Steps in_groups(const timeline::Task& task, const Steps& steps) {
  const auto writes = [](const timeline::Use& use) {
    return use.writes[timeline::kStart] != timeline::Write::none ||
           use.writes[timeline::kEnd] != timeline::Write::none;
  };
  // For each variable, the last group that has used it and that has written it.
  std::vector<std::array<const Step*, 2>> marks(task.initial.size());
  Steps ordered;
  Steps put_off;
  for (const Step& key : steps) {
    put_off.push_back(key);
    if (key.role == Step::Role::connector) continue;
    const auto first = std::ssize(ordered);
    for (auto place = std::ssize(put_off); place-- > 0;) {
      const auto step = put_off.begin() + place;
      const std::vector<timeline::Use>& uses = task.actions[step->action].uses;
      const auto is_tied = [&](const timeline::Use& use) {
        return marks[use.variable][writes(use) ? 0 : 1] == &key;
      };
      if (std::ssize(ordered) > first && std::ranges::none_of(uses, is_tied)) continue;
      for (const timeline::Use& use : uses)
        marks[use.variable] = {&key, writes(use) ? &key : marks[use.variable][1]};
      ordered.push_back(std::move(*step));
      put_off.erase(step);
    }
    std::reverse(ordered.begin() + first, ordered.end());
  }
  append(ordered, put_off);
  return ordered;
}

}  // namespace skua::repair
