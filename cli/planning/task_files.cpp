#include "cli/planning/task_files.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "planner/pddl/writer.h"
#include "support/atomic_write.h"
#include "support/files.h"
#include "support/platform/memory.h"
#include "support/text.h"

namespace skua::cli {

Limits limits_of(const TaskArguments& arguments) {
  constexpr double kBytesPerMb = 1 << 20;
  Limits limits{.memory_bytes = default_memory_limit_bytes()};
  if (arguments.timeout_s) limits.time = Seconds(*arguments.timeout_s);
  if (arguments.memory_mb) limits.memory_bytes = static_cast<std::size_t>(*arguments.memory_mb * kBytesPerMb);
  return limits;
}

RunLimits Allowance::left() const {
  return {limits_.time ? std::optional(*limits_.time - elapsed()) : std::nullopt, limits_.memory_bytes,
          stop_};
}

Outcome outcome_of(StopReason reason) {
  if (reason == StopReason::timeout) return Outcome::timeout;
  return reason == StopReason::memory ? Outcome::memory : Outcome::cancelled;
}

StopReason reason_of(const LimitReached& reached) {
  if (reached.outcome() == Outcome::timeout) return StopReason::timeout;
  return reached.outcome() == Outcome::memory ? StopReason::memory : StopReason::interrupted;
}

void print_warnings(const std::vector<Message>& warnings) {
  for (const Message& warning : warnings) print_message(warning.shown);
}

ReadOptions reading_options(const TaskArguments& arguments, const RunLimits& limits) {
  return {arguments.strict, arguments.lenient,
          limits,           arguments.tables,
          arguments.data,   read_assignments(arguments.defaults, "--default takes FUNCTION=NUMBER")};
}

Task load_task(const TaskArguments& arguments, const Allowance& allowance) {
  Task task =
      Task::from_files(arguments.domain, arguments.problem, reading_options(arguments, allowance.left()));
  print_warnings(task.warnings());
  return task;
}

void export_task(std::string_view domain_text, const pddl::Task& task, const std::filesystem::path& folder,
                 bool as_json, const Json& details) {
  make_folder(folder);
  const std::string domain = (folder / "domain.pddl").string();
  const std::string problem = (folder / "problem.pddl").string();
  // Both are on the disk before either appears, so a full disk leaves the old pair.
  AtomicFile problem_file(problem);
  problem_file.write(pddl::write_problem(task));
  problem_file.flush();
  write_atomically(domain, domain_text);
  problem_file.commit();
  Json report{{"domain", domain}, {"problem", problem}};
  report.update(details);
  print_result(as_json, report, fmt::format("Wrote {} and {}\n", domain, problem));
}

void write_trace_files(const Trace& trace, const TaskArguments& arguments) {
  if (!arguments.trace.empty()) write_atomically(arguments.trace, trace.to_csv());
  if (!arguments.plot.empty()) write_atomically(arguments.plot, trace.to_svg());
}

ExitStatus report_missing_trace(StopReason reason) {
  print_message("warning: the run ended before the trace or the plot was written\n");
  return report_stop(reason);
}

ExitStatus report_no_answer(StopReason reason, const TaskArguments& arguments) {
  if (arguments.json) print_json({{"status", name(outcome_of(reason))}});
  return report_stop(reason);
}

std::map<std::string, double> read_assignments(const std::vector<std::string>& flags,
                                               std::string_view usage) {
  std::map<std::string, double> numbers;
  for (const std::string& flag : flags) {
    for (const std::string_view item : split(flag, ',')) {
      const std::vector<std::string_view> sides = split(item, '=');
      const std::optional<double> number = parse_number(sides.back());
      if (sides.size() != 2 || !number) throw std::invalid_argument(fmt::format("{}, not '{}'", usage, flag));
      numbers[replace_all(replace_all(sides.front(), "(", ""), ")", "")] = *number;
    }
  }
  return numbers;
}

DurationRanges read_durations(const std::vector<std::string>& flags) {
  DurationRanges ranges;
  for (const std::string& flag : flags) {
    for (const std::string_view item : split(flag, ',')) {
      const std::vector<std::string_view> sides = split(item, '=');
      const std::vector<std::string_view> factors = split(sides.back(), ':');
      const std::optional<double> least = parse_number(factors.front());
      const std::optional<double> most = parse_number(factors.back());
      if (sides.size() != 2 || factors.size() != 2 || !least || !most) {
        throw std::invalid_argument(
            fmt::format("--duration takes ACTION=LEAST:MOST, as factors such as move=1:1.3, not '{}'", flag));
      }
      ranges[lower_case(sides.front())] = {*least, *most};
    }
  }
  return ranges;
}

}  // namespace skua::cli
