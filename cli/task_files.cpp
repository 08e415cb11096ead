#include "cli/task_files.h"

#include "cli/console.h"
#include "planner/pddl/reader.h"
#include "support/atomic_write.h"

namespace skua::cli {

Limits limits_of(const TaskArguments& arguments) {
  constexpr double kBytesPerMb = 1 << 20;
  Limits limits{.memory_bytes = default_memory_limit_bytes()};
  if (arguments.timeout_s) limits.time = Seconds(*arguments.timeout_s);
  if (arguments.memory_mb) limits.memory_bytes = static_cast<std::size_t>(*arguments.memory_mb * kBytesPerMb);
  return limits;
}

pddl::TimeModel time_model_of(const TaskArguments& arguments) {
  pddl::TimeModel model = arguments.time;
  if (arguments.discrete) model.kind = pddl::TimeModel::Kind::discrete;
  return model;
}

pddl::Task load_task(const TaskArguments& arguments, const Budget& budget) {
  Diagnostics diagnostics;
  const SourcePtr domain = load_source(arguments.domain);
  pddl::Task task = pddl::read_task(domain, load_source(arguments.problem), diagnostics, budget);
  if (arguments.strict) diagnostics.throw_if_any();
  print_diagnostics(diagnostics.all());
  return task;
}

validate::Verdict validate_and_explain(const pddl::Task& task, const pddl::Plan& plan,
                                       const pddl::TimeModel& model, const TaskArguments& arguments,
                                       const Budget& budget) {
  validate::Trace trace;
  const bool traces = !arguments.trace.empty() || !arguments.plot.empty();
  validate::Verdict verdict = validate::validate(task, plan, model, traces ? &trace : nullptr, budget);
  if (!arguments.trace.empty()) write_atomically(arguments.trace, validate::write_csv(trace));
  if (!arguments.plot.empty())
    write_atomically(arguments.plot, validate::write_svg(trace, task.problem.name));
  return verdict;
}

}  // namespace skua::cli
