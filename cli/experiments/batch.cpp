#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/birds/agents.h"
#include "agent/experiments/runner.h"
#include "agent/experiments/slurm.h"
#include "cli/birds/commands.h"
#include "cli/console.h"
#include "cli/experiments/commands.h"
#include "cli/iceblox/commands.h"
#include "cli/planning/commands.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::cli {
namespace {

namespace fs = std::filesystem;
using namespace experiments;

constexpr std::size_t kMaxShards = 100'000;
constexpr double kDefaultPlanTimeoutS = 60;

struct BatchArguments : CommonArguments {
  Words inputs;
  std::string folder;
  Words run_flags;  ///< For each run.
  std::size_t seeds = 1;
  Shard shard;
  bool skips_report = false;
  bool uses_slurm = false;
  SlurmOptions slurm;
};

struct BirdsBatchArguments : BatchArguments {
  PlayArguments play;
  Words agents{"skua"};
  Replays replays = Replays::all;
  Seconds run_timeout{1800};
};

struct IcebloxBatchArguments : BatchArguments {
  IcebloxArguments play;
  std::size_t levels = 0;
};

struct PlanBatchArguments : BatchArguments {
  PlanArguments plan;
  Words peers;
};

constexpr auto kReplaysNames = std::to_array<std::string_view>({"all", "lost", "none"});

std::string progress_text(const Progress& progress) {
  constexpr std::size_t kWidth = 24;
  std::string text =
      fmt::format("[{:<{}}] {} of {}",
                  std::string(kWidth * progress.done / std::max<std::size_t>(1, progress.total), '#'), kWidth,
                  progress.done, progress.total);
  if (progress.failed > 0) text += fmt::format(", {} failed", progress.failed);
  if (const std::optional<Seconds> left = progress.time_left()) {
    const long seconds = std::lround(left->count());
    text += fmt::format(", {}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60);
  }
  return text;
}

Setup setup_of(const BatchArguments& arguments) {
  return {fs::read_symlink("/proc/self/exe"), arguments.folder, arguments.run_flags, arguments.seed,
          arguments.seeds};
}

ExitStatus submit(const Experiment& experiment, const BatchArguments& arguments, const Words& own_flags,
                  const std::stop_token& stop) {
  const Setup setup = setup_of(arguments);
  Words command{setup.program, "batch", std::string(name(experiment.kind))};
  for (const Words& words : {arguments.inputs, own_flags, arguments.run_flags}) append(command, words);
  append(command, Words{"-o", arguments.folder, "--seed", std::to_string(arguments.seed), "--seeds",
                        std::to_string(arguments.seeds)});
  const Submission submission = submit_to_slurm(experiment, setup, command, arguments.slurm, stop);
  if (submission.submitted.empty()) {
    print_message("No run is missing, so nothing was submitted.\n");
    return run_report({arguments, {arguments.folder}, "", std::nullopt}, stop);
  }
  print_result(
      arguments.json,
      {{"missing_runs", submission.missing_runs},
       {"shards", submission.submitted},
       {"array_job", submission.array_job},
       {"report_job", submission.report_job}},
      fmt::format("Submitted job {} for {} missing runs, in {} of {} shards. Job {} will then write the "
                  "report in {}.\n",
                  submission.array_job, submission.missing_runs, submission.submitted.size(),
                  submission.shards, submission.report_job, arguments.folder));
  return ExitStatus::success;
}

ExitStatus conduct(const Experiment& experiment, const BatchArguments& arguments, const Words& own_flags,
                   const std::stop_token& stop) {
  if (arguments.uses_slurm) return submit(experiment, arguments, own_flags, stop);
  ResultFolder folder(arguments.folder, experiment, arguments.shard);
  if (const std::string version = read_manifest(arguments.folder).version; version != SKUA_VERSION)
    print_message(
        fmt::format("warning: this batch was begun with skua {}, whose results may differ\n", version));
  ProgressLine line;
  const auto show = [&](const Progress& progress) {
    if (progress.done == progress.resumed && progress.resumed > 0)
      print_message(
          fmt::format("Resuming: {} of {} runs are already done.\n", progress.resumed, progress.total));
    line.show(progress_text(progress));
  };
  Progress progress;
  try {
    progress = run_batch(experiment, folder, arguments.shard, arguments.slurm.jobs.value_or(thread_count(0)),
                         show, stop);
  } catch (const std::exception&) {
    line.clear();
    print_message("The finished runs are kept, and the same command resumes.\n");
    throw;
  }
  line.clear();
  if (!arguments.skips_report) {
    folder.exclusively([&] { run_report({arguments, {arguments.folder}, "", std::nullopt}, stop); });
  } else {
    const std::size_t runs = progress.done - progress.resumed;
    print_result(arguments.json, {{"runs", runs}, {"failed", progress.failed}},
                 fmt::format("Did {}, of which {} failed.\n", counted(runs, "run"), progress.failed));
  }
  return ExitStatus::success;
}

ExitStatus run_birds_batch(const BirdsBatchArguments& arguments, const std::stop_token& stop) {
  const Words own_flags{"--agent",       fmt::format("{}", fmt::join(arguments.agents, ",")),
                        "--replays",     std::string(kReplaysNames[index(arguments.replays)]),
                        "--run-timeout", plain_decimal(arguments.run_timeout.count())};
  return conduct(birds_experiment(setup_of(arguments), find_files(arguments.inputs, ".xml"), arguments.agents,
                                  arguments.replays, arguments.run_timeout),
                 arguments, own_flags, stop);
}

ExitStatus run_iceblox_batch(const IcebloxBatchArguments& arguments, const std::stop_token& stop) {
  return conduct(iceblox_experiment(setup_of(arguments), arguments.levels), arguments,
                 {"--levels", std::to_string(arguments.levels)}, stop);
}

ExitStatus run_plan_batch(const PlanBatchArguments& arguments, const std::stop_token& stop) {
  Words own_flags;
  for (const std::string& peer : arguments.peers) append(own_flags, Words{"--peer", peer});
  const PlanLimits limits{Seconds(arguments.plan.timeout_s.value_or(kDefaultPlanTimeoutS)),
                          arguments.plan.memory_mb};
  return conduct(plan_experiment(setup_of(arguments), arguments.inputs.at(0), arguments.peers, limits),
                 arguments, own_flags, stop);
}

Shard parse_shard(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const double number = parse_number(parts.front()).value_or(-1);
  const double count = parse_number(parts.back()).value_or(-1);
  if (parts.size() != 2 || number != std::floor(number) || count != std::floor(count) || number < 0 ||
      number > count || count < 1 || count > kMaxShards)
    throw std::invalid_argument(
        fmt::format("expected I/N, such as 2/8, with I up to N and N up to {}; not '{}'", kMaxShards, text));
  return {static_cast<std::size_t>(number), static_cast<std::size_t>(count)};
}

Words parse_agents(const std::string& text) {
  const Words known = birds::agent_names();
  Words agents;
  for (const std::string_view name : split(text, ',')) {
    const std::string& agent = known[place_among(name, known)];
    if (std::ranges::count(agents, agent) == 0) agents.push_back(agent);
  }
  return agents;
}

void add_batch_flags(Command& command, BatchArguments& arguments) {
  command
      .text("-o,--output", "DIR", arguments.folder,
            "The folder for the results. The same command resumes in it")
      .required();
  command.number("--seeds", "N", arguments.seeds, 1, 1e4,
                 "How many seeds to run, counting up from --seed (default: 1)");
  command.number("--jobs", "N", arguments.slurm.jobs, 1, 4096,
                 "Runs at a time (default: one for each core; under --slurm, 1 for each shard)");
  const Option shard = command.text(
      "--shard", "I/N", [&](const std::string& text) { arguments.shard = parse_shard(text); },
      "Do one of N parts. I may run from 1 to N, or from 0 to N-1");
  command.flag("--no-report", arguments.skips_report, "Write only results.jsonl");
  const Option slurm = command
                           .flag("--slurm", arguments.uses_slurm,
                                 "Submit what is missing as a job array, with a job for the report")
                           .excludes(shard);
  command
      .number("--shards", "N", arguments.slurm.shards, 1, kMaxShards,
              "The size of the array (default: one for each 20 runs, up to 100)")
      .needs(slurm);
  command.text("--partition", "NAME", arguments.slurm.partition, "Passed to sbatch").needs(slurm);
  command.text("--time", "LIMIT", arguments.slurm.time, "Passed to sbatch").needs(slurm);
  command.text("--mem", "SIZE", arguments.slurm.memory, "Passed to sbatch").needs(slurm);
}

}  // namespace

void add_batch_commands(Command& root) {
  Command batch = root.add_group("batch", "Run many levels or tasks, on all cores or on a cluster");
  batch.add("birds", "Play levels with several agents",
            "skua batch birds levels/generated --agent hydra,naive -o birds-results", run_birds_batch,
            [](Command& command, BirdsBatchArguments& arguments) {
              command.texts("PATH", "", arguments.inputs, "Level files, or folders of them").required();
              command.text(
                  "--agent", "A,B", [&](const std::string& text) { arguments.agents = parse_agents(text); },
                  fmt::format("Who plays, out of {} (default: skua)", fmt::join(birds::agent_names(), ", ")));
              command.forwarding(arguments.run_flags, [&] { add_play_flags(command, arguments.play); });
              command.choice("--replays", arguments.replays, kReplaysNames,
                             "Which games to keep a replay of (default: all)");
              command.number("--run-timeout", "S", arguments.run_timeout, 0, 1e9,
                             "A run that takes longer is killed, and fails (default: 1800)");
              add_batch_flags(command, arguments);
            });
  batch.add("iceblox", "Let the planner play random levels of Iceblox",
            "skua batch iceblox --levels 20 -o iceblox-results", run_iceblox_batch,
            [](Command& command, IcebloxBatchArguments& arguments) {
              command
                  .number("--levels", "N", arguments.levels, 1, 1e6,
                          "How many, with seeds that count up from --seed")
                  .required();
              command.forwarding(arguments.run_flags, [&] {
                add_iceblox_flags(command, arguments.play);
                command.flag("--headless", arguments.play.is_headless, "Always so in a batch");
                command.flag("--auto", arguments.play.is_auto, "Always so in a batch");
              });
              add_batch_flags(command, arguments);
            });
  batch.add("plan", "Solve the tasks of a suite, beside other planners",
            "skua batch plan domains/suite.tsv --timeout 10 -o plan-results", run_plan_batch,
            [](Command& command, PlanBatchArguments& arguments) {
              command
                  .text(
                      "SUITE", "", [&](const std::string& path) { arguments.inputs = {path}; },
                      "A file with the tab-separated columns domain, problem and options. Each task gets 60 "
                      "s unless --timeout is given")
                  .required();
              command.texts("--peer", "NAME=COMMAND", arguments.peers,
                            "Also run a command that prints a plan, with {domain}, {problem} and {delta} in "
                            "it; repeat it for more");
              command.forwarding(arguments.run_flags, [&] { add_search_flags(command, arguments.plan); });
              add_batch_flags(command, arguments);
            });
}

}  // namespace skua::cli
