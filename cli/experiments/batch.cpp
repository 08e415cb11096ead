#include <fmt/ranges.h>

#include "agent/birds/agents.h"
#include "agent/birds/ignored_options.h"
#include "cli/birds/commands.h"
#include "cli/console.h"
#include "cli/experiments/commands.h"
#include "cli/experiments/conduct.h"
#include "cli/iceblox/commands.h"
#include "cli/planning/commands.h"
#include "support/files.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::cli {
namespace {

using namespace experiments;

constexpr double kDefaultPlanTimeoutS = 60;

struct BirdsBatchArguments : BatchArguments {
  TrialArguments play;
  Words agents;
  Words clients;
  Games games;
};

struct IcebloxBatchArguments : BatchArguments {
  IcebloxArguments play;
  std::size_t levels = 0;
  Replays replays = Replays::all;
};

struct PlanBatchArguments : BatchArguments {
  PlanArguments plan;
  Words peers;
};

constexpr auto kReplaysNames = std::to_array<std::string_view>({"all", "lost", "none"});

Games games_of(const BirdsBatchArguments& arguments) {
  const std::string& domain = arguments.play.domain;
  const std::string owner = domain.empty() ? "" : load_own_domain(domain, "").agent;
  Words names = arguments.agents;
  if (names.empty() && (arguments.clients.empty() || !owner.empty()))
    names = {owner.empty() ? "skua" : owner};
  if (!owner.empty() && std::ranges::count(names, owner) == 0)
    throw std::invalid_argument(
        fmt::format("{} is a copy of the domain of {}, which is not among the agents", domain, owner));
  Games games = arguments.games;
  for (const std::string& name : names)
    games.players.push_back(
        name == owner
            ? Player{name, {"--agent", name, "--domain", as_argument(domain)}, digest_of({&domain, 1})}
            : Player{name, {"--agent", name}});
  for (const std::string& text : arguments.clients) {
    const Named client = parse_named(text, "--client", names);
    names.push_back(client.name);
    games.players.push_back({client.name, {"--client", client.command}, digest_of_command(client.command)});
  }
  Words players(names.begin(), names.end() - std::ssize(arguments.clients));
  if (!arguments.clients.empty()) players.emplace_back(birds::kClient);
  for (const std::string& player : players) warn_of_ignored_flags(player, arguments.run_flags);
  return games;
}

template <auto MakeExperiment>
ExitStatus run_games(const BirdsBatchArguments& arguments, const std::stop_token& stop) {
  Words own_flags{"--replays", std::string(kReplaysNames[index(arguments.games.replays)]), "--run-timeout",
                  plain_decimal(arguments.games.run_timeout.count())};
  if (!arguments.agents.empty())
    append(own_flags, Words{"--agent", fmt::format("{}", fmt::join(arguments.agents, ","))});
  if (!arguments.play.domain.empty()) own_flags.push_back("--domain=" + arguments.play.domain);
  for (const std::string& client : arguments.clients) own_flags.push_back("--client=" + client);
  return conduct(
      MakeExperiment(setup_of(arguments), find_files(arguments.inputs, ".xml"), games_of(arguments)),
      arguments, own_flags, stop);
}

ExitStatus run_iceblox_batch(const IcebloxBatchArguments& arguments, const std::stop_token& stop) {
  return conduct(iceblox_experiment(setup_of(arguments), arguments.levels, arguments.replays), arguments,
                 {"--levels", std::to_string(arguments.levels), "--replays",
                  std::string(kReplaysNames[index(arguments.replays)])},
                 stop);
}

ExitStatus run_plan_batch(const PlanBatchArguments& arguments, const std::stop_token& stop) {
  Words own_flags;
  for (const std::string& peer : arguments.peers) append(own_flags, Words{"--peer", peer});
  const PlanLimits limits{Seconds(arguments.plan.timeout_s.value_or(kDefaultPlanTimeoutS)),
                          arguments.plan.memory_mb};
  Diagnostics diagnostics;
  const std::vector<SuiteTask> tasks = read_suite(arguments.inputs.at(0), &diagnostics);
  print_diagnostics(diagnostics.all());
  return conduct(plan_experiment(setup_of(arguments), tasks, arguments.peers, limits), arguments, own_flags,
                 stop);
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

void add_players(Command& command, BirdsBatchArguments& arguments) {
  command.texts("PATH", "", arguments.inputs, "Level files, or folders of them").required();
  command
      .text(
          "--agent", "A,B", [&](const std::string& text) { arguments.agents = parse_agents(text); },
          fmt::format("Who plays, out of {} (default: skua, unless there is a client)",
                      fmt::join(birds::agent_names(), ", ")))
      .joined();
  command.texts(
      "--client", "NAME=COMMAND", arguments.clients,
      "Also let a command play that speaks the game's protocol, with {port} in it; repeat it for more");
  add_domain_flag(command, arguments.play);
  command.choice("--replays", arguments.games.replays, kReplaysNames,
                 "Which games to keep a replay of (default: all; of trials, only each pair's first)");
  command.number("--run-timeout", "S", arguments.games.run_timeout, 0, 1e9,
                 "A run that takes longer is killed, and fails (default: 1800)");
}

}  // namespace

void add_batch_commands(Command& root) {
  Command batch = root.add_group("batch", "Run many levels or tasks, on all cores or on a cluster");
  batch.add("birds", "Play levels with several agents",
            "skua batch birds levels/generated --agent hydra,naive -o birds-results",
            run_games<birds_experiment>, [](Command& command, BirdsBatchArguments& arguments) {
              add_players(command, arguments);
              command.forwarding(arguments.run_flags, [&] { add_play_flags(command, arguments.play); });
              add_batch_flags(command, arguments);
            });
  batch.add(
      "novelty", "Run trials in NovPhy's style: normal tasks, and then novel ones",
      "skua batch novelty levels/demo --perturb gravity=1.2 --tasks 2 --rehearsals 4 -o novelty-results",
      run_games<novelty_experiment>, [](Command& command, BirdsBatchArguments& arguments) {
        add_players(command, arguments);
        command.forwarding(arguments.run_flags, [&] { add_trial_flags(command, arguments.play); });
        add_batch_flags(
            command, arguments, "--trials,--seeds",
            "Trials for each pair of templates, with seeds that count up from --seed (default: 1)");
      });
  batch.add("iceblox", "Let the planner play random levels of Iceblox",
            "skua batch iceblox --levels 20 -o iceblox-results", run_iceblox_batch,
            [](Command& command, IcebloxBatchArguments& arguments) {
              command
                  .number("--levels", "N", arguments.levels, 1, 1e6,
                          "How many, with seeds that count up from --seed")
                  .required();
              command.choice(
                  "--replays", arguments.replays, kReplaysNames,
                  "Which games to keep a replay of; lost includes those that cost a life (default: all)");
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
                            "Also run a command, with {domain}, {problem} and {delta} in it, that prints a "
                            "plan or writes it to {plan}; repeat it for more");
              command.forwarding(arguments.run_flags, [&] { add_search_flags(command, arguments.plan); });
              add_batch_flags(command, arguments);
            });
}

}  // namespace skua::cli
