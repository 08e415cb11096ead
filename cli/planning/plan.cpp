#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/planning/task_files.h"
#include "planner/heuristics/registry.h"
#include "support/atomic_write.h"
#include "support/text.h"

namespace skua::cli {
namespace {

using search::Status;

std::string kind_of_no(const search::Result& result, const PlanArguments& arguments) {
  switch (result.status) {
    case Status::unsolvable:
      return "the task is unsolvable (proved)";
    case Status::exhausted:
      return fmt::format("the search ran out of states at a step of {}{}; nothing is proved",
                         plain_decimal(result.statistics.delta),
                         arguments.options.horizon ? " within the horizon" : "");
    case Status::timeout:
      return fmt::format("out of time after {} states", result.statistics.stored);
    case Status::memory:
      return fmt::format("out of memory after {} states", result.statistics.stored);
    default:
      return "interrupted";
  }
}

std::string advice(const search::Result& result, const PlanArguments& arguments) {
  switch (result.status) {
    case Status::unsolvable:
      return "'skua check' on the same files, which lists the operators that can never fire";
    case Status::exhausted:
      return fmt::format("a smaller --delta{}{}, or 'skua check'",
                         arguments.options.horizon ? ", a later --horizon" : "",
                         arguments.discrete ? ", leaving out --discrete" : "");
    case Status::timeout:
      return "a longer --timeout, a larger --delta, a --horizon, or another --search";
    default:
      return "more --memory, a larger --delta, a --horizon, or another --search";
  }
}

std::string explain_no_plan(const search::Result& result, const PlanArguments& arguments) {
  constexpr std::size_t kMaxGoalsListed = 5;
  std::string text = fmt::format("No plan: {}.\n", kind_of_no(result, arguments));
  if (result.status == Status::interrupted) return text;
  const std::vector<std::string>& goals = result.unreached_goals;
  for (std::size_t i = 0; i < std::min(goals.size(), kMaxGoalsListed); ++i)
    text += fmt::format("Goal not reached: {}\n", goals[i]);
  if (goals.size() > kMaxGoalsListed)
    text += fmt::format("... and {} more.\n", goals.size() - kMaxGoalsListed);
  if (goals.empty() && result.statistics.stored > 0)
    text += "Each part of the goal was reached, but never all of them together with no action running.\n";
  return text + fmt::format("Try {}.\n", advice(result, arguments));
}

std::string optimality(const pddl::Task& task, const search::Result& result) {
  return task.has_time() ? fmt::format("Optimal at a step of {}; a finer step may do better",
                                       plain_decimal(result.statistics.delta))
                         : "Optimal";
}

Json to_json(const pddl::Task& task, const search::Result& result) {
  const auto or_null = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
  Json steps = Json::array();
  for (const pddl::PlanStep& step : result.plan.steps) {
    steps.push_back({{"time", step.time},
                     {"action", pddl::write_step(task, step)},
                     {"duration", step.duration.value_or(0)}});
  }
  const search::Statistics& statistics = result.statistics;
  return {{"status", search::name(result.status)},
          {"plan", steps},
          {"end_time", or_null(result.plan.end_time)},
          {"metric", or_null(result.metric)},
          {"delta", statistics.delta},
          {"expanded", statistics.expanded},
          {"search_seconds", statistics.search_time.count()},
          {"stored", statistics.stored},
          {"peak_state_bytes", statistics.peak_state_bytes},
          {"rejected_plans", statistics.rejected_plans},
          {"optimal", result.is_optimal},
          {"unreached_goals", result.unreached_goals}};
}

search::Result solve_with_progress(const pddl::Task& task, const PlanArguments& arguments,
                                   const Budget& budget) {
  search::Options options = arguments.options;
  options.time = time_model_of(arguments);
  if (!arguments.heuristic.empty()) options.heuristic = heuristics::heuristic_named(arguments.heuristic);
  ProgressLine progress;
  std::string separator;
  if (ProgressLine::is_visible()) {
    options.on_progress = [&](const search::Statistics& statistics) {
      progress.show(fmt::format("{:.1f} s  {} expanded  {} stored  {} MB  step {}", budget.elapsed().count(),
                                statistics.expanded, statistics.stored, resident_bytes() >> 20,
                                plain_decimal(statistics.delta)));
    };
  }
  if (options.aim == search::Aim::anytime) {
    options.on_plan = [&](const search::Solution& solution, const search::Statistics& statistics) {
      progress.clear();
      const std::string text = pddl::write_plan(
          task, solution.plan, {statistics.stored, solution.metric, arguments.zero_durations});
      if (!arguments.json) print(std::exchange(separator, "\n") + text);
      if (!arguments.output.empty()) write_atomically(arguments.output, text);
    };
  }
  return search::solve(task, options, budget);
}

}  // namespace

ExitStatus exit_status_of(Status status) {
  constexpr std::array kStatuses = {ExitStatus::success, ExitStatus::refuted, ExitStatus::exhausted,
                                    ExitStatus::timeout, ExitStatus::memory,  ExitStatus::interrupted};
  return kStatuses[index(status)];
}

ExitStatus run_plan(const PlanArguments& arguments, const std::stop_token& stop) {
  const Budget budget(limits_of(arguments), stop);
  pddl::Task task;
  search::Result result;
  try {
    task = load_task(arguments, budget);
    result = solve_with_progress(task, arguments, budget);
  } catch (const Stopped& stopped) {
    result.status = search::status_of(stopped.reason());
    result.statistics.delta = arguments.time.delta;
  }
  print_diagnostics(result.warnings);

  const std::string remark = result.is_optimal ? optimality(task, result) : "";
  const std::string text = pddl::write_plan(
      task, result.plan, {result.statistics.stored, result.metric, arguments.zero_durations, remark});
  if (arguments.json) print_json(to_json(task, result));
  if (result.status != Status::solved) {
    print_message(explain_no_plan(result, arguments));
    return exit_status_of(result.status);
  }
  // The plan is shown first, so that a file that cannot be written does not lose it.
  if (arguments.options.aim == search::Aim::anytime) {
    if (result.is_optimal) print_message(fmt::format("The last plan is the best. {}.\n", remark));
  } else if (!arguments.json) {
    print(text);
  }
  if (!arguments.output.empty()) write_atomically(arguments.output, text);
  if (!arguments.trace.empty() || !arguments.plot.empty()) {
    validate_and_explain(task, result.plan, time_model_of(arguments), arguments, Budget({}, stop));
  }
  return ExitStatus::success;
}

}  // namespace skua::cli
