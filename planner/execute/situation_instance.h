#pragma once

// What the files of Situation share: the way from its task to the validator's state, and back.

#include <algorithm>
#include <deque>

#include "planner/execute/situation.h"
#include "planner/library/restatement.h"
#include "planner/pddl/universe.h"
#include "planner/validate/happenings.h"

namespace skua::execution {

/// Calls `visit` with the body of a quantifier for each of its bindings.
template <class Node, class Visit>
void for_each_body(const pddl::Task& task, const Node& quantifier, const Visit& visit) {
  pddl::Binding binding;
  pddl::Universe(task).for_each_binding(quantifier.variables, binding, [&] {
    visit(pddl::with_objects(quantifier.children.front(), binding));
  });
}

inline void collect_goals(const pddl::Task& task, const pddl::Condition& goal,
                          std::vector<pddl::Condition>& parts) {
  const auto collect = [&](const pddl::Condition& part) { collect_goals(task, part, parts); };
  if (goal.kind == pddl::Condition::Kind::conjunction) {
    std::ranges::for_each(goal.children, collect);
  } else if (goal.kind == pddl::Condition::Kind::forall) {
    for_each_body(task, goal, collect);
  } else {
    parts.push_back(goal);
  }
}

inline void jump(validation::Execution& execution, const validation::Change& change) {
  const validation::Change* const only = &change;
  execution.apply({&only, 1});
  execution.settle();
  execution.check_constraints(execution.judge());
}

/// The validator's instantiation of the present. Every formula must be instantiated before `begin`.
class Situation::Instance {
 public:
  Instance(const Situation& situation, const Budget& budget, bool is_frozen = false)
      : world(situation.task_, budget), situation_(situation), budget_(budget), is_frozen_(is_frozen) {}

  validation::Test test(const pddl::Condition& condition, double duration = 0) {
    validation::World::Context context{.duration = duration};
    return world.test(condition, context);
  }
  validation::Change change(const pddl::Effect& effect, double duration = 0) {
    validation::World::Context context{.duration = duration};
    return world.change(effect, context);
  }
  void add_activity(const Running& running, Watch watch) {
    if (is_frozen_) return;
    const double duration = running.step.duration.value_or(0);
    activities_.push_back(
        {pddl::write_step(world.task(), running.step),
         0,
         watch == Watch::invariants ? test(running.action.over_all, duration) : validation::Test{},
         change(running.action.continuous_effect, duration),
         {},
         index(running.id)});
  }

  validation::Execution& begin() {
    world.instantiate_rules();
    if (is_frozen_) world.events = world.processes = {};
    timeline.emplace(world, situation_.time_, nullptr, budget_);
    for (const validation::Activity& activity : activities_) timeline->execution.start(activity);
    return timeline->execution;
  }

  validation::World world;
  std::optional<validation::Timeline> timeline;

 private:
  const Situation& situation_;
  const Budget& budget_;
  bool is_frozen_;
  std::deque<validation::Activity> activities_;
};

template <class Work>
void Situation::change(const Budget& budget, const Work& work) {
  const auto attempt = [&](bool is_frozen) {
    Instance instance(*this, budget, is_frozen);
    work(instance);
    const validation::Execution& execution = instance.timeline.value().execution;
    for (const pddl::PreferenceId id : violated_by_steps_.ids())
      violated_by_steps_[id] += execution.violated_by_steps[id];
    now_ = pddl::round_time(now_ + execution.time);
    task_ = library::restate(execution);
  };
  try {
    attempt(false);
    fault_.clear();
  } catch (const validation::Failure& failure) {
    // The world has moved on even if the model has no meaning here, so only its laws are left out.
    fault_ = failure.reason;
    attempt(true);
  }
}

}  // namespace skua::execution
