#include "agent/iceblox/headless.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "agent/iceblox/agent.h"

namespace skua::iceblox {

Outcome play_headless(const Game& start, int stage, const std::stop_token& stop) {
  constexpr long kLongestGameTicks = 3600L * kTicksPerSecond;
  Agent agent(loop::Pace::lockstep);
  Outcome outcome{{start, stage}, start};
  const Situation& now = outcome.end.situation();
  while (!outcome.end.is_over() && now.tick < kLongestGameTicks) {
    throw_if_requested(stop);
    const Key key = agent.choose_key(now);
    outcome.round.ticks.push_back({key, agent.intent()});
    outcome.end.tick(key);
  }
  if (now.lives_lost > 0) outcome.losses = losses_in(outcome.round);
  outcome.tally = agent.tally();
  return outcome;
}

Json to_json(const Outcome& outcome) {
  const Situation& end = outcome.end.situation();
  const std::vector<double>& times = outcome.tally.plan_seconds;
  return {{"won", outcome.end.is_won()},  {"score", end.score},
          {"coins", end.coins},           {"lives_lost", end.lives_lost},
          {"plans", outcome.tally.plans}, {"max_plan_seconds", times.empty() ? 0 : std::ranges::max(times)},
          {"plan_seconds", times},        {"ticks", end.tick},
          {"rules", end.rules->name},     {"losses", to_json(outcome.losses)}};
}

}  // namespace skua::iceblox
