#include "planner/pddl/limits.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/static_join.h"

namespace skua::pddl {
namespace {

constexpr double kWeightOfDemand = 100;

/// How often the innermost part of the formula is instantiated, with `bound` variables in scope.
template <class Node>
double most_instances(const Node& node, std::size_t bound, StaticJoin& join) {
  const auto [count, body, variables] = join.count(node, bound, kMaxQuantifiedInstances);
  double inner = 1;
  for (const Node& child : body->children)
    inner = std::max(inner, most_instances(child, bound + variables, join));
  if constexpr (std::is_same_v<Node, Effect>)
    inner = std::max(inner, most_instances(body->condition, bound + variables, join));
  return inner * count;
}

}  // namespace

void check_operator_count(const Task& task, const Schema& culprit, double count) {
  if (count <= static_cast<double>(kMaxGroundOperators)) return;
  throw InputError(task.domain_file(), culprit.position,
                   fmt::format("'{}' takes the task past the limit of {} ground operators; restrict its "
                               "parameters with types or static facts",
                               culprit.name, kMaxGroundOperators));
}

void check_quantifiers(const Task& task, const SourceFile& problem, Diagnostics& diagnostics) {
  Universe universe(task);
  const Usage usage(task);
  const Budget unlimited;
  StaticJoin join(task, usage, universe, unlimited);
  const auto most_of = [&](const Variables& parameters, const auto&... formulas) {
    return std::max({most_instances(formulas, parameters.size(), join)...});
  };
  const auto check = [&](bool is_in_domain, SourcePosition position, double instances) {
    if (instances <= static_cast<double>(kMaxQuantifiedInstances)) return;
    diagnostics.error(is_in_domain ? task.domain_file() : problem, position,
                      fmt::format("a quantifier here ranges over more combinations of objects than the limit "
                                  "of {}; restrict its variables with types or static facts",
                                  kMaxQuantifiedInstances));
  };
  const Domain& domain = task.domain;
  for (const auto* operators : {&domain.actions, &domain.events, &domain.processes}) {
    for (const Operator& op : *operators)
      check(true, op.position, most_of(op.parameters, op.precondition, op.effect));
  }
  for (const DurativeAction& action : domain.durative_actions)
    check(true, action.position,
          most_of(action.parameters, action.at_start, action.over_all, action.at_end, action.start_effect,
                  action.continuous_effect, action.end_effect));
  for (const Axiom& axiom : domain.axioms) check(true, axiom.position, most_of(axiom.parameters, axiom.body));
  for (const auto* constraints : {&domain.constraints, &task.problem.constraints}) {
    for (const Constraint& each : *constraints)
      check(constraints == &domain.constraints, each.position,
            universe.count_bindings(each.parameters) * most_of(each.parameters, each.condition));
  }
  for (const auto* demands : {&domain.demands, &task.problem.demands}) {
    for (const Demand& demand : *demands) {
      for (const Trajectory& part : demand.parts) {
        Variables variables = demand.parameters;
        variables.insert(variables.end(), part.variables.begin(), part.variables.end());
        // Each instance has a memory of its own, and so weighs as much as many plain ones.
        const double instances = universe.count_bindings(variables);
        check(demands == &domain.demands, demand.position,
              instances * std::max(kWeightOfDemand,
                                   most_of(variables, part.conditions.front(), part.conditions.back())));
      }
    }
  }
  for (const TimedEffect& timed : task.problem.timed_effects) check(false, {}, most_of({}, timed.effect));
  check(false, task.problem.goal_position, most_of({}, task.problem.goal));
}

}  // namespace skua::pddl
