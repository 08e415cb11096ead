// The start of a step: its duration, what it remembers, and how to take it back.

#include <algorithm>

#include "planner/execute/situation_instance.h"
#include "planner/library/task_data.h"
#include "planner/lower/formulas.h"

namespace skua::execution {

using validation::Execution;
using validation::Snap;

namespace {

void collect_start_tests(pddl::Condition& condition, std::vector<pddl::Condition*>& tests) {
  using Kind = pddl::Condition::Kind;
  if (condition.kind == Kind::at_start) return tests.push_back(&condition);
  if (!condition.variables.empty()) return;
  for (pddl::Condition& child : condition.children) collect_start_tests(child, tests);
}

/// Finds the tests of what held at the start, with the quantifiers around them written out.
void collect_start_tests(const pddl::Task& task, pddl::Effect& effect, std::vector<pddl::Condition*>& tests) {
  if (!library::reads_the_past(effect) || effect.kind == pddl::Effect::Kind::lookup) return;
  if (effect.kind == pddl::Effect::Kind::forall) {
    std::vector<pddl::Effect> bodies;
    for_each_body(task, effect, [&](pddl::Effect body) { bodies.push_back(std::move(body)); });
    effect = lower::together(std::move(bodies));
  }
  collect_start_tests(effect.condition, tests);
  for (pddl::Effect& child : effect.children) collect_start_tests(task, child, tests);
}

void read_bounds(const Snap& start, const validation::Judge& judge, Running& running) {
  running.longest = HUGE_VAL;
  validation::narrow_duration(start, judge, running.shortest, running.longest);
  validation::narrow_duration(*start.end, judge, running.shortest, running.longest);
  running.longest = std::max(running.longest, running.shortest);
  running.step.duration =
      pddl::round_time(std::clamp(running.step.duration.value_or(0), running.shortest, running.longest));
}

/// Restores the facts, and gives back what the end would have or, with no end, every number.
pddl::Effect undoing_of(const Snap& start, const Execution& before) {
  const validation::World& world = before.world;
  std::vector<pddl::Effect> parts;
  validation::for_each_applying(start.change, before.judge(), [&](const validation::Change& part) {
    for (const validation::FactSlot fact : part.adds) {
      if (!before.facts()[fact]) parts.push_back(lower::removing(world.atom(fact)));
    }
    for (const validation::FactSlot fact : part.removes) {
      if (before.facts()[fact]) parts.push_back(lower::adding(world.atom(fact)));
    }
    for (const validation::NumericChange& change : part.numeric) {
      const auto is_return = [&](const validation::NumericChange& later) {
        return later.target == change.target && pddl::is_additive(later.update) &&
               later.update != change.update;
      };
      if (start.end &&
          (!pddl::is_additive(change.update) || std::ranges::none_of(start.end->change.numeric, is_return)))
        continue;
      const double old = before.values()[change.target];
      if (!pddl::is_additive(change.update)) {
        if (!world.is_object_fluent(change.target))
          parts.push_back(lower::assigning(world.fluent(change.target), {.number = old}));
        continue;
      }
      const double by = pddl::apply(change.update, 0, change.value.in(before.values()));
      parts.push_back({.kind = pddl::Effect::Kind::update,
                       .update = pddl::Update::decrease,
                       .target = world.fluent(change.target),
                       .value = {.number = by}});
    }
  });
  return lower::together(std::move(parts));
}

/// With hidden parameters, the first binding that applies.
const Snap& completed(const Snap& snap, const validation::Judge& judge) {
  for (const Snap& completion : snap.completions) {
    if (judge.holds(completion.condition)) return completion;
  }
  return snap.completions.empty() ? snap : snap.completions.front();
}

}  // namespace

Running Situation::start(pddl::PlanStep step, const Budget& budget) {
  step.time = has_time_ ? now_ : elapsed() + 1;
  Running running{static_cast<StepId>(steps_), step, {}};
  if (const pddl::DurativeAction* const action = library::durative_action(task_, step.action)) {
    pddl::PlanStep open = step;
    open.duration.reset();
    running.action = library::instance_of(*action, open);
    std::vector<pddl::Condition*> tests;
    collect_start_tests(task_, running.action.continuous_effect, tests);
    collect_start_tests(task_, running.action.end_effect, tests);
    std::vector<pddl::Condition> asked;
    for (const pddl::Condition* test : tests) asked.push_back(test->children.front());
    const std::vector<bool> truths = holds(asked, budget);
    for (std::size_t i = 0; i < tests.size(); ++i)
      *tests[i] = truths[i] ? pddl::Condition{} : pddl::negation_of({});

    Instance instance(*this, budget);
    open.duration = 0;
    const Snap snap = validation::snap_of(instance.world, open);
    read_bounds(snap, instance.begin().judge(), running);
  }
  change(budget, [&](Instance& instance) {
    const Snap written = validation::snap_of(instance.world, running.step);
    Execution& execution = instance.begin();
    const Snap& snap = completed(written, execution.judge());
    for (const auto& [id, test] : snap.preferences)
      execution.violated_by_steps[id] += execution.judge().holds(test) ? 0 : 1;
    running.undo = undoing_of(snap, execution);
    jump(execution, snap.change);
  });
  if (running.step.duration) running_.push_back(running);
  ++steps_;
  return running;
}

}  // namespace skua::execution
