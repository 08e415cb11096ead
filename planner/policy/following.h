#pragma once

#include <stdexcept>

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
  /// It begins with the steps so far, and ends where the run did. An action that was still running then is
  /// given its longest duration.
  pddl::Plan plan;
  Ending ending = Ending::goal;
  std::string reason;  ///< Unless it has reached the goal or the time.
  /// The rows whose choices were tried, each with its time.
  std::vector<std::pair<double, std::size_t>> trail{};
};

/// The steps so far are not among a controller's moves.
class ForeignPast : public std::invalid_argument {
 public:
  ForeignPast()
      : invalid_argument(
            "a policy cannot take over after these steps: it knows only some control values and durations, "
            "and "
            "no action that overlaps itself") {}
};

/// Follows the policy with the true dynamics, from the end of the steps so far. Throws std::invalid_argument
/// if the policy is for another domain, and ForeignPast.
Run follow(const Table& table, const pddl::Task& task, const pddl::Plan& past, double epsilon,
           std::optional<double> until, const Budget& budget);

}  // namespace skua::policy
