#include "cli/examples/commands.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/examples/household/match.h"
#include "agent/examples/household/players.h"
#include "agent/experiments/statistics.h"
#include "cli/console.h"
#include "cli/examples/views.h"
#include "cli/window/window.h"

namespace skua::cli {
namespace {

enum class ShooterSearch { bfs, dfs, best_first };

struct ExampleArguments : CommonArguments {
  bool is_headless = false;
  ShooterSearch search = ShooterSearch::bfs;
  std::size_t characters = 1;
  std::uint16_t port = 0;
  std::size_t guests = 0;
  std::string planner = "pddl";
  bool skips_pre_emption = false;
};

/// Calls `tick` until it returns false: as fast as it goes, or in a window that stays for a moment at the
/// end.
void play(const ExampleArguments& arguments, const char* title, int frames_per_tick,
          const std::function<bool()>& tick, const std::function<Canvas()>& picture,
          const std::stop_token& stop) {
  const std::unique_ptr<Window> window = arguments.is_headless ? nullptr : open_window(title, picture().size);
  for (bool goes_on = true; goes_on;) {
    goes_on = tick();
    for (int frame = 0;
         window && frame < (goes_on ? frames_per_tick : 2 * kFramesPerSecond) && !stop.stop_requested();
         ++frame) {
      if (window->look().quits) return;
      window->show(picture());
    }
    throw_if_requested(stop);
  }
}

double median(const std::vector<double>& values) {
  return values.empty() ? 0 : experiments::quantile(values, 0.5);
}

ExitStatus run_shooter(const ExampleArguments& arguments, const std::stop_token& stop) {
  constexpr std::array kSearches = {Search::breadth_first, Search::depth_first, Search::best_first};
  std::deque<shooter::Game> games;
  while (games.size() < arguments.characters)
    games.emplace_back(arguments.seed + games.size(), kSearches[static_cast<std::size_t>(arguments.search)]);
  std::vector<double> round_seconds;
  const auto tick = [&] {
    const Stopwatch stopwatch;
    for (shooter::Game& game : games) {
      if (!game.is_over()) game.tick();
    }
    round_seconds.push_back(stopwatch.elapsed().count());
    return !std::ranges::all_of(games, &shooter::Game::is_over);
  };
  play(
      arguments, "Shooter", kFramesPerSecond / 2, tick, [&] { return draw(games.front()); }, stop);

  std::vector<double> replans;
  for (const shooter::Game& game : games)
    replans.insert(replans.end(), game.plan_seconds.begin() + 1, game.plan_seconds.end());
  const shooter::Game& first = games.front();
  const std::string weapon = first.yard.weapon != nullptr ? first.yard.weapon->name : "nothing";
  const bool won =
      std::ranges::all_of(games, [](const shooter::Game& game) { return game.yard.is_player_down; });
  print_result(arguments.json,
               {{"won", won},
                {"weapon", weapon},
                {"steps", first.plan_seconds.size()},
                {"groundings", first.brain.groundings()},
                {"median_replan_seconds", median(replans)},
                {"round_seconds", round_seconds}},
               fmt::format("The character took the {}, and the player is {} after {} steps. The median "
                           "replan took {:.0f} microseconds.\n",
                           weapon, first.yard.is_player_down ? "down" : "still up", first.plan_seconds.size(),
                           1e6 * median(replans)));
  return ExitStatus::success;
}

ExitStatus run_household(const ExampleArguments& arguments, const std::stop_token& stop) {
  using namespace household;
  std::vector<std::string> names{"planner"};
  std::vector players{make_planning_player()};
  if (Client::Player rules = make_rule_player()) {
    names.emplace_back("rules");
    players.push_back(std::move(rules));
  } else {
    print_message("warning: this skua was built without CLIPS, so the rule-based client stays away\n");
  }
  // Each player has a stage of its own, furnished alike.
  ServerOptions options{std::vector(players.size(), Room::random(arguments.seed)), arguments.guests};
  options.pause_between_rounds = Seconds(arguments.is_headless ? 0 : 0.2);
  options.log = [](const std::string& line) { print_message(line + '\n'); };
  net::Listener listener("127.0.0.1", arguments.port);
  if (arguments.guests > 0)
    print_message(fmt::format("Waiting for {} more on port {}\n", arguments.guests, listener.port()));

  Match match(listener, options, players);
  play(
      arguments, "Household", 1, [&] { return !match.is_over(Seconds(0.005)); },
      [&] { return draw(match.seen(), names); }, stop);
  if (!match.is_over(Seconds(0))) return ExitStatus::success;

  const std::vector<Room> rooms = match.result();
  Json outcome = Json::object();
  std::string text;
  for (std::size_t stage = 0; stage < rooms.size(); ++stage) {
    outcome[names[stage]] = {{"things", rooms[stage].carried(0)}, {"steps", rooms[stage].actors.at(0).steps}};
    text += fmt::format("The client with the {} carries {} things, after {} steps.\n", names[stage],
                        rooms[stage].carried(0), rooms[stage].actors[0].steps);
  }
  print_result(arguments.json, outcome, text);
  return ExitStatus::success;
}

ExitStatus run_arena(const ExampleArguments& arguments, const std::stop_token& stop) {
  arena::Duel duel(arguments.seed);
  arena::Bot bot(duel.maze, arguments.seed);
  arena::Agent agent(
      duel.maze,
      arguments.planner == "asp" ? arena::make_asp_planner(duel.maze) : arena::make_pddl_planner(duel.maze),
      !arguments.skips_pre_emption, arguments.is_headless ? loop::Pace::lockstep : loop::Pace::real_time);
  const auto tick = [&] {
    duel.advance({agent.act(duel.senses(0)), bot.act(duel.senses(1))});
    return !duel.is_over();
  };
  play(
      arguments, "Arena", kFramesPerSecond / 10, tick, [&] { return draw(duel, agent); }, stop);
  const loop::Tally& tally = agent.tally();
  const char* result = duel.is_won_by(1) ? "The bot won" : "Nobody won";
  print_result(
      arguments.json,
      {{"won", duel.is_won_by(0)},
       {"lost", duel.is_won_by(1)},
       {"ticks", duel.tick},
       {"health", duel.fighters[0].health},
       {"plans", tally.plans},
       {"plans_dropped", tally.dropped},
       {"reactions", tally.reactions},
       {"median_plan_seconds", median(tally.plan_seconds)}},
      fmt::format("{} after {} s. The agent made {} plans and dropped {}.\n",
                  duel.is_won_by(0) ? "The agent won" : result, duel.tick / 10, tally.plans, tally.dropped));
  return ExitStatus::success;
}

void add_headless(Command& command, ExampleArguments& arguments) {
  command.flag("--headless", arguments.is_headless, "No window and no waiting");
}

}  // namespace

void add_example_commands(Command& root) {
  Command group = root.add_group("example", "Small games that are built on the planner library");
  group.add("shooter", "A character finds a weapon and attacks the player",
            "skua example shooter --search best-first", run_shooter,
            [](Command& command, ExampleArguments& arguments) {
              add_headless(command, arguments);
              command.choice("--search", arguments.search,
                             std::to_array<std::string_view>({"bfs", "dfs", "best-first"}),
                             "How the brain searches (default: bfs)");
              command.number("--characters", "N", arguments.characters, 1, 1e4,
                             "How many play at once, each in its own yard. The first is shown (default: 1)");
            });
  group.add("household", "A planning client and a rule-based one collect things on a server",
            "skua example household --seed 3", run_household,
            [](Command& command, ExampleArguments& arguments) {
              add_headless(command, arguments);
              command.number("--port", "N", arguments.port, 0, UINT16_MAX,
                             "The server's port on 127.0.0.1 (default: any free one)");
              command.number("--guests", "N", arguments.guests, 0, 32,
                             "Wait for this many clients of your own before the turns begin");
            });
  group.add("arena", "A duel in a maze against a finite-state bot", "skua example arena --seed 3", run_arena,
            [](Command& command, ExampleArguments& arguments) {
              add_headless(command, arguments);
              command.choice("--planner", arguments.planner, {"pddl", "asp"},
                             "skua's own planner, or clingo (default: pddl)");
              command.flag("--no-pre-emption", arguments.skips_pre_emption,
                           "Follow each plan without reacting to emergencies");
            });
}

}  // namespace skua::cli
