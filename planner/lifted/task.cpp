#include "planner/lifted/task.h"

#include <algorithm>
#include <limits>
#include <map>

#include "planner/pddl/precision.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/universe.h"

namespace skua::lifted {
namespace {

using ConditionKind = pddl::Condition::Kind;
using EffectKind = pddl::Effect::Kind;

struct TooManyVariables {};

/// `not` leaves a comparison false if a value is missing, whereas the complement is true whenever the
/// condition is not.
struct Sense {
  bool is_negated = false;
  bool is_complement = false;

  bool is_positive() const { return is_negated == is_complement; }
};

class Translator {
 public:
  Translator(const pddl::Task& source, Task& task)
      : source_(source), task_(task), usage_(source), universe_(source), precision_(source) {}

  void run() {
    add_relations();
    const pddl::Domain& domain = source_.domain;
    for (const pddl::Operator& action : domain.actions) task_.actions.push_back(translate(action));
    for (const pddl::DurativeAction& action : domain.durative_actions)
      task_.actions.push_back(translate(action));
    for (const auto* operators : {&domain.events, &domain.processes}) {
      for (const pddl::Operator& op : *operators) task_.others.push_back(translate(op));
    }
    for (const pddl::Axiom& axiom : domain.axioms) task_.axioms.push_back(translate(axiom));
    std::ranges::stable_sort(task_.axioms, {}, &Schema::stratum);
    begin(nullptr);
    for (const pddl::TimedEffect& timed : source_.problem.timed_effects)
      add_effects(timed.effect, schema_.effects);
    task_.others.push_back(std::move(schema_));
    const std::vector<const pddl::Condition*> parts = pddl::conjuncts_of(source_.problem.goal);
    Binding objects;
    for (std::size_t i = 0; i < parts.size(); ++i) add_goal(*parts[i], i, objects);
  }

 private:
  void add_relations() {
    const pddl::Domain& domain = source_.domain;
    for (const pddl::PredicateId id : domain.predicates.ids()) {
      task_.relations.add({.arity = domain.predicates[id].parameters.size(),
                           .is_static = usage_.predicates[id].is_static(),
                           .is_derived = usage_.predicates[id].derived,
                           .is_read = true});
    }
    for (const pddl::FunctionId id : domain.functions.ids()) {
      task_.relations.add({.arity = domain.functions[id].parameters.size(),
                           .is_function = true,
                           .is_static = usage_.functions[id].is_static(),
                           .is_only_stepped = !usage_.functions[id].assigned && !usage_.functions[id].scaled,
                           .absent = usage_.functions[id].starts_at_zero() ? 0 : pddl::kUndefined});
    }
    for (const pddl::Atom& fact : source_.problem.facts) {
      if (fact.arguments.size() != 1 || !usage_.predicates[fact.symbol].is_static()) continue;
      kinds_.try_emplace(fact.symbol, task_.objects()).first->second.set(fact.arguments.front().index);
    }
  }

  const Range& range_of(const pddl::TypeSet& types) {
    const auto [entry, is_new] = types_.try_emplace(types, task_.objects());
    if (is_new) {
      for (const ObjectId object : universe_.objects_of(types)) entry->second.set(index(object));
    }
    return entry->second;
  }

  void declare(const pddl::Variables& variables, Query& query) {
    for (const pddl::TypedName& variable : variables) {
      const auto next = static_cast<std::uint32_t>(schema_.ranges.size());
      if (next == std::numeric_limits<VariableSet>::digits) throw TooManyVariables();
      schema_.ranges.push_back(range_of(variable.types));
      scope_.push_back({Term::Kind::variable, next});
      query.own |= only(next);
    }
  }

  void begin(const pddl::Schema* source) {
    schema_ = {.source = source};
    scope_.clear();
    if (source != nullptr) declare(source->parameters, schema_.precondition);
  }

  std::vector<Term> renamed(std::vector<Term> terms) const {
    for (Term& term : terms) {
      if (term.is_variable()) term = scope_[term.index];
    }
    return terms;
  }

