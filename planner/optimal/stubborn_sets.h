#pragma once

// Weak stubborn sets, kept by what steps do rather than by pairs of steps (Roeger and others, 2020). Every
// plan has a step of the set, and its first such step can be moved to the front. So only those need be tried.

#include "planner/optimal/step_task.h"

namespace skua::optimal {

class StubbornSets {
 public:
  /// Steps may not be reordered under a constraint, and what they do to derived facts is not worked out.
  static bool can_hold(const ground::Task& task) {
    return task.axioms.empty() && task.constraint == ground::kTrue;
  }

  /// Its work, now and later, is added to `work`.
  StubbornSets(const StepTask& task, Work& work);

  /// Drops some of the actions, which are all the useful ones that apply in a reachable state short of the
  /// goal.
  void prune(StateView state, std::vector<ActionId>& actions);

 private:
  /// That a fact becomes true or false, or that a fluent rises or falls. Opposites differ in the last bit.
  enum class Trend : std::uint32_t {};
  /// The steps that may bring a trend about, or else those that its opposite may hinder.
  enum class Group : std::uint32_t {};

  static Group makers_of(Trend trend) { return static_cast<Group>(2 * index(trend)); }
  static Group wanters_of(Trend trend) { return static_cast<Group>(2 * index(trend) + 1); }
  static Trend opposite_of(Trend trend) { return static_cast<Trend>(index(trend) ^ 1); }
  static Trend trend_of(Literal literal) { return static_cast<Trend>(literal); }
  Trend trend_of(FluentId fluent, bool rises) const;

  std::vector<Trend> wanted_by(ConditionId condition) const;
  std::vector<Trend> read_by_effects(const ground::Operator& action) const;
  std::vector<Trend> made_by(ActionId id) const;
  void include(Group group);
  void include_enablers(const Needs& needs, ConditionId whole, StateView state);

  const StepTask& task_;
  Work& work_;
  Lists<Group, ActionId> members_;
  Lists<ActionId, Group> rivals_;  ///< Those that a step may not be moved ahead of.
  std::uint64_t round_ = 0;
  IdVector<Group, std::uint64_t> group_in_;
  IdVector<ActionId, std::uint64_t> step_in_, applies_in_;
  std::vector<ActionId> pending_;
};

}  // namespace skua::optimal
