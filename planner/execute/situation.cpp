#include "planner/execute/situation.h"

#include <algorithm>
#include <cassert>
#include <deque>
#include <set>

#include <fmt/format.h>

#include "planner/library/restatement.h"
#include "planner/library/task_data.h"
#include "planner/lower/formulas.h"
#include "planner/pddl/traversal.h"
#include "planner/validate/happenings.h"
#include "support/ranges.h"

namespace skua::execution {

using validation::Execution;
using validation::Snap;

namespace {

std::vector<std::uint32_t> fact_key(const pddl::Atom& atom) {
  std::vector<std::uint32_t> key{static_cast<std::uint32_t>(atom.symbol)};
  for (const pddl::Term& term : atom.arguments) key.push_back(term.index);
  return key;
}

/// This is how the monitors restate a demand that has failed for good.
bool is_broken(const pddl::Demand& demand) {
  return std::ranges::any_of(demand.parts, [](const pddl::Trajectory& part) {
    return part.modality == pddl::Modality::at_end && part.conditions.front() == pddl::negation_of({});
  });
}

bool asks_for_something(const pddl::Trajectory& part) {
  using enum pddl::Modality;
  return part.modality != always && part.modality != at_most_once && part.modality != sometime_before;
}

/// Calls `visit` with the body of a quantifier for each of its bindings.
template <class Node, class Visit>
void for_each_body(const pddl::Task& task, const Node& quantifier, const Visit& visit) {
  pddl::Binding binding;
  pddl::Universe(task).for_each_binding(quantifier.variables, binding, [&] {
    visit(pddl::with_objects(quantifier.children.front(), binding));
  });
}

void collect_goals(const pddl::Task& task, const pddl::Condition& goal, std::vector<pddl::Condition>& parts) {
  const auto collect = [&](const pddl::Condition& part) { collect_goals(task, part, parts); };
  if (goal.kind == pddl::Condition::Kind::conjunction) {
    std::ranges::for_each(goal.children, collect);
  } else if (goal.kind == pddl::Condition::Kind::forall) {
    for_each_body(task, goal, collect);
  } else {
    parts.push_back(goal);
  }
}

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

void jump(Execution& execution, const validation::Change& change) {
  const validation::Change* const only = &change;
  execution.apply({&only, 1});
  execution.settle();
  execution.check_constraints(execution.judge());
}

}  // namespace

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

