#include "planner/model/reuse.h"

#include <utility>

#include "planner/pddl/traversal.h"
#include "planner/pddl/universe.h"
#include "planner/pddl/usage.h"

namespace skua::model {
namespace {

using Key = std::vector<std::uint32_t>;

/// Beyond this many instances of a predicate or a function, only those that have been seen are kept variable.
constexpr double kMostOpenInstances = 2000;

template <class Symbol>
const Key& key_of(const pddl::Application<Symbol>& application, Key& key) {
  key.assign(1, static_cast<std::uint32_t>(application.symbol));
  for (const pddl::Term& term : application.arguments) key.push_back(term.index);
  return key;
}

template <class Symbol>
pddl::Application<Symbol> applied(const Key& key) {
  pddl::Application<Symbol> application{Symbol{key.front()}, {}};
  for (std::size_t i = 1; i < key.size(); ++i)
    application.arguments.push_back(pddl::Term::of(pddl::ObjectId{key[i]}));
  return application;
}

Key key_of(std::size_t symbol, const pddl::Binding& objects) {
  Key key{static_cast<std::uint32_t>(symbol)};
  for (const pddl::ObjectId object : objects) key.push_back(static_cast<std::uint32_t>(object));
  return key;
}

template <class Variables>
void open_instances(std::size_t symbol, const pddl::Signature& signature, pddl::Universe& universe,
                    double unset, Variables& variables) {
  pddl::Binding binding;
  if (universe.count_bindings(signature.parameters) <= kMostOpenInstances) {
    universe.for_each_binding(signature.parameters, binding, [&] {
      variables.try_emplace(key_of(symbol, binding), typename Variables::mapped_type{std::nullopt, unset});
    });
  }
  for (auto& [key, variable] : variables) variable.is_open |= key.front() == symbol;
}

template <class Ground, class Signatures, class Variables>
void find_ids(const Ground& ground, const Signatures& signatures, double unset, Variables& variables) {
  std::map<std::string, std::size_t> symbols;
  for (const pddl::Signature& signature : signatures) symbols.emplace(signature.name, symbols.size());
  for (const auto id : ground.ids()) {
    const auto symbol = symbols.find(ground[id].name);
    if (symbol == symbols.end()) continue;
    variables
        .try_emplace(key_of(symbol->second, ground[id].arguments),
                     typename Variables::mapped_type{std::nullopt, unset})
        .first->second.id = static_cast<std::uint32_t>(id);
  }
}

std::vector<double> tolerances_of(const pddl::Task& task, pddl::Precision& precision) {
  std::vector<double> tolerances;
  if (task.domain.functions.empty()) return tolerances;
  pddl::for_each_condition(task, [&](const pddl::Condition& condition) {
    pddl::for_each_part(condition, [&](const pddl::Condition& part) {
      if (part.kind == pddl::Condition::Kind::comparison) tolerances.push_back(precision.of(part).absolute);
    });
  });
  return tolerances;
}

}  // namespace

ground::OpenVariables Reuse::open_variables(const pddl::Task& task, const OpenSymbols& symbols) {
  const pddl::Domain& domain = task.domain;
  const pddl::Usage usage(task);
  pddl::Universe universe(task);
  const bool opens_state = !symbols.are_all_that_change;
  for (const pddl::PredicateId id : domain.predicates.ids()) {
    const pddl::PredicateUse& use = usage.predicates[id];
    if (opens_state && !use.derived &&
        (!use.is_static() || symbols.open.contains(domain.predicates[id].name)))
      open_instances(index(id), domain.predicates[id], universe, 0, facts_);
  }
  for (const pddl::FunctionId id : domain.functions.ids()) {
    const pddl::FunctionUse& use = usage.functions[id];
    const std::string& name = domain.functions[id].name;
    starts_at_zero_.add(use.starts_at_zero());
    if ((opens_state && !use.is_static()) || (symbols.open.contains(name) && !symbols.folded.contains(name)))
      open_instances(index(id), domain.functions[id], universe, use.starts_at_zero() ? 0 : pddl::kUndefined,
                     fluents_);
  }
  ground::OpenVariables open;
  for (const auto& [key, variable] : facts_) {
    if (variable.is_open) open.facts.push_back(applied<pddl::PredicateId>(key));
  }
  for (const auto& [key, variable] : fluents_) {
    if (variable.is_open && !std::isnan(variable.base))
      open.fluents.push_back(applied<pddl::FunctionId>(key));
  }
  return open;
}

ground::Task Reuse::ground(const pddl::Task& task, const OpenSymbols& symbols, ground::Options options,
                           const Budget& budget) {
  Key key;
  for (const pddl::Atom& atom : task.problem.facts) facts_[key_of(atom, key)].base = 1;
  for (const auto& [fluent, value] : task.problem.values) fluents_[key_of(fluent, key)].base = value;
  pddl::Precision precision(task);
  tolerances_ = tolerances_of(task, precision);
  options.precision = &precision;
  options.open = open_variables(task, symbols);
  ground::Task grounded = ground::ground(task, options, budget);
  find_ids(grounded.facts, task.domain.predicates, 0, facts_);
  find_ids(grounded.fluents, task.domain.functions, pddl::kUndefined, fluents_);
  for (const auto& entry : facts_) {
    if (entry.second.id) settable_facts_.push_back(ground::FactId{*entry.second.id});
    if (!entry.second.id && entry.second.base != 0) folded_truths_.push_back(&entry);
  }
  goal_ = task.problem.goal;
  return grounded;
}

bool Reuse::fit(const pddl::Task& task, OpenSymbols& symbols, Grounding& grounding, const Budget& budget) {
  if (!set_start(task, symbols, grounding.ground) || !set_goal(task, grounding, budget) ||
      !set_precision(task, grounding.ground))
    return false;
  grounding.lifted = &task;
  grounding.forget_tables();
  return true;
}

bool Reuse::set_start(const pddl::Task& task, OpenSymbols& symbols, ground::Task& grounded) {
  bool fits = true;
  const auto set = [&](Variables& variables, const Key& key, double value) {
    const bool is_fact = &variables == &facts_;
    const double unset = is_fact || starts_at_zero_[pddl::FunctionId{key.front()}] ? 0 : pddl::kUndefined;
    Variable& variable = variables.try_emplace(key, Variable{std::nullopt, unset}).first->second;
    variable.given_in = calls_;
    if (variable.id && is_fact) grounded.facts[ground::FactId{*variable.id}].initially = value != 0;
    if (variable.id && !is_fact) grounded.fluents[ground::FluentId{*variable.id}].initially = value;
    const bool is_same = value == variable.base || (std::isnan(value) && std::isnan(variable.base));
    if (is_same || ((variable.id || variable.is_open) && std::isnan(value) == std::isnan(variable.base)))
      return;
    symbols.open.insert(is_fact ? task.domain.predicates[pddl::PredicateId{key.front()}].name
                                : task.domain.functions[pddl::FunctionId{key.front()}].name);
    fits = false;
  };
  ++calls_;
  for (const ground::FactId fact : settable_facts_) grounded.facts[fact].initially = false;
  Key key;
  for (const pddl::Atom& atom : task.problem.facts) set(facts_, key_of(atom, key), 1);
  for (const auto& [fluent, value] : task.problem.values) set(fluents_, key_of(fluent, key), value);
  for (const auto* truth : folded_truths_) {
    if (truth->second.given_in != calls_) set(facts_, truth->first, 0);
  }
  for (const auto& [known, variable] : fluents_) {
    if (variable.given_in != calls_)
      set(fluents_, known, starts_at_zero_[pddl::FunctionId{known.front()}] ? 0 : pddl::kUndefined);
  }
  return fits;
}

// New values may be finer than the tolerances that were grounded can tell apart.
bool Reuse::set_precision(const pddl::Task& task, ground::Task& grounded) {
  pddl::Precision precision(task);
  if (!std::ranges::equal(tolerances_of(task, precision), tolerances_, std::greater_equal<>())) return false;
  for (const auto& [key, variable] : fluents_) {
    if (variable.id)
      grounded.fluents[ground::FluentId{*variable.id}].grain = precision.of(pddl::FunctionId{key.front()});
  }
  if (task.problem.metric) grounded.cost_tolerance = precision.tolerance_of(task.problem.metric->value);
  return true;
}

bool Reuse::set_goal(const pddl::Task& task, Grounding& grounding, const Budget& budget) {
  using Kind = pddl::Condition::Kind;
  if (task.problem.goal == goal_) return true;
  // Without clocks, the goal has a say in which happenings the scheduler orders.
  if (grounding.form.encoding != ground::Encoding::clocks) return false;
  ground::Task& grounded = grounding.ground;
  std::vector<ground::ConditionId> parts;
  Key key;
  for (const pddl::Condition* part : pddl::conjuncts_of(task.problem.goal)) {
    const bool is_positive = part->kind != Kind::negation;
    const pddl::Condition& leaf = is_positive ? *part : part->children.front();
    const auto known = leaf.kind == Kind::atom ? facts_.find(key_of(leaf.atom, key)) : facts_.end();
    if (known == facts_.end() || !known->second.id) return false;
    parts.push_back(grounded.formulas.literal(ground::FactId{*known->second.id}, is_positive));
  }
  grounded.goal_parts = parts;
  for (const ground::Activity& activity : grounded.activities)
    parts.push_back(grounded.formulas.literal(activity.running, false));
  grounded.goal = grounded.formulas.all(parts);
  grounding.compile(budget);
  goal_ = task.problem.goal;
  return true;
}

}  // namespace skua::model
