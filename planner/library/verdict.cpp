#include "planner/library/task_data.h"
#include "planner/validate/accepting_epsilon.h"

namespace skua {

struct Trace::Data {
  validation::Trace trace;
  std::string title;
};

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

std::string Trace::to_csv() const {
  return validation::write_csv(data_->trace);
}

std::string Trace::to_svg() const {
  return validation::write_svg(data_->trace, data_->title);
}

Verdict validate(const Task& task, const TimedPlan& plan, const ValidateOptions& options) {
  const pddl::Task& lifted = task.data().task;
  const auto course = std::make_shared<Trace::Data>(Trace::Data{{}, lifted.problem.name});
  const validation::Verdict inner = library::with_plain_errors([&] {
    return validation::validate(lifted, library::to_inner(task, plan), library::to_inner(options.time),
                                options.records_trace ? &course->trace : nullptr,
                                library::budget_of(options.limits));
  });
  Verdict verdict{inner.valid, inner.time, inner.reason, inner.metric, inner.undone_at};
  verdict.violated = inner.violated;
  if (inner.model_error) verdict.model_error = library::to_public(*inner.model_error);
  if (options.records_trace) verdict.trace.emplace(course);
  return verdict;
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
