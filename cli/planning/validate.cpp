#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/planning/orderings.h"
#include "cli/planning/reports.h"
#include "cli/planning/task_files.h"
#include "cli/watchdog.h"
#include "planner/library/task_data.h"
#include "planner/validate/validator.h"
#include "support/text.h"

namespace skua::cli {

namespace {

/// A verdict and, if they are asked for, what the trials have shown and the orderings.
struct Assessment : Verdict {
  bool is_maximised = false;
  double jitter = 0;
  bool has_ranges = false;
  std::optional<Survival> survival = std::nullopt;
  std::optional<Orderings> orderings = std::nullopt;
  TimedPlan ordered{};
};

Json verdict_json(const Assessment& verdict) {
  Json object{{"valid", verdict.valid}, {"metric", verdict.metric ? Json(*verdict.metric) : Json()}};
  if (verdict.valid) object["end_time"] = verdict.time;
  if (verdict.is_maximised) object["maximised"] = true;
  if (!verdict.valid) add_failure(verdict, object);
  if (verdict.survival) add_survival(*verdict.survival, object);
  if (!verdict.violated.empty()) object["violated"] = verdict.violated;
  if (verdict.goal_undone_at) object["goal_undone_at"] = *verdict.goal_undone_at;
  if (verdict.orderings) {
    object["plan"] = to_json(verdict.ordered);
    add_orderings(*verdict.orderings, object);
  }
  return object;
}

/// Each line starts with `prefix`.
std::string verdict_text(const Assessment& verdict, std::string_view prefix) {
  const std::string trials =
      verdict.survival ? survival_text(*verdict.survival, verdict.jitter, verdict.has_ranges, prefix) : "";
  if (!verdict.valid) return failure_text(verdict, prefix) + trials;
  return fmt::format("{}Plan valid\n", prefix) +
         (verdict.metric ? fmt::format("{}Metric: {}\n", prefix, rounded_decimal(*verdict.metric)) : "") +
         (verdict.violated.empty()
              ? ""
              : fmt::format("{}Violated: {}\n", prefix, pddl::write_violated(verdict.violated))) +
         (verdict.orderings ? orderings_text(verdict.ordered, *verdict.orderings, prefix) : "") + trials;
}

void warn_if_undone(const Verdict& verdict, std::string_view prefix) {
  if (verdict.goal_undone_at)
    print_message(
        fmt::format("{}warning: {}\n", prefix, validation::undone_goal_message(*verdict.goal_undone_at)));
}

ExitStatus status_of_verdict(const Verdict& verdict) {
  return verdict.valid ? ExitStatus::success : ExitStatus::refuted;
}

ExitStatus report_verdict(const Assessment& verdict, const ValidateArguments& arguments) {
  if (verdict.model_error) {
    print_message(verdict.model_error->shown);
    return ExitStatus::bad_input;
  }
  warn_if_undone(verdict, "");
  print_result(arguments.json, verdict_json(verdict), verdict_text(verdict, ""));
  return status_of_verdict(verdict);
}

Assessment assess(const Task& task, const TimedPlan& plan, const ValidateArguments& arguments,
                  const Allowance& allowance) {
  Assessment assessment{validate(task, plan, {arguments.time, wants_trace(arguments), allowance.left()})};
  assessment.is_maximised =
      task.data().task.problem.metric.value_or(pddl::Metric{}).direction == pddl::Metric::Direction::maximize;
  if (assessment.valid && (arguments.shows_orderings || arguments.widen)) {
    assessment.ordered = plan;
    assessment.orderings =
        orderings(task, plan, {arguments.time, arguments.widen, arguments.seed, allowance.left()});
  }
  assessment.has_ranges = !arguments.durations.empty();
  if (!(arguments.jitter || assessment.has_ranges) || assessment.model_error) return assessment;
  assessment.jitter = arguments.jitter.value_or(0);
  assessment.survival = jitter(task, plan, assessment.jitter,
                               {arguments.trials.value_or(JitterOptions().trials), arguments.seed,
                                arguments.time, 0, allowance.left(), read_durations(arguments.durations)});
  return assessment;
}

void advise_epsilon(const Task& task, const TimedPlan& plan, const ValidateArguments& arguments,
                    const Allowance& allowance, Verdict& verdict) {
  if (const auto epsilon = accepting_epsilon(task, plan, verdict, {arguments.time, false, allowance.left()}))
    verdict.reason += fmt::format("; the plan is valid with --epsilon {}", plain_decimal(*epsilon));
}

ExitStatus validate_one(const ValidateArguments& arguments, const Allowance& allowance, Watchdog& watchdog) {
  const Task task = load_task(arguments, allowance);
  const TimedPlan plan = task.plan_from_file(arguments.plans.front(), allowance.left());
  Assessment verdict = assess(task, plan, arguments, allowance);
  // A limit that cuts the advice short must not lose the verdict.
  const auto without_advice = [verdict, &arguments](StopReason reason) {
    const ExitStatus status = report_verdict(verdict, arguments);
    return wants_trace(arguments) ? report_missing_trace(reason) : status;
  };
  watchdog.prepare(without_advice);
  try {
    advise_epsilon(task, plan, arguments, allowance, verdict);
  } catch (const LimitReached& reached) {
    return watchdog.answer([&] { return without_advice(reason_of(reached)); });
  }
  if (!wants_trace(arguments)) return watchdog.answer([&] { return report_verdict(verdict, arguments); });

  // The verdict is shown first, so that a file that cannot be written does not lose it.
  ExitStatus status{};
  watchdog.shield([&] {
    status = report_verdict(verdict, arguments);
    watchdog.prepare(report_missing_trace);
  });
  write_trace_files(*verdict.trace, arguments);
  return watchdog.answer([&] { return status; });
}

/// The verdicts on several plans. Text is printed as they come, and JSON at the end.
class Tally {
 public:
  explicit Tally(bool as_json) : as_json_(as_json) {}

