// The commands that play: `birds play`, `birds trial`, `birds shoot` and `birds connect`.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/birds/client.h"
#include "agent/birds/ignored_options.h"
#include "agent/birds/novelty_trial.h"
#include "cli/birds/commands.h"
#include "cli/console.h"
#include "support/atomic_write.h"
#include "support/files.h"
#include "support/text.h"

namespace skua::cli {
namespace {

birds::Shot parse_shot(std::string_view text) {
  const auto refusal = [&] {
    return std::invalid_argument(
        fmt::format("--shot takes DEGREES[,TAP_SECONDS[,POWER[,NEXT_SECONDS]]], such as 30 or 30,1.2 or "
                    "30,,0.8; not '{}'",
                    text));
  };
  const std::vector<std::string_view> parts = split(text, ',');
  const auto part = [&](std::size_t place, double low, double high) -> std::optional<double> {
    if (place >= parts.size() || parts[place].empty()) return std::nullopt;
    const std::optional<double> value = parse_number(parts[place]);
    if (!value || *value < low || *value > high) throw refusal();
    return value;
  };
  const std::optional<double> angle_deg = part(0, -360, 360);
  if (!angle_deg || parts.size() > 4) throw refusal();
  return {*angle_deg, part(1, 0, 1e6), part(2, 0, 1).value_or(1), part(3, 0, 1e6)};
}

std::string pigs(int count) {
  return counted(static_cast<std::size_t>(count), "pig") + " left";
}

std::string describe(const birds::Turn& turn, std::size_t number) {
  const birds::Decision& decision = turn.decision;
  std::string text = fmt::format("Shot {}: {} bird at {:.1f} degrees", number, colour_of(turn.bird),
                                 decision.shot.angle_deg);
  if (decision.shot.power < 1) text += fmt::format(", {:.0f}% power", 100 * decision.shot.power);
  if (decision.shot.tap_s) text += fmt::format(", tap after {:.2f} s", *decision.shot.tap_s);
  if (!decision.stage.empty())
    text += fmt::format(" ({}, {:.3f} s)", decision.stage, turn.thinking_time.count());
  return text + fmt::format(": {}, score {}\n", pigs(turn.pigs_left), turn.score) +
         (turn.mismatch.empty() ? "" : "  " + turn.mismatch + '\n');
}

/// One game in our simulator, from the level file to the report.
class Match {
 public:
  Match(const GameArguments& arguments, const std::stop_token& stop)
      : level(birds::read_level(*load_source(arguments.level))),
        known_rules(choose_rules(arguments, birds::weigh_rules(level))),
        rules(birds::perturbed(known_rules, arguments.perturbation)),
        options{.stop = stop, .seed = arguments.seed},
        arguments_(arguments) {
    if (!arguments.json)
      options.on_turn = [number = std::size_t{0}](const birds::Turn& turn) mutable {
        print(describe(turn, ++number));
      };
    if (!arguments.replay.empty())
      options.spectator = [this](const birds::Game& game) { replay.watch(game); };
  }

  ExitStatus report(const birds::Outcome& outcome, const std::string& player,
                    const Json& more = Json::object()) const {
    if (arguments_.json) {
      Json object = to_json(outcome);
      object["rules"] = rules.name;
      object.update(more);
      print_json(object);
    } else if (outcome.is_won_unplayed()) {
      print("Won with no shot: the level loses its pigs as it settles.\n");
    } else if (outcome.won) {
      print(fmt::format("Won, with a score of {} in skua's simulator.\n", outcome.score));
    } else {
      print(fmt::format("{}, with {} and a score of {} in skua's simulator.\n",
                        outcome.turns.size() == level.birds.size() ? "Lost" : "Not finished",
                        pigs(outcome.pigs_left), outcome.score));
    }
    if (!arguments_.replay.empty())
      write_atomically(
          arguments_.replay,
          replay.page(std::filesystem::path(arguments_.level).filename().string(), player, outcome));
    return ExitStatus::success;
  }

  const birds::Level level;
  const birds::Rules known_rules;  ///< What an agent is told.
  const birds::Rules rules;
  birds::PlayOptions options;
  birds::Replay replay;

