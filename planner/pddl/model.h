#pragma once

// The lifted model: a checked PDDL+ task with every name resolved to an id. Names are in lower case.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "planner/pddl/arithmetic.h"
#include "support/diagnostic.h"
#include "support/source_file.h"
#include "support/strong_id.h"

namespace skua::pddl {

enum class TypeId : std::uint32_t {};
enum class ObjectId : std::uint32_t {};
enum class PredicateId : std::uint32_t {};
enum class FunctionId : std::uint32_t {};
/// All the preferences of one name.
enum class PreferenceId : std::uint32_t {};
/// A place among the control parameters of one action.
enum class ControlId : std::uint32_t {};

inline constexpr TypeId kRootType{0};

/// More than one type stands for `(either ...)`.
using TypeSet = std::vector<TypeId>;

struct Type {
  std::string name;
  TypeSet parents;
  bool operator==(const Type&) const = default;
};

/// An object or a variable.
struct TypedName {
  std::string name;
  TypeSet types;
  bool operator==(const TypedName&) const = default;
};

using Variables = std::vector<TypedName>;

/// The objects that the variables in scope stand for: parameters first, then each enclosing quantifier's.
using Binding = std::vector<ObjectId>;

/// A predicate or a function.
struct Signature {
  std::string name;
  Variables parameters;
  SourcePosition position;   ///< In the domain's file.
  bool is_inferred = false;  ///< No file declares it, so its parameters come from its uses.
  TypeSet values{};          ///< Of an object fluent. Empty for a number.
  bool operator==(const Signature&) const = default;
};

struct Term {
  enum class Kind : std::uint8_t { object, variable };
  Kind kind = Kind::object;
  std::uint32_t index = 0;  ///< An ObjectId, or a place in the Binding.

