#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/planning/task_files.h"
#include "cli/watchdog.h"
#include "support/text.h"

namespace skua::cli {

namespace {

ExitStatus report_verdict(const validate::Verdict& verdict, const ValidateArguments& arguments) {
  if (verdict.model_error) return report_failure(std::make_exception_ptr(InputError({*verdict.model_error})));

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

ExitStatus validate_files(const ValidateArguments& arguments, const Budget& budget, Watchdog& watchdog) {
  const pddl::Task task = load_task(arguments, budget);
  const pddl::Plan plan = pddl::read_plan(task, *load_source(arguments.plan), budget);
  validate::Trace trace;
  const validate::Verdict verdict = validate::validate(task, plan, time_model_of(arguments),
                                                       wants_trace(arguments) ? &trace : nullptr, budget);
  if (!wants_trace(arguments)) return watchdog.answer([&] { return report_verdict(verdict, arguments); });

  // The verdict is shown first, so that a file that cannot be written does not lose it.
  ExitStatus status{};
  watchdog.shield([&] {
    status = report_verdict(verdict, arguments);
    watchdog.prepare(report_missing_trace);
  });
  write_trace_files(trace, task, arguments);
  return watchdog.answer([&] { return status; });
}

}  // namespace

ExitStatus run_validate(const ValidateArguments& arguments, const std::stop_token& stop) {
  const auto give_up = [&](StopReason reason) { return report_no_answer(reason, arguments); };
  Watchdog watchdog(limits_of(arguments), stop, give_up);
  try {
    return validate_files(arguments, Budget(limits_of(arguments), stop), watchdog);
  } catch (const Stopped& stopped) {
    return watchdog.answer([&] { return give_up(stopped.reason()); });
  }
}

}  // namespace skua::cli
