#include <filesystem>

#include <nlohmann/json.hpp>
#include <skua/fit.h>

#include "cli/console.h"
#include "cli/planning/task_files.h"
#include "cli/watchdog.h"
#include "support/atomic_write.h"

namespace skua::cli {
namespace {

Json estimates_json(const std::map<std::string, Fit::Estimate>& estimates) {
  Json object = Json::object();
  for (const auto& [name, each] : estimates)
    object[name] = {{"value", each.value}, {"was", each.was}, {"error", each.error}};
  return object;
}

Json fit_json(const Fit& fit) {
  Json sensors = Json::object();
  for (const auto& [name, each] : fit.sensors) {
    sensors[name] = {{"readings", each.readings},
                     {"outliers", each.outliers},
                     {"noise", each.noise},
                     {"misfit", each.misfit},
                     {"departs_at", each.departs_at ? Json(*each.departs_at) : Json()}};
  }
  Json overruns = Json::object();
  for (const auto& [action, each] : fit.overruns)
    overruns[action] = {{"steps", each.steps}, {"least", each.least}, {"most", each.most}};
  return {{"changed", estimates_json(fit.changed)},
          {"unidentifiable", fit.unidentifiable},
          {"explained", fit.explained},
          {"initial_values", estimates_json(fit.initial_values)},
          {"unexercised", fit.unexercised},
          {"sensors", sensors},
          {"overruns", overruns},
          {"sensitive", fit.sensitive},
          {"cut_short", fit.cut_short}};
}

/// A pipe can be read only once, so its problem is written anew.
std::string mended_problem(const Fit& fit, const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) ? fit.mend(load_source(path)->text)
                                                         : fit.task.problem_text();
}

}  // namespace

ExitStatus run_fit(const FitArguments& arguments, const std::stop_token& stop) {
  const Allowance allowance(arguments, stop);
  const auto give_up = [&](StopReason reason) { return report_no_answer(reason, arguments); };
  Watchdog watchdog(limits_of(arguments), stop, give_up);
  try {
    const Task task = load_task(arguments, allowance);
    const Fit fit =
        fit_files(task, arguments.plan, arguments.log,
                  {arguments.free, arguments.time, arguments.effort, arguments.strict, allowance.left()});
    return watchdog.answer([&] {
      print_warnings(fit.warnings);
      print_result(arguments.json, fit_json(fit), fit.summary());
      if (!arguments.output.empty())
        write_atomically(arguments.output, mended_problem(fit, arguments.problem));
      if (!arguments.plot.empty()) write_atomically(arguments.plot, fit.to_svg());
      return ExitStatus::success;
    });
  } catch (const LimitReached& reached) {
    return watchdog.answer([&] { return give_up(reason_of(reached)); });
  }
}

}  // namespace skua::cli
