#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <skua/policy.h>

#include "cli/console.h"
#include "cli/planning/prompt.h"
#include "cli/planning/reports.h"
#include "cli/planning/task_files.h"
#include "cli/watchdog.h"
#include "support/atomic_write.h"
#include "support/platform/program.h"
#include "support/text.h"

namespace skua::cli {
namespace {

Json state_json(const Simulator& state) {
  const std::optional<double> metric = state.metric();
  return {{"time", state.time()},
          {"facts", state.facts()},
          {"fluents", state.values()},
          {"running", to_json({state.running()})},
          {"processes", state.processes()},
          {"applicable", state.applicable()},
          {"goal_reached", state.goal_reached()},
          {"metric", metric ? Json(*metric) : Json()},
          {"plan", to_json(state.plan())}};
}

class SimulateCommand {
 public:
  SimulateCommand(const SimulateArguments& arguments, const Allowance& allowance)
      : arguments_(arguments),
        allowance_(allowance),
        task_(load_task(arguments, allowance)),
        simulation_(start()) {}

  void go_on_at_prompt() {
    const bool is_typed = is_terminal(StandardStream::input);
    const bool asks_nothing =
        arguments_.plan.empty() && arguments_.policy.empty() && !arguments_.until && !arguments_.json;
    has_prompt_ =
        arguments_.is_interactive || (asks_nothing && is_typed && is_terminal(StandardStream::output));
    if (!has_prompt_) return;
    if (const auto failure = std::exchange(simulation_.failure, std::nullopt))
      print_message(failure_text(*failure, ""));
    simulation_.state = run_prompt(task_, simulation_.state, arguments_, std::cin, is_typed);
  }

  /// All the work is done before anything is printed, so that a limit cannot cut the answer off.
  std::function<ExitStatus()> answer() const {
    Json object = arguments_.json ? state_json(simulation_.state) : Json();
    std::string text = has_prompt_ || arguments_.json ? "" : state_text(simulation_.state);
    const bool is_astray = run_ && !run_->reason.empty();
    if (run_) object["policy"] = {{"ending", name(run_->ending)}, {"reason", run_->reason}};
    if (is_astray)
      text += fmt::format("The policy stops at time {}: {}\n", plain_decimal(simulation_.state.time()),
                          run_->reason);
    if (simulation_.failure) {
      add_failure(*simulation_.failure, object["failure"]);
      text += failure_text(*simulation_.failure, "");
    }
    std::optional<Trace> trace;
    if (wants_trace(arguments_))
      trace = simulation_.failure ? simulation_.failure->trace : simulation_.state.trace();
    const std::string problem = arguments_.saved_problem.empty() ? "" : simulation_.state.to_problem().text;
    return [this, object, text, trace, problem, is_astray] {
      print_result(arguments_.json, object, text);
      if (is_astray && arguments_.json) print_message(fmt::format("warning: {}\n", run_->reason));
      if (!arguments_.saved_problem.empty()) write_atomically(arguments_.saved_problem, problem);
      if (!arguments_.output.empty()) save_plan(task_, simulation_.state, arguments_.output);
      if (trace) write_trace_files(*trace, arguments_);
      return simulation_.failure || is_astray ? ExitStatus::refuted : ExitStatus::success;
    };
  }

 private:
  Simulation start() {
    TimeOptions time = arguments_.time;
    std::optional<double> until = arguments_.until;
    TimedPlan plan =
        arguments_.plan.empty() ? TimedPlan() : task_.plan_from_file(arguments_.plan, allowance_.left());
    if (!arguments_.policy.empty()) {
      const Policy policy = Policy::from_file(arguments_.policy, allowance_.left());
      if ((time.delta != TimeOptions().delta && time.delta != policy.time().delta) ||
          (time.discrete && !policy.time().discrete))
        throw Error(fmt::format("the policy was made with --delta {} and {} --discrete, and runs only so",
                                plain_decimal(policy.time().delta),
                                policy.time().discrete ? "with" : "without"));
      time = {policy.time().discrete, policy.time().delta, time.epsilon};
      const Simulation before = simulate_to(plan, arguments_.at, time);
      if (before.failure) return before;
      plan = run_.emplace(policy.run(before.state, until, allowance_.left())).plan;
      until = plan.end_time;
    }
    return simulate_to(plan, until, time);
  }

  Simulation simulate_to(const TimedPlan& plan, std::optional<double> until, const TimeOptions& time) const {
    Simulation simulation = simulate(task_, plan, until, {time, wants_trace(arguments_), allowance_.left()});
    if (simulation.failure && simulation.failure->model_error) {
      const Message& fault = *simulation.failure->model_error;
      throw Error(fault.shown, fault.place, fault.text);
    }
    return simulation;
  }

  const SimulateArguments& arguments_;
  const Allowance& allowance_;
  const Task task_;
  std::optional<Policy::Run> run_;
  Simulation simulation_;
  bool has_prompt_ = false;
};

}  // namespace

ExitStatus run_simulate(const SimulateArguments& arguments, const std::stop_token& stop) {
  const Allowance allowance(arguments, stop);
  const auto give_up = [&](StopReason reason) { return report_no_answer(reason, arguments); };
  Watchdog watchdog(limits_of(arguments), stop, give_up);
  try {
    SimulateCommand command(arguments, allowance);
    command.go_on_at_prompt();
    return watchdog.answer(command.answer());
  } catch (const LimitReached& reached) {
    return watchdog.answer([&] { return give_up(reason_of(reached)); });
  }
}

}  // namespace skua::cli
