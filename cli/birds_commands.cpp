#include "cli/birds_commands.h"

#include <filesystem>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "agent/birds/agents.h"
#include "agent/birds/play.h"
#include "cli/console.h"
#include "planner/pddl/writer.h"
#include "support/atomic_write.h"
#include "support/text.h"

namespace skua::cli {
namespace {

birds::Shot parse_shot(std::string_view text) {
  const std::size_t comma = text.find(',');
  const std::optional<double> angle = parse_number(trim(text.substr(0, comma)));
  const std::optional<double> tap =
      comma == std::string_view::npos ? std::nullopt : parse_number(trim(text.substr(comma + 1)));
  if (!angle || std::abs(*angle) > 360 || (comma != std::string_view::npos && tap.value_or(-1) < 0)) {
    throw std::invalid_argument(
        fmt::format("--shot takes DEGREES or DEGREES,TAP_SECONDS, such as 30 or 30,1.2; not '{}'", text));
  }
  return {*angle, tap};
}

std::string pigs(int count) {
  return fmt::format("{} pig{} left", count, count == 1 ? "" : "s");
}

std::string describe(const birds::Turn& turn, std::size_t number) {
  const birds::Decision& decision = turn.decision;
  std::string text = fmt::format("Shot {}: {} bird at {:.1f} degrees", number, colour_of(turn.bird),
                                 decision.shot.angle_deg);
  if (decision.shot.tap_s) text += fmt::format(", tap after {:.2f} s", *decision.shot.tap_s);
  if (!decision.stage.empty())
    text += fmt::format(" ({}, {:.3f} s)", decision.stage, turn.thinking_time.count());
  return text + fmt::format(": {}, score {}\n", pigs(turn.pigs_left), turn.score);
}

Json to_json(const birds::Turn& turn) {
  const birds::Decision& decision = turn.decision;
  Json shot{{"bird", colour_of(turn.bird)},
            {"angle", decision.shot.angle_deg},
            {"tap", decision.shot.tap_s ? Json(*decision.shot.tap_s) : Json()},
            {"seconds", turn.thinking_time.count()},
            {"score", turn.score},
            {"pigs_left", turn.pigs_left}};
  if (decision.stage.empty()) return shot;
  shot["stage"] = decision.stage;
  shot["plan"] = decision.plan;
  for (const loop::Attempt& attempt : decision.attempts) {
    shot["attempts"].push_back({{"stage", attempt.stage},
                                {"status", search::name(attempt.status)},
                                {"seconds", attempt.time.count()}});
  }
  return shot;
}

birds::PlayOptions narrated(const LevelArguments& arguments, const std::stop_token& stop) {
  birds::PlayOptions options{.stop = stop};
  if (!arguments.json)
    options.on_turn = [number = std::size_t{0}](const birds::Turn& turn) mutable {
      print(describe(turn, ++number));
    };
  return options;
}

ExitStatus report(const birds::Level& level, const birds::Outcome& outcome, const LevelArguments& arguments) {
  if (arguments.json) {
    Json shots = Json::array();
    for (const birds::Turn& turn : outcome.turns) shots.push_back(to_json(turn));
    print_json({{"won", outcome.won},
                {"score", outcome.score},
                {"pigs_left", outcome.pigs_left},
                {"shots", shots},
                {"rules", arguments.rules}});
  } else if (outcome.won) {
    print(fmt::format("Won, with a score of {} in skua's simulator.\n", outcome.score));
  } else {
    print(fmt::format("{}, with {} and a score of {} in skua's simulator.\n",
                      outcome.turns.size() == level.birds.size() ? "Lost" : "Not finished",
                      pigs(outcome.pigs_left), outcome.score));
  }
  return ExitStatus::success;
}

}  // namespace

ExitStatus run_birds_play(const PlayArguments& arguments, const std::stop_token& stop) {
  const birds::Level level = birds::read_level(*load_source(arguments.level));
  const birds::Rules& rules = birds::anu_rules();
  const std::unique_ptr<birds::Agent> agent =
      birds::make_agent(arguments.agent, rules, {arguments.seed, Seconds(arguments.stage_timeout_s)});
  return report(level, birds::play(level, rules, *agent, narrated(arguments, stop)), arguments);
}

ExitStatus run_birds_shoot(const ShootArguments& arguments, const std::stop_token& stop) {
  std::vector<birds::Shot> shots;
  for (const std::string& text : arguments.shots) shots.push_back(parse_shot(text));
  const birds::Level level = birds::read_level(*load_source(arguments.level));
  const birds::Outcome outcome = birds::play(level, birds::anu_rules(), shots, narrated(arguments, stop));
  if (outcome.turns.size() < shots.size()) {
    print_message(fmt::format("warning: the game was over after {} of the {} shots\n", outcome.turns.size(),
                              shots.size()));
  }
  return report(level, outcome, arguments);
}

ExitStatus run_birds_pddl(const PddlArguments& arguments, const std::stop_token& stop) {
  const birds::Rules& rules = birds::anu_rules();
  const birds::Game game(birds::read_level(*load_source(arguments.level)), rules, stop);
  const pddl::Task task = birds::to_task(game.world().scene(), rules, arguments.form);

  const std::filesystem::path folder = arguments.folder;
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw std::system_error(error, "cannot create the folder " + arguments.folder);
  const std::string domain = (folder / "domain.pddl").string();
  const std::string problem = (folder / "problem.pddl").string();
  write_atomically(domain, birds::domain_text());
  write_atomically(problem, pddl::write_problem(task));
  if (arguments.json) {
    print_json({{"domain", domain}, {"problem", problem}, {"stage", name(arguments.form)}});
  } else {
    print(fmt::format("Wrote {} and {}\n", domain, problem));
  }
  return ExitStatus::success;
}

}  // namespace skua::cli
