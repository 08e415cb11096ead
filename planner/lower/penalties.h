#pragma once

// Preferences as costs, after Keyder and Geffner (JAIR 2009): a last action pays for each that is not kept.

#include <map>

#include "planner/lower/formulas.h"

namespace skua::lower {

inline constexpr std::string_view kFinishName = "finish the plan";

class Penalties {
 public:
  /// Replaces each `is-violated` by a counter, and the preferences of actions by effects on those.
  explicit Penalties(pddl::Task& task);

  /// A preference that the metric leaves out cannot make a plan better.
  bool counts(pddl::PreferenceId id) const { return counters_.contains(id); }
  /// Each binding of the parameters for which `kept` is false in the last state is a violation.
  void charge(pddl::PreferenceId id, const pddl::Variables& parameters, const Condition& kept);
  /// Adds the last action, if anything is charged. The goal must hold all else that is required.
  void finish();

 private:
  void count_in(Expression& expression);
  void count_in(Condition& condition);
  void charge_steps(std::vector<pddl::StepPreference>& preferences, Effect& effect) const;

  pddl::Task& task_;
  std::map<pddl::PreferenceId, pddl::Fluent> counters_;
  Effect payments_;
  std::vector<Condition> settled_;
};

}  // namespace skua::lower
