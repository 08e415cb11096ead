#include <algorithm>
#include <csignal>

#include <nlohmann/json.hpp>

#include "agent/experiments/peer.h"
#include "support/platform/machine.h"
#include "support/platform/memory.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::experiments {
namespace {

/// skua keeps its own time limit. This only catches a hang.
constexpr Seconds kGrace{5};

/// One core's share of the machine. It counts all the machine's cores, since those that a scheduler grants
/// follow `--jobs`, and no result may.
double usual_run_memory_mb() {
  const std::size_t share_bytes = machine_memory_bytes() / 4 * 3 / machine_cores();
  return static_cast<double>(std::min(share_bytes, default_memory_limit_bytes()) >> 20);
}

double run_memory_mb(const SuiteTask& task, PlanLimits limits) {
  const std::optional<double> own = parse_number(value_of_flag(task.options, "--memory").value_or(""));
  return limits.memory_mb.value_or(own.value_or(usual_run_memory_mb()));
}

Json run_own_planner(const SuiteTask& task, const Setup& setup, PlanLimits limits,
                     const std::stop_token& stop) {
  const double memory_mb = run_memory_mb(task, limits);
  Words arguments{"plan", as_argument(task.domain), as_argument(task.problem), "--memory",
                  plain_decimal(memory_mb)};
  append(arguments, task.options);
  append(arguments, Words{"--timeout", plain_decimal(limits.time.count())});
  Finished finished = run_skua(setup, arguments, limits.time + kGrace, stop);
  Json row = parse_json_or_null(finished.output);
  // A run that a signal has cut short may have a plan, but not the one that its time would have given.
  if (row.contains("interrupted")) {
    finished.exit_status.reset();
    finished.signal = SIGTERM;
  }
  if (!row.is_object() || !finished.exit_status || finished.is_fault_of_machine())
    row = failed_row({{"status", "error"}}, finished);
  row["memory_limit_mb"] = memory_mb;
  row["seconds"] = finished.time.count();
  return row;
}

}  // namespace

Experiment plan_experiment(const Setup& setup, const std::vector<SuiteTask>& tasks, const Words& peers,
                           PlanLimits limits) {
  Experiment experiment{Kind::plan, {}, {"skua"}, setup.first_seed, setup.seeds, setup.flags, peers};
  for (const SuiteTask& task : tasks) {
    experiment.subjects.push_back(task.name);
    experiment.run_memory_mb = std::max(experiment.run_memory_mb.value_or(0), run_memory_mb(task, limits));
  }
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
