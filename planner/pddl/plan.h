#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "planner/pddl/model.h"
#include "planner/pddl/times.h"
#include "support/budget.h"

namespace skua::pddl {

/// The rules under which time passes; docs/semantics.md has both sets.
struct TimeModel {
  enum class Kind : std::uint8_t { continuous, discrete };
  Kind kind = Kind::continuous;
  double delta = 1;        ///< The grid of decisions, and the Euler step of the discrete model.
  double epsilon = 0.001;  ///< The least time between interfering actions in the continuous model.

  bool is_discrete() const { return kind == Kind::discrete; }
};

struct PlanStep {
  double time = 0;
  std::string action;
  Binding arguments;
  std::optional<double> duration;
  std::vector<double> controls{};  ///< In the order in which the action declares them.
  bool operator==(const PlanStep&) const = default;
};

struct Plan {
  /// In order of time. In a task without time, the steps are at 1, 2, 3 and so on.
  std::vector<PlanStep> steps;
  /// When the goal holds. Without it, the goal is tested when the last action ends.
  std::optional<double> end_time;
  bool operator==(const Plan&) const = default;
};

/// When the last action ends.
inline double last_end_of(const Plan& plan) {
  double end = 0;
  for (const PlanStep& step : plan.steps)
    end = std::max(end, round_time(step.time + step.duration.value_or(0)));
  return end;
}

/// How often each preference is violated, if at all.
using Violated = std::map<std::string, std::size_t>;

/// `late (2 times), untidy`
std::string write_violated(const Violated& violated);

struct PlanHeader {
  std::size_t states_evaluated = 0;
  std::optional<double> metric = std::nullopt;
  /// Whether instantaneous actions get `[0.000]`, which PlanSys2 needs and unified-planning refuses.
  bool zero_durations = false;
  std::string remark{};  ///< One more line of comment.
  Violated violated{};
};

/// `(action object ...)`
std::string write_step(const Task& task, const PlanStep& step);
/// One line for each step.
std::string write_steps(const Task& task, const Plan& plan, bool zero_durations = false);
std::string write_plan(const Task& task, const Plan& plan, const PlanHeader& header = {});

/// Reads a plan as skua, VAL, ENHSP, Nyx, UPMurphi, POPF, LPG or FF writes it. Throws InputError.
Plan read_plan(const Task& task, const SourceFile& file, const Budget& budget = Budget());

}  // namespace skua::pddl
