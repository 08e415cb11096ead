// The only file that includes CLI11: it turns the command line into argument structs and runs one command.

#include <csignal>
#include <functional>
#include <map>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "agent/birds/agents.h"
#include "cli/birds_commands.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/planning_commands.h"
#include "planner/heuristics/registry.h"
#include "support/text.h"

namespace skua::cli {
namespace {

CLI::Validator number_from(double low, double high) {
  return {[=](const std::string& text) {
            const std::optional<double> value = parse_number(text);
            if (value && *value >= low && *value <= high) return std::string();
            return fmt::format("'{}' is not a number from {} to {}", text, plain_decimal(low),
                               plain_decimal(high));
          },
          ""};
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "skua " SKUA_VERSION);
    app_.require_subcommand(0, 1);
    add_plan();
    add_validate();
    add_check();
    CLI::App& birds = *app_.add_subcommand("birds", "Play Angry Birds in skua's simulator");
    birds.require_subcommand(0, 1);
    add_birds_play(birds);
    add_birds_shoot(birds);
    add_birds_pddl(birds);
  }

  ExitStatus run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? ExitStatus::success : ExitStatus::bad_input;
    }
    if (chosen_) return chosen_(stop_on_interrupt());
    print_message(app_.help());
    return ExitStatus::bad_input;
  }

 private:
  using Run = std::function<ExitStatus(const std::stop_token&)>;

  template <class Arguments>
  CLI::App& add_command(CLI::App& parent, const char* name, const char* summary, const char* example,
                        Arguments& arguments,
                        ExitStatus (*run_command)(const Arguments&, const std::stop_token&)) {
    CLI::App& command = *parent.add_subcommand(name, summary);
    command.footer(fmt::format("Example:\n  {}", example));
    command.callback([this, &arguments, run_command] {
      chosen_ = [&arguments, run_command](const std::stop_token& stop) {
        return run_command(arguments, stop);
      };
    });
    command.add_flag("--json", arguments.json, "Print one JSON object and nothing else");
    command.add_option("--seed", seed_, "Fix all randomness")->type_name("N")->check(number_from(0, 1e19));
    return command;
  }

  static void add_task(CLI::App& command, TaskArguments& arguments, bool needs_problem) {
    command.add_option("DOMAIN", arguments.domain, "The domain file")->required()->type_name("");
    command.add_option("PROBLEM", arguments.problem, "The problem file")
        ->required(needs_problem)
        ->type_name("");
    command.add_flag("--discrete", arguments.discrete,
                     "Euler steps, for models written for ENHSP, Nyx or UPMurphi");
    command.add_flag("--strict", arguments.strict, "Make warnings errors");
    command.add_option("--timeout", arguments.timeout_s, "Give up after this many seconds")
        ->type_name("S")
        ->check(number_from(0, 1e9));
    command
        .add_option("--memory", arguments.memory_mb,
                    "Give up past this much memory (default: 3/4 of the machine's)")
        ->type_name("MB")
        ->check(number_from(1, 1e9));
  }

  static void add_time_model(CLI::App& command, TaskArguments& arguments) {
    command.add_option("--delta", arguments.time.delta, "The time step (default: 1)")
        ->type_name("D")
        ->check(number_from(1e-6, 1e9));
    command
        .add_option("--epsilon", arguments.time.epsilon,
                    "The least time between interfering actions (default: 0.001)")
        ->type_name("E")
        ->check(number_from(1e-6, 1e9));
    command.add_option("--trace", arguments.trace, "Write every fluent, fact and event over time")
        ->type_name("FILE.csv");
    command.add_option("--plot", arguments.plot, "Draw the fluents, with actions and events on a timeline")
        ->type_name("FILE.svg");
  }

  template <class Enum>
  static void add_choice(CLI::App& command, const char* flag, Enum& value,
                         const std::map<std::string, Enum>& choices, const char* help) {
    command
        .add_option_function<std::string>(
            flag, [&value, choices](const std::string& name) { value = choices.at(name); }, help)
        ->type_name("NAME")
        ->check(CLI::IsMember(choices));
  }

  void add_plan() {
    using search::Algorithm;
    CLI::App& command =
        add_command(app_, "plan", "Solve a PDDL+ task",
                    "skua plan domains/kettle/domain.pddl domains/kettle/problem.pddl", plan_, run_plan);
    add_task(command, plan_, true);
    add_time_model(command, plan_);
    add_choice(command, "--search", plan_.options.algorithm,
               {{"auto", Algorithm::automatic},
                {"bfs", Algorithm::breadth_first},
                {"dfs", Algorithm::depth_first},
                {"gbfs", Algorithm::greedy},
                {"astar", Algorithm::astar}},
               "The search algorithm (default: auto)");
    command
        .add_option("--heuristic", plan_.heuristic,
                    "The heuristic of gbfs (default: hadd) or astar (default: hmax)")
        ->type_name("NAME")
        ->check(CLI::IsMember(heuristics::heuristic_names()));
    CLI::Option* optimal = command.add_flag_callback(
        "--optimal", [this] { plan_.options.aim = search::Aim::optimal; }, "Find the best plan at the step");
    command
        .add_flag_callback(
            "--anytime", [this] { plan_.options.aim = search::Aim::anytime; },
            "Print each better plan as it is found")
        ->excludes(optimal);
    command.add_option("--horizon", plan_.options.horizon, "The latest time at which a plan may end")
        ->type_name("T")
        ->check(number_from(0, 1e12));
    command
        .add_option("--refinements", plan_.options.max_refinements,
                    "How often the step may be halved (default: 6)")
        ->type_name("N")
        ->check(number_from(0, 30));
    command.add_option("--threads", plan_.options.threads, "Threads to use (default: one for each core)")
        ->type_name("N")
        ->check(number_from(1, 1024));
    command.add_option("-o,--output", plan_.output, "Also write the plan to a file")->type_name("FILE");
    command.add_flag("--zero-durations", plan_.zero_durations,
                     "Give instantaneous actions [0.000], as PlanSys2 expects");
  }

  void add_validate() {
    CLI::App& command = add_command(app_, "validate", "Check a plan",
                                    "skua validate domain.pddl problem.pddl plan.txt --plot plan.svg",
                                    validate_, run_validate);
    add_task(command, validate_, true);
    command.add_option("PLAN", validate_.plan, "The plan file")->required()->type_name("");
    add_time_model(command, validate_);
  }

  void add_check() {
    CLI::App& command = add_command(app_, "check", "Find errors and likely slips in PDDL+ files",
                                    "skua check domain.pddl problem.pddl", check_, run_check);
    add_task(command, check_, false);
    command.add_flag("--editor", check_.for_editor,
                     "Print messages on standard output, as the VS Code PDDL extension reads them");
  }

  static void add_level(CLI::App& command, LevelArguments& arguments) {
    command.add_option("LEVEL", arguments.level, "A Science Birds level file")->required()->type_name("");
    command.add_option("--rules", arguments.rules, "The rule set (default: anu)")
        ->type_name("NAME")
        ->check(CLI::IsMember({"anu"}));
  }

  void add_birds_play(CLI::App& birds) {
    CLI::App& command =
        add_command(birds, "play", "Let an agent play a level",
                    "skua birds play levels/demo/watchtower.xml --agent hydra", play_, run_birds_play);
    add_level(command, play_);
    command.add_option("--agent", play_.agent, "Who plays (default: skua)")
        ->type_name("NAME")
        ->check(CLI::IsMember(birds::agent_names()));
    command
        .add_option("--stage-timeout", play_.stage_timeout_s, "Seconds for each planning stage (default: 30)")
        ->type_name("S")
        ->check(number_from(0, 1e9));
    command.parse_complete_callback([this] { play_.seed = seed_; });
  }

  void add_birds_shoot(CLI::App& birds) {
    CLI::App& command = add_command(birds, "shoot", "Play given shots",
                                    "skua birds shoot levels/demo/watchtower.xml --shot 20 --shot 35,1.2",
                                    shoot_, run_birds_shoot);
    add_level(command, shoot_);
    command.add_option("--shot", shoot_.shots, "One shot; repeat it for more")
        ->type_name("DEGREES[,TAP_SECONDS]")
        ->allow_extra_args(false);
  }

  void add_birds_pddl(CLI::App& birds) {
    using birds::ProblemForm;
    CLI::App& command =
        add_command(birds, "pddl", "Write a level as a PDDL+ task",
                    "skua birds pddl levels/demo/watchtower.xml -o task", pddl_, run_birds_pddl);
    add_level(command, pddl_);
    add_choice(command, "--stage", pddl_.form,
               {{"full", ProblemForm::full},
                {"single-shot", ProblemForm::single_shot},
                {"no-blocks", ProblemForm::no_blocks}},
               "The form of the problem (default: single-shot)");
    command.add_option("-o,--output", pddl_.folder, "The folder for domain.pddl and problem.pddl")
        ->required()
        ->type_name("DIR");
  }

  CLI::App app_{"skua: a PDDL+ planner, and game agents that play by planning", "skua"};
  Run chosen_;
  std::uint64_t seed_ = 0;
  PlanArguments plan_;
  ValidateArguments validate_;
  CheckArguments check_;
  PlayArguments play_;
  ShootArguments shoot_;
  PddlArguments pddl_;
};

ExitStatus run(int argc, char** argv) {
  try {
    return CommandLine().run(argc, argv);
  } catch (const InputError& error) {
    print_message(error.what());
  } catch (const Stopped& stopped) {
    print_message(fmt::format("skua: {}\n", stopped.what()));
    return exit_status_of(search::status_of(stopped.reason()));
  } catch (const std::bad_alloc&) {
    print_message("skua: out of memory\n");
    return ExitStatus::memory;
  } catch (const std::exception& error) {
    print_message(fmt::format("skua: error: {}\n", error.what()));
  }
  return ExitStatus::bad_input;
}

}  // namespace
}  // namespace skua::cli

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);  // A closed pipe is then an error with a message.
  return static_cast<int>(skua::cli::run(argc, argv));
}
