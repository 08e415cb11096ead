#pragma once

// A task for search without grounding. A state is one table for each predicate and function, and every
// condition is a conjunctive query over these tables.

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include <boost/dynamic_bitset.hpp>

#include "planner/pddl/model.h"
#include "planner/pddl/usage.h"

namespace skua::lifted {

using pddl::Binding;
using pddl::ObjectId;
using pddl::Term;

/// The predicates, then the functions.
enum class RelationId : std::uint32_t {};

/// A bit for each variable of a schema. No two quantifiers of one schema share a variable.
using VariableSet = std::uint64_t;
/// The objects that a variable may stand for.
using Range = boost::dynamic_bitset<>;

inline VariableSet only(std::uint32_t variable) {
  return VariableSet{1} << variable;
}
inline std::uint32_t first_of(VariableSet variables) {
  return static_cast<std::uint32_t>(std::countr_zero(variables));
}
inline bool is_within(VariableSet some, VariableSet all) {
  return (some & ~all) == 0;
}

struct Pattern {
  Pattern() = default;
  Pattern(RelationId of, std::vector<Term> arguments);

  RelationId relation{};
  std::vector<Term> terms;
  VariableSet variables = 0;
  bool operator==(const Pattern&) const = default;
};

struct Test;

struct Query {
  VariableSet own = 0;  ///< Those that it binds.
  std::vector<Pattern> atoms{};
  std::vector<Test> tests;
};

/// A condition that binds no variable.
struct Test {
  enum class Kind : std::uint8_t {
    fact,
    same,  ///< The two terms of `atom` are one object.
    comparison,
    unequal,  ///< Both sides have values, and these differ.
    defined,
    any,  ///< One of the options has a match. A `forall` expects that none has.
  };
  Kind kind = Kind::fact;
  bool expected = true;
  bool is_static = false;
  VariableSet variables = 0;  ///< The free ones.
  Pattern atom{};
  pddl::Comparison comparison = pddl::Comparison::equal;
  pddl::Tolerance tolerance{};
  std::vector<pddl::Expression> sides{};
  std::vector<Query> options{};
};

struct Update {
  Pattern target;
  pddl::Update kind = pddl::Update::assign;
  pddl::Expression value;
};

/// It happens once for each match of its condition.
struct Effect {
  Query condition{};
  std::vector<Pattern> adds{};
  std::vector<Pattern> removes{};
  std::vector<Update> updates{};
};

/// An action, a rule of a derived predicate or a part of the goal. A durative action is compressed: its end
/// follows its start at once.
struct Schema {
  const pddl::Schema* source = nullptr;
  std::vector<Range> ranges{};  ///< The parameters come first.
  /// With as much of the later conditions as the start cannot bring about.
  Query precondition{};
  std::vector<Effect> effects{};
  bool is_durative = false;
  std::vector<pddl::DurationBound> duration{};
  bool reads_duration = false;  ///< In an effect or a condition.
  Query later{};
  std::vector<Effect> end_effects{};
  /// Two matches that agree on these parameters have the same result.
  VariableSet decisive = 0;
  int stratum = 0;           ///< Of a rule.
  std::size_t conjunct = 0;  ///< Of the goal as it is written.

  std::size_t parameters() const { return source != nullptr ? source->parameters.size() : 0; }
  template <class Visit>
  void for_each_effect(const Visit& visit) const {
    for (const Effect& effect : effects) visit(effect);
    for (const Effect& effect : end_effects) visit(effect);
  }
};

struct Relation {
  std::size_t arity = 0;
  bool is_function = false;
  bool is_static = true;
  bool is_derived = false;
  bool is_only_stepped = false;
  bool is_read = false;  ///< A function that only the metric reads does not tell states apart.
  double absent = 0;     ///< The value of a tuple that the initial state does not mention.
};

struct Task {
  /// Empty if some schema has more variables than a VariableSet. The task must need no lowering, and must
  /// outlive the result. What `can_search` refuses is left out, or only kept in `others`.
  static std::optional<Task> of(const pddl::Task& task);

  RelationId relation_of(pddl::PredicateId predicate) const { return RelationId(index(predicate)); }
  RelationId relation_of(pddl::FunctionId function) const {
    return RelationId(source->domain.predicates.size() + index(function));
  }
  Pattern pattern_of(const pddl::Fluent& fluent) const {
    return {relation_of(fluent.symbol), fluent.arguments};
  }
  std::size_t objects() const { return source->problem.objects.size(); }

  /// Calls `visit(pattern, is_wanted_true)` for each fact and fluent that a query reads.
  template <class Visit>
  void for_each_read(const Query& query, const Visit& visit, bool positive = true) const {
    for (const Pattern& atom : query.atoms) visit(atom, positive);
    for (const Test& test : query.tests) {
      if (test.kind == Test::Kind::fact) visit(test.atom, positive == test.expected);
      for (const pddl::Expression& side : test.sides) for_each_read(side, visit);
      for (const Query& option : test.options) for_each_read(option, visit, positive == test.expected);
    }
  }
  template <class Visit>
  void for_each_read(const pddl::Expression& expression, const Visit& visit) const {
    if (expression.kind == pddl::Expression::Kind::fluent) visit(pattern_of(expression.fluent), true);
    for (const pddl::Expression& operand : expression.operands) for_each_read(operand, visit);
  }

  const pddl::Task* source = nullptr;
  IdVector<RelationId, Relation> relations{};
  std::vector<Schema> actions{};
  std::vector<Schema> axioms{};  ///< By stratum.
  std::vector<Schema> goals{};
  std::vector<Schema> others{};  ///< Events, processes and timed effects.
};

}  // namespace skua::lifted
