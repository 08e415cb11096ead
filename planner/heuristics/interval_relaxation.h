#pragma once

#include <vector>

#include "planner/ground/task.h"
#include "planner/heuristics/evaluator.h"
#include "planner/pddl/interval.h"

namespace skua::heuristics {

using pddl::Interval;

/// Each fluent is an interval and each fact may be both true and false. It copes with non-linear dynamics,
/// and knows time: a process that nothing can stop moves both ends of an interval, so a deadline can be seen
/// to pass.
class IntervalRelaxation {
 public:
  explicit IntervalRelaxation(const Context& context);

  /// False only if the goal is out of reach for certain, however often each operator is applied.
  bool can_reach_goal(dynamics::StateView state);
  /// After `can_reach_goal` has failed: whether the condition could become true.
  bool could_hold(ground::ConditionId condition) const { return truths_[condition].may_hold; }
  /// The fluents that have no value in the state, and that nothing can ever give one.
  std::vector<ground::FluentId> never_defined(dynamics::StateView state);
  /// The number of steps until the goal becomes possible. It is kHopeless if a deadline or an invariant seems
  /// certain to fail, which the layers are too coarse to prove.
  double steps_to_goal(dynamics::StateView state);

 private:
  struct Truth {
    bool may_hold = false;
    bool may_fail = false;
  };
  /// An update, with the values that its operator's precondition allows the target.
  struct Update {
    ground::NumericEffect effect;
    Interval allowed;
  };
  struct Effect {
    ground::ConditionId precondition;
    const ground::Effect* source;
    std::vector<Update> updates;
  };

  void load(dynamics::StateView state);
  void evaluate_expressions(const IdVector<ground::FluentId, Interval>& fluents);
  Truth truth_of(const ground::Condition& condition) const;
  void evaluate();
  bool apply_facts(const ground::Effect& effect);
  bool apply_update(const Update& update, double repeats);
  /// Returns whether a fact, and whether a fluent, gained a value.
  std::pair<bool, bool> apply_operators(double repeats);
  /// Applies everything that may apply, any number of times. Returns whether anything was gained.
  bool widen();
  void sum_rates();
  bool flow(double span);
  bool invariants_survive();

  const ground::Task& task_;
  double delta_;
  BudgetPoller poller_;
  std::vector<Effect> effects_;
  IdVector<ground::FactId, Truth> facts_;
  IdVector<ground::FluentId, Interval> fluents_;  ///< At the end of the layer.
  IdVector<ground::FluentId, Interval> swept_;    ///< At any time within it.
  IdVector<ground::FluentId, Interval> rates_;
  IdVector<ground::FluentId, Interval> midway_;
  IdVector<ground::ExpressionId, Interval> values_;
  IdVector<ground::ConditionId, Truth> truths_;
};

/// The steps to the goal, and a dead end where the goal is out of reach for certain.
EvaluatorSpec interval();
/// The same without the proofs, for use beside an evaluator that finds dead ends more cheaply.
EvaluatorSpec interval_steps();

}  // namespace skua::heuristics
