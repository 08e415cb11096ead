#include "planner/library/duration_ranges.h"
#include "planner/library/task_data.h"
#include "planner/trace/controls.h"
#include "planner/trace/writers.h"
#include "planner/validate/accepting_epsilon.h"

namespace skua {

std::vector<double> Trace::times() const {
  std::vector<double> times;
  for (const validation::Trace::Row& row : data_->trace.rows) times.push_back(row.time);
  return times;
}

std::map<std::string, std::vector<double>> Trace::fluents() const {
  std::map<std::string, std::vector<double>> columns;
  for (std::size_t i = 0; i < data_->trace.fluents.size(); ++i) {
    std::vector<double>& column = columns[data_->trace.fluents[i]];
    for (const validation::Trace::Row& row : data_->trace.rows) column.push_back(row.values[i]);
  }
  return columns;
}

std::map<std::string, std::vector<bool>> Trace::facts() const {
  std::map<std::string, std::vector<bool>> columns;
  for (std::size_t i = 0; i < data_->trace.facts.size(); ++i) {
    std::vector<bool>& column = columns[data_->trace.facts[i]];
    for (const validation::Trace::Row& row : data_->trace.rows) column.push_back(row.truths[i]);
  }
  return columns;
}

std::string Trace::to_csv() const {
  return validation::write_csv(data_->trace);
}

std::string Trace::to_svg() const {
  return validation::write_svg(data_->trace, data_->title);
}

Verdict library::verdict_on(const Task& task, const pddl::Plan& plan, std::optional<double> until,
                            const ValidateOptions& options) {
  const pddl::Task& lifted = task.data().task;
  const auto course = std::make_shared<Trace::Data>(Trace::Data{{}, lifted.problem.name});
  const validation::Verdict inner = with_plain_errors([&] {
    return validation::Checker(lifted, to_inner(options.time), budget_of(options.limits))
        .check(plan, {options.records_trace ? &course->trace : nullptr, true, until});
  });
  Verdict verdict{inner.valid, inner.time, inner.reason, inner.metric, inner.undone_at};
  verdict.violated = inner.violated;
  for (const auto& [time, name] : inner.causes.links) verdict.causes.push_back({time, name});
  verdict.explanation = inner.causes.story;
  verdict.failed_step = inner.failed_step;
  if (inner.model_error) verdict.model_error = to_public(*inner.model_error);
  if (options.records_trace) {
    validation::add_controls(lifted, plan, course->trace);
    verdict.trace.emplace(course);
  }
  return verdict;
}

Verdict validate(const Task& task, const TimedPlan& plan, const ValidateOptions& options) {
  return library::verdict_on(task, library::to_inner(task, plan), std::nullopt, options);
}

Survival library::to_public(const pddl::Task& task, const pddl::Plan& plan, const slack::Survival& survival) {
  Survival result{survival.trials, survival.survived};
  for (const auto& [step, trials, delays, example] : survival.breakages) {
    result.breakages.push_back({step ? std::optional(to_public(task, plan.steps[*step])) : std::nullopt,
                                trials, example.reason, example.causes.story});
  }
  return result;
}

Survival jitter(const Task& task, const TimedPlan& plan, double most, const JitterOptions& options) {
  constexpr std::size_t kMostTrials = 10'000'000;
  if (!(most >= 0 && std::isfinite(most))) throw Error("the jitter must be finite, and not negative");
  if (options.trials == 0 || options.trials > kMostTrials)
    throw Error("there must be from 1 to 10000000 trials");
  const pddl::Task& lifted = task.data().task;
  const pddl::Plan inner = library::to_inner(task, plan);
  // Without time there is only the order of the steps, which no delay changes.
  const slack::Latitude latitude(lifted, library::to_inner(options.time), lifted.has_time() ? most : 0,
                                 library::inner_ranges(lifted, options.durations));
  return library::with_plain_errors([&] {
    return library::to_public(
        lifted, inner,
        slack::try_jitter(latitude, inner, {options.trials, options.seed, options.threads},
                          library::budget_of(options.limits)));
  });
}

std::optional<double> accepting_epsilon(const Task& task, const TimedPlan& plan, const Verdict& verdict,
                                        const ValidateOptions& options) {
  if (verdict.valid || verdict.model_error) return std::nullopt;
  validation::Verdict failure;
  failure.time = verdict.time;
  return library::with_plain_errors([&] {
    return validation::accepting_epsilon(task.data().task, library::to_inner(task, plan),
                                         library::to_inner(options.time), failure,
                                         library::budget_of(options.limits));
  });
}

}  // namespace skua