 private:
  const GameArguments& arguments_;
};

birds::ServerOptions server_for(const PlayArguments& arguments, std::vector<birds::ServedLevel> levels) {
  return {.levels = std::move(levels),
          .dialect = arguments.dialect,
          .is_dev_mode = arguments.mode == SpeechArguments::Mode::dev,
          .seed = arguments.seed,
          .is_always_noisy = arguments.observation == birds::Observation::noisy};
}

/// For a player that `make_agent` does not make.
void warn_outsider(std::string_view player, const PlayArguments& arguments) {
  std::vector<std::string> words = arguments.given_flags;
  if (!arguments.domain.empty()) words.emplace_back("--domain");
  if (std::ranges::count(words, "--observe") > 0)
    words.insert(words.end(),
                 {"--observe", std::string(birds::kObservationNames[index(arguments.observation)])});
  warn_of_ignored_flags(player, words);
}

birds::Guest guest_of(const PlayArguments& arguments) {
  return {arguments.guest.command, arguments.guest.patience, !arguments.replay.empty()};
}

/// Before the game, so that none is played in vain.
void prepare_learnt(const PlayArguments& arguments, const birds::Agent* agent) {
  if (arguments.learnt.empty()) return;
  if (agent == nullptr || agent->learnt().empty())
    throw std::invalid_argument("--learnt needs an agent that repairs its model: skua or sampler");
  make_folder(arguments.learnt);
  NamedFiles{{arguments.domain}, {(std::filesystem::path(arguments.learnt) / "domain.pddl").string()}}
      .check();
}

void write_learnt(const PlayArguments& arguments, const birds::Agent& agent) {
  if (!arguments.learnt.empty())
    write_atomically(std::filesystem::path(arguments.learnt) / "domain.pddl", agent.learnt());
}

std::string describe(const birds::Settling& settling) {
  if (settling.stands()) return "The level stands.\n";
  return fmt::format("The level does not stand: before any shot, it loses {} and {}, and {} more shift.\n",
                     counted(static_cast<std::size_t>(settling.pigs_lost), "pig"),
                     counted(static_cast<std::size_t>(settling.others_lost), "other object"),
                     settling.displaced);
}

}  // namespace

ExitStatus run_birds_play(const PlayArguments& arguments, const std::stop_token& stop) {
  Match match(arguments, stop);
  match.options.observation = arguments.observation;
  match.options.looks = arguments.looks;
  if (!arguments.guest.command.empty()) {
    warn_outsider(birds::kClient, arguments);
    birds::PlayedGame game =
        std::move(birds::host(guest_of(arguments),
                              server_for(arguments, {{arguments.level, match.level, &match.rules}}), stop)
                      .front());
    for (const birds::Turn& turn : arguments.json ? std::span<birds::Turn>() : game.outcome.turns)
      match.options.on_turn(turn);
    match.replay = std::move(game.replay);
    return match.report(game.outcome, "Played by a client");
  }
  if (arguments.agent == "human") {
    if (!arguments.has_window) throw std::invalid_argument("--agent human needs --window");
    prepare_learnt(arguments, nullptr);
    warn_outsider(birds::kHuman, arguments);
    return match.report(play_in_window(match.level, match.rules, nullptr, match.options), "Played by hand");
  }
  const auto [name, agent] = make_agent(arguments, arguments.seed, match.known_rules);
  prepare_learnt(arguments, agent.get());
  const birds::Outcome outcome = arguments.has_window
                                     ? play_in_window(match.level, match.rules, agent.get(), match.options)
                                     : birds::play(match.level, match.rules, *agent, match.options);
  write_learnt(arguments, *agent);
  const auto is_unplanned = [](const birds::Turn& turn) {
    return turn.decision.stage == loop::kDefaultStageName;
  };
  if (!arguments.domain.empty() && !outcome.turns.empty() && is_unplanned(outcome.turns.front()))
    print_message(fmt::format(
        "warning: no stage found a plan with {0}, so the first shot was the default one. 'skua birds pddl "
        "--agent {1} --stage single-shot' writes its problem, and 'skua plan {0}' on that says why\n",
        arguments.domain, name));
  return match.report(outcome, fmt::format("Played by the {} agent", name));
}

ExitStatus run_birds_trial(const TrialArguments& arguments, const std::stop_token& stop) {
  if (arguments.novel.empty() && arguments.perturbation == birds::Perturbation{})
    throw std::invalid_argument("there is no novelty: give a second template, --perturb or --force");
  const birds::Level normal = birds::read_level(*load_source(arguments.level));
  const birds::Level novel =
      arguments.novel.empty() ? normal : birds::read_level(*load_source(arguments.novel));
  const birds::Inference of_novel = birds::weigh_rules(novel);
  const birds::Rules rules =
      choose_rules(arguments, of_novel.is_sure ? of_novel : birds::weigh_rules(normal));
  const birds::Rules novel_rules = birds::perturbed(rules, arguments.perturbation);
  const std::vector<birds::ServedLevel> tasks =
      birds::draw_tasks({normal, novel, rules, novel_rules, arguments.tasks, arguments.seed});
  if (!arguments.replay.empty()) make_folder(arguments.replay);
  std::vector<birds::PlayedGame> games;
  std::string player = "Played by a client";
  if (arguments.guest.command.empty()) {
    const auto [name, agent] = make_agent(arguments, arguments.seed, rules);
    prepare_learnt(arguments, agent.get());
    player = fmt::format("Played by the {} agent", name);
    games = birds::play_tasks(tasks, *agent,
                              {.stop = stop,
                               .observation = arguments.observation,
                               .seed = arguments.seed,
                               .looks = arguments.looks},
                              !arguments.replay.empty());
    write_learnt(arguments, *agent);
  } else {
    warn_outsider(birds::kClient, arguments);
    birds::ServerOptions server = server_for(arguments, tasks);
    server.evaluation = {.trials = 1, .asks_every = 1};
    games = birds::host(guest_of(arguments), server, stop);
  }
  std::string text;
  for (std::size_t i = 0; i < games.size(); ++i) {
    const birds::PlayedGame& game = games[i];
    text += fmt::format("{}: {}; chance of a change {:.0f}%.{}{}\n", tasks[i].name,
                        game.outcome.is_won_unplayed() ? "left out, since it loses its pigs before any shot"
                        : game.outcome.won             ? "won"
                                                       : "lost",
                        100 * game.chance_of_change, game.words.empty() ? "" : " ", game.words);
    if (!arguments.replay.empty())
      write_atomically(std::filesystem::path(arguments.replay) / fmt::format("task-{}.html", i + 1),
                       game.replay.page(tasks[i].name, player, game.outcome));
  }
  Json result = birds::judge_trial(tasks, games);
  result["rules"] = rules.name;
  for (std::size_t i = 0; i < tasks.size() && arguments.seeks_wins; ++i) {
    Json& task = result["tasks"][i];
    if (tasks[i].is_novel) task["winnable"] = task["won"] == true || birds::has_winning_shot(tasks[i], stop);
  }
  print_result(arguments.json, result,
               fmt::format("{}{}, in skua's simulator.\n", text,
                           result["won_unplayed"] == true  ? "No novel task could be played"
                           : result["detected"] == true    ? "Detected"
                           : result["false_alarm"] == true ? "A false alarm"
                                                           : "Not detected"));
  return ExitStatus::success;
}

ExitStatus run_birds_shoot(const GameArguments& arguments, const std::stop_token& stop) {
  std::vector<birds::Shot> shots;
  for (const std::string& text : arguments.shots) shots.push_back(parse_shot(text));
  Match match(arguments, stop);
  const birds::Settling settling = birds::settling_of(match.level, match.rules, stop);
  if (!arguments.json) print(describe(settling));
  const birds::Outcome outcome = birds::play(match.level, match.rules, shots, match.options);
  if (outcome.turns.size() < shots.size())
    print_message(fmt::format("warning: the game was over after {} of the {} shots\n", outcome.turns.size(),
                              shots.size()));
  return match.report(outcome, "Given shots", {{"stands", settling.stands()}});
}

ExitStatus run_birds_connect(const ConnectArguments& arguments, const std::stop_token& stop) {
  Json levels = Json::array();
  int wins = 0;
  std::size_t shots = 0;
  birds::ClientOptions options{arguments.dialect,
                               arguments.rules.empty() ? nullptr : &birds::rules_named(arguments.rules),
                               arguments.levels};
  options.make_agent = [&](const birds::Rules& rules) {
    choose_rules(arguments, {&rules, true});
    AgentArguments remote = arguments;
    remote.options.may_pull_partly = false;
    return make_agent(remote, arguments.seed, rules).agent;
  };
  if (!arguments.json) options.on_turn = [&](const birds::Turn& turn) { print(describe(turn, ++shots)); };
  options.on_level = [&](int level, const birds::Rules& rules, const birds::Outcome& outcome) {
    levels.push_back({{"level", level}, {"rules", rules.name}});
    levels.back().update(to_json(outcome));
    wins += outcome.won ? 1 : 0;
    shots = 0;
    if (!arguments.json)
      print(fmt::format("Level {}: {}, with a score of {}.\n", level, outcome.won ? "won" : "lost",
                        outcome.score));
  };
  const auto summarise = [&] {
    if (arguments.json) return print_json({{"won", wins}, {"played", levels.size()}, {"levels", levels}});
    print(fmt::format("Won {} of {} levels.\n", wins, levels.size()));
  };
  net::Connection connection = net::Connection::open(arguments.host, arguments.port, stop);
  try {
    birds::play_server(connection, options, stop);
  } catch (const std::exception&) {
    if (!levels.empty()) summarise();
    throw;
  }
  summarise();
  return ExitStatus::success;
}

}  // namespace skua::cli
