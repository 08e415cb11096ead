#include "agent/birds/novelty_trial.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/birds/beliefs/frame.h"
#include "agent/birds/beliefs/looking.h"
#include "agent/birds/rehearsal.h"
#include "physics/birds/generator/shift.h"
#include "support/hash.h"

namespace skua::birds {

std::vector<ServedLevel> draw_tasks(const TrialDesign& design) {
  // Otherwise every pair would have the same number of normal tasks in the trials of one seed.
  Random random(mix_hash(design.seed, RangeHash()(write_level(design.normal) + write_level(design.novel))));
  const std::size_t normal_tasks = 1 + random.below(design.tasks);
  const ShiftOptions shift{.adds_ceiling = needs_ceiling(design.normal) || needs_ceiling(design.novel)};
  std::vector<ServedLevel> tasks;
  while (tasks.size() < normal_tasks + design.tasks) {
    const bool is_novel = tasks.size() >= normal_tasks;
    const Rules& rules = is_novel ? design.novel_rules : design.normal_rules;
    tasks.push_back({fmt::format("Task {} ({})", tasks.size() + 1, is_novel ? "novel" : "normal"),
                     shifted_copy(is_novel ? design.novel : design.normal, rules, shift, random), &rules,
                     is_novel});
  }
  return tasks;
}

std::vector<PlayedGame> play_tasks(const std::vector<ServedLevel>& tasks, Agent& agent,
                                   const PlayOptions& options, bool wants_replays) {
  std::vector<PlayedGame> games;
  for (const ServedLevel& task : tasks) {
    PlayOptions own = options;
    own.seed = mix_hash(options.seed, games.size());
    PlayedGame& game = games.emplace_back();
    if (wants_replays) own.spectator = [&](const Game& now) { game.replay.watch(now); };
    game.outcome = play(task.level, *task.rules, agent, own);
    game.chance_of_change = agent.chance_of_change();
    for (const Turn& turn : game.outcome.turns) {
      game.chance_of_change = std::max(game.chance_of_change, turn.chance_of_change.value_or(0));
      if (!turn.mismatch.empty()) game.words += (game.words.empty() ? "" : " ") + turn.mismatch;
    }
  }
  return games;
}

bool has_winning_shot(const ServedLevel& task, const std::stop_token& stop) {
  const Game game(task.level, *task.rules, stop);
  if (game.is_over()) return false;
  const Frame frame{faces_left(game.world().scene()), needs_ceiling(task.level)};
  for (const double power : {1.0, 0.8}) {
    for (int angle_deg = -15; angle_deg <= 85; ++angle_deg) {
      const Rehearsal shot{&game.world(), frame.map(Shot{1.0 * angle_deg, std::nullopt, power})};
      if (rehearse({&shot, 1}, 1, stop).front().after.pigs_left() == 0) return true;
    }
  }
  return false;
}

Json judge_trial(const std::vector<ServedLevel>& tasks, const std::vector<PlayedGame>& games) {
  const auto normal_tasks = std::ranges::count(tasks, false, &ServedLevel::is_novel);
  const auto first_alarm =
      std::ranges::find_if(games,
                           [](const PlayedGame& game) { return game.chance_of_change > kAlarmChance; }) -
      games.begin();
  const bool is_detected = first_alarm >= normal_tasks && first_alarm < std::ssize(games);
  Json rows = Json::array();
  // Of the normal tasks, and of the novel ones. One that falls down by itself tests nobody.
  std::array<double, 2> wins{};
  std::array<double, 2> played{};
  int delay = 0;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    const Outcome& outcome = games[i].outcome;
    const bool is_played = !outcome.is_won_unplayed();
    const bool is_passed = outcome.won && is_played;
    wins[tasks[i].is_novel ? 1 : 0] += is_passed ? 1 : 0;
    played[tasks[i].is_novel ? 1 : 0] += is_played ? 1 : 0;
    delay += tasks[i].is_novel && is_played && i <= static_cast<std::size_t>(first_alarm) ? 1 : 0;
    rows.push_back({{"novel", tasks[i].is_novel},
                    {"won", is_passed},
                    {"won_unplayed", outcome.is_won_unplayed()},
                    {"score", outcome.score},
                    {"shots", outcome.turns.size()},
                    {"chance_of_change", games[i].chance_of_change}});
    if (!games[i].words.empty()) rows.back()["mismatch"] = games[i].words;
  }
  return {{"detected", is_detected},
          {"false_alarm", first_alarm < normal_tasks},
          {"delay", is_detected ? Json(delay) : Json()},
          {"pass_rate_normal", wins[0] / std::max(1.0, played[0])},
          {"pass_rate_novel", wins[1] / std::max(1.0, played[1])},
          {"won_unplayed", played[1] == 0},
          {"tasks", rows}};
}

}  // namespace skua::birds
