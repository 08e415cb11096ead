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

/// The trace and the plot, whichever were asked for.
void write_trace_files(const validate::Trace& trace, const pddl::Task& task, const TaskArguments& arguments);
/// For a run that has given its answer, and ends before it has written those.
ExitStatus report_missing_trace(StopReason reason);

/// For a run that ends with no answer. In JSON it gives only a status.
ExitStatus report_no_answer(StopReason reason, const TaskArguments& arguments);

}  // namespace skua::cli
