// What can be asked of a situation without changing it.

#include <algorithm>
#include <set>

#include "planner/execute/situation_instance.h"
#include "planner/lower/formulas.h"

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

}  // namespace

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
