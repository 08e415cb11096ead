#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/planning/task_files.h"
#include "planner/ground/lint.h"
#include "planner/pddl/reader.h"

namespace skua::cli {
namespace {

/// Grounding only adds warnings, so a task too large to ground at once is still checked quickly.
constexpr Seconds kGroundingTime{5};

void lint_problem_briefly(const pddl::Task& task, const SourceFile& problem, const TaskArguments& arguments,
                          const std::stop_token& stop, Diagnostics& diagnostics) {
  Limits limits = limits_of(arguments);
  limits.time = limits.time.value_or(kGroundingTime);
  try {
    ground::lint_problem(task, problem, diagnostics, Budget(limits, stop));
  } catch (const Stopped& stopped) {
    if (stopped.reason() == StopReason::interrupted) throw;
    print_message(fmt::format(
        "note: grounding ran {}, so operators that can never fire were not looked for\n", stopped.what()));
  }
}

std::vector<Diagnostic> find_diagnostics(const TaskArguments& arguments, const std::stop_token& stop) {
  const Budget budget(limits_of(arguments), stop);
  try {
    Diagnostics diagnostics;
    pddl::Task task = pddl::read_domain(load_source(arguments.domain), diagnostics, budget);
    if (!arguments.discrete) ground::lint_domain(task, diagnostics);
    if (!arguments.problem.empty()) {
      const SourcePtr problem = load_source(arguments.problem);
      pddl::read_problem(*problem, task, diagnostics, budget);
      // Editors check a lone domain against an empty problem, in which nothing could fire.
      const bool is_placeholder =
          task.problem.facts.empty() && task.problem.values.empty() && task.problem.goal == pddl::Condition{};
      if (!is_placeholder) lint_problem_briefly(task, *problem, arguments, stop, diagnostics);
    }
    if (arguments.strict) diagnostics.throw_if_any();
    return diagnostics.all();
  } catch (const InputError& error) {
    return error.diagnostics();
  }
}

}  // namespace

ExitStatus run_check(const CheckArguments& arguments, const std::stop_token& stop) {
  const std::vector<Diagnostic> diagnostics = find_diagnostics(arguments, stop);
  const bool is_ok = std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity) == 0;
  Json messages = Json::array();
  for (const Diagnostic& found : diagnostics) {
    const char* severity = found.severity == Severity::error ? "error" : "warning";
    messages.push_back({{"file", found.path},
                        {"line", found.line},
                        {"column", found.column},
                        {"severity", severity},
                        {"message", found.message}});
    if (arguments.for_editor && !arguments.json) {
      print(fmt::format("{} at line {}, column {}, file ({}): {}\n", severity, found.line, found.column,
                        found.path, found.message));
    } else {
      print_message(found.render());
    }
  }
  if (arguments.json) {
    print_json({{"ok", is_ok}, {"messages", messages}});
  } else if (is_ok && !arguments.for_editor) {
    print(diagnostics.empty() ? "OK\n"
                              : fmt::format("OK, with {} warning{}\n", diagnostics.size(),
                                            diagnostics.size() == 1 ? "" : "s"));
  }
  return is_ok ? ExitStatus::success : ExitStatus::bad_input;
}

}  // namespace skua::cli
