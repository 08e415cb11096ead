#pragma once

// Words and JSON that several planning commands share.

#include "cli/planning/commands.h"
#include "support/json.h"

namespace skua::cli {

Json to_json(const TimedPlan& plan);
/// Adds `time`, `reason`, `cause`, `causes` and `explanation`.
void add_failure(const Verdict& verdict, Json& object);
/// Adds `survival`, `trials` and `breakages`.
void add_survival(const Survival& survival, Json& object);

/// `2.5: (refuel gen t1) [10]`
std::string step_text(const TimedStep& step);
/// In these two, each line starts with `prefix`.
std::string failure_text(const Verdict& verdict, std::string_view prefix);
std::string survival_text(const Survival& survival, double jitter, bool has_ranges, std::string_view prefix);

std::string explain_no_plan(const Result& result, const PlanArguments& arguments);

}  // namespace skua::cli
