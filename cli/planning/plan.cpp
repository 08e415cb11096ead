#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/planning/task_files.h"
#include "cli/watchdog.h"
#include "planner/heuristics/registry.h"
#include "support/atomic_write.h"
#include "support/text.h"

namespace skua::cli {
namespace {

using search::Status;

std::vector<std::string_view> reasons_for_doubt(const search::Result& result) {
  std::vector<std::string_view> reasons;
  for (const ground::Loss loss : result.losses.list()) reasons.push_back(ground::describe(loss));
  return reasons;
}

std::string kind_of_no(const search::Result& result, const PlanArguments& arguments) {
  const std::size_t stored = result.statistics.stored;
  const std::string when = stored > 0 ? " after " + counted(stored, "state") : "";
  switch (result.status) {
    case Status::unsolvable:
      return "the task is unsolvable (proved)";
    case Status::exhausted:
      return fmt::format("the search ran out of states at a step of {}{}; nothing is proved, since {}",
                         plain_decimal(result.statistics.delta),
                         arguments.options.horizon ? " within the horizon" : "",
                         fmt::join(reasons_for_doubt(result), ", and "));
    case Status::timeout:
      return "out of time" + when;
    case Status::memory:
      return "out of memory" + when;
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
  constexpr std::size_t kMaxListed = 5;
  std::string text = fmt::format("No plan: {}.\n", kind_of_no(result, arguments));
  if (result.status == Status::interrupted) return text;
  const std::vector<std::string>& goals = result.unreached_goals;
  for (std::size_t i = 0; i < std::min(goals.size(), kMaxListed); ++i)
    text += fmt::format("Goal not reached: {}\n", goals[i]);
  if (goals.size() > kMaxListed) text += fmt::format("... and {} more.\n", goals.size() - kMaxListed);
  if (goals.empty() && result.are_goals_examined)
    text += "Each part of the goal was reached, but never all of them together with no action running.\n";
  for (const auto& [fluent, reader] : result.valueless) {
    text += fmt::format("{} never has a value, and {} reads it.\n", fluent,
                        reader.empty() ? "the goal or a constraint" : "'" + reader + "'");
  }
  return text + fmt::format("Try {}.\n", advice(result, arguments));
}

std::string optimality(const search::Result& result) {
  return !result.is_optimal ? fmt::format("Optimal at a step of {}; a finer step may do better",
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
          {"optimal_at_step", result.is_optimal_at_step},
          {"unproved_since",
           result.status == Status::exhausted ? Json(reasons_for_doubt(result)) : Json::array()},
          {"unreached_goals", result.unreached_goals}};
}

ExitStatus exit_status_of(Status status) {
  constexpr std::array kStatuses = {ExitStatus::success, ExitStatus::refuted, ExitStatus::exhausted,
                                    ExitStatus::timeout, ExitStatus::memory,  ExitStatus::interrupted};
  return kStatuses[index(status)];
}

ExitStatus report_result(const pddl::Task& task, const search::Result& result,
                         const PlanArguments& arguments) {
  print_diagnostics(result.warnings);
  if (arguments.json) print_json(to_json(task, result));
  if (result.status != Status::solved) {
    print_message(explain_no_plan(result, arguments));
    return exit_status_of(result.status);
  }
  const std::string remark = result.is_optimal_at_step ? optimality(result) : "";
  const std::string text = pddl::write_plan(
      task, result.plan, {result.statistics.stored, result.metric, arguments.zero_durations, remark});
  if (arguments.options.aim == search::Aim::optimal && !result.is_optimal_at_step)
    print_message(fmt::format("warning: the plan is not proved optimal, since {}\n",
                              fmt::join(reasons_for_doubt(result), ", and ")));
  // The plan is shown first, so that a file that cannot be written does not lose it.
  if (arguments.options.aim == search::Aim::anytime) {
    if (result.is_optimal_at_step) print_message(fmt::format("The last plan is the best. {}.\n", remark));
  } else if (!arguments.json) {
    print(text);
  }
  if (!arguments.output.empty()) write_atomically(arguments.output, text);
  return ExitStatus::success;
}

class PlanCommand {
 public:
  PlanCommand(const PlanArguments& arguments, const std::stop_token& stop)
      : arguments_(arguments),
        budget_(limits_of(arguments), stop),
        watchdog_(limits_of(arguments), stop, last_words(arguments, Findings(arguments))),
        found_(arguments) {}

  ExitStatus run() {
    const search::Result result = solve();
    if (result.status != Status::solved || !found_.needs_trace)
      return watchdog_.answer([&] { return report_result(*found_.task, result, arguments_); });

    watchdog_.shield([&] {
      report_result(*found_.task, result, arguments_);
      watchdog_.prepare(report_missing_trace);
    });
    try {
      write_trace(result.plan);
    } catch (const Stopped& stopped) {
      return watchdog_.answer([&] { return report_missing_trace(stopped.reason()); });
    }
    return watchdog_.answer([] { return ExitStatus::success; });
  }

 private:
  /// All that an answer needs, so that the watchdog can own a copy.
  struct Findings {
    explicit Findings(const PlanArguments& arguments) : needs_trace(wants_trace(arguments)) {
      result.statistics.delta = arguments.time.delta;
    }

    std::shared_ptr<const pddl::Task> task = std::make_shared<pddl::Task>();
    search::Result result;
    bool needs_trace;
  };

  /// What to report if the run were to end now.
  static search::Result cut_short(search::Result result, StopReason reason) {
    if (result.status != Status::solved) result.status = search::status_of(reason);
    return result;
  }

  static Watchdog::LastWords last_words(const PlanArguments& arguments, Findings findings) {
    return [&arguments, found = std::move(findings)](StopReason reason) {
      ProgressLine::erase();
      const ExitStatus status = report_result(*found.task, cut_short(found.result, reason), arguments);
      return status == ExitStatus::success && found.needs_trace ? report_missing_trace(reason) : status;
    };
  }

  void brief_watchdog() { watchdog_.prepare(last_words(arguments_, found_)); }

  search::Result solve() {
    try {
      found_.task = std::make_shared<pddl::Task>(load_task(arguments_, budget_));
    } catch (const Stopped& stopped) {
      return cut_short(found_.result, stopped.reason());
    }
    ProgressLine progress;
    search::Options options = arguments_.options;
    options.time = time_model_of(arguments_);
    options.finds_valueless = true;
    if (!arguments_.heuristic.empty()) options.heuristic = heuristics::heuristic_named(arguments_.heuristic);
    options.on_progress = [&](const search::Statistics& statistics) {
      found_.result.statistics = statistics;
      brief_watchdog();
      progress.show(fmt::format("{:.1f} s  {} expanded  {} stored  {} MB  step {}", budget_.elapsed().count(),
                                statistics.expanded, statistics.stored, resident_bytes() >> 20,
                                plain_decimal(statistics.delta)));
    };
    // A plan that is not known to be the best is no answer to --optimal.
    if (options.aim != search::Aim::optimal) {
      options.on_plan = [&](const search::Solution& solution, const search::Statistics& statistics) {
        progress.clear();
        take_plan(solution, statistics);
      };
    }
    try {
      return search::solve(*found_.task, options, budget_);
    } catch (const std::system_error&) {
      // A file that cannot be written must not lose the plan, which in JSON has not been shown yet.
      if (arguments_.json && found_.result.status == Status::solved)
        watchdog_.answer([&] {
          print_json(to_json(*found_.task, found_.result));
          return ExitStatus::bad_input;
        });
      throw;
    }
  }

  void take_plan(const search::Solution& solution, const search::Statistics& statistics) {
    const bool is_first = std::exchange(found_.result.status, Status::solved) != Status::solved;
    static_cast<search::Solution&>(found_.result) = solution;
    found_.result.statistics = statistics;
    found_.needs_trace = wants_trace(arguments_);
    if (arguments_.options.aim != search::Aim::anytime) return brief_watchdog();

    // The search will run to its limit, so the files are written as it goes.
    watchdog_.shield([&] {
      const std::string text = pddl::write_plan(
          *found_.task, solution.plan, {statistics.stored, solution.metric, arguments_.zero_durations});
      if (!arguments_.json) print((is_first ? "" : "\n") + text);
      if (!arguments_.output.empty()) write_atomically(arguments_.output, text);
      brief_watchdog();
    });
    if (found_.needs_trace) write_trace(solution.plan);
    brief_watchdog();
  }

  void write_trace(const pddl::Plan& plan) {
    validate::Trace trace;
    validate::validate(*found_.task, plan, time_model_of(arguments_), &trace, budget_);
    write_trace_files(trace, *found_.task, arguments_);
    found_.needs_trace = false;
  }

  const PlanArguments& arguments_;
  const Budget budget_;
  // It outlives the findings, since freeing a large task takes time too.
  Watchdog watchdog_;
  Findings found_;
};

}  // namespace

ExitStatus run_plan(const PlanArguments& arguments, const std::stop_token& stop) {
  return PlanCommand(arguments, stop).run();
}

}  // namespace skua::cli
