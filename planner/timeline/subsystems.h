#pragma once

#include <map>

#include "planner/timeline/outline.h"

namespace skua::timeline {

/// Finds the subsystem in which each formula has its value, and then shares the effects out among them.
class Subsystems {
 public:
  Subsystems(const Outline& outline, Task& task);

  /// Makes it if need be, so the first call for a formula must come before `finish`.
  template <class... Formula>
  SubsystemId home_of(Formula... formulas) {
    std::vector<Variable> seed;
    (add_variables(task_.formulas, formulas, seed), ...);
    return home_of_variables(std::move(seed));
  }
  /// Gives the subsystems their variables, processes, events, constraints and timed effects.
  void finish();
  /// Adds the operator's effects to the parts of `action`.
  void share_effects(const Outline::Operator& op, Action& action);

  static Part& part_in(Action& action, SubsystemId subsystem);

 private:
  SubsystemId home_of_variables(std::vector<Variable> seed);
  void note(const std::vector<Change>& changes, ConditionId condition);
  void note(const std::vector<Flow>& flows);
  void make_homes_for_costs();
  std::vector<SubsystemId> homes_of(const Change& change, ConditionId condition = ground::kTrue);
  int degree_of(ExpressionId id) const;
  Guard guard_of(ConditionId condition) const;
  std::map<SubsystemId, Flow> shares_of(const Flow& flow);
  void share_events();

  const Outline& outline_;
  Task& task_;
  std::vector<std::vector<Variable>> inputs_;  ///< By variable: what its changes depend on.
  std::vector<bool> flows_;
  std::vector<bool> is_steered_;  ///< An action or an event changes it.
  std::vector<std::vector<SubsystemId>> containing_;
  std::map<std::vector<Variable>, SubsystemId> by_seed_;
  std::map<std::vector<Variable>, SubsystemId> by_key_;
};

}  // namespace skua::timeline