  Execution& begin() {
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

Situation::Situation(pddl::Task task, const pddl::TimeModel& time, const Budget& budget)
    : task_(std::move(task)),
      time_(time),
      has_time_(task_.has_time()),
      goals_{std::exchange(task_.problem.goal, {})},
      constraints_(std::exchange(task_.domain.constraints, {})),
      of_trajectories_(static_cast<pddl::PreferenceId>(task_.preference_count())),
      of_states_(static_cast<pddl::PreferenceId>(task_.preference_count() + 1)),
      violated_by_steps_(task_.preference_count() + 2) {
  task_.mistyped_facts.clear();
  append(task_.problem.preferences, std::vector<std::string>{"trajectory constraint", "state constraint"});
  append(constraints_, std::exchange(task_.problem.constraints, {}));
  std::vector<pddl::Demand>& demands = task_.problem.demands;
  append(demands, std::exchange(task_.domain.demands, {}));
  for (pddl::Demand& demand : demands) demand.preference = demand.preference.value_or(of_trajectories_);
  for (const pddl::Constraint& each : constraints_)
    demands.push_back({of_states_, each.parameters, {{pddl::Modality::always, {}, {}, {each.condition}}}});
  std::ranges::stable_sort(task_.problem.timed_effects, {}, &pddl::TimedEffect::time);
  advance(0, budget);
}

template <class Work>
void Situation::change(const Budget& budget, const Work& work) {
  const auto attempt = [&](bool is_frozen) {
    Instance instance(*this, budget, is_frozen);
    work(instance);
    const Execution& execution = instance.timeline.value().execution;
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

std::optional<Situation::Breach> Situation::advance(double until, const Budget& budget, Watch watch) {
  assert(until >= now_);
  const double span = pddl::round_time(pddl::time_between(now_, until));
  std::optional<Breach> breach;
  change(budget, [&](Instance& instance) {
    for (const Running& running : running_) instance.add_activity(running, watch);
    std::deque<Snap> snaps;
    std::vector<Snap*> due;
    for (const pddl::TimedEffect& timed : task_.problem.timed_effects) {
      if (timed.time > span + validation::kSameHappening) break;
      due.push_back(&snaps.emplace_back(validation::snap_of(instance.world, timed)));
    }
    Execution& execution = instance.begin();
    validation::Timeline& timeline = instance.timeline.value();
    try {
      timeline.begin();
      timeline.run(due);
      timeline.pass(span);
    } catch (const validation::Failure& failure) {
      if (!failure.step) throw;
      breach = {static_cast<StepId>(*failure.step), failure.reason};
      // The restatement drops the timed facts of this instant, which may not have happened yet.
      for (const Snap& snap : snaps) {
        const bool is_repeatable = std::ranges::all_of(
            snap.change.numeric,
            [](const validation::NumericChange& each) { return each.update == pddl::Update::assign; });
        if (is_repeatable && std::abs(snap.time - execution.time) <= validation::kSameHappening)
          jump(execution, snap.change);
      }
    }
  });
  if (!breach) now_ = until;
  return breach;
}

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

Running& Situation::running_step(StepId id) {
  const auto found = std::ranges::find(running_, id, &Running::id);
  assert(found != running_.end());
  return *found;
}

Running Situation::take_running(StepId id) {
  Running taken = running_step(id);
  std::erase_if(running_, [&](const Running& each) { return each.id == id; });
  return taken;
}

void Situation::end(StepId id, const Budget& budget) {
  const Running running = take_running(id);
  const double duration = pddl::time_between(running.step.time, now_);
  change(budget, [&](Instance& instance) {
    const validation::Change effect = instance.change(running.action.end_effect, duration);
    std::vector<std::pair<pddl::PreferenceId, validation::Test>> preferences;
    validation::World::Context context{.duration = duration};
    for (const pddl::StepPreference& each : running.action.end_preferences)
      instance.world.for_each_binding(each.variables, context, [&] {
        preferences.emplace_back(each.id, instance.world.test(each.condition, context));
      });
    Execution& execution = instance.begin();
    for (const auto& [kind, test] : preferences)
      execution.violated_by_steps[kind] += execution.judge().holds(test) ? 0 : 1;
    jump(execution, effect);
  });
}

void Situation::abort(StepId id, const Budget& budget) {
  apply(take_running(id).undo, budget);
}

void Situation::apply(const pddl::Effect& effect, const Budget& budget) {
  change(budget, [&](Instance& instance) {
    const validation::Change jumped = instance.change(effect);
    jump(instance.begin(), jumped);
  });
}

void Situation::extend(const News& news, const Budget& budget) {
  task_.problem.objects = news.names.data().task.problem.objects;
  std::vector<pddl::Condition> wanted;
  collect_goals(task_, lower::all_of(news.goals), wanted);
  std::erase_if(cancelled_,
                [&](const pddl::Condition& goal) { return std::ranges::count(wanted, goal) > 0; });
  append(goals_, news.goals);
  for (const pddl::Condition& goal : news.cancelled_goals) {
    std::erase(goals_, goal);
    collect_goals(task_, goal, cancelled_);
  }
  std::vector<pddl::TimedEffect>& timed = task_.problem.timed_effects;
  for (const pddl::TimedEffect& cancelled : news.cancelled_timed) {
    std::erase_if(timed, [&](const pddl::TimedEffect& each) {
      return std::abs(now_ + each.time - cancelled.time) < pddl::kTimeTolerance &&
             each.effect == cancelled.effect;
    });
  }
  if (news.timed.empty()) return;
  for (const auto& [time, effect] : news.timed)
    timed.push_back({std::max(0.0, pddl::round_time(pddl::time_between(now_, time))), effect});
  std::ranges::stable_sort(timed, {}, &pddl::TimedEffect::time);
  has_time_ = true;
  advance(now_, budget);
}

std::vector<pddl::Condition> Situation::goals() const {
  std::vector<pddl::Condition> parts;
  for (const pddl::Condition& goal : goals_) collect_goals(task_, goal, parts);
  std::erase_if(parts, [&](const pddl::Condition& goal) { return std::ranges::count(cancelled_, goal) > 0; });
  return parts;
}

const Running* Situation::find_running(const pddl::PlanStep& step) const {
  const auto found =
      std::ranges::find_if(running_, [&](const Running& each) { return is_same_action(each.step, step); });
  return found == running_.end() ? nullptr : &*found;
}

std::size_t Situation::broken_constraints() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(task_.problem.demands, [&](const pddl::Demand& demand) {
        return demand.preference >= of_trajectories_ && is_broken(demand);
      }));
}

double Situation::value(const pddl::Fluent& fluent) const {
  const auto found = std::ranges::find(task_.problem.values, fluent, &pddl::InitialValue::fluent);
  return found == task_.problem.values.end() ? pddl::kUndefined : found->value;
}

std::vector<bool> Situation::holds(const std::vector<pddl::Condition>& conditions,
                                   const Budget& budget) const {
  if (conditions.empty()) return {};
  Instance instance(*this, budget);
  std::vector<validation::Test> tests;
  for (const pddl::Condition& condition : conditions) tests.push_back(instance.test(condition));
  const validation::Judge judge = instance.begin().judge();
  std::vector<bool> truths;
  for (const validation::Test& test : tests) truths.push_back(judge.holds(test));
  return truths;
}

std::string Situation::refusal(const pddl::PlanStep& step, const Budget& budget) const {
  Instance instance(*this, budget);
  const Snap snap = validation::snap_of(instance.world, step);
  const Execution& execution = instance.begin();
  if (execution.judge().holds(snap.condition)) return "";
  return execution.failure_of(snap.name + " cannot start", snap.condition, execution.judge()).reason;
}

std::string Situation::refusal(const Running& running, const Budget& budget) const {
  Instance instance(*this, budget);
  const validation::Test test =
      instance.test(running.action.at_end, pddl::time_between(running.step.time, now_));
  const Execution& execution = instance.begin();
  if (execution.judge().holds(test)) return "";
  return execution.failure_of(pddl::write_step(task_, running.step) + " cannot end", test, execution.judge())
      .reason;
}

std::vector<pddl::Effect> Situation::surprises_in(const News& news) const {
  using Kind = pddl::Effect::Kind;
  std::set<std::vector<std::uint32_t>> believed;
  std::set<std::vector<std::uint32_t>> listed;
  for (const pddl::Atom& fact : task_.problem.facts) believed.insert(fact_key(fact));
  std::vector<pddl::Effect> surprises;
  for (const pddl::Effect& fact : news.facts) {
    if (fact.kind == Kind::update) {
      const std::vector<pddl::Term>& object = fact.value.fluent.arguments;
      if (value(fact.target) != (object.empty() ? fact.value.number : object.front().index))
        surprises.push_back(fact);
      continue;
    }
    listed.insert(fact_key(fact.atom));
    if (believed.contains(fact_key(fact.atom)) != (fact.kind == Kind::add)) surprises.push_back(fact);
  }
  for (const pddl::Atom& fact : task_.problem.facts) {
    if (news.lists_all_facts && !listed.contains(fact_key(fact)) &&
        !lower::is_added(task_.domain.predicates[fact.symbol].name))
      surprises.push_back(lower::removing(fact));
  }
  return surprises;
}

pddl::Task Situation::task_from_here(bool owes, const Budget& budget) const {
  pddl::Task task = task_;
  task.problem.preferences.resize(task.problem.preferences.size() - 2);
  std::vector<pddl::Demand>& demands = task.problem.demands;
  std::erase_if(demands, [&](const pddl::Demand& demand) {
    return demand.preference == of_states_ || (demand.preference == of_trajectories_ && is_broken(demand));
  });
  for (pddl::Demand& demand : demands) {
    if (demand.preference != of_trajectories_) continue;
    demand.preference.reset();
    if (!owes) std::erase_if(demand.parts, asks_for_something);
  }
  std::erase_if(demands, [](const pddl::Demand& demand) { return demand.parts.empty(); });

  // A state constraint binds again as soon as it holds again.
  std::vector<pddl::Condition> conditions;
  for (const pddl::Constraint& each : constraints_)
    conditions.push_back(lower::for_all(each.parameters, each.condition));
  const std::vector<bool> truths = holds(conditions, budget);
  for (std::size_t i = 0; i < truths.size(); ++i) {
    if (truths[i]) {
      task.problem.constraints.push_back(constraints_[i]);
      continue;
    }
    std::vector<pddl::Condition> instances;
    collect_goals(task_, conditions[i], instances);
    const std::vector<bool> kept = holds(instances, budget);
    for (std::size_t j = 0; j < kept.size(); ++j) {
      if (kept[j])
        task.problem.constraints.push_back(
            {{constraints_[i].name, {}, constraints_[i].position}, instances[j]});
    }
  }
  library::count_the_past(task, violated_by_steps_, elapsed());
  return task;
}

}  // namespace skua::execution
