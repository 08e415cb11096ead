#pragma once

#include <skua/durations.h>

#include "cli/planning/commands.h"
#include "planner/pddl/model.h"
#include "support/budget.h"
#include "support/json.h"

namespace skua::cli {

Limits limits_of(const TaskArguments& arguments);

/// A command's limits hold for all its calls to the library together.
class Allowance {
 public:
  Allowance(const TaskArguments& arguments, std::stop_token stop)
      : limits_(limits_of(arguments)), stop_(std::move(stop)) {}

  RunLimits left() const;
  Seconds elapsed() const { return stopwatch_.elapsed(); }

 private:
  Limits limits_;
  std::stop_token stop_;
  Stopwatch stopwatch_;
};

Outcome outcome_of(StopReason reason);
StopReason reason_of(const LimitReached& reached);

void print_warnings(const std::vector<Message>& warnings);
ReadOptions reading_options(const TaskArguments& arguments, const RunLimits& limits);
/// Prints the warnings, or under `--strict` throws them as errors.
Task load_task(const TaskArguments& arguments, const Allowance& allowance);

/// Writes domain.pddl and problem.pddl into a folder, and reports that, in JSON with the keys of `details`.
void export_task(std::string_view domain_text, const pddl::Task& task, const std::filesystem::path& folder,
                 bool as_json, const Json& details);

inline bool wants_trace(const TaskArguments& arguments) {
  return !arguments.trace.empty() || !arguments.plot.empty();
}

/// The trace and the plot, whichever were asked for.
void write_trace_files(const Trace& trace, const TaskArguments& arguments);
/// For a run that has given its answer, and ends before it has written those.
ExitStatus report_missing_trace(StopReason reason);

/// For a run that ends with no answer. In JSON it gives only a status.
ExitStatus report_no_answer(StopReason reason, const TaskArguments& arguments);

/// The numbers in flags of the form NAME=NUMBER, by name. `usage` begins the message for any other form.
std::map<std::string, double> read_assignments(const std::vector<std::string>& flags, std::string_view usage);
/// The ranges in flags of the form ACTION=LEAST:MOST.
DurationRanges read_durations(const std::vector<std::string>& flags);

}  // namespace skua::cli
