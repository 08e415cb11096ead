#include "planner/ground/instantiator.h"

#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "planner/pddl/traversal.h"
#include "support/diagnostic.h"

namespace skua::ground {
namespace {

using LiftedKind = pddl::Condition::Kind;

/// So many fit into the smallest block of memory, so that reserving them costs nothing.
constexpr std::size_t kUsualChanges = 6;

ConditionId negated_comparison(Formulas& formulas, Comparison comparison, ExpressionId left,
                               ExpressionId right, pddl::Tolerance tolerance) {
  if (const auto opposite = pddl::opposite(comparison))
    return formulas.compare(*opposite, left, right, tolerance);
  return formulas.any({formulas.compare(Comparison::less, left, right, tolerance),
                       formulas.compare(Comparison::greater, left, right, tolerance)});
}

}  // namespace

Instantiator::Instantiator(const pddl::Task& lifted, pddl::Usage usage, pddl::Precision& precision,
                           Task& task, const Budget& budget)
    : lifted_(lifted),
      task_(task),
      formulas_(task.formulas),
      usage_(std::move(usage)),
      universe_(lifted),
      join_(lifted, usage_, universe_, budget),
      precision_(precision),
      poller_(budget) {
  for (const pddl::FunctionId function : lifted.domain.functions.ids()) grains_.add(precision.of(function));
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

Instantiator::KnownFact& Instantiator::known_fact(pddl::PredicateId predicate, TupleTable::Objects objects) {
  const TupleId id = fact_tuples_.intern(index(predicate), objects);
  if (index(id) == known_facts_.size()) {
    known_facts_.add(
        {task_.facts.add({{lifted_.domain.predicates[predicate].name, {objects.begin(), objects.end()}},
                          initial_facts_.find(index(predicate), objects).has_value()})});
  }
  return known_facts_[id];
}

FactId Instantiator::fact(pddl::PredicateId predicate, TupleTable::Objects objects) {
  return known_fact(predicate, objects).id;
}

FluentId Instantiator::fluent(const pddl::Fluent& lifted) {
  const TupleTable::Objects objects = resolve(lifted.arguments);
  const TupleId id = fluent_tuples_.intern(index(lifted.symbol), objects);
  if (index(id) == fluent_ids_.size()) {
    fluent_ids_.add(
        task_.fluents.add({{lifted_.domain.functions[lifted.symbol].name, {objects.begin(), objects.end()}},
                           initial_value(lifted.symbol, objects),
                           grains_[lifted.symbol]}));
  }
  return fluent_ids_[id];
}

void Instantiator::note_if_valueless(const pddl::Fluent& lifted) {
  if (on_valueless && std::isnan(initial_value(lifted.symbol, resolve(lifted.arguments))))
    on_valueless({lifted_.domain.functions[lifted.symbol].name, scratch_});
}

// Other validators take every instance of a quantifier as read, even one that static facts settle.
template <class Node, class Visit>
void Instantiator::for_each_child(const Node& lifted, const Visit& visit) {
  if (lifted.variables.empty()) {
    for (const Node& child : lifted.children) visit(child);
    return;
  }
  if (!join_.for_each_child(lifted, binding, visit) || footprint == nullptr) return;
  pddl::for_each_part(lifted, [&](const Node& part) {
    if constexpr (std::is_same_v<Node, pddl::Effect>) {
      footprint->reads_everything |= !usage_.is_static(part.condition);
    } else if (part.children.empty()) {
      footprint->reads_everything |= !usage_.is_static(part);
    }
  });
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
    case pddl::Expression::Kind::control:
      if (index(lifted.control) >= controls.size())
        throw std::invalid_argument("this domain may have no control parameters");
      return controls[lifted.control];
    case pddl::Expression::Kind::total_time:
      return total_time;
    case pddl::Expression::Kind::violations:
    case pddl::Expression::Kind::object:
      throw std::logic_error("a task must be lowered before it is grounded");
    case pddl::Expression::Kind::fluent:
      break;
    case pddl::Expression::Kind::operation: {
      const ExpressionId folded = fold(lifted.operation, lifted.operands);
      return pddl::is_unary(lifted.operation) ? formulas_.apply(lifted.operation, folded, folded) : folded;
    }
  }
  note_if_valueless(lifted.fluent);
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
  const double left = static_value(lifted.sides[0]);
  const double right = static_value(lifted.sides[1]);
  return pddl::satisfies(lifted.comparison, left - right, precision_.of(lifted).between(left, right));
}

ConditionId Instantiator::literal(const pddl::Atom& atom, bool positive) {
  const pddl::PredicateUse& use = usage_.predicates[atom.symbol];
  if (use.is_static()) {
    return initial_facts_.find(index(atom.symbol), resolve(atom.arguments)).has_value() == positive ? kTrue
                                                                                                    : kFalse;
  }
  if (use.flows) return unfold_derived(atom, positive);
  KnownFact& known = known_fact(atom.symbol, resolve(atom.arguments));
  if (footprint != nullptr) {
    footprint->reads.push_back(variable_of(known.id));
    footprint->reads_everything |= use.derived;
  }
  if (!positive) return formulas_.literal(known.id, false);
  if (!known.literal) known.literal = formulas_.literal(known.id, true);
  return *known.literal;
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
  poller_.tick();
  unfolding_.push_back(id);
  pddl::Binding outer = std::exchange(binding, task_.facts[id].arguments);
  std::vector<ConditionId> rules;
  for (const pddl::Axiom& axiom : lifted_.domain.axioms) {
    if (axiom.predicate == atom.symbol && universe_.admits(axiom.parameters, binding)) {
      rules.push_back(condition(axiom.body));
    }
  }
  binding = std::move(outer);
  unfolding_.pop_back();
  return positive ? formulas_.any(rules) : complement(formulas_.any(rules));
}

ConditionId Instantiator::comparison(const pddl::Condition& lifted, bool positive) {
  const ExpressionId left = expression(lifted.sides[0]);
  const ExpressionId right = expression(lifted.sides[1]);
  const pddl::Tolerance tolerance = precision_.of(lifted);
  return positive ? formulas_.compare(lifted.comparison, left, right, tolerance)
                  : negated_comparison(formulas_, lifted.comparison, left, right, tolerance);
}

// Unlike `not`, this holds whenever the condition does not, even for want of a value.
ConditionId Instantiator::complement(ConditionId id) {
  const Condition condition = formulas_[id];
  if (condition.kind == Condition::Kind::literal)
    return formulas_.literal(condition.fact, !condition.positive);
  if (condition.kind == Condition::Kind::defined)
    return formulas_.defined(condition.term, !condition.positive);
  if (condition.kind == Condition::Kind::comparison) {
    return formulas_.any({negated_comparison(formulas_, condition.comparison, condition.term,
                                             formulas_.constant(condition.bound), {condition.tolerance}),
                          complement(definedness(condition.term))});
  }
  std::vector<ConditionId> parts;
  for (const ConditionId child : condition.children) parts.push_back(complement(child));
  return condition.kind == Condition::Kind::all ? formulas_.any(parts) : formulas_.all(parts);
}

ConditionId Instantiator::junction(const pddl::Condition& lifted, bool positive) {
  const bool needs_all =
      (lifted.kind == LiftedKind::conjunction || lifted.kind == LiftedKind::forall) == positive;
  const ConditionId neutral = needs_all ? kTrue : kFalse;
  const ConditionId decisive = needs_all ? kFalse : kTrue;
  std::vector<ConditionId> parts;
  parts.reserve(lifted.children.size());
  bool decided = false;
  for_each_child(lifted, [&](const pddl::Condition& child) {
    if (decided && footprint == nullptr) return;
    const ConditionId part = condition(child, positive);
    decided |= part == decisive;
    if (part != neutral && !decided) parts.push_back(part);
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
    case LiftedKind::has_value: {
      const auto listener = std::exchange(on_valueless, nullptr);
      const ConditionId defined = definedness(expression(lifted.sides.front()));
      on_valueless = listener;
      return positive ? defined : complement(defined);
    }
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
    KnownFact& known = known_fact(lifted.atom.symbol, resolve(lifted.atom.arguments));
    const FactId id = known.id;
    std::vector<FactId>& facts = adds ? effect.adds : effect.removes;
    facts.reserve(kUsualChanges);
    facts.push_back(id);
    if (adds && !std::exchange(known.is_added, true)) on_add(lifted.atom.symbol, scratch_);
    if (footprint != nullptr) (adds ? footprint->adds : footprint->removes).push_back(variable_of(id));
    return;
  }
  const FluentId target = fluent(lifted.target);
  if (lifted.update != Update::assign) note_if_valueless(lifted.target);
  effect.updates.push_back({target, lifted.update, expression(lifted.value)});
  if (footprint == nullptr) return;
  footprint->adds.push_back(variable_of(target));
  if (!pddl::is_additive(lifted.update)) footprint->removes.push_back(variable_of(target));
}

void Instantiator::collect(const pddl::Effect& lifted, std::size_t group, std::vector<Effect>& groups) {
  if (lifted.kind == pddl::Effect::Kind::when) {
    const ConditionId when = condition(lifted.condition);
    if (when == kFalse) return;
    if (when != kTrue) {
      groups.push_back({formulas_.all({groups[group].condition, when})});
      group = groups.size() - 1;
    }
  } else if (lifted.kind != pddl::Effect::Kind::conjunction && lifted.kind != pddl::Effect::Kind::forall) {
    return collect_simple(lifted, groups[group]);
  }
  for_each_child(lifted, [&](const pddl::Effect& child) { collect(child, group, groups); });
}

ConditionId Instantiator::operands_defined(const Effect& effect) {
  if (effect.updates.empty()) return kTrue;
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
  std::vector<Effect> groups(1);
  collect(lifted, 0, groups);
  for (Effect& group : groups) {
    if (group.empty()) continue;
    if (const ConditionId defined = operands_defined(group); defined != kTrue && defined != group.condition)
      op.precondition =
          formulas_.all({op.precondition, formulas_.any({complement(group.condition), defined})});
  }
  std::erase_if(groups, [](const Effect& group) { return group.empty(); });
  if (op.effects.empty()) return op.effects.swap(groups);
  std::ranges::move(groups, std::back_inserter(op.effects));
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
