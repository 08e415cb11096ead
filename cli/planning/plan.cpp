#include <array>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/planning/orderings.h"
#include "cli/planning/reports.h"
#include "cli/planning/task_files.h"
#include "cli/watchdog.h"
#include "support/atomic_write.h"
#include "support/percentage.h"
#include "support/platform/memory.h"
#include "support/text.h"

namespace skua::cli {
namespace {

Json or_null(std::optional<double> value) {
  return value ? Json(*value) : Json();
}

Json repair_json(const Result::Repair& made) {
  Json shifted = Json::array();
  for (const auto& [before, after] : made.shifted) {
    const Json both = to_json(TimedPlan{{before, after}});
    shifted.push_back({{"before", both[0]}, {"after", both[1]}});
  }
  return {{"means", name(made.means)},
          {"dropped", to_json(TimedPlan{made.dropped})},
          {"added", to_json(TimedPlan{made.added})},
          {"shifted", shifted}};
}

Json result_json(const Result& result, const PlanArguments& arguments) {
  const Statistics& statistics = result.statistics;
  Json json = {
      {"status", name(result.status)},
      {"plan", to_json(result.plan)},
      {"end_time", or_null(result.plan.end_time)},
      {"metric", or_null(result.metric)},
      {"violated", result.violated},
      {"maximised", result.is_maximised},
      {"delta", statistics.delta},
      {"expanded", statistics.expanded},
      {"search_seconds", statistics.search_time.count()},
      {"stored", statistics.stored},
      {"peak_state_bytes", statistics.peak_state_bytes},
      {"rejected_plans", statistics.rejected_plans},
      {"bound", or_null(result.bound)},
      {"gap", or_null(result.gap)},
      {"optimal", result.is_optimal},
      {"optimal_at_step", result.is_optimal_at_step},
      {"unproved_since", result.status == Outcome::exhausted ? Json(result.unproved_since) : Json::array()},
      {"unreached_goals", result.unreached_goals.value_or(std::vector<std::string>())}};
  if (was_interrupted()) json["interrupted"] = true;
  if (!arguments.first_plan.empty()) {
    json["changes"] = result.changes ? Json(*result.changes) : Json();
    json["repair"] = result.repair ? repair_json(*result.repair) : Json();
  }
  if (!result) {
    json["closest"] = nullptr;
    json["fatal_events"] = Json::array();
    json["reason"] = result.reason.empty() ? Json() : Json(result.reason);
    json["conflicting_goals"] = result.conflicting_goals;
  }
  if (const std::optional<Closest>& closest = result.closest) {
    json["closest"] = {{"plan", to_json(closest->plan)},
                       {"end_time", or_null(closest->plan.end_time)},
                       {"unreached_goals", closest->unreached_goals},
                       {"explanation", closest->explanation}};
  }
  if (result.survival) add_survival(*result.survival, json["closest"]);
  for (const auto& [event, branches] : result.fatal_events)
    json["fatal_events"].push_back({{"name", event}, {"branches", branches}});
  if (!arguments.plans) return json;
  json["alternatives"] = Json::array();
  for (const Solution& other : result.alternatives) {
    json["alternatives"].push_back({{"plan", to_json(other.plan)},
                                    {"metric", or_null(other.metric)},
                                    {"gap", or_null(gap_between(other.metric, result.bound))},
                                    {"violated", other.violated},
                                    {"end_time", or_null(other.plan.end_time)}});
  }
  return json;
}

/// They must not cost the plan, so they are left out, with a warning, if they cannot be had in time.
std::optional<Orderings> orderings_in_time(const Task& task, const TimedPlan& plan,
                                           const PlanArguments& arguments, RunLimits left) {
  // A search that runs to its limit leaves no time, and they take about as long as one validation.
  constexpr Seconds kGrace{0.25};
  if (left.cancel.stop_requested()) left = {Seconds()};
  left.memory_bytes.reset();
  if (left.time) left.time = std::max(*left.time, kGrace);
  try {
    return orderings(task, plan, {arguments.time, arguments.widen, arguments.seed, left});
  } catch (const std::runtime_error& error) {
    print_message(fmt::format("warning: the plan's orderings are left out: {}\n", error.what()));
    return std::nullopt;
  }
}

ExitStatus exit_status_of(Outcome status) {
  constexpr std::array kStatuses = {ExitStatus::success, ExitStatus::refuted, ExitStatus::exhausted,
                                    ExitStatus::timeout, ExitStatus::memory,  ExitStatus::interrupted};
  return kStatuses[index(status)];
}

void print_alternatives(const Task& task, const Result& result, const PlanArguments& arguments) {
  Result shown;
  shown.statistics = result.statistics;
  shown.bound = result.bound;
  for (const Solution& other : result.alternatives) {
    static_cast<Solution&>(shown) = other;
    shown.gap = gap_between(other.metric, result.bound);
    print("\n" + write_plan(task, shown, arguments.zero_durations));
  }
}

std::string cost_of(const Solution& solution) {
  return solution.metric ? fmt::format("metric {:.6g}", *solution.metric)
                         : fmt::format("ends at {:.6g}", solution.plan.end_time.value_or(0));
}

/// Empty, or a clause to follow the cost.
std::string nearness_of(const Result& result) {
  if (!result.bound) return "";
  return fmt::format(", bound {:.6g}{}", *result.bound, result.gap ? ", gap " + percentage(*result.gap) : "");
}

void warn_if_unproved(const Result& result, const SolveOptions& options) {
  if (options.gap && result.gap && *result.gap <= *options.gap) return;
  if (options.aim == Aim::optimal && !result.is_optimal_at_step && (result.metric || !options.gap)) {
    print_message(fmt::format("warning: the plan is not proved optimal, since {}\n",
                              fmt::join(result.unproved_since, ", and ")));
  } else if (options.gap && result.metric && !result.is_optimal) {
    print_message(fmt::format("warning: the plan is not proved to be within {} of the best\n",
                              percentage(*options.gap)));
  }
}

ExitStatus report_result(const std::optional<Task>& task, const Result& result,
                         const PlanArguments& arguments, const Allowance& allowance) {
  print_warnings(result.warnings);
  if (arguments.json) {
    Json json = result_json(result, arguments);
    json["orderings"] = nullptr;
    const std::optional<Orderings> ordered =
        task && result ? orderings_in_time(*task, result.plan, arguments, allowance.left()) : std::nullopt;
    if (ordered) add_orderings(*ordered, json);
    print_json(json);
  }
  if (!task || !result) {
    print_message(explain_no_plan(result, arguments));
    return exit_status_of(result.status);
  }
  const std::string text = write_plan(*task, result, arguments.zero_durations);
  warn_if_unproved(result, arguments.options);
  // The plan is shown first, so that a file that cannot be written does not lose it.
  if (arguments.options.aim == Aim::anytime) {
    if (result.bound) print_message(fmt::format("In the end: {}{}\n", cost_of(result), nearness_of(result)));
    if (result.is_optimal_at_step)
      print_message(fmt::format("The last plan is the best. {}.\n", optimality_of(result)));
  } else if (!arguments.json) {
    print(text);
    print_alternatives(*task, result, arguments);
  }
  if (result.alternatives.size() + 1 < arguments.plans)
    print_message(fmt::format("Only {} of the {} plans asked for could be found.\n",
                              result.alternatives.size() + 1, arguments.plans.value_or(1)));
  if (!arguments.output.empty()) write_atomically(arguments.output, text);
  return ExitStatus::success;
}

class PlanCommand {
 public:
  PlanCommand(const PlanArguments& arguments, const std::stop_token& stop)
      : arguments_(arguments),
        allowance_(arguments, stop),
        watchdog_(limits_of(arguments), stop, last_words(arguments, allowance_, Findings(arguments))),
        found_(arguments) {}

