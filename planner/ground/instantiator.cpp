#include "planner/ground/instantiator.h"

#include <fmt/core.h>

#include "planner/pddl/traversal.h"
#include "support/diagnostic.h"

namespace skua::ground {
namespace {

using LiftedKind = pddl::Condition::Kind;

Footprint::Variable variable_of(FactId fact) {
  return static_cast<Footprint::Variable>(2 * index(fact));
}
Footprint::Variable variable_of(FluentId fluent) {
  return static_cast<Footprint::Variable>(2 * index(fluent) + 1);
}

}  // namespace

Instantiator::Instantiator(const pddl::Task& lifted, Task& task, const Budget& budget)
    : lifted_(lifted),
      task_(task),
      formulas_(task.formulas),
      usage_(lifted),
      universe_(lifted),
      poller_(budget) {
  for (const pddl::Atom& atom : lifted.problem.facts) {
    poller_.tick();
    initial_facts_.intern(index(atom.symbol), resolve(atom.arguments));
  }
  for (const auto& [fluent, value] : lifted.problem.values) {
    poller_.tick();
    const TupleId id = valued_.intern(index(fluent.symbol), resolve(fluent.arguments));
    if (index(id) == initial_values_.size()) initial_values_.add(value);
    initial_values_[id] = value;
  }
}

TupleTable::Objects Instantiator::resolve(const std::vector<pddl::Term>& terms) {
  scratch_.clear();
  for (const pddl::Term& term : terms) scratch_.push_back(term.resolve(binding));
  return scratch_;
}

double Instantiator::initial_value(pddl::FunctionId function, TupleTable::Objects objects) const {
  if (const std::optional<TupleId> id = valued_.find(index(function), objects)) return initial_values_[*id];
  return usage_.functions[function].starts_at_zero() ? 0 : pddl::kUndefined;
}

FactId Instantiator::fact(pddl::PredicateId predicate, TupleTable::Objects objects) {
  const TupleId id = fact_tuples_.intern(index(predicate), objects);
  if (index(id) == fact_ids_.size()) {
    fact_ids_.add(
        task_.facts.add({{lifted_.domain.predicates[predicate].name, {objects.begin(), objects.end()}},
                         initial_facts_.find(index(predicate), objects).has_value()}));
  }
  return fact_ids_[id];
}

FluentId Instantiator::fluent(const pddl::Fluent& lifted) {
  const TupleTable::Objects objects = resolve(lifted.arguments);
  const TupleId id = fluent_tuples_.intern(index(lifted.symbol), objects);
  if (index(id) == fluent_ids_.size()) {
    fluent_ids_.add(
        task_.fluents.add({{lifted_.domain.functions[lifted.symbol].name, {objects.begin(), objects.end()}},
                           initial_value(lifted.symbol, objects)}));
  }
  return fluent_ids_[id];
}

ExpressionId Instantiator::fold(Operation operation, std::span<const pddl::Expression> operands) {
  if (operands.size() == 1) return expression(operands.front());
  // Halving keeps a sum of thousands of terms shallow.
  constexpr std::size_t kLongestChain = 16;
  const std::size_t split = operands.size() > kLongestChain ? operands.size() / 2 : operands.size() - 1;
  const ExpressionId left = fold(operation, operands.first(split));
  return formulas_.apply(operation, left, fold(operation, operands.subspan(split)));
}

ExpressionId Instantiator::expression(const pddl::Expression& lifted) {
  switch (lifted.kind) {
    case pddl::Expression::Kind::number:
      return formulas_.constant(lifted.number);
    case pddl::Expression::Kind::duration:
      return duration;
    case pddl::Expression::Kind::total_time:
      return total_time;
    case pddl::Expression::Kind::fluent:
      break;
    case pddl::Expression::Kind::operation: {
      const ExpressionId folded = fold(lifted.operation, lifted.operands);
      return pddl::is_unary(lifted.operation) ? formulas_.apply(lifted.operation, folded, folded) : folded;
    }
  }
  if (usage_.functions[lifted.fluent.symbol].is_static()) return formulas_.constant(static_value(lifted));
  const FluentId id = fluent(lifted.fluent);
  if (footprint != nullptr) footprint->reads.push_back(variable_of(id));
  return formulas_.fluent(id);
}

double Instantiator::static_value(const pddl::Expression& lifted) {
  return pddl::evaluate(lifted, [&](const pddl::Expression& leaf) {
    return initial_value(leaf.fluent.symbol, resolve(leaf.fluent.arguments));
  });
}

bool Instantiator::holds_statically(const pddl::Condition& lifted, const pddl::Binding& parameters) {
  binding = parameters;
  if (lifted.kind != LiftedKind::comparison) return condition(lifted) != kFalse;
  return pddl::satisfies(lifted.comparison, static_value(lifted.sides[0]) - static_value(lifted.sides[1]));
}

ConditionId Instantiator::literal(const pddl::Atom& atom, bool positive) {
  const pddl::PredicateUse& use = usage_.predicates[atom.symbol];
  if (use.is_static()) {
    return initial_facts_.find(index(atom.symbol), resolve(atom.arguments)).has_value() == positive ? kTrue
                                                                                                    : kFalse;
  }
  if (use.flows) return unfold_derived(atom, positive);
  const FactId id = fact(atom.symbol, resolve(atom.arguments));
  if (footprint != nullptr) {
    footprint->reads.push_back(variable_of(id));
    footprint->reads_everything |= use.derived;
  }
  return formulas_.literal(id, positive);
}

// A derived fact that can flip as time passes is replaced by its rules, so that its crossings are located.
ConditionId Instantiator::unfold_derived(const pddl::Atom& atom, bool positive) {
  const FactId id = fact(atom.symbol, resolve(atom.arguments));
  if (std::ranges::count(unfolding_, id) > 0) return positive ? kFalse : kTrue;  // Nothing proves itself.
  constexpr std::size_t kMaxUnfoldingDepth = 200;
  if (unfolding_.size() == kMaxUnfoldingDepth) {
    const pddl::Signature& predicate = lifted_.domain.predicates[atom.symbol];
    throw InputError(
        lifted_.domain_file(), predicate.position,
        fmt::format(
            "'{}' is derived from what changes continuously, through a chain longer than the limit of {}",
            predicate.name, kMaxUnfoldingDepth));
  }
  unfolding_.push_back(id);
  pddl::Binding outer = std::exchange(binding, task_.facts[id].arguments);
  std::vector<ConditionId> rules;
  for (const pddl::Axiom& axiom : lifted_.domain.axioms) {
    if (axiom.predicate == atom.symbol && universe_.admits(axiom.parameters, binding)) {
      rules.push_back(condition(axiom.body, positive));
    }
  }
  binding = std::move(outer);
  unfolding_.pop_back();
  return positive ? formulas_.any(rules) : formulas_.all(rules);
}

ConditionId Instantiator::comparison(const pddl::Condition& lifted, bool positive) {
  const ExpressionId left = expression(lifted.sides[0]);
  const ExpressionId right = expression(lifted.sides[1]);
  if (positive) return formulas_.compare(lifted.comparison, left, right);
  if (const auto opposite = pddl::opposite(lifted.comparison))
    return formulas_.compare(*opposite, left, right);
  return formulas_.any({formulas_.compare(Comparison::less, left, right),
                        formulas_.compare(Comparison::greater, left, right)});
}

ConditionId Instantiator::junction(const pddl::Condition& lifted, bool positive) {
  const bool needs_all =
      (lifted.kind == LiftedKind::conjunction || lifted.kind == LiftedKind::forall) == positive;
  const ConditionId neutral = needs_all ? kTrue : kFalse;
  const ConditionId decisive = needs_all ? kFalse : kTrue;
  std::vector<ConditionId> parts;
  bool decided = false;
  universe_.for_each_binding(lifted.variables, binding, [&] {
    poller_.tick();
    for (const pddl::Condition& child : lifted.children) {
      if (decided && footprint == nullptr) return;
      const ConditionId part = condition(child, positive);
      decided |= part == decisive;
      if (part != neutral && !decided) parts.push_back(part);
    }
  });
  if (decided) return decisive;
  return needs_all ? formulas_.all(parts) : formulas_.any(parts);
}

ConditionId Instantiator::condition(const pddl::Condition& lifted, bool positive) {
  switch (lifted.kind) {
    case LiftedKind::negation:
      return condition(lifted.children.front(), !positive);
    case LiftedKind::atom:
      return literal(lifted.atom, positive);
    case LiftedKind::comparison:
      return comparison(lifted, positive);
    case LiftedKind::at_start:
      return remember(lifted.children.front(), positive);
    case LiftedKind::same_object: {
      const TupleTable::Objects objects = resolve(lifted.atom.arguments);
      return (objects[0] == objects[1]) == positive ? kTrue : kFalse;
    }
    default:
      return junction(lifted, positive);
  }
}

ConditionId Instantiator::definedness(ExpressionId id) {
  const Expression expression = formulas_[id];
  if (expression.kind == Expression::Kind::constant) return formulas_.defined(id);
  if (expression.kind == Expression::Kind::fluent) {
    return std::isnan(task_.fluents[expression.fluent].initially) ? formulas_.defined(id) : kTrue;
  }
  const bool may_fail = expression.operation == Operation::divide
                            ? !formulas_.constant_value(expression.right)
                            : !pddl::is_total(expression.operation);
  if (may_fail) return formulas_.defined(id);
  const ConditionId left = definedness(expression.left);
  const ConditionId right = expression.right == expression.left ? kTrue : definedness(expression.right);
  return right == kTrue ? left : formulas_.all({left, right});
}

void Instantiator::collect_simple(const pddl::Effect& lifted, Effect& effect) {
  if (lifted.kind == pddl::Effect::Kind::add || lifted.kind == pddl::Effect::Kind::remove) {
    const bool adds = lifted.kind == pddl::Effect::Kind::add;
    const FactId id = fact(lifted.atom.symbol, resolve(lifted.atom.arguments));
    (adds ? effect.adds : effect.removes).push_back(id);
    if (adds) on_add(lifted.atom.symbol, scratch_);
    if (footprint != nullptr) (adds ? footprint->adds : footprint->removes).push_back(variable_of(id));
    return;
  }
  const FluentId target = fluent(lifted.target);
  effect.updates.push_back({target, lifted.update, expression(lifted.value)});
  if (footprint == nullptr) return;
  footprint->adds.push_back(variable_of(target));
  if (!pddl::is_additive(lifted.update)) footprint->removes.push_back(variable_of(target));
}

void Instantiator::collect(const pddl::Effect& lifted, std::size_t group, std::vector<Group>& groups) {
  if (lifted.kind == pddl::Effect::Kind::when) {
    const ConditionId when = condition(lifted.condition);
    if (when == kFalse) return;
    if (when != kTrue) {
      groups.push_back({{formulas_.all({groups[group].effect.condition, when})},
                        formulas_.any({groups[group].otherwise, condition(lifted.condition, false)})});
      group = groups.size() - 1;
    }
  } else if (lifted.kind != pddl::Effect::Kind::conjunction && lifted.kind != pddl::Effect::Kind::forall) {
    return collect_simple(lifted, groups[group].effect);
  }
  universe_.for_each_binding(lifted.variables, binding, [&] {
    poller_.tick();
    for (const pddl::Effect& child : lifted.children) collect(child, group, groups);
  });
}

ConditionId Instantiator::operands_defined(const Effect& effect) {
  std::vector<ConditionId> parts;
  for (const NumericEffect& update : effect.updates) {
    ExpressionId operand = update.value;
    if (update.update == Update::scale_down)
      operand = formulas_.apply(Operation::divide, formulas_.constant(1), operand);
    parts.push_back(definedness(operand));
    if (update.update != Update::assign) parts.push_back(definedness(formulas_.fluent(update.target)));
  }
  return formulas_.all(parts);
}

void Instantiator::add_effects(const pddl::Effect& lifted, Operator& op) {
  std::vector<Group> groups(1);
  collect(lifted, 0, groups);
  for (Group& group : groups) {
    if (group.effect.empty()) continue;
    if (const ConditionId defined = operands_defined(group.effect); defined != kTrue) {
      op.precondition = formulas_.all({op.precondition, formulas_.any({group.otherwise, defined})});
    }
    op.effects.push_back(std::move(group.effect));
  }
}

ConditionId Instantiator::add_processes(const pddl::Effect& lifted, Process process) {
  const ConditionId active = process.condition;
  Operator parts;
  add_effects(lifted, parts);
  for (const Effect& effect : parts.effects) {
    process.condition = formulas_.all({active, parts.precondition, effect.condition});
    process.rates.clear();
    for (const auto& [target, update, value] : effect.updates) {
      process.rates.push_back(
          {target, update == Update::increase ? value : formulas_.apply(Operation::negate, value, value)});
    }
    if (process.condition != kFalse) task_.processes.add(process);
  }
  return parts.precondition;
}

}  // namespace skua::ground