  Pattern pattern_of(const pddl::Atom& atom) const {
    return {task_.relation_of(atom.symbol), renamed(atom.arguments)};
  }

  pddl::Expression renamed(pddl::Expression expression) {
    if (expression.kind == pddl::Expression::Kind::fluent) {
      expression.fluent.arguments = renamed(std::move(expression.fluent.arguments));
      task_.relations[task_.relation_of(expression.fluent.symbol)].is_read = true;
    }
    schema_.reads_duration |= expression.kind == pddl::Expression::Kind::duration;
    for (pddl::Expression& operand : expression.operands) operand = renamed(std::move(operand));
    return expression;
  }

  /// A static fact about one variable acts as its type.
  void add_atom(const pddl::Atom& atom, bool positive, Query& query) {
    Pattern pattern = pattern_of(atom);
    const bool is_static = task_.relations[pattern.relation].is_static;
    const auto kind = kinds_.find(atom.symbol);
    if (kind != kinds_.end() && (pattern.variables & query.own & narrowable_) != 0) {
      schema_.ranges[first_of(pattern.variables)] &= positive ? kind->second : ~kind->second;
    } else if (positive) {
      query.atoms.push_back(std::move(pattern));
    } else {
      query.tests.push_back({Test::Kind::fact, false, is_static, pattern.variables, pattern});
    }
  }

  void add_numeric(const pddl::Condition& condition, Sense sense, Query& query) {
    Test test{Test::Kind::defined, sense.is_positive(), usage_.is_static(condition)};
    for (const pddl::Expression& side : condition.sides) test.sides.push_back(renamed(side));
    if (condition.kind == ConditionKind::comparison) {
      const std::optional<pddl::Comparison> comparison =
          sense.is_negated ? pddl::opposite(condition.comparison) : condition.comparison;
      test.kind = comparison ? Test::Kind::comparison : Test::Kind::unequal;
      test.comparison = comparison.value_or(pddl::Comparison::equal);
      test.expected = !sense.is_complement;
      test.tolerance = precision_.of(condition);
    }
    for (const pddl::Expression& side : test.sides) {
      task_.for_each_read(side, [&](const Pattern& fluent, bool /*positive*/) {
        test.variables |= fluent.variables;
        // A table of distances is often sparse, and joining over it saves trying every pair.
        if (test.expected && fluent.terms.size() > 1 && task_.relations[fluent.relation].is_static)
          query.atoms.push_back(fluent);
      });
    }
    query.tests.push_back(std::move(test));
  }

  void add_option(const pddl::Condition& condition, Sense sense, Test& test) {
    Query& option = test.options.emplace_back();
    const VariableSet outer = std::exchange(narrowable_, ~VariableSet{0});
    add_condition(condition, sense, true, option);
    narrowable_ = outer;
    VariableSet used = 0;
    for (const Pattern& atom : option.atoms) used |= atom.variables;
    for (const Test& inner : option.tests) used |= inner.variables;
    test.variables |= used & ~option.own;
  }

  void add_junction(const pddl::Condition& condition, Sense sense, bool may_bind, Query& query) {
    const bool is_quantifier =
        condition.kind == ConditionKind::forall || condition.kind == ConditionKind::exists;
    const bool needs_all = (condition.kind == ConditionKind::conjunction ||
                            condition.kind == ConditionKind::forall) == sense.is_positive();
    if (is_quantifier ? !needs_all && may_bind : needs_all || condition.children.size() == 1) {
      declare(condition.variables, query);
      for (const pddl::Condition& child : condition.children) add_condition(child, sense, may_bind, query);
      return scope_.resize(scope_.size() - condition.variables.size());
    }
    Test test{Test::Kind::any, !needs_all, usage_.is_static(condition)};
    if (is_quantifier) {
      add_option(condition, {sense.is_negated, sense.is_complement != needs_all}, test);
    } else {
      for (const pddl::Condition& child : condition.children) add_option(child, sense, test);
    }
    query.tests.push_back(std::move(test));
  }

