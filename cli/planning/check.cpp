#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/planning/task_files.h"
#include "cli/watchdog.h"
#include "planner/library/data.h"
#include "planner/library/lint.h"
#include "planner/pddl/reader.h"
#include "planner/pddl/table_forms.h"
#include "support/text.h"

namespace skua::cli {
namespace {

/// Grounding only adds warnings, so a task too large to ground at once is still checked quickly.
constexpr Seconds kGroundingTime{5};

ExitStatus report_diagnostics(const std::vector<Diagnostic>& diagnostics, const CheckArguments& arguments) {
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
                              : fmt::format("OK, with {}\n", counted(diagnostics.size(), "warning")));
  }
  return is_ok ? ExitStatus::success : ExitStatus::bad_input;
}

ExitStatus conclude(const Diagnostics& diagnostics, const CheckArguments& arguments,
                    std::optional<StopReason> grounding_stop) {
  if (grounding_stop == StopReason::interrupted) return report_no_answer(StopReason::interrupted, arguments);
  if (grounding_stop)
    print_message(
        fmt::format("note: grounding ran {}, so operators that can never fire were not looked for\n",
                    Stopped(*grounding_stop).what()));
  return report_diagnostics(arguments.strict ? diagnostics.as_errors() : diagnostics.all(), arguments);
}

ExitStatus check_files(const CheckArguments& arguments, const std::stop_token& stop, Watchdog& watchdog) {
  const Budget budget(limits_of(arguments), stop);
  Diagnostics diagnostics;
  const SourcePtr domain = load_source(arguments.domain);
  const SourcePtr problem = arguments.problem.empty() ? nullptr : load_source(arguments.problem);
  pddl::Task task =
      pddl::read_domain_for(domain, problem, diagnostics, budget,
                            arguments.lenient ? pddl::Dialect::lenient : pddl::Dialect::standard);
  if (!arguments.time.discrete) library::lint_domain(task, diagnostics);
  pddl::ProblemData data = library::load_data(reading_options(arguments, {}));
  const bool lacks_tables =
      std::ranges::count_if(task.domain.functions, pddl::is_table) > std::ssize(data.tables);
  data.may_lack_tables = arguments.for_editor;
  if (problem) pddl::read_problem(*problem, data, task, diagnostics, budget);

  // Editors check a lone domain against an empty problem, in which nothing could fire.
  const bool is_placeholder =
      task.problem.facts.empty() && task.problem.values.empty() && task.problem.goal == pddl::Condition{};
  std::optional<StopReason> grounding_stop;
  if (!is_placeholder && !lacks_tables) {
    watchdog.prepare(
        [diagnostics, &arguments](StopReason reason) { return conclude(diagnostics, arguments, reason); });
    Limits limits = limits_of(arguments);
    limits.time = limits.time ? *limits.time - budget.elapsed() : kGroundingTime;
    try {
      if (!library::lint_problem(task, *problem, diagnostics, Budget(limits, stop)))
        print_message(
            "note: the task is too large to ground, so operators that can never fire were not looked for\n");
    } catch (const Stopped& stopped) {
      grounding_stop = stopped.reason();
    }
  }
  return watchdog.answer([&] { return conclude(diagnostics, arguments, grounding_stop); });
}

}  // namespace

ExitStatus run_check(const CheckArguments& arguments, const std::stop_token& stop) {
  const auto give_up = [&](StopReason reason) { return report_no_answer(reason, arguments); };
  Watchdog watchdog(limits_of(arguments), stop, give_up);
  try {
    return check_files(arguments, stop, watchdog);
  } catch (const InputError& error) {
    return watchdog.answer([&] { return report_diagnostics(error.diagnostics(), arguments); });
  } catch (const Stopped& stopped) {
    return watchdog.answer([&] { return give_up(stopped.reason()); });
  }
}

}  // namespace skua::cli
