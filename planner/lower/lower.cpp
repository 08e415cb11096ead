#include "planner/lower/lower.h"

#include <algorithm>

#include "planner/lower/penalties.h"
#include "planner/lower/relations.h"
#include "planner/lower/spans.h"
#include "planner/lower/trajectories.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/writer.h"

namespace skua::lower {
namespace {

std::vector<const Condition*> spans_of(const pddl::Task& task) {
  std::vector<const Condition*> spans;
  pddl::for_each_condition(task, [&](const Condition& condition) {
    pddl::for_each_part(condition, [&](const Condition& part) {
      if (part.kind == Condition::Kind::over_all) spans.push_back(&part);
    });
  });
  return spans;
}

Watching choose_watching(const pddl::Task& task, const std::vector<pddl::Demand>& demands,
                         const Options& options) {
  if (!task.has_time()) return Watching::by_actions;
  bool needs_events = options.time.is_discrete() || changes_by_itself(task);
  std::vector<const Condition*> watched = spans_of(task);
  for (const pddl::Demand& demand : demands) {
    for (const pddl::Trajectory& part : demand.parts) {
      needs_events |=
          part.modality >= pddl::Modality::hold_during ||
          (part.modality == pddl::Modality::always_within && (!demand.preference || options.prices_exactly));
      if (part.modality == pddl::Modality::at_end) continue;
      for (const Condition& condition : part.conditions) watched.push_back(&condition);
    }
  }
  for (const pddl::TimedEffect& timed : task.problem.timed_effects) {
    needs_events |= std::ranges::any_of(
        watched, [&](const Condition* condition) { return may_change(timed.effect, *condition, task); });
  }
  return needs_events ? Watching::by_events : Watching::by_actions;
}

/// The conjuncts of the goal and then the hard constraints, in the order in which the new goal has them.
std::vector<std::string> texts_of_requirements(const pddl::Task& task) {
  std::vector<std::string> texts;
  for (const Condition* part : pddl::conjuncts_of(task.problem.goal))
    texts.push_back(pddl::Writer(task).write(*part));
  for (const auto* demands : {&task.domain.demands, &task.problem.demands}) {
    for (const pddl::Demand& demand : *demands) {
      if (!demand.preference) texts.push_back(pddl::write_demand(task, demand));
    }
  }
  return texts;
}

}  // namespace

bool is_needed(const pddl::Task& task) {
  const pddl::Domain& domain = task.domain;
  return task.has_controls() || task.preference_count() > 0 || !domain.demands.empty() ||
         !task.problem.demands.empty() ||
         std::ranges::any_of(domain.functions,
                             [](const pddl::Signature& each) { return !each.values.empty(); }) ||
         std::ranges::any_of(domain.actions,
                             [](const pddl::Schema& each) { return each.hidden_parameters > 0; }) ||
         (!domain.durative_actions.empty() && !spans_of(task).empty());
}

Lowered::Lowered(const pddl::Task& original, const Options& options)
    : task(original),
      goal_texts(texts_of_requirements(original)),
      may_wait_(changes_by_itself(original) || !original.problem.timed_effects.empty()) {
  if (!options.keeps_controls) samples_ = turn_controls_into_samples(task);
  turn_object_fluents_into_relations(task);
  std::vector<pddl::Demand> demands = std::exchange(task.domain.demands, {});
  std::ranges::move(std::exchange(task.problem.demands, {}), std::back_inserter(demands));
  Penalties penalties(task);
  task.domain.preferences.clear();
  task.problem.preferences.clear();
  std::erase_if(demands, [&](const pddl::Demand& demand) {
    return demand.preference && !penalties.counts(*demand.preference);
  });

  const Watching watching = choose_watching(task, demands, options);
  Trajectories trajectories(task, watching, options.time.epsilon);
  trajectories.monitors = watch_spans(task, watching);
  for (const pddl::Demand& demand : demands) {
    Condition kept;
    for (const pddl::Trajectory& part : demand.parts)
      kept.children.push_back(trajectories.add(demand.parameters, part, !demand.preference));
    demand.preference ? penalties.charge(*demand.preference, demand.parameters, kept)
                      : conjoin(task.problem.goal, for_all(demand.parameters, std::move(kept)));
  }
  trajectories.start_clock();
  install(trajectories.monitors, watching, task);
  penalties.finish();
  goal_texts.resize(pddl::conjuncts_of(task.problem.goal).size());
  separates_actions = task.has_time() && watching == Watching::by_actions &&
                      original.preference_count() + trajectories.monitors.size() > 0;

  const auto show_all = [&](pddl::Schema& action) {
    visible_parameters_[action.name] = action.parameters.size() - std::exchange(action.hidden_parameters, 0);
  };
  std::ranges::for_each(task.domain.actions, show_all);
  std::ranges::for_each(task.domain.durative_actions, show_all);
}

pddl::Plan Lowered::raise(pddl::Plan plan) const {
  if (const auto last = std::ranges::find(plan.steps, kFinishName, &pddl::PlanStep::action);
      last != plan.steps.end())
    plan.end_time = last->time;
  std::erase_if(plan.steps, [](const pddl::PlanStep& step) { return is_added(step.action); });
  for (pddl::PlanStep& step : plan.steps) {
    step.arguments.resize(visible_parameters_.at(step.action));
    const auto samples = samples_.find(step.action);
    if (samples == samples_.end()) continue;
    for (const auto& [sample, object] : samples->second) {
      if (object == step.arguments.back()) step.controls = sample;
    }
    step.arguments.pop_back();
  }
  const double last_end = pddl::last_end_of(plan);
  if (plan.end_time && (*plan.end_time < last_end || !may_wait_)) plan.end_time = last_end;
  return plan;
}

std::optional<pddl::Plan> Lowered::with_samples(pddl::Plan plan) const {
  for (pddl::PlanStep& step : plan.steps) {
    const auto samples = samples_.find(step.action);
    if (samples == samples_.end()) continue;
    const auto found = samples->second.find(std::exchange(step.controls, {}));
    if (found == samples->second.end()) return std::nullopt;
    step.arguments.push_back(found->second);
  }
  return plan;
}

}  // namespace skua::lower
