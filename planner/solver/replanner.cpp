#include "planner/solver/replanner.h"

#include <utility>

#include "planner/ground/grounder.h"
#include "planner/lower/lower.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/universe.h"
#include "planner/pddl/usage.h"

namespace skua::solver {
namespace {

using Key = std::vector<std::uint32_t>;

/// Beyond this many instances of a predicate or a function, only those that have been seen are kept variable.
constexpr double kMostOpenInstances = 2000;
/// No name in a file has a space.
constexpr std::string_view kOpenerName = "change the start";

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

Replanner Replanner::blank_copy() const {
  Replanner copy;
  copy.open_ = open_;
  copy.folded_ = folded_;
  return copy;
}

Result Replanner::solve(const pddl::Task& task, const Options& options, const Budget& budget) {
  // The passes copy parts of the goal and the start into the operators, so no grounding can be kept.
  if (lower::is_needed(task)) {
    ++groundings_;
    return solver::solve(task, options, budget);
  }
  try {
    const std::tuple setting{options.time.is_discrete(), options.horizon.has_value(),
                             grounding_for(options).ranks_plans};
    pddl::Precision precision(task);
    const bool is_alike = std::exchange(compiled_for_, setting) == setting;
    if (!prepared_ || !is_alike || !set_start(task) || !set_goal(task, options, budget) ||
        !set_precision(task, precision))
      ground(task, options, precision, budget);
  } catch (const Stopped& stopped) {
    prepared_.reset();
    Result result;
    result.status = status_of(stopped.reason());
    return result;
  }
  return prepared_->ground.depends_on_delta ? solver::solve(task, options, budget)
                                            : solver::solve(task, *prepared_, options, budget);
}

// Two actions that could set anything open make the grounder keep it, and a goal that mentions every open
// fact keeps whatever a later goal may need. Both are taken out again after grounding.
void Replanner::add_openers(pddl::Task& task) {
  using pddl::Effect;
  const pddl::Domain& domain = task.domain;
  const pddl::Usage usage(task);
  pddl::Universe universe(task);
  is_static_ = {};
  starts_at_zero_ = {};
  for (const pddl::PredicateId id : domain.predicates.ids()) {
    const pddl::PredicateUse& use = usage.predicates[id];
    is_static_.add(use.is_static());
    if (!use.derived && (!use.is_static() || open_.contains(domain.predicates[id].name)))
      open_instances(index(id), domain.predicates[id], universe, 0, facts_);
  }
  for (const pddl::FunctionId id : domain.functions.ids()) {
    const pddl::FunctionUse& use = usage.functions[id];
    const std::string& name = domain.functions[id].name;
    starts_at_zero_.add(use.starts_at_zero());
    if (!use.is_static() || (open_.contains(name) && !folded_.contains(name)))
      open_instances(index(id), domain.functions[id], universe, use.starts_at_zero() ? 0 : pddl::kUndefined,
                     fluents_);
  }

  pddl::Operator adds{{std::string(kOpenerName), {}, {}}, {}, {}};
  pddl::Operator removes = adds;
  pddl::Condition any{.kind = pddl::Condition::Kind::disjunction};
  for (const auto& [key, variable] : facts_) {
    if (!variable.is_open) continue;
    const pddl::Atom atom = applied<pddl::PredicateId>(key);
    adds.effect.children.push_back({.kind = Effect::Kind::add, .atom = atom});
    removes.effect.children.push_back({.kind = Effect::Kind::remove, .atom = atom});
    if (!is_static_[atom.symbol]) any.children.push_back(pddl::literal(atom));
  }
  task.problem.values.clear();
  for (const auto& [key, variable] : fluents_) {
    if (std::isnan(variable.base)) continue;
    const pddl::Fluent fluent = applied<pddl::FunctionId>(key);
    task.problem.values.push_back({fluent, variable.base});
    if (variable.is_open)
      adds.effect.children.push_back({.kind = Effect::Kind::update,
                                      .update = pddl::Update::increase,
                                      .target = fluent,
                                      .value = {.number = 1}});
  }
  task.domain.actions.push_back(std::move(adds));
  task.domain.actions.push_back(std::move(removes));
  // A goal that is false as it stands would leave nothing to keep.
  any.children.push_back(task.problem.goal);
  task.problem.goal = {.children = {task.problem.goal, std::move(any)}};
}

void Replanner::ground(const pddl::Task& task, const Options& options, pddl::Precision& precision,
                       const Budget& budget) {
  prepared_.reset();
  ++groundings_;
  Key key;
  for (auto& entry : facts_) entry.second = {};
  fluents_.clear();
  for (const pddl::Atom& atom : task.problem.facts) facts_[key_of(atom, key)].base = 1;
  for (const auto& [fluent, value] : task.problem.values) fluents_[key_of(fluent, key)].base = value;
  pddl::Task opened = task;
  add_openers(opened);

  tolerances_ = tolerances_of(task, precision);
  ground::Options grounding = grounding_for(options);
  grounding.precision = &precision;
  ground::Task grounded = ground::ground(opened, grounding, budget);
  IdVector<ground::ActionId, ground::Operator> actions;
  for (ground::Operator& action : grounded.actions) {
    if (action.name != kOpenerName) actions.add(std::move(action));
  }
  grounded.actions = std::move(actions);
  grounded.goal_parts.pop_back();
  find_ids(grounded.facts, task.domain.predicates, 0, facts_);
  find_ids(grounded.fluents, task.domain.functions, pddl::kUndefined, fluents_);
  settable_facts_.clear();
  folded_truths_.clear();
  for (const auto& entry : facts_) {
    if (entry.second.id) settable_facts_.push_back(ground::FactId{*entry.second.id});
    if (!entry.second.id && entry.second.base != 0) folded_truths_.push_back(&entry);
  }
  join_goal_parts(grounded);
  prepared_ = std::make_unique<Prepared>(std::move(grounded), options, budget);
  goal_ = task.problem.goal;
}

void Replanner::join_goal_parts(ground::Task& task) {
  std::vector<ground::ConditionId> parts = task.goal_parts;
  for (const ground::Activity& activity : task.activities)
    parts.push_back(task.formulas.literal(activity.running, false));
  task.goal = task.formulas.all(parts);
}

bool Replanner::set_start(const pddl::Task& task) {
  ground::Task& grounded = prepared_->ground;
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
    open_.insert(is_fact ? task.domain.predicates[pddl::PredicateId{key.front()}].name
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
bool Replanner::set_precision(const pddl::Task& task, pddl::Precision& precision) {
  if (!std::ranges::equal(tolerances_of(task, precision), tolerances_, std::greater_equal<>())) return false;
  for (const auto& [key, variable] : fluents_) {
    if (variable.id)
      prepared_->ground.fluents[ground::FluentId{*variable.id}].grain =
          precision.of(pddl::FunctionId{key.front()});
  }
  if (task.problem.metric)
    prepared_->ground.cost_tolerance = precision.tolerance_of(task.problem.metric->value);
  return true;
}

bool Replanner::set_goal(const pddl::Task& task, const Options& options, const Budget& budget) {
  using Kind = pddl::Condition::Kind;
  if (task.problem.goal == goal_) return true;
  ground::Task& grounded = prepared_->ground;
  std::vector<ground::ConditionId> parts;
  Key key;
  for (const pddl::Condition* part : pddl::conjuncts_of(task.problem.goal)) {
    const bool is_positive = part->kind != Kind::negation;
    const pddl::Condition& leaf = is_positive ? *part : part->children.front();
    const auto known = leaf.kind == Kind::atom ? facts_.find(key_of(leaf.atom, key)) : facts_.end();
    if (known == facts_.end() || !known->second.id) return false;
    parts.push_back(grounded.formulas.literal(ground::FactId{*known->second.id}, is_positive));
  }
  grounded.goal_parts = std::move(parts);
  join_goal_parts(grounded);
  prepared_->compile(options, budget);
  goal_ = task.problem.goal;
  return true;
}

}  // namespace skua::solver
