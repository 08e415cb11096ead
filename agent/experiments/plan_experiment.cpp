#include <nlohmann/json.hpp>

#include "agent/experiments/peer.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::experiments {
namespace {

/// skua keeps its own time limit. This only catches a hang.
constexpr Seconds kGrace{5};

Json run_own_planner(const SuiteTask& task, const Setup& setup, PlanLimits limits,
                     const std::stop_token& stop) {
  Words arguments{"plan", as_argument(task.domain), as_argument(task.problem)};
  append(arguments, task.options);
  append(arguments, Words{"--timeout", plain_decimal(limits.time.count())});
  const Finished finished = run_skua(setup, arguments, limits.time + kGrace, stop);
  Json row = parse_json_or_null(finished.output);
  if (!row.is_object() || !finished.exit_status || finished.is_fault_of_machine())
    row = failed_row({{"status", "error"}}, finished);
  row["seconds"] = finished.time.count();
  return row;
}

}  // namespace

Experiment plan_experiment(const Setup& setup, const std::filesystem::path& suite, const Words& peers,
                           PlanLimits limits) {
  const std::vector<SuiteTask> tasks = read_suite(suite);
  Experiment experiment{Kind::plan, {}, {"skua"}, setup.first_seed, setup.seeds, setup.flags, peers};
  for (const SuiteTask& task : tasks) experiment.subjects.push_back(task.name);
  Words commands;
  Words digests;
  for (const std::string& text : peers) {
    const Named peer = parse_named(text, "--peer", experiment.agents);
    experiment.agents.push_back(peer.name);
    commands.push_back(peer.command);
    digests.push_back(digest_of_command(peer.command));
  }
  experiment.stamp = [=](const Run& run) {
    const SuiteTask& task = tasks[run.subject];
    Json keys{{"input", digest_of(Words{task.domain, task.problem})}, {"options", quote_words(task.options)}};
    if (run.agent > 0) keys["player"] = digests[run.agent - 1];
    if (task.best_known) keys["best_known"] = *task.best_known;
    return keys;
  };
  experiment.perform = [=](const Run& run, const std::stop_token& stop) -> Json {
    const SuiteTask& task = tasks[run.subject];
    return run.agent > 0 ? run_peer(commands[run.agent - 1], task, setup, limits, stop)
                         : run_own_planner(task, setup, limits, stop);
  };
  return experiment;
}

}  // namespace skua::experiments
