#include "cli/planning/one_file.h"

#include <filesystem>
#include <utility>

#include "planner/pddl/excerpts.h"
#include "support/diagnostic.h"

namespace skua::cli {
namespace {

/// A pipe can be read only once, so it is not looked into.
bool holds_problem(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  try {
    return pddl::file_defines(*load_source(path), "problem");
  } catch (const InputError&) {
    return false;  // The command reports it, in its own way.
  }
}

/// Whether the second file is a plan, since the first has the whole task.
bool has_plan_second(const TaskArguments& arguments) {
  return !arguments.problem.empty() && arguments.problem != arguments.domain &&
         holds_problem(arguments.domain) && !holds_problem(arguments.problem);
}

}  // namespace

void settle_files(TaskArguments& arguments) {
  if (arguments.problem.empty()) arguments.problem = arguments.domain;
}

void settle_files(CheckArguments& arguments) {
  if (arguments.problem.empty() && holds_problem(arguments.domain)) arguments.problem = arguments.domain;
}

void settle_files(ValidateArguments& arguments) {
  const bool is_one_short = arguments.plans.empty();
  if (is_one_short && (arguments.problem.empty() ||
                       (arguments.problem != arguments.domain && holds_problem(arguments.problem))))
    throw std::invalid_argument("PLAN is required");
  if (is_one_short || has_plan_second(arguments))
    arguments.plans.insert(arguments.plans.begin(), std::exchange(arguments.problem, arguments.domain));
}

void settle_files(FitArguments& arguments) {
  if (arguments.log.empty() && has_plan_second(arguments))
    arguments.log = std::exchange(arguments.plan, std::exchange(arguments.problem, arguments.domain));
  if (arguments.log.empty()) throw std::invalid_argument("PLAN and LOG are required");
}

void settle_files(SimulateArguments& arguments) {
  if (arguments.plan.empty() && has_plan_second(arguments))
    arguments.plan = std::exchange(arguments.problem, "");
  settle_files(static_cast<TaskArguments&>(arguments));
}

}  // namespace skua::cli
