#include "planner/library/data.h"
#include "planner/library/task_data.h"
#include "planner/pddl/reader.h"
#include "planner/pddl/writer.h"
#include "support/text.h"

namespace skua {
namespace {

Task read_task(const SourcePtr& domain, const SourcePtr& problem, const ReadOptions& options,
               const Budget& budget) {
  Diagnostics diagnostics;
  pddl::Task task = pddl::read_domain_for(domain, problem, diagnostics, budget,
                                          options.lenient ? pddl::Dialect::lenient : pddl::Dialect::standard);
  const pddl::ProblemData data = library::load_data(options);
  pddl::read_problem(*problem, data, task, diagnostics, budget);
  if (options.strict && !diagnostics.all().empty()) throw InputError(diagnostics.as_errors());
  std::vector<Message> warnings;
  for (const Diagnostic& warning : diagnostics.all()) warnings.push_back(library::to_public(warning));
  const auto read = std::make_shared<Task::Data>(std::move(task), std::move(warnings));
  for (const auto& [file, function, is_linear] : data.tables)
    read->tables.push_back({function, file->path, is_linear, file->text});
  read->defaults = options.defaults;
  return Task(read);
}

}  // namespace

std::string TimedStep::text() const {
  std::string text = '(' + action;
  for (const std::string& argument : arguments) text += ' ' + argument;
  for (const auto& [name, value] : controls) text += ' ' + plain_decimal(value);
  return text + ')';
}

Task Task::from_files(const std::string& domain, const std::string& problem, const ReadOptions& options) {
  return library::with_plain_errors([&] {
    const Budget budget = library::budget_of(options.limits);
    const SourcePtr first = load_source(domain);
    // A pipe can be read only once.
    return read_task(first, problem == domain ? first : load_source(problem), options, budget);
  });
}

Task Task::from_file(const std::string& path, const ReadOptions& options) {
  return from_files(path, path, options);
}

Task Task::from_text(std::string_view both, const ReadOptions& options) {
  return library::with_plain_errors([&] {
    const SourcePtr source = make_source("the task", both);
    return read_task(source, source, options, library::budget_of(options.limits));
  });
}

Task Task::from_text(std::string_view domain, std::string_view problem, const ReadOptions& options) {
  return library::with_plain_errors([&] {
    const SourcePtr first = make_source("the domain", domain);
    return read_task(first, make_source("the problem", problem), options, library::budget_of(options.limits));
  });
}

const std::vector<Message>& Task::warnings() const {
  return data_->warnings;
}

bool Task::has_time() const {
  return data_->task.has_time();
}

std::string Task::domain_text() const {
  return pddl::write_domain(data_->task);
}

std::string Task::problem_text() const {
  return pddl::write_problem(data_->task);
}

TimedPlan Task::plan_from_file(const std::string& path, const RunLimits& limits) const {
  return library::with_plain_errors([&] {
    const Budget budget = library::budget_of(limits);
    return library::to_public(data_->task, pddl::read_plan(data_->task, *load_source(path), budget));
  });
}

TimedPlan Task::plan_from_text(std::string_view text, const RunLimits& limits) const {
  return library::with_plain_errors([&] {
    return library::to_public(data_->task, pddl::read_plan(data_->task, *make_source("the plan", text),
                                                           library::budget_of(limits)));
  });
}

}  // namespace skua
