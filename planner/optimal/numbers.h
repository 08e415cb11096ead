#pragma once

// Numeric conditions and effects in the forms that the estimates reason about.

#include <optional>
#include <vector>

#include "planner/dynamics/state.h"
#include "planner/ground/task.h"
#include "planner/pddl/interval.h"
#include "support/budget.h"

namespace skua::optimal {

using dynamics::StateView;
using ground::ActionId;
using ground::ConditionId;
using ground::ExpressionId;
using ground::FactId;
using ground::FluentId;
using pddl::Interval;

/// In order of fluent.
using Weights = std::vector<std::pair<FluentId, double>>;

/// `one + factor * other`, without the fluents that cancel.
Weights combined(const Weights& one, double factor, const Weights& other);

struct Linear {
  Weights weights;  ///< A weight may be 0, since the sum has no value until that fluent has one.
  double constant = 0;
};

/// Empty if the expression is not linear.
std::optional<Linear> linear_form(const ground::Formulas& formulas, ExpressionId expression);

/// The condition that a term is at least so large. It holds wherever the comparison that it stands for does.
struct Threshold {
  /// If the term is not linear, these only list its fluents.
  Weights weights;
  std::optional<ExpressionId> nonlinear = std::nullopt;
  bool is_negated = false;  ///< Of a term that is not linear.
  double least = 0;

  /// NaN if it has none.
  double term_in(StateView state, const ground::Formulas& formulas) const;
  bool operator==(const Threshold&) const = default;
};

/// All that one action may do to one fluent, in any reachable state.
struct Change {
  FluentId fluent;
  Interval amount;
  Interval result;        ///< Where the condition holds.
  ConditionId condition;  ///< Without which the fluent stays as it is.
};

/// The most that one action can do for a term.
struct Gain {
  double amount = 0;
  double ceiling = HUGE_VAL;  ///< It leaves the term no higher than this.
  ConditionId condition = ground::kTrue;
};

Gain gain_of(const std::vector<Change>& changes, const Threshold& threshold);

/// What is true of the fluents in every reachable state of a task without time.
class Numbers {
 public:
  Numbers(const ground::Task& task, const Budget& budget);

  Interval range_of(FluentId fluent) const { return ranges_[fluent]; }
  bool is_whole(FluentId fluent) const { return is_whole_[fluent]; }
  /// One for an inequality, and two for an equation.
  std::vector<Threshold> thresholds_of(const ground::Condition& comparison) const;
  /// Those that the condition implies by being their conjunction with something.
  std::vector<Threshold> thresholds_in(ConditionId condition) const;
  /// In order of fluent. `known` holds whenever the action is taken.
  std::vector<Change> changes_of(const ground::Operator& action, const std::vector<Threshold>& known) const;

 private:
  bool has_whole_values(const Weights& weights) const;
  void find_whole_fluents(BudgetPoller& poller);
  /// Returns whether any range has shrunk.
  bool narrow_ranges(BudgetPoller& poller);
  Interval range_of(FluentId fluent, const std::vector<Threshold>& known) const;
  Interval range_of(const Linear& sum, const std::vector<Threshold>& known) const;
  Change change_by(const ground::NumericEffect& update, const std::vector<Threshold>& known) const;

  const ground::Task& task_;
  IdVector<FluentId, bool> is_whole_;
  IdVector<FluentId, Interval> ranges_;
};

}  // namespace skua::optimal
