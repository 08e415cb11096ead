#pragma once

#include <vector>

#include "planner/slack/jitter.h"

namespace skua::slack {

/// How far a plan should keep from the boundaries that have broken earlier plans.
class Margins {
 public:
  /// Widens the margin of each comparison that is to blame for a breakage. False if none is.
  /// `reach` is how far the times were off.
  bool learn_from(const Survival& survival, double reach);
  /// For margins that leave no plan. False if there are none.
  bool narrow();
  /// The conditions of steps, goals and constraints ask for more, and the events that did harm fire sooner.
  pddl::Task applied_to(pddl::Task task) const;

 private:
  struct Margin {
    pddl::Condition comparison;
    double shift;  ///< Of its right side.
  };

  void apply(pddl::Condition& condition) const;

  std::vector<Margin> margins_;
};

}  // namespace skua::slack
