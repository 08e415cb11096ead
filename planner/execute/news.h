#pragma once

// A report with its names resolved.

#include <vector>

#include <skua/execute.h>

#include "planner/pddl/plan.h"

namespace skua::execution {

/// No clock runs further, so that times keep their thousandths.
inline constexpr double kLatestTime = 1e12;

struct News {
  double time = 0;
  Task names;  ///< The task with the new objects.
  std::vector<pddl::PlanStep> started{};
  std::vector<pddl::PlanStep> ended{};
  std::vector<pddl::PlanStep> failed{};
  std::vector<pddl::Effect> facts{};  ///< With the values of object fluents.
  bool lists_all_facts = false;
  std::vector<pddl::InitialValue> values{};
  std::vector<pddl::Condition> goals{};
  std::vector<pddl::Condition> cancelled_goals{};
  std::vector<pddl::TimedEffect> timed{};
  std::vector<pddl::TimedEffect> cancelled_timed{};
};

/// Throws Error or InputError for anything that makes no sense in the task.
News read_news(const Task& names, const Report& report, double now);

/// The true facts of its initial state and the values of its object fluents, as a report has them.
std::vector<std::string> facts_of(const pddl::Task& task);
/// Whether it is one of the user's numbers.
bool is_readable(const pddl::Task& task, pddl::FunctionId function);

/// The standard deviation of the readings of each function.
IdVector<pddl::FunctionId, double> deviations_of(const pddl::Task& task, const Noise& noise);

}  // namespace skua::execution
