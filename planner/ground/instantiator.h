#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "planner/ground/task.h"
#include "planner/ground/tuple_table.h"
#include "planner/pddl/static_join.h"
#include "support/budget.h"

namespace skua::ground {

/// Turns lifted formulas into ground ones under a binding, folding what no operator changes. It adds the
/// facts and fluents that it meets to the ground task.
class Instantiator {
 public:
  Instantiator(const pddl::Task& lifted, pddl::Usage usage, pddl::Precision& precision, Task& task,
               const Budget& budget);

  ExpressionId expression(const pddl::Expression& lifted);
  ConditionId condition(const pddl::Condition& lifted, bool positive = true);

  /// Adds the effects to `op`, and to its precondition that their operands have values.
  void add_effects(const pddl::Effect& lifted, Operator& op);
  /// Adds one process for the unconditional rates, and one for each conditional part. Returns the condition
  /// that the rates have values.
  ConditionId add_processes(const pddl::Effect& lifted, Process process);

  /// Decides a condition that mentions only static symbols, leaving no formulas behind where it can.
  bool holds_statically(const pddl::Condition& lifted, const pddl::Binding& parameters);

  /// That every fluent in the expression has a value, and that no operation leaves its domain.
  ConditionId definedness(ExpressionId id);

  FactId fact(pddl::PredicateId predicate, TupleTable::Objects objects);
  FluentId fluent(const pddl::Fluent& lifted);
  const pddl::Usage& usage() const { return usage_; }
  pddl::Universe& universe() { return universe_; }

  pddl::Binding binding;
  /// Where to note what is read and written, if anywhere.
  Footprint* footprint = nullptr;
  /// What `?duration`, `total-time` and the control parameters stand for.
  ExpressionId duration{};
  ExpressionId total_time{};
  IdVector<pddl::ControlId, ExpressionId> controls;
  /// Gives a literal that stands for an `at start` condition later on.
  std::function<ConditionId(const pddl::Condition&, bool positive)> remember;
  /// Told once of each atom that an effect may add.
  std::function<void(pddl::PredicateId, TupleTable::Objects)> on_add;
  /// Told of each fluent without an initial value that a formula cannot do without.
  std::function<void(const Instance&)> on_valueless;

 private:
  struct KnownFact {
    FactId id;
    std::optional<ConditionId> literal = std::nullopt;  ///< The positive one.
    bool is_added = false;
  };

  KnownFact& known_fact(pddl::PredicateId predicate, TupleTable::Objects objects);
  TupleTable::Objects resolve(const std::vector<pddl::Term>& terms);
  double initial_value(pddl::FunctionId function, TupleTable::Objects objects) const;
  double static_value(const pddl::Expression& lifted);
  ExpressionId fold(Operation operation, std::span<const pddl::Expression> operands);
  ConditionId literal(const pddl::Atom& atom, bool positive);
  ConditionId unfold_derived(const pddl::Atom& atom, bool positive);
  ConditionId comparison(const pddl::Condition& lifted, bool positive);
  ConditionId junction(const pddl::Condition& lifted, bool positive);
  ConditionId complement(ConditionId id);
  void note_if_valueless(const pddl::Fluent& lifted);
  template <class Node, class Visit>
  void for_each_child(const Node& lifted, const Visit& visit);

  void collect(const pddl::Effect& lifted, std::size_t group, std::vector<Effect>& groups);
  void collect_simple(const pddl::Effect& lifted, Effect& effect);
  ConditionId operands_defined(const Effect& effect);

  const pddl::Task& lifted_;
  Task& task_;
  Formulas& formulas_;
  pddl::Usage usage_;
  pddl::Universe universe_;
  pddl::StaticJoin join_;
  pddl::Precision& precision_;
  IdVector<pddl::FunctionId, pddl::Grain> grains_;
  BudgetPoller poller_;
  TupleTable initial_facts_;
  TupleTable valued_;
  IdVector<TupleId, double> initial_values_;
  TupleTable fact_tuples_;
  IdVector<TupleId, KnownFact> known_facts_;
  TupleTable fluent_tuples_;
  IdVector<TupleId, FluentId> fluent_ids_;
  std::vector<FactId> unfolding_;
  pddl::Binding scratch_;
};

}  // namespace skua::ground