  ExitStatus run() {
    const Result result = solve();
    if (result.closest && result.status <= Outcome::exhausted && wants_trace(arguments_))
      return report_closest(result);
    if (result.status != Outcome::solved || !found_.needs_trace)
      return watchdog_.answer([&] { return report_result(found_.task, result, arguments_, allowance_); });

    watchdog_.shield([&] {
      report_result(found_.task, result, arguments_, allowance_);
      watchdog_.prepare(report_missing_trace);
    });
    try {
      write_trace(result.plan);
    } catch (const LimitReached& reached) {
      return watchdog_.answer([&] { return report_missing_trace(reason_of(reached)); });
    }
    return watchdog_.answer([] { return ExitStatus::success; });
  }

 private:
  /// All that an answer needs, so that the watchdog can own a copy.
  struct Findings {
    explicit Findings(const PlanArguments& arguments) : needs_trace(wants_trace(arguments)) {
      result.statistics.delta = arguments.time.delta;
    }

    std::optional<Task> task;
    Result result;
    bool needs_trace;
  };

  /// The trace and the plot show where the closest plan falls short.
  ExitStatus report_closest(const Result& result) {
    ExitStatus status{};
    watchdog_.shield([&] {
      status = report_result(found_.task, result, arguments_, allowance_);
      watchdog_.prepare([status](StopReason /*reason*/) { return status; });
    });
    try {
      write_trace(result.closest.value().plan);
      print_message("The trace or the plot is that of the closest plan.\n");
    } catch (const LimitReached&) {
      print_message("warning: the run ended before the closest plan was traced\n");
    }
    return watchdog_.answer([&] { return status; });
  }

  /// What to report if the run were to end now.
  static Result cut_short(Result result, StopReason reason) {
    if (result.status != Outcome::solved) result.status = outcome_of(reason);
    return result;
  }

  static Watchdog::LastWords last_words(const PlanArguments& arguments, const Allowance& allowance,
                                        Findings findings) {
    return [&arguments, allowance, found = std::move(findings)](StopReason reason) {
      ProgressLine::erase();
      const ExitStatus status =
          report_result(found.task, cut_short(found.result, reason), arguments, allowance);
      return status == ExitStatus::success && found.needs_trace ? report_missing_trace(reason) : status;
    };
  }

