#pragma once

// The rest of a run as a task of its own, with room for what may still go wrong.

#include <map>
#include <string>
#include <vector>

#include "planner/execute/situation.h"
#include "planner/validate/validator.h"

namespace skua::execution {

/// A step that has failed, and may not be tried again for a while.
struct Bar {
  pddl::PlanStep step;
  std::size_t failures = 0;
  double until = 0;
};

/// A condition that a bar adds has a flag of this name.
inline constexpr std::string_view kBarName = "may try again";

/// What a plan must do, and what it must withstand.
struct Terms {
  std::vector<pddl::Condition> goals{};
  bool owes_constraints = true;             ///< Those that ask for something to come about.
  std::map<std::string, double> stretch{};  ///< By action: how many times as long as in the model it takes.
  /// How far a function must keep from each bound that a condition sets on it.
  IdVector<pddl::FunctionId, double> margins{};
  std::vector<Bar> bars{};

  double stretch_of(const std::string& action) const {
    const auto found = stretch.find(action);
    return found == stretch.end() ? 1 : found->second;
  }
};

/// What a plan has yet to do, at the times of the run. It has an end only if it waits for that.
struct Pending : pddl::Plan {
  /// New ends for running steps whose duration the plan chooses.
  std::map<StepId, double> stops{};
  bool operator==(const Pending&) const = default;
};

/// When a running step will end at the latest. One that is overdue is given a little longer.
double expected_end(const Situation& situation, const Running& running, const Terms& terms);

/// The situation at about this time if nothing is started, and clear by epsilon of all that has happened.
Situation projected(Situation situation, double time, const Terms& terms, const Budget& budget);

class Lookahead {
 public:
  Lookahead(const Situation& situation, const Terms& terms, const Budget& budget);

  /// Its time 0 is the situation's time.
  const pddl::Task& task() const { return task_; }
  /// One for each running step, in their order.
  const std::vector<pddl::PlanStep>& resumptions() const { return resumptions_; }

  /// A plan of `task`: the resumptions, and then these steps of the run.
  pddl::Plan whole_of(const Pending& pending) const;
  /// The reverse.
  Pending pending_of(const pddl::Plan& whole) const;
  /// The time in the verdict is that of the run.
  validation::Verdict check(const Pending& pending, const Budget& budget,
                            const validation::Request& request = {}) const;
  /// The lower, the better.
  double cost_of(std::optional<double> metric, double end_time) const;

 private:
  pddl::Task task_;
  pddl::TimeModel time_;
  double origin_;
  std::vector<pddl::PlanStep> resumptions_;
  std::map<StepId, std::size_t> stoppable_;  ///< With the places of their resumptions.
};

}  // namespace skua::execution