  /// With `may_bind`, only one match is ever asked for, so the variables of an `exists` may join the query's.
  void add_condition(const pddl::Condition& condition, Sense sense, bool may_bind, Query& query) {
    switch (condition.kind) {
      case ConditionKind::negation:
        return add_condition(condition.children.front(), {!sense.is_negated, sense.is_complement}, may_bind,
                             query);
      case ConditionKind::atom:
        return add_atom(condition.atom, sense.is_positive(), query);
      case ConditionKind::same_object: {
        const Pattern pair({}, renamed(condition.atom.arguments));
        return query.tests.push_back({Test::Kind::same, sense.is_positive(), true, pair.variables, pair});
      }
      case ConditionKind::comparison:
      case ConditionKind::has_value:
        return add_numeric(condition, sense, query);
      case ConditionKind::at_start:
      case ConditionKind::over_all:
      case ConditionKind::lookup:
        return;
      default:
        return add_junction(condition, sense, may_bind, query);
    }
  }

  void collect(const pddl::Effect& effect, std::size_t group, std::vector<Effect>& groups) {
    if (effect.kind == EffectKind::add) return groups[group].adds.push_back(pattern_of(effect.atom));
    if (effect.kind == EffectKind::remove) return groups[group].removes.push_back(pattern_of(effect.atom));
    if (effect.kind == EffectKind::update) {
      const Pattern target(task_.relation_of(effect.target.symbol), renamed(effect.target.arguments));
      return groups[group].updates.push_back({target, effect.update, renamed(effect.value)});
    }
    if (effect.kind != EffectKind::conjunction) {
      Query condition = groups[group].condition;
      declare(effect.variables, condition);
      // Other effects may share the variables of a `forall`, so its conditions leave their ranges alone.
      const VariableSet outer = std::exchange(narrowable_, 0);
      if (effect.kind == EffectKind::when) add_condition(effect.condition, {}, false, condition);
      narrowable_ = outer;
      group = groups.size();
      groups.push_back({std::move(condition)});
    }
    for (const pddl::Effect& child : effect.children) collect(child, group, groups);
    scope_.resize(scope_.size() - effect.variables.size());
  }

  void add_effects(const pddl::Effect& effect, std::vector<Effect>& effects) {
    std::vector<Effect> groups(1);
    collect(effect, 0, groups);
    for (Effect& group : groups) {
      const bool only_removes = group.adds.empty() && group.updates.empty();
      // Only what holds need be removed.
      if (only_removes && group.removes.size() == 1 && group.condition.own != 0)
        group.condition.atoms.push_back(group.removes.front());
      if (!only_removes || !group.removes.empty()) effects.push_back(std::move(group));
    }
  }

  Schema finish() {
    VariableSet used = 0;
    const auto note = [&](const Pattern& pattern, bool /*positive*/) { used |= pattern.variables; };
    const auto note_query = [&](const Query& query) {
      task_.for_each_read(query, note);
      for (const Test& test : query.tests) used |= test.variables;
    };
    note_query(schema_.later);
    for (const pddl::DurationBound& bound : schema_.duration) task_.for_each_read(bound.value, note);
    schema_.for_each_effect([&](const Effect& effect) {
      note_query(effect.condition);
      for (const Pattern& atom : effect.adds) used |= atom.variables;
      for (const Pattern& atom : effect.removes) used |= atom.variables;
      for (const Update& update : effect.updates) {
        used |= update.target.variables;
        task_.for_each_read(update.value, note);
      }
    });
    schema_.decisive = used & schema_.precondition.own;
    return std::move(schema_);
  }

  Schema translate(const pddl::Operator& op) {
    begin(&op);
    add_condition(op.precondition, {}, false, schema_.precondition);
    add_effects(op.effect, schema_.effects);
    return finish();
  }

