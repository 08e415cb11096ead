#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/planning/one_file.h"
#include "cli/planning/reports.h"
#include "cli/planning/task_files.h"
#include "cli/running/commands.h"
#include "cli/running/protocol.h"
#include "cli/watchdog.h"
#include "support/atomic_write.h"
#include "support/text.h"

namespace skua::cli {
namespace {

struct ExecuteArguments : SimulateArguments {
  bool uses_stdio = false;
  std::string world;
  std::string news;
  WorldOptions of_world;
  ExecuteOptions options;
  std::vector<std::string> ranges;
  std::vector<std::string> sensors;
  std::string log;
  std::string replay;
};

Executive make_executive(const Task& task, const ExecuteArguments& arguments, const RunLimits& limits) {
  ExecuteOptions options = arguments.options;
  options.time = arguments.time;
  options.durations = read_durations(arguments.ranges);
  options.seed = arguments.seed;
  options.limits = limits;
  std::optional<TimedPlan> plan;
  if (!arguments.plan.empty()) plan = task.plan_from_file(arguments.plan, limits);
  return Executive(task, plan, options);
}

void write_run_files(const Executive& executive, const ExecuteArguments& arguments) {
  if (!arguments.log.empty()) write_atomically(arguments.log, executive.log_csv());
  if (!arguments.replay.empty()) write_atomically(arguments.replay, executive.replay_html());
  if (!arguments.output.empty()) write_atomically(arguments.output, executive.log_plan());
}

Json outcome_json(const Executive& executive, const SimulatedWorld& world) {
  const Executive::Counts counts = executive.counts();
  const std::optional<double> metric = world.metric();
  Json fitted = Json::object();
  for (const auto& [name, constant] : executive.fitted())
    fitted[name] = {{"value", constant.value}, {"was", constant.was}, {"error", constant.error}};
  Json ranges = Json::object();
  for (const auto& [action, range] : executive.durations()) ranges[action] = {range.least, range.most};
  return {{"goal_reached", world.goal_reached()},
          {"metric", metric ? Json(*metric) : Json()},
          {"end_time", world.time()},
          {"plan", to_json(world.done())},
          {"retimings", counts.retimings},
          {"repairs", counts.repairs},
          {"replans", counts.replans},
          {"fitted", fitted},
          {"max_response_seconds", counts.max_response_seconds},
          {"durations", ranges},
          {"given_up", executive.given_up()},
          {"failures", world.failures()},
          {"notices", to_json(executive.notices())}};
}

std::string outcome_text(const Executive& executive, const SimulatedWorld& world) {
  std::string text;
  for (const Notice& notice : executive.notices()) {
    const bool has_changes = !notice.dropped.empty() || !notice.added.empty();
    text += fmt::format(
        "{:.6g}: {}{}: {}\n", notice.time, replace_all(name(notice.kind), "_", " "),
        has_changes ? fmt::format(" ({} dropped, {} added)", notice.dropped.size(), notice.added.size()) : "",
        notice.text);
  }
  for (const std::string& failure : world.failures()) text += fmt::format("In the world {}\n", failure);
  const Executive::Counts counts = executive.counts();
  const std::optional<double> metric = world.metric();
  return text + fmt::format(
                    "The goal is {} at time {:.6g} in the simulated world{}\n{}, {}, {} and {}; the slowest "
                    "answer took {:.2f} s\n",
                    world.goal_reached() ? "reached" : "missed", world.time(),
                    metric ? fmt::format(", with a metric of {:.6g}", *metric) : "",
                    counted(world.done().steps.size(), "step"), counted(counts.retimings, "retiming"),
                    counted(counts.repairs, "repair"), counted(counts.replans, "replan"),
                    counts.max_response_seconds);
}

ExitStatus run_over_stdio(const ExecuteArguments& arguments, const std::stop_token& stop) {
  const Allowance allowance(arguments, stop);
  const Task task = load_task(arguments, allowance);
  Executive executive = make_executive(task, arguments, allowance.left());
  // The files of a real run cannot be had again, so they are written however it ends.
  Watchdog watchdog({}, stop, [&](StopReason reason) {
    write_run_files(executive, arguments);
    return report_stop(reason);
  });
  try {
    serve(executive, std::cin, watchdog);
  } catch (...) {
    watchdog.shield([&] { write_run_files(executive, arguments); });
    throw;
  }
  return watchdog.answer([&] {
    write_run_files(executive, arguments);
    return executive.status() == Executive::Status::done ? ExitStatus::success : ExitStatus::refuted;
  });
}

ExitStatus run_in_simulation(const ExecuteArguments& arguments, const std::stop_token& stop) {
  const Allowance allowance(arguments, stop);
  const auto give_up = [&](StopReason reason) { return report_no_answer(reason, arguments); };
  Watchdog watchdog(limits_of(arguments), stop, give_up);
  try {
    const Task task = load_task(arguments, allowance);
    TaskArguments of_truth = arguments;
    of_truth.problem = arguments.world;
    const Task truth = arguments.world.empty() ? task : load_task(of_truth, allowance);
    WorldOptions options = arguments.of_world;
    options.noise = arguments.options.noise;
    options.seed = arguments.seed;
    options.limits = allowance.left();
    SimulatedWorld world(truth, options);
    const std::vector<Report> news =
        arguments.news.empty() ? std::vector<Report>() : read_news_file(arguments.news, truth);
    Executive executive = make_executive(task, arguments, allowance.left());
    run(executive, world, news, allowance.left());
    return watchdog.answer([&] {
      print_result(arguments.json, outcome_json(executive, world), outcome_text(executive, world));
      write_run_files(executive, arguments);
      return world.goal_reached() ? ExitStatus::success : ExitStatus::refuted;
    });
  } catch (const LimitReached& reached) {
    return watchdog.answer([&] { return give_up(reason_of(reached)); });
  }
}

ExitStatus run_execute(const ExecuteArguments& given, const std::stop_token& stop) {
  ExecuteArguments arguments = given;
  settle_files(static_cast<SimulateArguments&>(arguments));
  arguments.options.noise.of = read_assignments(arguments.sensors, "--sensor takes FUNCTION=SD");
  return arguments.uses_stdio ? run_over_stdio(arguments, stop) : run_in_simulation(arguments, stop);
}

void add_execute_flags(Command& command, ExecuteArguments& arguments) {
  add_files(command, arguments);
  command.input("PLAN", arguments.plan, "The plan to begin with (default: it makes one)");
  const Option stdio = command.flag("--stdio", arguments.uses_stdio,
                                    "The world is another program: one JSON object a line each way");
  command.input("--world", arguments.world, "The problem that the simulated world follows (default: PROBLEM)")
      .excludes(stdio);
  command
      .input("--news", arguments.news, "Reports that reach the simulated world and the executive, one a line")
      .excludes(stdio);
  command
      .number("--overrun", "F", arguments.of_world.overrun, 0, 1e6,
              "Simulated steps take up to 1 + F times as long as the model says")
      .excludes(stdio);
  command
      .number("--observe-every", "S", arguments.of_world.observe_every, 1e-6, 1e12,
              "The time between observations (default: 1)")
      .excludes(stdio);
  command.number("--noise", "SD", arguments.options.noise.flowing, 0, 1e12,
                 "The noise of readings of what changes continuously");
  command.texts("--sensor", "FUNCTION=SD", arguments.sensors, "The noise of readings of one function");
  command.texts("--duration", "ACTION=LEAST:MOST", arguments.ranges,
                "How long an action may take, as factors (default: learnt from overruns)");
  command.number("--lead", "T", arguments.options.lead, 0, 1e12,
                 "How much of the model's time an answer takes (default: 0)");
  command.number("--effort", "S", arguments.options.effort_s, 0.01, 1e6,
                 "About how many seconds of work an answer may take (default: 1)");
  command.number("--threads", "N", arguments.options.threads, 1, 1024,
                 "Threads to use (default: one for each core)");
  command.output("--log", "FILE.csv", arguments.log, "Write the readings, as 'skua fit' takes them");
  command.output("--replay", "FILE.html", arguments.replay, "Write a page that shows the run");
  command.output("-o,--output", "FILE", arguments.output, "Write the steps that were done, as a plan");
  add_reading_flags(command, arguments);
  add_time_flags(command, arguments);
}

}  // namespace

void add_execute_command(Command& root) {
  root.add("execute", "Carry out a plan in a simulated world or a real one, and mend it as it runs",
           "skua execute domains/trolleys/domain.pddl domains/trolleys/problem.pddl --overrun 0.3 --replay "
           "run.html",
           run_execute, add_execute_flags);
}

}  // namespace skua::cli
