#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/planning/task_files.h"
#include "cli/watchdog.h"
#include "support/text.h"

namespace skua::cli {

namespace {

ExitStatus report_verdict(const validate::Verdict& verdict, const ValidateArguments& arguments) {
  if (verdict.model_error) throw InputError({*verdict.model_error});

  if (arguments.json) {
    Json object{{"valid", verdict.valid}, {"metric", verdict.metric ? Json(*verdict.metric) : Json()}};
    object[verdict.valid ? "end_time" : "time"] = verdict.time;
    if (!verdict.valid) object["reason"] = verdict.reason;
    print_json(object);
  } else if (verdict.valid) {
    print("Plan valid\n" +
          (verdict.metric ? fmt::format("Metric: {}\n", rounded_decimal(*verdict.metric)) : ""));
  } else {
    print(fmt::format("Plan invalid at time {}: {}\n", plain_decimal(verdict.time), verdict.reason));
  }
  return verdict.valid ? ExitStatus::success : ExitStatus::refuted;
}

}  // namespace

ExitStatus run_validate(const ValidateArguments& arguments, const std::stop_token& stop) {
  const Budget budget(limits_of(arguments), stop);
  Watchdog watchdog(limits_of(arguments));
  const pddl::Task task = load_task(arguments, budget);
  const pddl::Plan plan = pddl::read_plan(task, *load_source(arguments.plan), budget);
  const validate::Verdict verdict =
      validate_and_explain(task, plan, time_model_of(arguments), arguments, budget);
  return watchdog.answer([&] { return report_verdict(verdict, arguments); });
}

}  // namespace skua::cli
