#pragma once

#include "planner/pddl/plan.h"
#include "planner/policy/table.h"

namespace skua::policy {

enum class Ending {
  goal,
  until,      ///< The time that was asked for has come.
  uncovered,  ///< No known state is near.
  stuck,      ///< What the nearest known state does cannot be done, or leads nowhere.
};

struct Run {
  /// It ends where the run did. An action that was still running then is given its longest duration.
  pddl::Plan plan;
  Ending ending = Ending::goal;
  std::string reason;  ///< Unless it has reached the goal or the time.
  /// The rows whose choices were tried, each with its time.
  std::vector<std::pair<double, std::size_t>> trail{};
};

/// Follows the policy from the task's initial state, with the true dynamics. Throws std::invalid_argument if
/// the policy is for another domain.
Run follow(const Table& table, const pddl::Task& task, double epsilon, std::optional<double> until,
           const Budget& budget);

}  // namespace skua::policy
