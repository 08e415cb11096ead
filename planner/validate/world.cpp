#include "planner/validate/world.h"

#include <algorithm>
#include <set>

#include "planner/pddl/limits.h"
#include "planner/pddl/table_forms.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/writer.h"
#include "planner/validate/candidates.h"
#include "planner/validate/judge.h"
#include "planner/validate/lifted.h"

namespace skua::validation {
namespace {

using ConditionKind = pddl::Condition::Kind;
using EffectKind = pddl::Effect::Kind;

pddl::Binding objects_in(const std::vector<std::uint32_t>& key) {
  pddl::Binding objects;
  for (std::size_t i = 1; i < key.size(); ++i) objects.push_back(pddl::ObjectId{key[i]});
  return objects;
}

template <class Symbol>
pddl::Application<Symbol> application_in(const std::vector<std::uint32_t>& key) {
  pddl::Application<Symbol> application{Symbol{key.front()}, {}};
  for (const pddl::ObjectId object : objects_in(key)) application.arguments.push_back(pddl::Term::of(object));
  return application;
}

void link_derivations(std::vector<Derivation>& derivations) {
  std::unordered_map<FactSlot, std::vector<std::size_t>> readers;
  for (std::size_t i = 0; i < derivations.size(); ++i) {
    derivations[i].body.for_each_leaf([&](const Test& leaf) {
      if (leaf.kind == Test::Kind::fact) readers[leaf.fact].push_back(i);
    });
  }
  for (Derivation& rule : derivations) {
    for (const std::size_t reader : readers[rule.head]) {
      if (derivations[reader].stratum == rule.stratum) rule.readers.push_back(reader);
    }
  }
}

}  // namespace

double Number::in(const Values& values) const {
  if (kind == Kind::constant) return value;
  if (kind == Kind::fluent) return values[fluent];
  double result = operands.front().in(values);
  if (pddl::is_unary(operation)) return pddl::apply(operation, result, 0);
  for (std::size_t i = 1; i < operands.size(); ++i)
    result = pddl::apply(operation, result, operands[i].in(values));
  return result;
}

World::World(const pddl::Task& task, const Budget& budget)
    : task_(task),
      usage_(task),
      universe_(task),
      join_(task, usage_, universe_, budget),
      precision_(task),
      poller_(budget),
      is_added_by_event_(task.domain.predicates.size()) {
  for (const pddl::Atom& atom : task.problem.facts) {
    note_possible(atom, {});
    initial_facts[slot(atom, {})] = true;
  }
  for (const auto& [fluent, value] : task.problem.values) initial_values[slot(fluent, {})] = value;
  for (const pddl::Operator& event : task.domain.events) {
    pddl::for_each_part(event.effect, [&](const pddl::Effect& effect) {
      if (effect.kind == EffectKind::add) is_added_by_event_[effect.atom.symbol] = true;
    });
  }
}

void World::note_possible(const pddl::Atom& atom, const pddl::Binding& binding) {
  const FactSlot fact = slot(atom, binding);
  if (is_possible_[fact] || is_added_by_event_[atom.symbol]) return;
  is_possible_[fact] = true;
  for (pddl::Term& term : possible_facts_.emplace_back(atom).arguments)
    term = pddl::Term::of(term.resolve(binding));
}

void World::instantiate_rules() {
  const auto add_rules = [&](const std::vector<pddl::Operator>& schemas, std::vector<Rule>& rules) {
    for (const pddl::Operator& schema : schemas) {
      for_each_instance(schema, schema.precondition, [&](Context& context) {
        rules.push_back(
            {&schema, context.binding, test(schema.precondition, context), change(schema.effect, context)});
      });
    }
  };
  add_rules(task_.domain.events, events);
  add_rules(task_.domain.processes, processes);
  for (const auto* schemas : {&task_.domain.constraints, &task_.problem.constraints}) {
    for (const pddl::Constraint& schema : *schemas) {
      for_each_instance(schema, {}, [&](Context& context) {
        constraints.push_back({&schema, context.binding, test(schema.condition, context), {}});
      });
    }
  }
  instantiate_promises();
  for (const pddl::Axiom& axiom : task_.domain.axioms) {
    for_each_instance(axiom, axiom.body, [&](Context& context) {
      pddl::Atom head{axiom.predicate, {}};
      for (const pddl::ObjectId object : context.binding) head.arguments.push_back(pddl::Term::of(object));
      derivations.push_back(
          {slot(head, {}), test(axiom.body, context), usage_.predicates[axiom.predicate].stratum});
    });
  }
  std::ranges::stable_sort(derivations, {}, &Derivation::stratum);
  link_derivations(derivations);
  for (const Derivation& rule : derivations) bodies_.emplace(rule.head, &rule.body);
}

std::vector<const Test*> World::leaves_behind(const Test& test) const {
  std::vector<const Test*> leaves;
  const auto note = [&](const Test& leaf) { leaves.push_back(&leaf); };
  test.for_each_leaf(note);
  std::set<FactSlot> unfolded;
  for (std::size_t next = 0; next < leaves.size();) {
    const Test& leaf = *leaves[next++];
    if (leaf.kind != Test::Kind::fact) continue;
    const auto [first, last] = bodies_.equal_range(leaf.fact);
    if (first == last || !unfolded.insert(leaf.fact).second) continue;
    for (auto body = first; body != last; ++body) body->second->for_each_leaf(note);
  }
  return leaves;
}

bool World::is_known_in_advance(const pddl::Condition& conjunct) const {
  if (conjunct.kind != ConditionKind::atom) return usage_.is_static(conjunct);
  return !usage_.predicates[conjunct.atom.symbol].derived && !is_added_by_event_[conjunct.atom.symbol];
}

bool World::could_hold(const pddl::Condition& conjunct, Context& context) {
  if (conjunct.kind == ConditionKind::atom) {
    const auto known = fact_slots_.find(key_of(conjunct.atom, context.binding));
    return known != fact_slots_.end() && is_possible_[known->second];
  }
  if (conjunct.kind == ConditionKind::comparison &&
      conjunct.sides[1].kind != pddl::Expression::Kind::object) {
    const auto value_of = [&](const pddl::Expression& leaf) {
      const auto known = fluent_slots_.find(key_of(leaf.fluent, context.binding));
      return known == fluent_slots_.end() ? pddl::kUndefined : initial_values[known->second];
    };
    const double left = pddl::evaluate(conjunct.sides[0], value_of);
    const double right = pddl::evaluate(conjunct.sides[1], value_of);
    return pddl::satisfies(conjunct.comparison, left - right, precision_.of(conjunct).between(left, right));
  }
  const Test instance = test(conjunct, context);
  return Judge(initial_facts, initial_values).holds(instance);
}

// Binds parameters in order, and abandons a branch as soon as a conjunct cannot hold.
void World::for_each_instance(const pddl::Schema& schema, const pddl::Condition& condition,
                              const std::function<void(Context&)>& visit) {
  const std::size_t count = schema.parameters.size();
  std::vector<std::vector<const pddl::Condition*>> due_after(count + 1);
  for (const pddl::Condition* conjunct : pddl::conjuncts_of(condition)) {
    if (!is_known_in_advance(*conjunct)) continue;
    const std::vector<std::uint32_t> used = pddl::parameters_in(*conjunct, count);
    due_after[used.empty() ? 0 : std::ranges::max(used) + 1].push_back(conjunct);
  }
  std::vector<Candidates> candidates;
  for (std::uint32_t i = 0; i < count; ++i)
    candidates.emplace_back(possible_facts_, universe_.objects_of(schema.parameters[i].types), i,
                            due_after[i + 1]);
  Context context{pddl::Binding(count)};
  // Stops once the first `depth` parameters are bound.
  const std::function<void(std::size_t, std::size_t, const std::function<void()>&)> extend =
      [&](std::size_t bound, std::size_t depth, const std::function<void()>& reach) {
        poller_.tick();
        if (!std::ranges::all_of(due_after[bound], [&](const pddl::Condition* conjunct) {
              return could_hold(*conjunct, context);
            }))
          return;
        if (bound == depth) return reach();
        for (const pddl::ObjectId object : candidates[bound].given(context.binding)) {
          context.binding[bound] = object;
          extend(bound + 1, depth, reach);
        }
      };
  if (universe_.count_bindings(schema.parameters) > static_cast<double>(pddl::kMaxGroundOperators)) {
    std::size_t tested = count;
    while (tested > 0 && due_after[tested].empty()) --tested;
    const double untested = universe_.count_bindings(
        {schema.parameters.begin() + static_cast<std::ptrdiff_t>(tested), schema.parameters.end()});
    double instances = 0;
    extend(0, tested, [&] { pddl::check_operator_count(task_, schema, instances += untested); });
  }
  extend(0, count, [&] { visit(context); });
}

template <class Symbol>
const World::Key& World::key_of(const pddl::Application<Symbol>& application, const pddl::Binding& binding) {
  poller_.tick();
  scratch_.assign(1, static_cast<std::uint32_t>(application.symbol));
  for (const pddl::Term& term : application.arguments)
    scratch_.push_back(static_cast<std::uint32_t>(term.resolve(binding)));
  return scratch_;
}

FactSlot World::slot(const pddl::Atom& atom, const pddl::Binding& binding) {
  const auto [entry, is_new] = fact_slots_.try_emplace(key_of(atom, binding));
  if (is_new) {
    entry->second = fact_keys_.add(entry->first);
    initial_facts.add(false);
    is_possible_.add(false);
  }
  return entry->second;
}

FluentSlot World::slot(const pddl::Fluent& fluent, const pddl::Binding& binding) {
  const auto [entry, is_new] = fluent_slots_.try_emplace(key_of(fluent, binding));
  if (is_new) {
    entry->second = fluent_keys_.add(entry->first);
    const double unset = task_.is_object_fluent(fluent.symbol) ? kNoObject : pddl::kUndefined;
    initial_values.add(usage_.functions[fluent.symbol].starts_at_zero() ? 0 : unset);
  }
  return entry->second;
}

std::optional<FactSlot> World::find(const pddl::Atom& atom) {
  const auto found = fact_slots_.find(key_of(atom, {}));
  return found == fact_slots_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<FluentSlot> World::find(const pddl::Fluent& fluent) {
  const auto found = fluent_slots_.find(key_of(fluent, {}));
  return found == fluent_slots_.end() ? std::nullopt : std::optional(found->second);
}

/// Whether the control parameters have yet to be chosen. Any test of them may then pass.
static bool is_open(const World::Context& context) {
  return !context.controls.empty() && std::isnan(context.controls.front());
}

Number World::number(const pddl::Expression& expression, const Context& context) {
  switch (expression.kind) {
    case pddl::Expression::Kind::number:
      return {.value = expression.number};
    case pddl::Expression::Kind::duration:
      return {.value = context.duration};
    case pddl::Expression::Kind::control:
      return {.value = is_open(context) ? 1 : context.controls[index(expression.control)]};
    case pddl::Expression::Kind::total_time:
      return {.value = context.total_time};
    case pddl::Expression::Kind::violations:
      return {.value = context.violations != nullptr
                           ? static_cast<double>((*context.violations)[expression.preference])
                           : 0};
    case pddl::Expression::Kind::object: {
      const std::vector<pddl::Term>& object = expression.fluent.arguments;
      return {.value = object.empty() ? kNoObject
                                      : static_cast<double>(index(object.front().resolve(context.binding)))};
    }
    case pddl::Expression::Kind::fluent:
      return {.kind = Number::Kind::fluent, .fluent = slot(expression.fluent, context.binding)};
    case pddl::Expression::Kind::operation:
      break;
  }
  Number result{.kind = Number::Kind::operation, .operation = expression.operation};
  if (pddl::computes_table(expression)) {
    result.value = expression.number;
    result.fluent = slot(expression.fluent, context.binding);
  }
  for (const pddl::Expression& operand : expression.operands)
    result.operands.push_back(number(operand, context));
  return result;
}

Test World::test(const pddl::Condition& condition, Context& context, bool positive) {
  Test result{.positive = positive};
  switch (condition.kind) {
    case ConditionKind::negation:
      return test(condition.children.front(), context, !positive);
    case ConditionKind::atom:
      result.kind = Test::Kind::fact;
      result.fact = slot(condition.atom, context.binding);
      return result;
    case ConditionKind::same_object:
      result.kind = Test::Kind::same_object;
      for (const pddl::Term& term : condition.atom.arguments)
        result.objects.push_back(term.resolve(context.binding));
      return result;
    case ConditionKind::comparison:
      if (is_open(context) && reads_control(condition)) return {};
      result.kind = Test::Kind::comparison;
      result.comparison = condition.comparison;
      result.tolerance = precision_.of(condition);
      result.written = &condition;
      for (const pddl::Expression& side : condition.sides) result.sides.push_back(number(side, context));
      if (condition.sides[1].kind != pddl::Expression::Kind::object) return result;
      result.source = &condition;
      result.objects = context.binding;
      return result;
    case ConditionKind::lookup:
      result = look_up(condition.sides.front().fluent, context,
                       [&] { return test(condition.children.front(), context, positive); });
      result.positive = positive;
      result.source = &condition;
      result.objects = context.binding;
      return result;
    case ConditionKind::over_all:
      result.kind = Test::Kind::over_all;
      break;
    case ConditionKind::has_value:
      result.kind = Test::Kind::has_value;
      result.sides = {number(condition.sides.front(), context)};
      return result;
    case ConditionKind::at_start:
      result.kind = Test::Kind::at_start;
      break;
    case ConditionKind::conjunction:
    case ConditionKind::forall:
      result.kind = positive ? Test::Kind::all : Test::Kind::any;
      break;
    case ConditionKind::disjunction:
    case ConditionKind::exists:
      result.kind = positive ? Test::Kind::any : Test::Kind::all;
      break;
  }
  const bool is_joined = join_.for_each_child(condition, context.binding, [&](const pddl::Condition& child) {
    result.children.push_back(test(child, context, positive));
  });
  if ((is_joined && result.children.empty()) || pddl::is_split_by_table(condition)) {
    result.source = &condition;
    result.objects = context.binding;
  }
  return result;
}

void World::collect(const pddl::Effect& effect, Context& context, Change& into) {
  if (effect.kind == EffectKind::lookup) return collect_for_each_value(effect, context, into);
  if (effect.kind == EffectKind::add) {
    into.adds.push_back(slot(effect.atom, context.binding));
    note_possible(effect.atom, context.binding);
  }
  if (effect.kind == EffectKind::remove) into.removes.push_back(slot(effect.atom, context.binding));
  if (effect.kind == EffectKind::update || effect.kind == EffectKind::flow) {
    into.numeric.push_back(
        {slot(effect.target, context.binding), effect.update, number(effect.value, context)});
  }
  Change& target = effect.kind == EffectKind::when ? into.conditional.emplace_back() : into;
  if (effect.kind == EffectKind::when) target.condition = test(effect.condition, context);
  join_.for_each_child(effect, context.binding,
                       [&](const pddl::Effect& child) { collect(child, context, target); });
}

Change World::change(const pddl::Effect& effect, Context& context) {
  Change result;
  collect(effect, context, result);
  return result;
}

pddl::Atom World::atom(FactSlot fact) const {
  return application_in<pddl::PredicateId>(fact_keys_[fact]);
}

pddl::Fluent World::fluent(FluentSlot fluent) const {
  return application_in<pddl::FunctionId>(fluent_keys_[fluent]);
}

std::string World::name(FactSlot fact) const {
  const Key& key = fact_keys_[fact];
  return pddl::write_call(task_, task_.domain.predicates[pddl::PredicateId{key.front()}].name,
                          objects_in(key));
}

std::string World::name(FluentSlot fluent) const {
  const Key& key = fluent_keys_[fluent];
  return pddl::write_call(task_, task_.domain.functions[pddl::FunctionId{key.front()}].name, objects_in(key));
}

std::string World::name(const Rule& rule) const {
  return pddl::write_call(task_, rule.schema->name, rule.arguments);
}

}  // namespace skua::validation
