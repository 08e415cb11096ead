#include <filesystem>

#include <nlohmann/json.hpp>
#include <skua/fit.h>

#include "cli/console.h"
#include "cli/planning/task_files.h"
#include "cli/watchdog.h"
#include "support/atomic_write.h"
#include "support/files.h"

namespace skua::cli {
namespace {

Json estimates_json(const std::map<std::string, Fit::Estimate>& estimates) {
  Json object = Json::object();
  for (const auto& [name, each] : estimates)
    object[name] = {{"value", each.value}, {"was", each.was}, {"error", each.error}};
  return object;
}

Json sensors_json(const std::map<std::string, Fit::Sensor>& all) {
  Json sensors = Json::object();
  for (const auto& [name, each] : all) {
    sensors[name] = {{"readings", each.readings},
                     {"outliers", each.outliers},
                     {"noise", each.noise},
                     {"misfit", each.misfit},
                     {"departs_at", each.departs_at ? Json(*each.departs_at) : Json()}};
  }
  return sensors;
}

Json learnt_json(const Fit::Learnt& learnt) {
  return {{"terms", learnt.terms},
          {"processes", learnt.processes},
          {"explained", learnt.explained},
          {"rivals", learnt.rivals},
          {"changed", estimates_json(learnt.changed)},
          {"sensors", sensors_json(learnt.sensors)}};
}

Json fit_json(const Fit& fit) {
  Json overruns = Json::object();
  for (const auto& [action, each] : fit.overruns)
    overruns[action] = {{"steps", each.steps}, {"least", each.least}, {"most", each.most}};
  return {{"changed", estimates_json(fit.changed)},
          {"unidentifiable", fit.unidentifiable},
          {"explained", fit.explained},
          {"initial_values", estimates_json(fit.initial_values)},
          {"unexercised", fit.unexercised},
          {"sensors", sensors_json(fit.sensors)},
          {"overruns", overruns},
          {"sensitive", fit.sensitive},
          {"cut_short", fit.cut_short},
          {"learnt", fit.learnt ? learnt_json(*fit.learnt) : Json()}};
}

/// A pipe can be read only once, so its problem is written anew.
std::string mended_problem(const Fit& fit, const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) ? fit.mend(load_source(path)->text)
                                                         : fit.task.problem_text();
}

void write_learnt(const Fit& fit, const FitArguments& arguments) {
  const std::filesystem::path folder = arguments.learnt;
  const Task& task = fit.learnt ? fit.learnt->task : fit.task;
  std::error_code ignored;
  const bool keeps_texts = arguments.domain != arguments.problem &&
                           std::filesystem::is_regular_file(arguments.domain, ignored) &&
                           std::filesystem::is_regular_file(arguments.problem, ignored);
  const std::string problem =
      keeps_texts ? fit.learnt_problem(load_source(arguments.problem)->text) : task.problem_text();
  write_atomically(folder / "domain.pddl",
                   keeps_texts ? fit.learnt_domain(load_source(arguments.domain)->text) : task.domain_text());
  write_atomically(folder / "problem.pddl", problem);
}

}  // namespace

ExitStatus run_fit(const FitArguments& arguments, const std::stop_token& stop) {
  const Allowance allowance(arguments, stop);
  const auto give_up = [&](StopReason reason) { return report_no_answer(reason, arguments); };
  Watchdog watchdog(limits_of(arguments), stop, give_up);
  if (!arguments.learnt.empty()) {
    make_folder(arguments.learnt);
    const std::filesystem::path folder = arguments.learnt;
    NamedFiles{{arguments.domain, arguments.problem},
               {(folder / "domain.pddl").string(), (folder / "problem.pddl").string()}}
        .check();
  }
  try {
    const Task task = load_task(arguments, allowance);
    const Fit fit = fit_files(task, arguments.plan, arguments.log,
                              {arguments.free, arguments.time, arguments.effort, arguments.strict,
                               allowance.left(), arguments.constants_only});
    return watchdog.answer([&] {
      print_warnings(fit.warnings);
      print_result(arguments.json, fit_json(fit), fit.summary());
      if (!arguments.output.empty())
        write_atomically(arguments.output, mended_problem(fit, arguments.problem));
      if (!arguments.learnt.empty()) write_learnt(fit, arguments);
      if (!arguments.plot.empty()) write_atomically(arguments.plot, fit.to_svg());
      return ExitStatus::success;
    });
  } catch (const LimitReached& reached) {
    return watchdog.answer([&] { return give_up(reason_of(reached)); });
  }
}

}  // namespace skua::cli
