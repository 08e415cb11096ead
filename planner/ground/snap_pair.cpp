#include "planner/ground/snap_pair.h"

#include <fmt/format.h>

#include "planner/pddl/traversal.h"

namespace skua::ground {
namespace {

/// How far inside a strict bound a duration stays.
constexpr double kStrictMargin = 1e-4;

bool mentions_duration(const pddl::DurativeAction& action) {
  bool found = false;
  const auto note = [&](const pddl::Expression& part) {
    found |= part.kind == pddl::Expression::Kind::duration;
  };
  for (const pddl::Condition* condition : {&action.at_start, &action.over_all, &action.at_end})
    pddl::for_each_expression(*condition, note);
  for (const pddl::Effect* effect : {&action.start_effect, &action.end_effect})
    pddl::for_each_expression(*effect, note);
  return found;
}

/// Reads the bounds of one end into `bounds`, and adds to the operator's precondition that they have values.
void read_bounds(const pddl::DurativeAction& action, pddl::Endpoint read_at, Instantiator& instantiator,
                 Formulas& formulas, Operator& op, SnapPair::Bounds& bounds) {
  for (const pddl::DurationBound& bound : action.duration) {
    if (bound.read_at != read_at) continue;
    ExpressionId value = instantiator.expression(bound.value);
    if (const ConditionId defined = instantiator.definedness(value); defined != kTrue)
      op.precondition = formulas.all({op.precondition, defined});
    if (pddl::closure(bound.comparison) != bound.comparison) {
      value = formulas.apply(bound.comparison == Comparison::less ? Operation::subtract : Operation::add,
                             value, formulas.constant(kStrictMargin));
    }
    tighten(formulas, bounds,
            {bound.comparison >= Comparison::equal ? std::optional(value) : std::nullopt,
             bound.comparison <= Comparison::equal ? std::optional(value) : std::nullopt});
  }
}

}  // namespace

void tighten(Formulas& formulas, SnapPair::Bounds& bounds, const SnapPair::Bounds& others) {
  const auto merge = [&](Operation operation, std::optional<ExpressionId>& own,
                         std::optional<ExpressionId> other) {
    if (other) own = own ? formulas.apply(operation, *own, *other) : *other;
  };
  merge(Operation::max, bounds.shortest, others.shortest);
  merge(Operation::min, bounds.longest, others.longest);
}

void add_snap_pair(const pddl::DurativeAction& action, std::uint32_t schema, Instantiator& instantiator,
                   Task& task, SnapPairs& pairs) {
  Formulas& formulas = task.formulas;
  SnapPair pair;
  pair.start.name = action.name;
  pair.start.arguments = instantiator.binding;
  pair.start.schema = schema;
  pair.reads_duration = mentions_duration(action);
  instantiator.duration = formulas.fluent(pairs.duration);
  Effect forgetting;
  std::vector<Effect> remembering;
  instantiator.remember = [&](const pddl::Condition& condition, bool positive) {
    const FactId fact = task.facts.add(
        {{fmt::format("memory {} {}", remembering.size(), action.name), pair.start.arguments}, false});
    Footprint* const end_footprint = std::exchange(instantiator.footprint, &pair.start.footprint);
    remembering.push_back({.condition = instantiator.condition(condition), .adds = {fact}});
    instantiator.footprint = end_footprint;
    forgetting.removes.push_back(fact);
    return formulas.literal(fact, positive);
  };

  pair.invariant = instantiator.condition(action.over_all);
  instantiator.footprint = &pair.start.footprint;
  pair.start.precondition = instantiator.condition(action.at_start);
  read_bounds(action, pddl::Endpoint::start, instantiator, formulas, pair.start, pair.at_start);
  // The open interval of an action that takes no time is empty.
  if (pair.at_start.longest && formulas.constant_value(*pair.at_start.longest) == 0.0) pair.invariant = kTrue;
  if (pair.start.precondition != kFalse && pair.invariant != kFalse) {
    instantiator.add_effects(action.start_effect, pair.start);
    instantiator.footprint = nullptr;
    const std::size_t processes = task.processes.size();
    pair.invariant = formulas.all({pair.invariant, instantiator.add_processes(action.continuous_effect, {})});
    pair.flows.assign(task.processes.begin() + static_cast<std::ptrdiff_t>(processes), task.processes.end());
    task.processes.truncate(processes);
    instantiator.footprint = &pair.end.footprint;
    pair.end.precondition = instantiator.condition(action.at_end);
    read_bounds(action, pddl::Endpoint::end, instantiator, formulas, pair.end, pair.at_end);
    instantiator.add_effects(action.end_effect, pair.end);
    pair.has_memories = !remembering.empty();
    if (pair.has_memories) {
      pair.start.effects.insert(pair.start.effects.end(), remembering.begin(), remembering.end());
      pair.end.effects.push_back(std::move(forgetting));
    }
    if (pair.end.precondition != kFalse) pairs.all.push_back(std::move(pair));
  }
  instantiator.footprint = nullptr;
  instantiator.remember = nullptr;
}

}  // namespace skua::ground
