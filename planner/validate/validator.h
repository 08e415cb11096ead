#pragma once

// The plan checker. It works from the lifted model and shares no code with the grounder or the compiled
// dynamics, apart from the definitions in pddl/, so that each checks the other.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "planner/pddl/plan.h"
#include "planner/validate/dependency.h"
#include "planner/validate/hardness.h"
#include "planner/validate/trace.h"
#include "support/budget.h"
#include "support/diagnostic.h"

namespace skua::validation {

/// Why the condition that made a plan fail was false.
struct Causes {
  /// A comparison that the plan came too close to.
  struct Boundary {
    const pddl::Condition* comparison = nullptr;
    double direction = 0;  ///< Moving its right side this way would keep plans further off.
    double shortfall = 0;  ///< By how much it was missed.
    double speed = 0;      ///< How fast a flow crossed it.
  };

  /// What last made it false, then what led to that, and so on. Empty if it was never true.
  std::vector<Trace::Mark> links;
  std::string story;
  std::optional<Boundary> boundary;
  // Only under `Request::blames_hardest`.
  Hardness hardness = Hardness::easy;
  std::optional<pddl::PlanStep> next_step{};  ///< The likeliest towards it, at its earliest time.
};

struct Verdict {
  bool valid = false;
  /// When the plan ends, or when it fails.
  double time = 0;
  /// For an invalid plan: the operator, the condition that failed and the values in it.
  std::string reason;
  std::optional<double> metric;
  /// Set if the plan leads to a state in which the model itself has no meaning, such as endless events.
  std::optional<Diagnostic> model_error;
  /// For a valid plan: the time of a timed effect after its end that leaves the goal false. VAL and
  /// unified-planning apply such effects before they test the goal, and so refuse the plan.
  std::optional<double> undone_at;
  pddl::Violated violated;
  std::optional<std::size_t> failed_step = std::nullopt;  ///< Its place in the plan, if a step failed.
  /// If all went well up to the end: the parts of the goal that do not hold there.
  std::optional<std::vector<std::string>> unreached_goals = std::nullopt;
  Causes causes{};
};

/// The warning for a plan whose goal is undone at this time.
std::string undone_goal_message(double time);

struct Request {
  Trace* trace = nullptr;  ///< It is filled up to the end of the plan or its failure.
  bool finds_causes = false;
  /// The plan is valid if it can be carried out up to this time, whatever the goal.
  std::optional<double> until = std::nullopt;
  /// Steps that interfere must stay apart even if each moves by this much.
  double slack = 0;
  /// If set, it gets every pair of happenings that would interfere if they met, with invariants counted as
  /// conditions. Interference is then no failure.
  std::vector<Dependency>* dependencies = nullptr;
  /// If the plan only falls short at its end, the causes are those of what is hardest to meet, among the
  /// parts of the goal and the constraints, and not those of the first.
  bool blames_hardest = false;
};

/// Checks one plan, or the same steps at many different times. Throws Stopped at a limit of the budget.
class Checker {
 public:
  /// The task and the budget must outlive it.
  Checker(const pddl::Task& task, const pddl::TimeModel& model, const Budget& budget);
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;
  ~Checker();

  Verdict check(const pddl::Plan& plan, const Request& request = {});

 private:
  class Run;
  struct Setting;
  std::unique_ptr<Setting> setting_;
};

Verdict validate(const pddl::Task& task, const pddl::Plan& plan, const pddl::TimeModel& model = {},
                 Trace* trace = nullptr, const Budget& budget = Budget());

}  // namespace skua::validation
