#include "planner/lower/relations.h"

#include <algorithm>
#include <map>

#include "planner/lower/formulas.h"

namespace skua::lower {
namespace {

/// Throughout, `depth` is the number of variables in scope.
class Relations {
 public:
  explicit Relations(pddl::Task& task) : task_(task) {
    for (const pddl::FunctionId id : task.domain.functions.ids()) {
      if (!task.is_object_fluent(id)) continue;
      const pddl::Signature& function = task.domain.functions[id];
      predicates_[id] = new_flag(task, function.name, joined(function.parameters, value_variable(id))).symbol;
    }
  }

  void run() {
    if (predicates_.empty()) return;
    pddl::Domain& domain = task_.domain;
    for (auto* operators : {&domain.actions, &domain.events, &domain.processes}) {
      for (pddl::Operator& op : *operators) {
        rewrite(op.precondition, op.effect, op.parameters.size());
        rewrite(op.preferences, op.parameters.size());
      }
    }
    for (pddl::DurativeAction& action : domain.durative_actions) rewrite(action);
    for (pddl::Axiom& axiom : domain.axioms) rewrite(axiom.body, axiom.parameters.size());
    rewrite(domain.constraints, domain.demands);
    rewrite(task_.problem.constraints, task_.problem.demands);
    rewrite(task_.problem.goal, 0);
    for (pddl::TimedEffect& timed : task_.problem.timed_effects) rewrite(timed.effect, 0);
    std::erase_if(task_.problem.values, [&](const pddl::InitialValue& initial) {
      if (!task_.is_object_fluent(initial.fluent.symbol)) return false;
      const pddl::ObjectId object{static_cast<std::uint32_t>(initial.value)};
      task_.problem.facts.push_back(relation(initial.fluent, pddl::Term::of(object)));
      return true;
    });
    for (pddl::Signature& function : domain.functions) function.values.clear();
  }

 private:
  pddl::Variables value_variable(pddl::FunctionId id) const {
    return {{"the value", task_.domain.functions[id].values}};
  }

  pddl::Atom relation(const pddl::Fluent& fluent, pddl::Term value) const {
    pddl::Atom atom{predicates_.at(fluent.symbol), fluent.arguments};
    atom.arguments.push_back(value);
    return atom;
  }

  void rewrite(Condition& condition, std::size_t depth, bool positive = true) const {
    for (Condition& child : condition.children)
      rewrite(child, depth + condition.variables.size(),
              positive != (condition.kind == Condition::Kind::negation));
    if (condition.kind == Condition::Kind::lookup) {
      // With an undefined argument, a test and its negation both fail.
      const Condition is_it =
          pddl::literal(relation(condition.sides.front().fluent, variable_at(depth)), positive);
      condition = positive ? for_some(condition.variables, all_of({is_it, condition.children.front()}))
                           : for_all(condition.variables, any_of({is_it, condition.children.front()}));
    } else if (condition.kind == Condition::Kind::comparison &&
               condition.sides[1].kind == Expression::Kind::object) {
      const pddl::Fluent fluent = condition.sides[0].fluent;
      const std::vector<pddl::Term> value = condition.sides[1].fluent.arguments;
      condition = value.empty() ? for_all(value_variable(fluent.symbol),
                                          pddl::literal(relation(fluent, variable_at(depth)), false))
                                : pddl::literal(relation(fluent, value.front()));
    }
  }

  /// Returns what must hold for the effect's arguments to be defined.
  Condition rewrite(Effect& effect, std::size_t depth) const {
    rewrite(effect.condition, depth);
    Condition needs;
    for (Effect& child : effect.children) {
      if (Condition part = rewrite(child, depth + effect.variables.size()); part != Condition{})
        needs.children.push_back(std::move(part));
    }
    if (effect.kind == Effect::Kind::lookup) {
      const Condition is_it = pddl::literal(relation(effect.target, variable_at(depth)));
      needs = for_some(effect.variables, all_of({is_it, needs}));
      effect = for_all(effect.variables, when(is_it, effect.children.front()));
      return needs;
    }
    if (effect.kind == Effect::Kind::update && effect.value.kind == Expression::Kind::object) {
      Effect change = for_all(value_variable(effect.target.symbol),
                              removing(relation(effect.target, variable_at(depth))));
      for (const pddl::Term value : effect.value.fluent.arguments)
        conjoin(change, adding(relation(effect.target, value)));
      effect = std::move(change);
    }
    if (needs.children.empty()) return needs;
    return effect.kind == Effect::Kind::when ? any_of({fails(effect.condition), needs})
                                             : for_all(effect.variables, needs);
  }

  void rewrite(Condition& precondition, Effect& effect, std::size_t depth) const {
    rewrite(precondition, depth);
    if (Condition needs = rewrite(effect, depth); needs != Condition{})
      conjoin(precondition, std::move(needs));
  }

  void rewrite(std::vector<pddl::StepPreference>& preferences, std::size_t depth) const {
    for (pddl::StepPreference& each : preferences) rewrite(each.condition, depth + each.variables.size());
  }

  void rewrite(std::vector<pddl::Constraint>& constraints, std::vector<pddl::Demand>& demands) const {
    for (pddl::Constraint& each : constraints) rewrite(each.condition, each.parameters.size());
    for (pddl::Demand& demand : demands) {
      for (pddl::Trajectory& part : demand.parts) {
        for (Condition& condition : part.conditions)
          rewrite(condition, demand.parameters.size() + part.variables.size());
      }
    }
  }

  void rewrite(pddl::DurativeAction& action) const {
    const std::size_t depth = action.parameters.size();
    rewrite(action.at_start, action.start_effect, depth);
    rewrite(action.over_all, action.continuous_effect, depth);
    rewrite(action.at_end, action.end_effect, depth);
    rewrite(action.start_preferences, depth);
    rewrite(action.end_preferences, depth);
    for (pddl::DurationBound& place : action.duration) {
      // The variables of its lookups already stand where the new parameters will.
      pddl::DurationBound bound = std::exchange(place, {});
      for (const pddl::Lookup& lookup : std::exchange(bound.lookups, {})) {
        const pddl::Term value = add_hidden_parameter(action, lookup.variable);
        conjoin(bound.read_at == pddl::Endpoint::start ? action.at_start : action.at_end,
                pddl::literal(relation(lookup.fluent, value)));
      }
      place = std::move(bound);
    }
  }

  pddl::Task& task_;
  std::map<pddl::FunctionId, pddl::PredicateId> predicates_;
};

}  // namespace

void turn_object_fluents_into_relations(pddl::Task& task) {
  Relations(task).run();
}

}  // namespace skua::lower
