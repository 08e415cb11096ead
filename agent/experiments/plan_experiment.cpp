#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "agent/experiments/experiment.h"
#include "agent/experiments/suite.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::experiments {
namespace {

/// skua keeps its own time limit. This only catches a hang.
constexpr Seconds kGrace{5};

/// When the plan in a peer's output ends; empty if there is none. ENHSP's waiting lines give the time at
/// which the wait is over.
std::optional<double> end_of_plan(std::string_view output) {
  std::optional<double> end;
  for (const std::string_view line : split(output, '\n')) {
    const std::string words = lower_case(line);
    if (words.ends_with("solution found") || words.starts_with("found plan") ||
        words.starts_with("problem solved"))
      end = end.value_or(0);
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string_view step = trim(line.substr(colon + 1));
    if (words.starts_with("; plan end")) end = std::max(end.value_or(0), parse_number(step).value_or(0));
    const std::optional<double> time = parse_number(trim(line.substr(0, colon)));
    if (!time || !(step.starts_with('(') || step.starts_with("--"))) continue;
    const std::size_t open = step.rfind('[');
    const double bracket = open != std::string_view::npos && step.ends_with(']')
                               ? parse_number(step.substr(open + 1, step.size() - open - 2)).value_or(0)
                               : 0;
    end = std::max(end.value_or(0), step.starts_with('(') ? *time + bracket : bracket);
  }
  return end;
}

Json run_peer(Words command, const SuiteTask& task, const Words& flags, PlanLimits limits,
              const std::stop_token& stop) {
  Words options = task.options;
  append(options, flags);
  std::string delta = "1";
  for (std::size_t i = 1; i < options.size(); ++i) {
    if (options[i - 1] == "--delta") delta = options[i];
  }
  for (std::string& word : command) {
    // Doubling the braces makes a template, so that a path with braces in it is left alone.
    for (const std::string field : {"{domain}", "{problem}", "{delta}"})
      word = replace_all(word, field, '{' + field + '}');
    word = fill_template(word, {{"domain", task.domain}, {"problem", task.problem}, {"delta", delta}});
  }
  const Finished finished = run_process(command, limits.time, stop);
  const std::optional<double> end = end_of_plan(finished.output);
  Json row{{"status", "unsolved"}, {"end_time", nullptr}, {"seconds", finished.time.count()}};
  if (finished.timed_out) {
    row["status"] = "timeout";
  } else if (static_cast<double>(finished.peak_bytes >> 20) > limits.memory_mb.value_or(INFINITY)) {
    row["status"] = "memory";
  } else if (finished.exit_status != 0) {
    row.update({{"status", "error"}, {"error", finished.failure()}});
  } else if (end) {
    row.update({{"status", "solved"}, {"end_time", *end}});
  }
  return row;
}

}  // namespace

Experiment plan_experiment(const Setup& setup, const std::filesystem::path& suite, const Words& peers,
                           PlanLimits limits) {
  const std::vector<SuiteTask> tasks = read_suite(suite);
  Experiment experiment{Kind::plan, {}, {"skua"}, setup.first_seed, setup.seeds, setup.flags, peers};
  for (const SuiteTask& task : tasks) experiment.subjects.push_back(task.name);
  std::vector<Words> commands;
  for (const std::string& peer : peers) {
    const std::size_t equals = std::min(peer.size(), peer.find('='));
    const std::string name = peer.substr(0, equals);
    commands.push_back(split_words(std::string_view(peer).substr(std::min(peer.size(), equals + 1))));
    if (name.empty() || commands.back().empty() || std::ranges::count(experiment.agents, name) > 0)
      throw std::invalid_argument(
          fmt::format("--peer takes NAME=COMMAND, with a name of its own; not '{}'", peer));
    experiment.agents.push_back(name);
  }
  experiment.perform = [=](const Run& run, const std::stop_token& stop) -> Json {
    const SuiteTask& task = tasks[run.subject];
    if (run.agent > 0) return run_peer(commands[run.agent - 1], task, setup.flags, limits, stop);
    Words arguments{"plan", task.domain, task.problem};
    append(arguments, task.options);
    append(arguments, Words{"--timeout", plain_decimal(limits.time.count())});
    const Finished finished = run_skua(setup, arguments, limits.time + kGrace, stop);
    Json row = parse_json_or_null(finished.output);
    if (!row.is_object() || !finished.exit_status) row = {{"status", "error"}, {"error", finished.failure()}};
    row["seconds"] = finished.time.count();
    if (task.best_known) row["best_known"] = *task.best_known;
    return row;
  };
  return experiment;
}

}  // namespace skua::experiments
