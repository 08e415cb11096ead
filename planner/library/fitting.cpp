#include "planner/library/fitting.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "planner/fit/laws/missing_terms.h"
#include "planner/fit/log.h"
#include "planner/fit/mending.h"
#include "planner/fit/plot.h"
#include "planner/library/task_data.h"
#include "planner/pddl/writer.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua {

struct Fit::Data {
  fitting::Fit fit;
  std::vector<fitting::Change> changes;  ///< Of constants and initial values alike.
  std::vector<fitting::Reading> readings;
  std::shared_ptr<const Fit> with_terms = nullptr;  ///< The fit of the task with the learnt processes.
};

namespace {

std::vector<fitting::Reading> inner_readings(const Task& task, const std::vector<FluentReading>& given) {
  std::vector<fitting::Reading> readings;
  std::map<std::string, pddl::Fluent> fluents;
  for (const auto& [time, name, value] : given) {
    library::check_time_asked_for(time);
    if (!fluents.contains(name))
      fluents[name] = library::fluent_of(task.data().task, library::read_call(task, name));
    if (task.data().task.is_object_fluent(fluents[name].symbol)) throw Error(name + " is no number");
    if (std::isfinite(value)) readings.push_back({pddl::round_time(time), fluents[name], value});
  }
  std::ranges::stable_sort(readings, {}, &fitting::Reading::time);
  return readings;
}

fitting::Options inner_fit_options(const pddl::Task& task, const FitOptions& options) {
  constexpr double kUsualWork = 2e7;
  if (!(options.effort > 0)) throw Error("the effort must be above 0");
  fitting::Options inner{.time = library::to_inner(options.time),
                         .most_work = options.effort * kUsualWork,
                         .draws_curves = true};
  const pddl::NameTable<pddl::FunctionId> functions(task.domain.functions);
  for (const std::string& names : options.free) {
    for (const std::string_view name : split(names, ','))
      inner.free.push_back(functions.look_up(replace_all(replace_all(name, "(", ""), ")", ""), "function"));
  }
  return inner;
}

std::vector<std::string> doubts_about(const pddl::Task& task, const fitting::Record& record,
                                      const fitting::Fit& fit) {
  std::vector<std::string> doubts;
  const double end = std::max(pddl::last_end_of(record.done), record.done.end_time.value_or(0));
  if (record.readings.empty()) {
    doubts.emplace_back("the log has no readings, so only the durations are evidence");
  } else if (!fit.explained && end > 0 && record.readings.front().time > end) {
    doubts.push_back(
        fmt::format("the log begins at {}, after the plan has ended at {}; both need the same clock",
                    rounded_decimal(record.readings.front().time), rounded_decimal(end)));
  }
  if (fit.fault)
    doubts.push_back(
        fmt::format("at time {} of the replay, {}", rounded_decimal(fit.fault->time), fit.fault->reason));
  std::vector<pddl::Fluent> seen;
  for (const fitting::Sensor& sensor : fit.sensors) seen.push_back(sensor.fluent);
  for (const fitting::Reading& reading : record.readings) {
    if (fit.is_cut_short || std::ranges::find(seen, reading.fluent) != seen.end()) continue;
    seen.push_back(reading.fluent);
    doubts.push_back(fmt::format("{} has no value in the model, so its readings are not used",
                                 pddl::Writer(task).write(reading.fluent)));
  }
  return doubts;
}

/// `replayed` is the task with any new objects.
Fit public_fit(const Task& task, const pddl::Task& replayed, Fit::Data data) {
  const fitting::Fit& inner = data.fit;
  const pddl::Writer writer(replayed);
  data.changes = inner.changed;
  append(data.changes, inner.initial_values);
  const auto mended = std::make_shared<Task::Data>(task.data());
  fitting::mend(mended->task.problem, data.changes);
  Fit fit{.task = Task(mended),
          .explained = inner.explained,
          .sensitive = inner.is_sensitive,
          .cut_short = inner.is_cut_short};
  for (const auto& [fluent, value, was, error] : inner.changed)
    fit.changed[writer.write(fluent)] = {value, was, error};
  for (const auto& [fluent, value, was, error] : inner.initial_values)
    fit.initial_values[writer.write(fluent)] = {value, was, error};
  for (const std::vector<pddl::Fluent>& fluents : inner.unidentifiable) {
    std::vector<std::string>& names = fit.unidentifiable.emplace_back();
    for (const pddl::Fluent& fluent : fluents) names.push_back(writer.write(fluent));
  }
  for (const pddl::Fluent& fluent : inner.unexercised) fit.unexercised.push_back(writer.write(fluent));
  std::ranges::sort(fit.unexercised);
  for (const auto& [fluent, readings, outliers, noise, misfit, departs_at] : inner.sensors)
    fit.sensors[writer.write(fluent)] = {readings, outliers, noise, misfit, departs_at};
  for (const auto& [action, steps, least, most] : inner.overruns) fit.overruns[action] = {steps, least, most};
  fit.data = std::make_shared<const Fit::Data>(std::move(data));
  return fit;
}

/// Adds the terms to `data`, so that its plot shows them.
Fit::Learnt public_terms(const Task& task, const fitting::MissingTerms& found, Fit::Data& data) {
  const auto extended = std::make_shared<Task::Data>(task.data());
  extended->task.domain.processes = found.task.domain.processes;
  data.with_terms = std::make_shared<const Fit>(public_fit(Task(extended), found.task, {found.fit, {}, {}}));
  const Fit& fit = *data.with_terms;
  for (std::size_t k = 0; k < data.fit.curves.size() && found.fit.curves.size() == data.fit.curves.size();
       ++k)
    data.fit.curves[k].mended = found.fit.curves[k].mended;
  Fit::Learnt learnt{fit.task,     found.terms, found.processes, fit.explained && !found.is_stand_in,
                     found.rivals, fit.changed, fit.sensors};
  learnt.changed.insert(fit.initial_values.begin(), fit.initial_values.end());
  return learnt;
}

std::string estimate_text(const Fit::Estimate& estimate) {
  const auto [value, was, error] = estimate;
  return fmt::format(
      "{} +/- {}, not {}{}", plain_decimal(value), plain_decimal(error), plain_decimal(was),
      was == 0 ? "" : fmt::format(" ({:+.3g}%)", std::round(1000 * (value - was) / std::abs(was)) / 10));
}

std::string some_of(std::span<const std::string> names) {
  constexpr std::size_t kMostNames = 5;
  return names.size() <= kMostNames + 1
             ? fmt::format("{}", fmt::join(names, ", "))
             : fmt::format("{} and {} more", fmt::join(names.first(kMostNames), ", "),
                           names.size() - kMostNames);
}

/// The changes, and whether they are enough.
std::vector<std::string> findings_of(const Fit& fit) {
  if (fit.learnt && fit.learnt->explained) return {"No constants explain the log."};
  const bool has_changes = !fit.changed.empty() || !fit.initial_values.empty();
  std::vector<std::string> lines;
  if (!fit.explained) {
    lines.push_back(fmt::format("No constants {}explain the log.{}", fit.cut_short ? "were found that " : "",
                                has_changes ? " These account for a part of it:" : ""));
  }
  for (const auto& [name, estimate] : fit.changed) lines.push_back(name + " is " + estimate_text(estimate));
  for (const auto& [name, estimate] : fit.initial_values)
    lines.push_back(name + " began at " + estimate_text(estimate));
  if (fit.explained)
    lines.emplace_back(has_changes ? "The mended model explains the log."
                                   : "No constant has changed: the model explains the log.");
  return lines;
}

/// A law is only ever said to fit, since a log cannot prove one.
std::vector<std::string> findings_of(const Fit::Learnt& learnt) {
  std::vector<std::string> lines{
      learnt.explained ? "With a missing term, the model fits the log:"
                       : "No short law was found, so the log stays unexplained. This comes closer:"};
  for (const std::string& term : learnt.terms) lines.push_back("  " + term);
  for (const auto& [name, estimate] : learnt.changed)
    lines.push_back(fmt::format("  and {} as {}", name, estimate_text(estimate)));
  return lines;
}

std::string sensor_line(const std::string& name, const Fit::Sensor& sensor) {
  const std::string start = fmt::format("  {}: {}, noise {}", name, counted(sensor.readings, "reading"),
                                        plain_decimal(sensor.noise));
  if (sensor.departs_at)
    return fmt::format("{}; they leave the model from time {}", start, rounded_decimal(*sensor.departs_at));
  return sensor.outliers == 0 ? start : start + ", " + counted(sensor.outliers, "outlier");
}

}  // namespace