  static Term of(ObjectId object) { return {Kind::object, static_cast<std::uint32_t>(object)}; }
  bool is_variable() const { return kind == Kind::variable; }
  ObjectId resolve(const Binding& binding) const { return is_variable() ? binding[index] : ObjectId{index}; }
  bool operator==(const Term&) const = default;
};

template <class Symbol>
struct Application {
  Symbol symbol{};
  std::vector<Term> arguments;
  bool operator==(const Application&) const = default;
};

using Atom = Application<PredicateId>;
using Fluent = Application<FunctionId>;

struct Expression {
  enum class Kind : std::uint8_t {
    number,
    fluent,
    operation,
    duration,
    control,  ///< A control parameter of the action.
    total_time,
    violations,
    object,  ///< What an object fluent is given or compared with: the argument of `fluent`, or `undefined`.
  };
  Kind kind = Kind::number;
  double number = 0;
  Fluent fluent{};
  Operation operation = Operation::add;
  std::vector<Expression> operands{};  ///< Associative operations may have more than two.
  SourcePosition position{};           ///< Of a fluent, in the file that mentions it.
  PreferenceId preference{};
  ControlId control{};
  bool operator==(const Expression&) const = default;
};

struct Condition {
  enum class Kind : std::uint8_t {
    conjunction,
    disjunction,
    negation,
    forall,
    exists,
    atom,
    same_object,  ///< The two arguments of `atom` are one object.
    comparison,
    has_value,  ///< The one side has a value. Only the lenient dialect makes these.
    at_start,   ///< In a later effect of a durative action: the child held when the action started.
    over_all,   ///< At the end of a durative action: the child held all the while.
    lookup,     ///< The child, with the one variable standing for the object fluent that is the one side.
  };
  Kind kind = Kind::conjunction;
  std::vector<Condition> children{};
  Variables variables{};
  Atom atom{};
  Comparison comparison = Comparison::equal;
  std::vector<Expression> sides{};
  bool operator==(const Condition&) const = default;
};

inline Condition negation_of(Condition condition) {
  return {.kind = Condition::Kind::negation, .children = {std::move(condition)}};
}

inline Condition literal(Atom atom, bool positive = true) {
  const Condition fact{.kind = Condition::Kind::atom, .atom = std::move(atom)};
  return positive ? fact : negation_of(fact);
}

struct Effect {
  enum class Kind : std::uint8_t {
    conjunction,
    forall,
    when,
    add,
    remove,
    update,
    flow,    ///< `update` is increase or decrease, and `value` is the rate.
    lookup,  ///< The child, with the one variable standing for the object fluent `target`.
  };
  Kind kind = Kind::conjunction;
  std::vector<Effect> children{};
  Variables variables{};
  Condition condition{};
  Atom atom{};
  Update update = Update::assign;
  Fluent target{};
  Expression value{};
  bool operator==(const Effect&) const = default;
};

/// What every kind of operator has.
struct Schema {
  std::string name;
  Variables parameters;
  SourcePosition position;
  /// How many of the last parameters a plan leaves out, as it does those of `:vars`.
  std::size_t hidden_parameters = 0;
  /// The numbers that a plan chooses for each step of an action, named as its parameters are.
  std::vector<std::string> controls{};
  bool operator==(const Schema&) const = default;
};

/// A condition that a step should meet. Each binding of the variables for which it does not is one violation.
struct StepPreference {
  PreferenceId id{};
  Variables variables;
  Condition condition;
  bool operator==(const StepPreference&) const = default;
};

/// An action, an event or a process.
struct Operator : Schema {
  Condition precondition;
  Effect effect;
  std::vector<StepPreference> preferences{};
  bool operator==(const Operator&) const = default;
};

enum class Endpoint : std::uint8_t { start, end };

/// An object fluent that is an argument, and the variable that stands for it.
struct Lookup {
  TypedName variable;
  Fluent fluent;
  bool operator==(const Lookup&) const = default;
};

/// `?duration` compared with `value`, which is read at `read_at`.
struct DurationBound {
  Comparison comparison = Comparison::equal;
  Expression value;
  Endpoint read_at = Endpoint::start;
  std::vector<Lookup> lookups{};  ///< Their variables follow the parameters.
  bool operator==(const DurationBound&) const = default;
};

struct DurativeAction : Schema {
  std::vector<DurationBound> duration;
  Condition at_start;
  Condition over_all;
  Condition at_end;
  Effect start_effect;
  Effect continuous_effect;
  Effect end_effect;
  std::vector<StepPreference> start_preferences{};
  std::vector<StepPreference> end_preferences{};  ///< With those that are `over all`.
  bool operator==(const DurativeAction&) const = default;
};

/// A rule of a derived predicate; the parameters are its arguments.
struct Axiom : Schema {
  PredicateId predicate{};
  Condition body;
  bool operator==(const Axiom&) const = default;
};

/// A condition that must hold at every instant, for every binding of the parameters.
struct Constraint : Schema {
  Condition condition;
  bool operator==(const Constraint&) const = default;
};

enum class Modality : std::uint8_t {
  at_end,
  always,
  sometime,
  within,
  at_most_once,
  sometime_after,
  sometime_before,
  always_within,
  hold_during,
  hold_after,
};

/// One of PDDL 3's conditions on the whole course of a plan, for every binding of the variables.
struct Trajectory {
  Modality modality = Modality::at_end;
  Variables variables{};
  std::vector<double> times{};
  std::vector<Condition> conditions{};
  bool operator==(const Trajectory&) const = default;
};

/// For each binding of the parameters, all the parts must hold. If it is a preference, a binding for which
/// they do not is one violation instead. A preference in the goal is one of these, `at end`.
struct Demand {
  std::optional<PreferenceId> preference;
  Variables parameters;
  std::vector<Trajectory> parts;
  SourcePosition position{};
  bool operator==(const Demand&) const = default;
};

struct Domain {
  std::string name;
  IdVector<TypeId, Type> types;
  IdVector<ObjectId, TypedName> constants;
  IdVector<PredicateId, Signature> predicates;
  IdVector<FunctionId, Signature> functions;
  std::vector<Operator> actions;
  std::vector<Operator> events;
  std::vector<Operator> processes;
  std::vector<DurativeAction> durative_actions;
  std::vector<Axiom> axioms;
  std::vector<Constraint> constraints;
  std::vector<Demand> demands{};
  std::vector<std::string> preferences{};
  bool operator==(const Domain&) const = default;
};

struct InitialValue {
  Fluent fluent;
  double value = 0;  ///< For an object fluent, the id of the object.
  bool operator==(const InitialValue&) const = default;
};

/// A timed initial literal or fluent.
struct TimedEffect {
  double time = 0;
  Effect effect;
  bool operator==(const TimedEffect&) const = default;
};

struct Metric {
  enum class Direction : std::uint8_t { minimize, maximize };
  Direction direction = Direction::minimize;
  Expression value;
  bool operator==(const Metric&) const = default;
};

struct Problem {
  std::string name;
  IdVector<ObjectId, TypedName> objects;  ///< The domain's constants come first.
  std::vector<Atom> facts;
  std::vector<InitialValue> values;
  std::vector<TimedEffect> timed_effects;
  Condition goal;
  SourcePosition init_position;
  SourcePosition goal_position;
  std::vector<Constraint> constraints;
  std::optional<Metric> metric;
  std::vector<Demand> demands{};
  std::vector<std::string> preferences{};  ///< Their ids follow those of the domain's.
  bool operator==(const Problem&) const = default;
};

/// What to do where a file needs a guess: stop with an error, or read it as ENHSP does and warn.
enum class Dialect : std::uint8_t { standard, lenient };

struct Task {
  Domain domain;
  Problem problem;
  SourcePtr domain_source;  ///< What the positions in `domain` point into; null for a model built in code.
  Dialect dialect = Dialect::standard;
  /// How many of the domain's constants, at their end, it names but leaves to the problem to declare.
  std::size_t borrowed_constants = 0;
  /// Warnings about initial facts whose objects have the wrong type. Such a fact may be the very one that a
  /// plan needs, so if there is no plan these become the error, and nothing is called proved.
  std::vector<Diagnostic> mistyped_facts{};
  /// The reader left out some text, or chose among readings of it, and another reading might have other
  /// plans. No proof may rest on such a task.
  bool rests_on_guess = false;

  /// Without time, a plan is a plain sequence of actions.
  bool has_time() const {
    return !domain.processes.empty() || !domain.events.empty() || !domain.durative_actions.empty() ||
           !problem.timed_effects.empty();
  }
  bool has_controls() const {
    const auto has_any = [](const Schema& action) { return !action.controls.empty(); };
    return std::ranges::any_of(domain.actions, has_any) ||
           std::ranges::any_of(domain.durative_actions, has_any);
  }
  std::size_t preference_count() const { return domain.preferences.size() + problem.preferences.size(); }
  const std::string& name_of(PreferenceId id) const {
    const std::size_t own = domain.preferences.size();
    return index(id) < own ? domain.preferences[index(id)] : problem.preferences[index(id) - own];
  }
  bool is_object_fluent(FunctionId id) const { return !domain.functions[id].values.empty(); }
  SourceFile domain_file() const { return domain_source ? *domain_source : SourceFile{domain.name, ""}; }
};

}  // namespace skua::pddl
