#include "planner/ground/lint.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "planner/ground/grounder.h"
#include "planner/lower/lower.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/usage.h"
#include "planner/pddl/writer.h"

namespace skua::ground {
namespace {

using LiftedKind = pddl::Condition::Kind;

bool can_falsify(const pddl::Effect& effect, const pddl::Condition& condition, bool positive,
                 const pddl::Usage& usage) {
  if (condition.kind == LiftedKind::atom) {
    return usage.predicates[condition.atom.symbol].derived ||
           (effect.kind == (positive ? pddl::Effect::Kind::remove : pddl::Effect::Kind::add) &&
            effect.atom.symbol == condition.atom.symbol);
  }
  bool can = false;
  for (const pddl::Expression& side : condition.sides) {
    pddl::for_each_part(side, [&](const pddl::Expression& part) {
      can |= effect.kind == pddl::Effect::Kind::update && part.kind == pddl::Expression::Kind::fluent &&
             part.fluent.symbol == effect.target.symbol;
    });
  }
  return can || std::ranges::any_of(condition.children, [&](const pddl::Condition& child) {
           return can_falsify(effect, child, positive != (condition.kind == LiftedKind::negation), usage);
         });
}

IdVector<pddl::FunctionId, bool> functions_read(const pddl::Task& task) {
  IdVector<pddl::FunctionId, bool> read(task.domain.functions.size());
  const auto note = [&](const pddl::Expression& part) {
    if (part.kind == pddl::Expression::Kind::fluent) read[part.fluent.symbol] = true;
  };
  pddl::for_each_condition(
      task, [&](const pddl::Condition& condition) { pddl::for_each_expression(condition, note); });
  pddl::for_each_effect(task, [&](const pddl::Effect& effect) { pddl::for_each_part(effect.value, note); });
  for (const pddl::DurativeAction& action : task.domain.durative_actions) {
    for (const pddl::DurationBound& bound : action.duration) pddl::for_each_part(bound.value, note);
  }
  if (task.problem.metric) pddl::for_each_part(task.problem.metric->value, note);
  return read;
}

IdVector<pddl::FunctionId, bool> functions_needing_first_value(const pddl::Task& task) {
  const pddl::Usage usage(task);
  IdVector<pddl::FunctionId, bool> needs = functions_read(task);
  for (const pddl::FunctionId id : needs.ids()) {
    if (usage.functions[id].assigned || usage.functions[id].starts_at_zero()) needs[id] = false;
  }
  return needs;
}

void warn_of_unset_fluents(const pddl::Task& task, const SourceFile& file, Diagnostics& diagnostics) {
  IdVector<pddl::FunctionId, bool> unset = functions_needing_first_value(task);
  for (const pddl::InitialValue& initial : task.problem.values) unset[initial.fluent.symbol] = false;
  for (const pddl::FunctionId id : unset.ids()) {
    if (!unset[id]) continue;
    const pddl::Signature& function = task.domain.functions[id];
    diagnostics.warning(
        file, function.position,
        fmt::format("'{}' is read but never set, so every comparison with it fails", function.name));
  }
}

template <class Schemas, class Instances>
void warn_of_idle(std::string_view kind, const Schemas& schemas, const Instances& instances,
                  const SourceFile& file, Diagnostics& diagnostics) {
  std::set<std::string_view> alive;
  for (const Instance& instance : instances) alive.insert(instance.name);
  for (const pddl::Schema& schema : schemas) {
    if (alive.contains(schema.name)) continue;
    diagnostics.warning(file, schema.position,
                        fmt::format("{} '{}' can never fire in this problem", kind, schema.name));
  }
}

}  // namespace

void lint_domain(const pddl::Task& task, Diagnostics& diagnostics) {
  const pddl::Usage usage(task);
  for (const pddl::Operator& event : task.domain.events) {
    bool falsifies = false;
    pddl::for_each_part(event.effect, [&](const pddl::Effect& effect) {
      falsifies |= can_falsify(effect, event.precondition, true, usage);
    });
    if (falsifies) continue;
    diagnostics.warning(task.domain_file(), event.position,
                        fmt::format("event '{}' does not falsify its own precondition, so it would fire for "
                                    "ever, except under --discrete",
                                    event.name));
  }
}

void lint_problem(const pddl::Task& task, const SourceFile& problem, Diagnostics& diagnostics,
                  const Budget& budget) {
  const SourceFile file = task.domain_file();
  warn_of_unset_fluents(task, file, diagnostics);
  const lower::Lowered lowered(task);
  const Task grounded = ground(lowered.task, {.keep = Keep::reachable}, budget);
  warn_of_idle("action", task.domain.actions, grounded.actions, file, diagnostics);
  warn_of_idle("action", task.domain.durative_actions, grounded.actions, file, diagnostics);
  warn_of_idle("event", task.domain.events, grounded.events, file, diagnostics);
  warn_of_idle("process", task.domain.processes, grounded.processes, file, diagnostics);
  const std::vector<std::string>& goals = lowered.goal_texts;
  for (std::size_t i = 0; i < goals.size(); ++i) {
    if (grounded.goal_parts[i] != kFalse || goals[i].empty()) continue;
    diagnostics.warning(problem, task.problem.goal_position,
                        fmt::format("nothing can make the goal {} true", goals[i]));
  }
}

}  // namespace skua::ground