std::string Fit::summary() const {
  std::vector<std::string> lines = findings_of(*this);
  for (const auto& [name, sensor] : sensors) lines.push_back(sensor_line(name, sensor));
  if (learnt) {
    append(lines, findings_of(*learnt));
    for (const auto& [name, sensor] : learnt->sensors)
      lines.push_back(fmt::format("  {}: residual {}, noise {}", name, plain_decimal(sensor.misfit),
                                  plain_decimal(sensor.noise)));
    for (const std::string& rival : learnt->rivals)
      lines.push_back("The log cannot tell that from: " + rival);
  }
  if (sensitive)
    lines.emplace_back("Small errors grow fast here, so the model follows the log only piece by piece.");
  for (const std::vector<std::string>& names : unidentifiable) {
    const bool has_changed = changed.contains(names.front()) || initial_values.contains(names.front());
    lines.push_back(fmt::format("The log cannot tell {} from {}{}.", names.front(),
                                some_of(std::span(names).subspan(1)),
                                has_changed ? ", which may have changed instead" : ""));
  }
  for (const auto& [action, overrun] : overruns) {
    const std::string range = fmt::format("{:+.0f}%", 100 * overrun.least) +
                              (overrun.steps > 1 ? fmt::format(" to {:+.0f}%", 100 * overrun.most) : "");
    lines.push_back(fmt::format("The duration of {} of {} is off by {}, which is not blamed on a constant.",
                                counted(overrun.steps, "step"), action, range));
  }
  if (!unexercised.empty())
    lines.push_back(fmt::format("The log says nothing about {}.", some_of(unexercised)));
  if (cut_short && !(learnt && learnt->explained))
    lines.emplace_back("The search was cut short. Free fewer functions, or raise the effort.");
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

std::string Fit::to_svg() const {
  return fitting::draw_fit(task.data().task, data->fit, data->readings,
                           learnt ? findings_of(*learnt) : findings_of(*this));
}

std::string Fit::mend(std::string_view problem_text) const {
  const std::optional<std::string> text = library::with_plain_errors([&] {
    return fitting::mend_text(task.data().task, *make_source("the problem", problem_text), data->changes);
  });
  return text ? *text : task.problem_text();
}

std::string Fit::learnt_domain(std::string_view domain_text) const {
  return library::with_plain_errors([&] {
    return fitting::extend_domain(*make_source("the domain", domain_text), learnt ? learnt->processes : "");
  });
}

std::string Fit::learnt_problem(std::string_view problem_text) const {
  return (data->with_terms ? *data->with_terms : *this).mend(problem_text);
}

Fit library::fit_record(const Task& task, const std::variant<TimedPlan, SourcePtr>& done,
                        const std::variant<std::vector<FluentReading>, SourcePtr>& log,
                        const FitOptions& options) {
  return with_plain_errors([&] {
    const Budget budget = budget_of(options.limits);
    pddl::Task replayed = task.data().task;
    const fitting::Options inner = inner_fit_options(replayed, options);
    Diagnostics diagnostics;
    fitting::Record record;
    const SourcePtr* const log_file = std::get_if<SourcePtr>(&log);
    record.readings = log_file != nullptr ? fitting::read_log(replayed, *log_file, diagnostics, budget)
                                          : inner_readings(task, std::get<0>(log));
    if (const SourcePtr* const plan_file = std::get_if<SourcePtr>(&done)) {
      fitting::read_deeds(replayed, **plan_file, record, diagnostics, budget);
    } else {
      record.done = to_inner(task, std::get<TimedPlan>(done));
    }
    if (options.strict && !diagnostics.all().empty()) throw InputError(diagnostics.as_errors());
    if (record.readings.empty() && replayed.domain.durative_actions.empty())
      throw Error("the log has no readings");

    fitting::Fit found = fitting::fit(replayed, record, inner, budget);
    const std::vector<std::string> doubts = doubts_about(replayed, record, found);
    const std::optional<fitting::MissingTerms> terms =
        found.explained || options.constants_only
            ? std::nullopt
            : fitting::find_missing_terms(replayed, record, inner, budget);
    Fit::Data data{std::move(found), {}, std::move(record.readings)};
    std::optional<Fit::Learnt> learnt;
    if (terms) learnt = public_terms(task, *terms, data);
    Fit fit = public_fit(task, replayed, std::move(data));
    fit.learnt = std::move(learnt);
    for (const Diagnostic& warning : diagnostics.all()) fit.warnings.push_back(to_public(warning));
    for (const std::string& doubt : doubts) {
      Message& warning = fit.warnings.emplace_back();
      warning.text = doubt;
      warning.shown = "warning: " + doubt + '\n';
    }
    return fit;
  });
}

Fit fit(const Task& task, const TimedPlan& done, const std::vector<FluentReading>& readings,
        const FitOptions& options) {
  return library::fit_record(task, done, readings, options);
}

Fit fit_files(const Task& task, const std::string& done, const std::string& log, const FitOptions& options) {
  return library::with_plain_errors(
      [&] { return library::fit_record(task, load_source(done), load_source(log), options); });
}

}  // namespace skua
