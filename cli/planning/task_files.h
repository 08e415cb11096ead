#pragma once

#include "cli/planning/commands.h"
#include "planner/validate/validator.h"
#include "support/json.h"

namespace skua::cli {

Limits limits_of(const TaskArguments& arguments);
pddl::TimeModel time_model_of(const TaskArguments& arguments);

/// Prints the warnings, or under `--strict` throws them as errors.
pddl::Task load_task(const TaskArguments& arguments, const Budget& budget);

/// Writes domain.pddl and problem.pddl into a folder, and reports that, in JSON with the keys of `details`.
void export_task(std::string_view domain_text, const pddl::Task& task, const std::filesystem::path& folder,
                 bool as_json, const Json& details);

inline bool wants_trace(const TaskArguments& arguments) {
  return !arguments.trace.empty() || !arguments.plot.empty();
}

/// Writes the trace and the plot, if they were asked for.
validate::Verdict validate_and_explain(const pddl::Task& task, const pddl::Plan& plan,
                                       const pddl::TimeModel& model, const TaskArguments& arguments,
                                       const Budget& budget);

}  // namespace skua::cli
