#include <array>

#include "cli/planning/commands.h"
#include "cli/planning/one_file.h"
#include "planner/library/data.h"
#include "planner/validate/accepting_epsilon.h"

namespace skua::cli {

void add_files(Command& command, TaskArguments& arguments) {
  command.input("DOMAIN", arguments.domain, "The domain file").required();
  command.input("PROBLEM", arguments.problem, "The problem file, unless DOMAIN holds the problem too");
}

namespace {

void add_data_flags(Command& command, TaskArguments& arguments) {
  const auto add_table = [&arguments](std::string_view text) {
    const std::size_t sign = text.find('=');
    if (sign == std::string_view::npos) throw std::invalid_argument("expected FUNCTION=FILE.csv");
    return arguments.tables.emplace_back(library::table_in(text.substr(0, sign), text.substr(sign + 1))).file;
  };
  const auto add_sheet = [&arguments](std::string_view text) {
    // A path may have the sign too, but no name has a slash.
    const std::size_t sign = text.find_first_of("=/");
    const bool has_name = sign != std::string_view::npos && text[sign] == '=';
    return arguments.data
        .emplace_back(has_name ? library::sheet_in(text.substr(0, sign), text.substr(sign + 1))
                               : library::sheet_in("", text))
        .file;
  };
  command.inputs("--table", "FUNCTION=FILE.csv", add_table,
                 "The points of a function of a number: steps, or with FILE.csv:linear lines");
  command.inputs("--data", "[NAME=]FILE.csv", add_sheet,
                 "More objects, facts and values; FILE.csv:symmetric gives each pair both ways");
  command.texts("--default", "FUNCTION=VALUE", arguments.defaults,
                "A function's value wherever it is given none");
}

}  // namespace

void add_reading_flags(Command& command, TaskArguments& arguments) {
  add_data_flags(command, arguments);
  command.flag("--discrete", arguments.time.discrete,
               "Euler steps, for models written for ENHSP, Nyx or UPMurphi");
  command.flag("--strict", arguments.strict, "Make warnings errors");
  command.flag("--lenient", arguments.lenient, "Where a slip in the files needs a guess, make it and warn");
  command.number("--timeout", "S", arguments.timeout_s, 0, 1e9, "Give up after this many seconds");
  command.number(
      "--memory", "MB", arguments.memory_mb, 1, 1e9,
      "Give up past this much memory (default: 3/4 of the machine's; in a batch, one core's share of that)");
}

void add_time_flags(Command& command, TaskArguments& arguments) {
  command.number("--delta", "D", arguments.time.delta, 1e-6, 1e9, "The time step (default: 1)");
  command.number("--epsilon", "E", arguments.time.epsilon, validation::kLeastEpsilon, 1e9,
                 "The least time between interfering actions (default: 0.001)");
}

namespace {

template <class Arguments, ExitStatus (*kRun)(const Arguments&, const std::stop_token&)>
ExitStatus run_on_files(const Arguments& given, const std::stop_token& stop) {
  Arguments arguments = given;
  settle_files(arguments);
  return kRun(arguments, stop);
}

void add_trace_flags(Command& command, TaskArguments& arguments) {
  command.output("--trace", "FILE.csv", arguments.trace, "Write every fluent, fact and event over time");
  command.output("--plot", "FILE.svg", arguments.plot, "Draw a Gantt chart of the plan, and the fluents");
}

void add_trial_flags(Command& command, ValidateArguments& arguments) {
  command.number(
      "--jitter", "S", arguments.jitter, 0, 1e9,
      "Move every start and end at random by up to this much, and count the trials that stay valid");
  command.texts("--duration", "ACTION=LEAST:MOST", arguments.durations,
                "In such trials, let the action take between these factors of its duration; * for all");
  command.number("--trials", "N", arguments.trials, 1, 1e7, "How many (default: 200)");
  command.flag("--orderings", arguments.shows_orderings, "Show what each step waits for, and its window");
  command.flag("--widen", arguments.widen, "The same, with the exact gaps widened by trials");
}

void add_simulate_flags(Command& command, SimulateArguments& arguments) {
  add_files(command, arguments);
  command.input("PLAN", arguments.plan, "The plan file");
  const Option policy = command.input("--policy", arguments.policy,
                                      "Follow the JSON file that 'skua policy' wrote, after any plan");
  command
      .number("--at", "T", arguments.at, 0, 1e12, "When the policy takes over (default: at the plan's end)")
      .needs(policy);
  command.number("--until", "T", arguments.until, 0, 1e12, "Stop at this time (default: the plan's end)");
  command.output("--save-problem", "FILE", arguments.saved_problem,
                 "Write the last state as a problem, to plan on from it");
  command.output("-o,--output", "FILE", arguments.output, "Write the steps that were taken, as a plan");
  command
      .flag("--interactive", arguments.is_interactive, "Go on at a prompt, as without a plan on a terminal")
      .excludes(policy);
  add_reading_flags(command, arguments);
  add_time_flags(command, arguments);
  add_trace_flags(command, arguments);
}

void add_fit_flags(Command& command, FitArguments& arguments) {
  add_files(command, arguments);
  command.input("PLAN", arguments.plan, "What was done, with the measured times and durations");
  command.input("LOG", arguments.log, "CSV, with a column 'time' and one for each fluent that was read");
  command.texts("--free", "FUNCTION", arguments.free, "Only these functions' constants may have changed");
  command.output("-o,--output", "PROBLEM", arguments.output, "Write the problem with the mended numbers");
  command.text("--learnt", "DIR", arguments.learnt,
               "Write domain.pddl with any missing terms, and problem.pddl to go with it");
  command.flag("--constants-only", arguments.constants_only, "Look for no missing term");
  command.output("--plot", "FILE.svg", arguments.plot, "Draw the readings against both models");
  command.number("--effort", "F", arguments.effort, 1e-3, 1e6, "Multiply the work that the search may do");
  add_reading_flags(command, arguments);
  add_time_flags(command, arguments);
}

void add_policy_flags(Command& command, PolicyArguments& arguments) {
  add_files(command, arguments);
  command.output("-o,--output", "FILE", arguments.output, "The policy, as .json, .csv or .c").required();
  const Option from = command.input("--from", arguments.from, "Begin in the state that this plan leads to");
  command.number("--at", "T", arguments.at, 0, 1e12, "The time of that state (default: the plan's end)")
      .needs(from);
  command.texts("--resolution", "FUNCTION=STEP", arguments.resolutions,
                "Round a function's values to multiples of STEP, for fewer states");
  command.number("--threads", "N", arguments.threads, 1, 1024, "Threads to use (default: one for each core)");
  add_reading_flags(command, arguments);
  add_time_flags(command, arguments);
}

}  // namespace

void add_search_flags(Command& command, PlanArguments& arguments) {
  constexpr auto kAlgorithmNames = std::to_array<std::string_view>({"auto", "bfs", "dfs", "gbfs", "astar"});
  SolveOptions& options = arguments.options;
  add_reading_flags(command, arguments);
  add_time_flags(command, arguments);
  command.choice("--search", options.search, kAlgorithmNames, "The search algorithm (default: auto)");
  command.choice("--heuristic", options.heuristic.name, heuristic_names(),
                 "The heuristic of gbfs (default: hadd) or astar (default: hmax)");
  const Option optimal = command.flag(
      "--optimal", [&options] { options.aim = Aim::optimal; }, "Find the best plan at the step");
  const Option anytime = command
                             .flag(
                                 "--anytime", [&options] { options.aim = Aim::anytime; },
                                 "Print each better plan as it is found")
                             .excludes(optimal);
  const Option gap = command.number("--gap", "G", options.gap, 0, 1e9,
                                    "Go on until the plan is proved to be this near the best (0.01 for 1%)");
  command
      .flag(
          "--first", [&options] { options.aim = Aim::first; }, "Stop at the first plan, without improving it")
      .excludes(optimal)
      .excludes(anytime)
      .excludes(gap);
  command.number("--plans", "N", arguments.plans, 1, 10000, "Look for this many distinct plans (default: 1)")
      .excludes(optimal)
      .excludes(anytime)
      .excludes(gap);
  command
      .number("--slack", "S", options.slack, 0, 1e9,
              "Find a plan that stays valid if each step is this much early or late")
      .excludes(optimal)
      .excludes(anytime)
      .excludes(gap);
  command
      .texts("--duration", "ACTION=LEAST:MOST", arguments.durations,
             "Find a plan that holds if the action takes between these factors of its duration; * for all")
      .excludes(optimal)
      .excludes(anytime)
      .excludes(gap);
  command.number("--horizon", "T", options.horizon, 0, 1e12,
                 "The latest time at which a plan may end; without time, the most steps");
  command.number("--refinements", "N", options.refinements, 0, 30,
                 "How often the step may be halved (default: 6)");
  command.texts("--set", "NAME=VALUE", arguments.settings,
                "Change a parameter of the solver; see 'skua parameters'");
  command.number("--threads", "N", options.threads, 1, 1024,
                 "Threads to use (default: one for each core; in a batch, 1)");
}

void add_planning_commands(Command& root) {
  root.add("plan", "Solve a PDDL+ task",
           "skua plan domains/kettle/domain.pddl domains/kettle/problem.pddl -o plan.txt",
           run_on_files<PlanArguments, run_plan>, [](Command& command, PlanArguments& arguments) {
             add_files(command, arguments);
             add_search_flags(command, arguments);
             command.input("--from", arguments.first_plan,
                           "Start from this plan: improve it if it is valid, and otherwise repair it");
             add_trace_flags(command, arguments);
             command.output("-o,--output", "FILE", arguments.output, "Also write the plan to a file");
             command.flag("--verbose", arguments.verbose,
                          "Print each phase of the run, and the searches in it");
             command.flag("--zero-durations", arguments.zero_durations,
                          "Give instantaneous actions [0.000], as PlanSys2 expects");
             command.flag("--widen", arguments.widen,
                          "Widen the exact gaps among the orderings of --json, by trials");
           });
  root.add("validate", "Check plans",
           "skua validate domains/kettle/domain.pddl domains/kettle/problem.pddl plan.txt --plot plan.svg",
           run_on_files<ValidateArguments, run_validate>, [](Command& command, ValidateArguments& arguments) {
             add_files(command, arguments);
             command.inputs("PLAN", arguments.plans, "The plan file, or several");
             add_reading_flags(command, arguments);
             add_time_flags(command, arguments);
             add_trace_flags(command, arguments);
             add_trial_flags(command, arguments);
           });
  root.add("simulate", "Run a plan or a policy up to a time, or step through a task by hand",
           "skua simulate domains/kettle/domain.pddl domains/kettle/problem.pddl plan.txt --until 40",
           run_on_files<SimulateArguments, run_simulate>, add_simulate_flags);
  root.add("policy", "Find the best action in every state from which the goal can be reached",
           "skua policy domains/lift/domain.pddl domains/lift/problem.pddl -o policy.json",
           run_on_files<PolicyArguments, run_policy>, add_policy_flags);
  root.add("fit", "Find changed constants and missing terms, from the log of a run",
           "skua fit domains/kettle/domain.pddl domains/kettle/problem.pddl domains/kettle/done.plan "
           "domains/kettle/log.csv",
           run_on_files<FitArguments, run_fit>, add_fit_flags);
  root.add("parameters", "List the parameters of the solver, which --set changes", "skua parameters",
           run_parameters, [](Command& /*command*/, CommonArguments& /*arguments*/) {});
  root.add("check", "Find errors and likely slips in PDDL+ files",
           "skua check domains/kettle/domain.pddl domains/kettle/problem.pddl",
           run_on_files<CheckArguments, run_check>, [](Command& command, CheckArguments& arguments) {
             add_files(command, arguments);
             add_reading_flags(command, arguments);
             add_time_flags(command, arguments);  // So that the options of a suite serve every command.
             command.flag("--editor", arguments.for_editor,
                          "Print messages on standard output, as the VS Code PDDL extension reads them");
           });
  root.add("lsp", "Serve an editor as a language server, on standard input and output", "skua lsp", run_lsp,
           [](Command& command, CommonArguments& /*arguments*/) {
             command.flag(
                 "--stdio", [] {}, "Does nothing; some editors pass it");
           });
}

}  // namespace skua::cli
