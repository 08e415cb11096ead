#include "cli/iceblox/commands.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/iceblox/agent.h"
#include "agent/iceblox/headless.h"
#include "agent/iceblox/replay.h"
#include "cli/console.h"
#include "cli/planning/task_files.h"
#include "support/atomic_write.h"

namespace skua::cli {
namespace {

ExitStatus run_play(const IcebloxArguments& arguments, const std::stop_token& stop) {
  if (!arguments.is_headless) return play_iceblox_in_window(arguments, stop);
  if (arguments.speed > 0) print_message("warning: --headless never waits, so it ignores --speed\n");
  const iceblox::Outcome outcome = iceblox::play_headless(
      {arguments.first_level(), arguments.chosen_rules(), arguments.stage, arguments.seed}, arguments.stage,
      stop);
  const Json keys = to_json(outcome);
  const iceblox::Situation& end = outcome.end.situation();
  std::string text = fmt::format(
      "{} after {} s of play. Score: {}. Coins: {}. Lives lost: {}. Plans: {}, of which the slowest took "
      "{:.1f} ms.\n",
      outcome.end.is_won() ? "Cleared" : "Not cleared", end.tick / iceblox::kTicksPerSecond, end.score,
      end.coins, end.lives_lost, outcome.tally.plans, 1000 * keys["max_plan_seconds"].get<double>());
  for (const iceblox::Loss& loss : outcome.losses)
    text += fmt::format("Caught after {} s. {}\n", loss.tick / iceblox::kTicksPerSecond, explain(loss));
  print_result(arguments.json, keys, text);
  arguments.write_replay({outcome.round});
  return ExitStatus::success;
}

ExitStatus run_pddl(const IcebloxArguments& arguments, const std::stop_token& /*stop*/) {
  const iceblox::Game game(arguments.first_level(), arguments.chosen_rules(), arguments.stage,
                           arguments.seed);
  export_task(iceblox::domain_text(), iceblox::first_task(game.situation()), arguments.output, arguments.json,
              Json::object());
  return ExitStatus::success;
}

ExitStatus run_generate(const IcebloxArguments& arguments, const std::stop_token& /*stop*/) {
  write_atomically(arguments.output, iceblox::write_level(arguments.first_level()));
  if (arguments.json) print_json({{"file", arguments.output}});
  return ExitStatus::success;
}

void add_level(Command& command, IcebloxArguments& arguments) {
  command.input("LEVEL", arguments.level, "A level file (default: a random level, by --seed)");
  add_iceblox_flags(command, arguments);
}

}  // namespace

iceblox::Level IcebloxArguments::first_level() const {
  return level.empty() ? iceblox::random_level(chosen_rules(), stage, seed)
                       : iceblox::read_level(*load_source(level));
}

void IcebloxArguments::write_replay(const iceblox::Recording& recording) const {
  if (!replay.empty()) write_atomically(replay, iceblox::replay_page(recording, level, seed));
}

void add_iceblox_flags(Command& command, IcebloxArguments& arguments) {
  command.choice("--rules", arguments.rules, {"paper", "applet"}, "The rule set (default: paper)");
  command.number("--stage", "N", arguments.stage, 1, 999,
                 "How far into the game to start; later levels have more flames and rocks (default: 1)");
}

void add_iceblox_commands(Command& root) {
  Command group = root.add_group("iceblox", "Play Iceblox, or let the planner play it");
  group.add("play", "Arrows move, space pushes, and p hands over to the planner", "skua iceblox play --auto",
            run_play, [](Command& command, IcebloxArguments& arguments) {
              add_level(command, arguments);
              command.flag("--auto", arguments.is_auto, "Start with the planner playing");
              command.flag("--headless", arguments.is_headless,
                           "Let the planner play one level, with no window and no waiting");
              command.number("--speed", "N", arguments.speed, 1, 30,
                             "How many times as fast as the rules say (default: 2 for paper, 1 for applet)");
              command.output(
                  "--replay", "FILE.html", arguments.replay,
                  "Write the game as a page that plays it back, with the plans and why lives were lost");
            });
  group.add(
      "pddl", "Write the agent's first problem", "skua iceblox pddl levels/iceblox/7-two-rooms.txt -o task",
      run_pddl, [](Command& command, IcebloxArguments& arguments) {
        add_level(command, arguments);
        command.text("-o,--output", "DIR", arguments.output, "The folder for domain.pddl and problem.pddl")
            .required();
      });
  group.add("generate", "Write a random level as text", "skua iceblox generate --seed 7 -o level.txt",
            run_generate, [](Command& command, IcebloxArguments& arguments) {
              add_iceblox_flags(command, arguments);
              command.output("-o,--output", "FILE", arguments.output, "The file to write").required();
            });
}

}  // namespace skua::cli
