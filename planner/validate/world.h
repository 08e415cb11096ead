#pragma once

// The validator's own instantiation of a task: plain trees over numbered facts and fluents, with nothing
// folded.

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "planner/pddl/precision.h"
#include "planner/pddl/static_join.h"
#include "support/budget.h"
#include "support/hash.h"

namespace skua::validation {

enum class FactSlot : std::uint32_t {};
enum class FluentSlot : std::uint32_t {};

using Facts = IdVector<FactSlot, bool>;
using Values = IdVector<FluentSlot, double>;

struct Number {
  enum class Kind : std::uint8_t { constant, fluent, operation };
  Kind kind = Kind::constant;
  double value = 0;
  FluentSlot fluent{};
  pddl::Operation operation = pddl::Operation::add;
  std::vector<Number> operands{};

  double in(const Values& values) const;
  bool operator==(const Number&) const = default;
};

/// Negation is pushed down to the leaves. A comparison that lacks a value fails, negated or not.
struct Test {
  enum class Kind : std::uint8_t { all, any, fact, comparison, has_value, same_object, at_start, over_all };
  Kind kind = Kind::all;
  bool positive = true;
  FactSlot fact{};
  pddl::Comparison comparison = pddl::Comparison::equal;
  std::vector<Number> sides{};
  pddl::Tolerance tolerance{};
  pddl::Binding objects{};
  std::vector<Test> children{};
  /// For what is best shown as it was written: a test of object fluents, or a quantifier of which static
  /// facts left no instance. The variables in scope are `objects`.
  const pddl::Condition* source = nullptr;

  const pddl::Condition* written = nullptr;  ///< Of a comparison: where the model has it.
  std::size_t span = 0;                      ///< Of `over_all`: its place among those of its action.

  double difference(const Values& values) const { return sides[0].in(values)-sides[1].in(values); }
  double tolerance_in(const Values& values) const {
    return tolerance.between(sides[0].in(values), sides[1].in(values));
  }

  template <class Visit>
  void for_each_leaf(const Visit& visit) const {
    if (kind == Kind::fact || kind == Kind::comparison || kind == Kind::has_value) visit(*this);
    for (const Test& child : children) child.for_each_leaf(visit);
  }
};

/// Whether it reads a fluent, or a fact, that `matches`.
template <class Matches>
bool reads_any(const Number& number, const Matches& matches) {
  if (number.kind == Number::Kind::fluent) return matches(number.fluent);
  return std::ranges::any_of(number.operands, [&](const Number& part) { return reads_any(part, matches); });
}

template <class Matches>
bool reads_any(const Test& test, const Matches& matches) {
  const auto part_does = [&](const auto& part) { return reads_any(part, matches); };
  return (test.kind == Test::Kind::fact && matches(test.fact)) ||
         std::ranges::any_of(test.sides, part_does) || std::ranges::any_of(test.children, part_does);
}

struct NumericChange {
  FluentSlot target{};
  pddl::Update update = pddl::Update::assign;
  Number value;
};

/// Effects under a condition. Continuous effects are changes whose values are rates.
struct Change {
  Test condition;
  std::vector<FactSlot> adds;
  std::vector<FactSlot> removes;
  std::vector<NumericChange> numeric;
  std::vector<Change> conditional;

  template <class Visit>
  void for_each_part(const Visit& visit) const {
    visit(*this);
    for (const Change& part : conditional) part.for_each_part(visit);
  }
};

/// A ground event, process or constraint.
struct Rule {
  const pddl::Schema* schema;
  pddl::Binding arguments;
  Test condition;
  Change change;
};

/// A step of the plan that has a duration.
struct Activity {
  std::string name;
  double start = 0;
  Test invariant;
  Change flow;
  /// The conditions of which its end asks whether they held all the while.
  std::vector<Test> spans{};
  std::optional<std::size_t> step = std::nullopt;
};

/// One instance of a trajectory constraint or a preference.
struct Promise {
  struct Part {
    const pddl::Trajectory* source;
    pddl::Binding binding;
    std::vector<Test> tests;
  };
  std::optional<pddl::PreferenceId> preference;
  std::vector<Part> parts;
};

/// The value of an object fluent is the id of its object, or this.
inline constexpr double kNoObject = -1;

using Violations = IdVector<pddl::PreferenceId, std::size_t>;

struct Derivation {
  FactSlot head;
  Test body;
  int stratum;
  std::vector<std::size_t> readers{};  ///< The places of the rules of its stratum that read its head.
};

class World {
 public:
  World(const pddl::Task& task, const Budget& budget);