  void add(const std::string& path, const Assessment& verdict) {
    warn_if_undone(verdict, path + ": ");
    record(path, verdict_json(verdict), verdict_text(verdict, path + ": "), status_of_verdict(verdict));
  }

  void add(const std::string& path, const Error& error) {
    print_message(error.what());
    record(path, {{"valid", false}, {"metric", nullptr}, {"error", error.cause()}},
           path + ": Plan not checked\n", ExitStatus::bad_input);
  }

  ExitStatus conclude() const {
    print_result(as_json_, {{"valid", worst_ == ExitStatus::success}, {"plans", plans_}}, "");
    return worst_;
  }

  ExitStatus give_up(StopReason reason) const {
    print_result(as_json_, {{"status", name(outcome_of(reason))}, {"plans", plans_}}, "");
    return report_stop(reason);
  }

 private:
  void record(const std::string& path, const Json& keys, std::string_view text, ExitStatus status) {
    if (!as_json_) print(text);
    plans_.push_back({{"file", path}});
    plans_.back().update(keys);
    worst_ = std::max(worst_, status);
  }

  bool as_json_;
  Json plans_ = Json::array();
  ExitStatus worst_ = ExitStatus::success;
};

ExitStatus validate_several(const ValidateArguments& arguments, const Allowance& allowance,
                            Watchdog& watchdog) {
  // The watchdog's thread may read it, so it changes only under the shield.
  const auto tally = std::make_shared<Tally>(arguments.json);
  watchdog.prepare([tally](StopReason reason) { return tally->give_up(reason); });
  const auto judge = [&](const Task& task, const std::string& path) {
    try {
      const TimedPlan plan = task.plan_from_file(path, allowance.left());
      Assessment verdict = assess(task, plan, arguments, allowance);
      if (const auto& fault = verdict.model_error) throw Error(fault->shown, fault->place, fault->text);
      advise_epsilon(task, plan, arguments, allowance, verdict);
      watchdog.shield([&] { tally->add(path, verdict); });
    } catch (const Error& error) {
      watchdog.shield([&] { tally->add(path, error); });
    }
  };
  try {
    const Task task = load_task(arguments, allowance);
    for (const std::string& path : arguments.plans) judge(task, path);
    return watchdog.answer([&] { return tally->conclude(); });
  } catch (const LimitReached& reached) {
    return watchdog.answer([&] { return tally->give_up(reason_of(reached)); });
  }
}

}  // namespace

ExitStatus run_validate(const ValidateArguments& arguments, const std::stop_token& stop) {
  const bool is_one = arguments.plans.size() == 1;
  if (!is_one && wants_trace(arguments))
    throw std::invalid_argument(
        fmt::format("--trace and --plot show one plan, but {} are given", arguments.plans.size()));
  if (arguments.trials && !arguments.jitter && arguments.durations.empty())
    throw std::invalid_argument("--trials requires --jitter or --duration");
  const auto give_up = [&](StopReason reason) { return report_no_answer(reason, arguments); };
  Watchdog watchdog(limits_of(arguments), stop, give_up);
  try {
    return (is_one ? validate_one : validate_several)(arguments, Allowance(arguments, stop), watchdog);
  } catch (const LimitReached& reached) {
    return watchdog.answer([&] { return give_up(reason_of(reached)); });
  }
}

}  // namespace skua::cli