  void brief_watchdog() { watchdog_.prepare(last_words(arguments_, allowance_, found_)); }

  Result solve() {
    SolveOptions options = arguments_.options;
    options.set = read_assignments(arguments_.settings, "--set takes NAME=VALUE, such as improvement=5");
    options.durations = read_durations(arguments_.durations);
    try {
      found_.task = load_task(arguments_, allowance_);
      if (!arguments_.first_plan.empty())
        options.from = old_plan_from_file(*found_.task, arguments_.first_plan, allowance_.left());
    } catch (const LimitReached& reached) {
      return cut_short(found_.result, reason_of(reached));
    }
    ProgressLine progress;
    options.time = arguments_.time;
    options.plans = arguments_.plans.value_or(1);
    options.limits = allowance_.left();
    options.seed = arguments_.seed;
    options.on_closest = [&](const Result& so_far) {
      found_.result.closest = so_far.closest;
      found_.result.fatal_events = so_far.fatal_events;
      if (!so_far.warnings.empty() && !std::exchange(has_warned_, true)) {
        progress.clear();
        print_warnings(so_far.warnings);
      }
      brief_watchdog();
    };
    if (arguments_.verbose) options.on_strategy = [](const std::string& text) { print_message(text); };
    options.on_progress = [&](const Statistics& statistics) {
      found_.result.statistics = statistics;
      brief_watchdog();
      progress.show(fmt::format(
          "{:.1f} s  {} expanded  {} stored  {} MB  step {}{}", allowance_.elapsed().count(),
          statistics.expanded, statistics.stored, resident_bytes() >> 20, plain_decimal(statistics.delta),
          found_.result ? "  best: " + cost_of(found_.result) + nearness_of(found_.result) : ""));
    };
    // A plan that is not known to be the best is no answer to --optimal.
    if (options.aim != Aim::optimal) {
      options.on_plan = [&](const Result& better) {
        progress.clear();
        take_plan(better);
      };
      options.on_bound = [&](const Result& best) {
        progress.clear();
        take_bound(best);
      };
    }
    try {
      return skua::solve(*found_.task, options);
    } catch (const std::system_error&) {
      // A file that cannot be written must not lose the plan, which in JSON has not been shown yet.
      if (arguments_.json && found_.result.status == Outcome::solved)
        watchdog_.answer([&] {
          print_json(result_json(found_.result, arguments_));
          return ExitStatus::bad_input;
        });
      throw;
    }
  }

  void take_bound(const Result& best) {
    found_.result.bound = best.bound;
    found_.result.gap = best.gap;
    brief_watchdog();
    // A bound may creep up for hours, so only a gain worth reading gets a line.
    constexpr double kLeastShareClosed = 0.01;
    const double gap = best.gap.value_or(HUGE_VAL);
    if (arguments_.options.aim != Aim::anytime || gap >= (1 - kLeastShareClosed) * shown_gap_) return;
    shown_gap_ = gap;
    print_message(
        fmt::format("By {:.2f} s: {}{}\n", allowance_.elapsed().count(), cost_of(best), nearness_of(best)));
  }

  void take_plan(const Result& better) {
    const bool is_first = !std::exchange(found_.result, better);
    found_.needs_trace = wants_trace(arguments_);
    if (arguments_.options.aim != Aim::anytime) return brief_watchdog();

    shown_gap_ = better.gap.value_or(HUGE_VAL);
    // The search will run to its limit, so the files are written as it goes.
    watchdog_.shield([&] {
      const std::string text = write_plan(*found_.task, better, arguments_.zero_durations);
      if (!arguments_.json) print((is_first ? "" : "\n") + text);
      print_message(fmt::format("After {:.2f} s: {}, {}{}\n", allowance_.elapsed().count(), cost_of(better),
                                counted(better.plan.steps.size(), "step"), nearness_of(better)));
      if (!arguments_.output.empty()) write_atomically(arguments_.output, text);
      brief_watchdog();
    });
    try {
      if (found_.needs_trace) write_trace(better.plan);
    } catch (const LimitReached&) {
      return;  // The search meets the same limit next, and then the missing trace is reported.
    }
    brief_watchdog();
    throw_if_print_failed();  // The files are written, and nobody reads on.
  }

  void write_trace(const TimedPlan& plan) {
    const Verdict verdict = validate(*found_.task, plan, {arguments_.time, true, allowance_.left()});
    write_trace_files(*verdict.trace, arguments_);
    found_.needs_trace = false;
  }

  const PlanArguments& arguments_;
  const Allowance allowance_;
  // It outlives the findings, since freeing a large task takes time too.
  Watchdog watchdog_;
  Findings found_;
  double shown_gap_ = HUGE_VAL;
  bool has_warned_ = false;  ///< Of a fault of the model, while the search goes on.
};

}  // namespace

ExitStatus run_plan(const PlanArguments& arguments, const std::stop_token& stop) {
  if (arguments.widen && !arguments.json) throw std::invalid_argument("--widen requires --json");
  return PlanCommand(arguments, stop).run();
}

}  // namespace skua::cli