  /// The variables in scope for the three functions below.
  struct Context {
    pddl::Binding binding{};
    double duration = 0;
    double total_time = 0;
    const Violations* violations = nullptr;
    std::vector<double> controls{};
  };
  Number number(const pddl::Expression& expression, const Context& context);
  Test test(const pddl::Condition& condition, Context& context, bool positive = true);
  Change change(const pddl::Effect& effect, Context& context);

  /// Holds if the test that `make` gives does, with the next variable bound to the value of the object
  /// fluent.
  Test look_up(const pddl::Fluent& fluent, Context& context, const std::function<Test()>& make);
  /// Calls `visit` with each binding of the action's hidden parameters that the static facts allow.
  void for_each_completion(const pddl::Operator& action, Context& context,
                           const std::function<void()>& visit);
  void for_each_binding(const pddl::Variables& variables, Context& context,
                        const std::function<void()>& visit) {
    universe_.for_each_binding(variables, context.binding, visit);
  }

  /// Fills the lists of rules, leaving out those that need a fact which nothing makes true. Call it
  /// once, after `change` has seen every effect of the plan.
  void instantiate_rules();

  /// Empty if nothing has mentioned it, in which case it is false, or has no value.
  std::optional<FactSlot> find(const pddl::Atom& atom);
  std::optional<FluentSlot> find(const pddl::Fluent& fluent);

  /// The leaves of a test, and then those behind its derived facts.
  std::vector<const Test*> leaves_behind(const Test& test) const;

  pddl::Atom atom(FactSlot fact) const;
  pddl::Fluent fluent(FluentSlot fluent) const;
  std::string name(FactSlot fact) const;
  std::string name(FluentSlot fluent) const;
  std::string name(const Rule& rule) const;
  bool is_static(FactSlot fact) const {
    return usage_.predicates[pddl::PredicateId{fact_keys_[fact].front()}].is_static();
  }
  bool is_static(FluentSlot fluent) const {
    return usage_.functions[pddl::FunctionId{fluent_keys_[fluent].front()}].is_static();
  }
  bool is_object_fluent(FluentSlot fluent) const {
    return task_.is_object_fluent(pddl::FunctionId{fluent_keys_[fluent].front()});
  }
  /// Whether it is derived from something that changes continuously.
  bool flows(FactSlot fact) const {
    return usage_.predicates[pddl::PredicateId{fact_keys_[fact].front()}].flows;
  }
  bool flows(FluentSlot fluent) const {
    return usage_.functions[pddl::FunctionId{fluent_keys_[fluent].front()}].flows;
  }
  const pddl::Usage& usage() const { return usage_; }
  const pddl::Task& task() const { return task_; }
  const pddl::Universe& universe() const { return universe_; }

  /// These grow as formulas mention more variables.
  Facts initial_facts;
  Values initial_values;
  std::vector<Rule> events;
  std::vector<Rule> processes;
  std::vector<Rule> constraints;
  std::vector<Promise> promises;
  std::vector<Derivation> derivations;  ///< In order of stratum.

 private:
  using Key = std::vector<std::uint32_t>;

  template <class Symbol>
  const Key& key_of(const pddl::Application<Symbol>& application, const pddl::Binding& binding);
  FactSlot slot(const pddl::Atom& atom, const pddl::Binding& binding);
  FluentSlot slot(const pddl::Fluent& fluent, const pddl::Binding& binding);
  Test has_object(const pddl::Fluent& fluent, const Context& context, double id);
  void collect_for_each_value(const pddl::Effect& lookup, Context& context, Change& into);
  void instantiate_promises();
  void collect(const pddl::Effect& effect, Context& context, Change& into);
  bool is_known_in_advance(const pddl::Condition& conjunct) const;
  bool could_hold(const pddl::Condition& conjunct, Context& context);
  void note_possible(const pddl::Atom& atom, const pddl::Binding& binding);
  void for_each_instance(const pddl::Schema& schema, const pddl::Condition& condition,
                         const std::function<void(Context&)>& visit);

  const pddl::Task& task_;
  pddl::Usage usage_;
  pddl::Universe universe_;
  pddl::StaticJoin join_;
  pddl::Precision precision_;
  BudgetPoller poller_;
  IdVector<pddl::PredicateId, bool> is_added_by_event_;
  /// True at first, or added by an effect that has been instantiated.
  Facts is_possible_;
  std::vector<pddl::Atom> possible_facts_;
  std::multimap<FactSlot, const Test*> bodies_;  ///< Of the derivations, by their heads.
  Key scratch_;
  std::unordered_map<Key, FactSlot, RangeHash> fact_slots_;
  std::unordered_map<Key, FluentSlot, RangeHash> fluent_slots_;
  IdVector<FactSlot, Key> fact_keys_;
  IdVector<FluentSlot, Key> fluent_keys_;
};

}  // namespace skua::validation