  bool is_changed_by_start(const pddl::Condition& condition, bool only_adds) const {
    bool is_changed = false;
    const auto note = [&](RelationId relation) {
      const auto is_of = [&](const Pattern& pattern) { return pattern.relation == relation; };
      is_changed |= task_.relations[relation].is_derived;
      for (const Effect& effect : schema_.effects) {
        is_changed |= std::ranges::any_of(effect.adds, is_of) ||
                      (!only_adds && std::ranges::any_of(effect.removes, is_of)) ||
                      std::ranges::any_of(effect.updates, is_of, &Update::target);
      }
    };
    pddl::for_each_part(condition, [&](const pddl::Condition& part) {
      if (part.kind == ConditionKind::atom) note(task_.relation_of(part.atom.symbol));
    });
    pddl::for_each_expression(condition, [&](const pddl::Expression& part) {
      if (part.kind == pddl::Expression::Kind::fluent) note(task_.relation_of(part.fluent.symbol));
    });
    return is_changed;
  }

  static bool reads_duration(const pddl::Condition& condition) {
    bool reads = false;
    pddl::for_each_expression(condition, [&](const pddl::Expression& part) {
      reads |= part.kind == pddl::Expression::Kind::duration;
    });
    return reads;
  }

  Schema translate(const pddl::DurativeAction& action) {
    begin(&action);
    schema_.is_durative = true;
    for (const pddl::DurationBound& bound : action.duration) {
      if (bound.lookups.empty()) schema_.duration.push_back({bound.comparison, renamed(bound.value)});
    }
    add_effects(action.start_effect, schema_.effects);
    add_effects(action.end_effect, schema_.end_effects);
    for (const pddl::Condition* part : pddl::conjuncts_of(action.at_start))
      add_condition(*part, {}, false, reads_duration(*part) ? schema_.later : schema_.precondition);
    for (const pddl::Condition* whole : {&action.over_all, &action.at_end}) {
      for (const pddl::Condition* part : pddl::conjuncts_of(*whole)) {
        const bool waits = reads_duration(*part);
        if (waits || is_changed_by_start(*part, false)) add_condition(*part, {}, false, schema_.later);
        if (!waits && !is_changed_by_start(*part, part->kind == ConditionKind::atom))
          add_condition(*part, {}, false, schema_.precondition);
      }
    }
    return finish();
  }

  Schema translate(const pddl::Axiom& axiom) {
    begin(&axiom);
    schema_.stratum = usage_.predicates[axiom.predicate].stratum;
    schema_.effects.push_back({.adds = {{task_.relation_of(axiom.predicate), scope_}}});
    add_condition(axiom.body, {}, true, schema_.precondition);
    return finish();
  }

  /// Each instance of a `forall` is a part of its own, so that the search can count those that are left.
  void add_goal(const pddl::Condition& goal, std::size_t conjunct, Binding& objects, double instances = 1) {
    constexpr double kMostInstances = 20'000;
    if (goal.kind == ConditionKind::conjunction || goal.kind == ConditionKind::forall) {
      instances *= universe_.count_bindings(goal.variables);
      if (instances <= kMostInstances) {
        return universe_.for_each_binding(goal.variables, objects, [&] {
          for (const pddl::Condition& child : goal.children) add_goal(child, conjunct, objects, instances);
        });
      }
    }
    begin(nullptr);
    schema_.conjunct = conjunct;
    for (const ObjectId object : objects) scope_.push_back(Term::of(object));
    add_condition(goal, {}, true, schema_.precondition);
    task_.goals.push_back(std::move(schema_));
  }

  const pddl::Task& source_;
  Task& task_;
  const pddl::Usage usage_;
  pddl::Universe universe_;
  pddl::Precision precision_;
  std::map<pddl::TypeSet, Range> types_;
  std::map<pddl::PredicateId, Range> kinds_;
  Schema schema_;
  std::vector<Term> scope_;  ///< What each variable of the source stands for.
  VariableSet narrowable_ = ~VariableSet{0};
};

}  // namespace

Pattern::Pattern(RelationId of, std::vector<Term> arguments) : relation(of), terms(std::move(arguments)) {
  for (const Term& term : terms) {
    if (term.is_variable()) variables |= only(term.index);
  }
}

std::optional<Task> Task::of(const pddl::Task& source) {
  Task task{&source};
  try {
    Translator(source, task).run();
  } catch (const TooManyVariables&) {
    return std::nullopt;
  }
  return task;
}

}  // namespace skua::lifted
