#pragma once

// A trial in NovPhy's style: some normal tasks and then novel ones, for one agent that keeps its memory.

#include "agent/birds/guest.h"

namespace skua::birds {

struct TrialDesign {
  const Level& normal;
  const Level& novel;
  const Rules& normal_rules;
  const Rules& novel_rules;
  std::size_t tasks;  ///< The novel ones, and the most normal ones.
  std::uint64_t seed;
};

/// The same for every agent. The rules must outlive them.
std::vector<ServedLevel> draw_tasks(const TrialDesign& design);

std::vector<PlayedGame> play_tasks(const std::vector<ServedLevel>& tasks, Agent& agent,
                                   const PlayOptions& options, bool wants_replays);

/// Whether the first bird alone can win, at some whole number of degrees, with a full pull or with 80%.
bool has_winning_shot(const ServedLevel& task, const std::stop_token& stop);

/// A reported chance above this is an alarm.
inline constexpr double kAlarmChance = 0.5;

/// `detected`, `false_alarm`, `delay`, the pass rates, `tasks`, and `won_unplayed` if no novel task could be
/// played.
Json judge_trial(const std::vector<ServedLevel>& tasks, const std::vector<PlayedGame>& games);

}  // namespace skua::birds
