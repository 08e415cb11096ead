#include "cli/example_commands.h"

#include <future>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "agent/examples/household/players.h"
#include "cli/console.h"
#include "cli/example_views.h"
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
    if (stop.stop_requested()) throw Stopped(StopReason::interrupted);
  }
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[values.size() / 2];
}

ExitStatus report(const ExampleArguments& arguments, const Json& outcome, const std::string& text) {
  if (arguments.json) {
    print_json(outcome);
  } else {
    print(text);
  }
  return ExitStatus::success;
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
  return report(arguments,
                {{"won", won},
                 {"weapon", weapon},
                 {"steps", first.plan_seconds.size()},
                 {"groundings", first.brain.groundings()},
                 {"median_replan_seconds", median(replans)},
                 {"round_seconds", round_seconds}},
                fmt::format("The character took the {}, and the player is {} after {} steps. The median "
                            "replan took {:.0f} microseconds.\n",
                            weapon, first.yard.is_player_down ? "down" : "still up",
                            first.plan_seconds.size(), 1e6 * median(replans)));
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
  // Each player has a stage of its own, furnished alike, and a viewer.
  ServerOptions options{std::vector(players.size(), Room::random(arguments.seed)),
                        2 * players.size() + arguments.guests};
  options.pause_between_rounds = Seconds(arguments.is_headless ? 0 : 0.2);
  options.log = [](const std::string& line) { print_message(line + '\n'); };
  std::vector<Room> seen = options.stages;
  std::mutex mutex;
  net::Listener listener("127.0.0.1", arguments.port);
  if (arguments.guests > 0)
    print_message(fmt::format("Waiting for {} more on port {}\n", arguments.guests, listener.port()));

  std::promise<void> ended;
  const auto attend = [](const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception& error) {
      if (dynamic_cast<const Stopped*>(&error) == nullptr)
        print_message(fmt::format("warning: {}\n", error.what()));
    }
  };
  std::vector<Room> rooms = options.stages;
  std::vector<std::jthread> threads;
  threads.emplace_back([&](const std::stop_token& closing) {
    attend([&] { rooms = serve(listener, options, closing); });
    ended.set_value();
  });
  for (std::size_t stage = 0; stage < players.size(); ++stage) {
    const auto show = [&, stage](const Room& room) {
      const std::scoped_lock lock(mutex);
      seen[stage] = room;
    };
    // Joining here, and not on their threads, fixes the order of turns.
    threads.emplace_back([&, stage,
                          client = Client(listener.port(), Client::Role::player, stage,
                                          threads[0].get_stop_token())]() mutable {
      attend([&] { client.play(players[stage]); });
    });
    threads.emplace_back(
        [&, show,
         client = Client(listener.port(), Client::Role::viewer, stage,
                         threads[0].get_stop_token())]() mutable { attend([&] { client.watch(show); }); });
  }
  const std::future<void> end = ended.get_future();
  const auto picture = [&] {
    const std::scoped_lock lock(mutex);
    return draw(seen, names);
  };
  const std::unique_ptr<std::jthread, void (*)(std::jthread*)> closer(
      threads.data(), [](std::jthread* server) { server->request_stop(); });
  play(
      arguments, "Household", 1, [&] { return end.wait_for(Seconds(0.005)) != std::future_status::ready; },
      picture, stop);
  if (end.wait_for(Seconds(0)) != std::future_status::ready) return ExitStatus::success;

  Json outcome = Json::object();
  std::string text;
  for (std::size_t stage = 0; stage < rooms.size(); ++stage) {
    outcome[names[stage]] = {{"things", rooms[stage].carried(0)}, {"steps", rooms[stage].actors.at(0).steps}};
    text += fmt::format("The client with the {} carries {} things, after {} steps.\n", names[stage],
                        rooms[stage].carried(0), rooms[stage].actors[0].steps);
  }
  return report(arguments, outcome, text);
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
  return report(
      arguments,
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
