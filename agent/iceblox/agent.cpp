#include "agent/iceblox/agent.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "agent/iceblox/routes.h"
#include "agent/loop/stages.h"

namespace skua::iceblox {
namespace {

using Kind = Step::Kind;
using Script = loop::Script<Step, Emergency>;

/// Flames move on, so an old plan is made again.
constexpr long kLongestPlanTicks = 150;
/// Guards that keep slipping away are no longer fought.
constexpr int kPlansWithFights = 3;
constexpr int kTicksToFullDaring = 1500;
/// Some levels cannot be cleared without a risk.
constexpr int kTicksToRecklessness = 6000;
constexpr int kAmbushCells = 5;
constexpr long kLongestGameTicks = 3600L * kTicksPerSecond;

const solver::Options kShortestPlan{
    .algorithm = solver::Algorithm::breadth_first, .max_refinements = 0, .threads = 1};

Script::Reactions reactions_for(const Step& step) {
  // Work on ice is given up for another coin or another side, but a walk only makes a detour.
  Script::Reactions rules{{Emergency::flame_in_lane, {Step{Kind::ambush}}},
                          {Emergency::flame_too_close, {Step{Kind::evade}, step.kind != Kind::move}}};
  if (step.kind == Kind::move) rules[Emergency::new_guard] = {std::nullopt, true};
  return rules;
}

/// If no weapon can reach the guards, it sneaks past them.
std::vector<loop::Stage> stages_for(const Situation& now, Cell coin, bool fights) {
  const auto stage = [&](const char* name, Guards guards) {
    return loop::Stage{name, [&now, coin, guards] { return to_task(now, coin, guards); },
                       loop::solving_with(kShortestPlan), kPlanTimeout / 2};
  };
  if (!fights || guards_of(now, coin).empty()) return {stage("sneak", Guards::ignored)};
  return {stage("fight", Guards::fought), stage("sneak", Guards::ignored)};
}

Script plan_for_coin(const Situation& now, bool fights, const std::stop_token& stop) {
  if (std::ranges::none_of(now.board.cells(), [&](Cell cell) { return now.board[cell].has_coin(); }))
    return {};
  const Cell coin = choose_coin(now);
  Script script;
  if (const auto found = loop::plan_in_stages(stages_for(now, coin, fights), stop).found)
    script.steps = steps_of(found->task, found->plan);
  for (const Step& step : script.steps) script.reactions.push_back(reactions_for(step));
  return script;
}

}  // namespace

Key Agent::choose_key(const Situation& now) {
  if (now.dead_ticks > 0) reset();
  if (!now.takes_keys()) return Key::none;
  now_ = &now;
  danger_.emplace(now);
  if (now.coins != coins_ || now.tick < progress_at_) {
    coins_ = now.coins;
    progress_at_ = now.tick;
    plans_since_progress_ = 0;
  }
  return executive_.tick();
}

void Agent::reset() {
  executive_.reset();
  kick_planner_.cancel();
  ambush_.reset();
  next_ambush_tick_ = 0;
}

double Agent::daring() const {
  return std::min(1.0, static_cast<double>(now_->tick - progress_at_) / kTicksToFullDaring);
}

Agent::Job Agent::choose_goal() {
  planned_at_ = now_->tick;
  known_flames_.clear();
  for (const Mover& flame : now_->flames) known_flames_.push_back(flame.id);
  // The plan is for the board as it will be once everything has stopped.
  Situation settled = *now_;
  for (const SlidingBlock& block : now_->blocks)
    settled.board[slide_end(settled.board, block.cell(), block.facing)] = {block.ground};
  std::erase_if(settled.flames, [&](const Mover& flame) { return !settled.board[flame.cell()].is_open(); });
  return [settled, fights = plans_since_progress_++ < kPlansWithFights](const std::stop_token& stop) {
    return plan_for_coin(settled, fights, stop);
  };
}

const Mover* Agent::guard_for(const Step& kick) const {
  const auto flame = std::ranges::find(now_->flames, kick.flame, &Mover::id);
  return flame != now_->flames.end() && distance(flame->cell(), kick.coin) <= kGuardCells + 1 ? &*flame
                                                                                              : nullptr;
}

bool Agent::holds(std::span<const Step> rest) {
  const Step& step = rest.front();
  if (now_->tick - planned_at_ > kLongestPlanTicks) return false;
  if (!now_->blocks.empty()) return true;
  const auto kick = std::ranges::find(rest, Kind::kick, &Step::kind);
  if (kick != rest.end() && now_->board[kick->ice].is_ice() && guard_for(*kick) == nullptr) return false;
  return step.stand == now_->penguin.cell() || walk_to(step.stand).has_value();
}

std::vector<Emergency> Agent::emergencies(const Step& step) {
  std::vector<Emergency> found;
  const std::optional<Key> key = next_key(step);
  if (!key) return found;
  if (ambush_ || find_target()) found.push_back(Emergency::flame_in_lane);
  if (now_->tick - progress_at_ < kTicksToRecklessness && !danger_->allows(*key, daring()))
    found.push_back(Emergency::flame_too_close);
  const auto is_new = [&](const Mover* flame) { return std::ranges::count(known_flames_, flame->id) == 0; };
  if (std::ranges::any_of(guards_of(*now_, executive_.rest().back().stand), is_new))
    found.push_back(Emergency::new_guard);
  return found;
}

std::optional<Key> Agent::perform(const Step& step) {
  if (step.kind == Kind::ambush) return ambush();
  return step.kind == Kind::evade ? danger_->escape() : next_key(step);
}

Key Agent::wait() {
  if (const std::optional<Key> key = ambush_ || find_target() ? ambush() : std::nullopt) return *key;
  return danger_->allows(Key::none, 0) ? Key::none : danger_->escape();
}

std::optional<Key> Agent::walk_to(Cell cell) const {
  const Grid<int> tolls = danger_->tolls();
  const std::optional<Route> route =
      now_->board[cell].is_open()
          ? find_route(now_->board, {now_->penguin.cell(), cell, false, std::nullopt, &tolls})
          : std::nullopt;
  if (!route || route->legs.empty()) return std::nullopt;
  return arrow_for(route->legs.front().to - route->legs.front().from);
}

std::optional<Key> Agent::next_key(const Step& step) const {
  const Cell here = now_->penguin.cell();
  const bool waits_for_ice = !now_->blocks.empty();
  if (step.kind != Kind::move) {
    const Tile tile = now_->board[step.ice];
    if (step.kind == Kind::extract && tile.ground == Ground::coin)
      return walk_to(step.ice).value_or(Key::none);
    const bool is_coming = waits_for_ice && step.kind != Kind::push && step.kind != Kind::kick;
    if (!tile.is_ice()) return is_coming ? std::optional(Key::none) : std::nullopt;
  }
  if (here != step.stand) return walk_to(step.stand).value_or(Key::none);
  if (step.kind == Kind::move) return std::nullopt;
  if (now_->penguin.facing != step.ice - here) return arrow_for(step.ice - here);
  // The moment of a kick is left to the reaction to a flame in the lane.
  return step.kind == Kind::kick ? Key::none : Key::push;
}

std::optional<std::pair<Cell, const Mover*>> Agent::find_target() const {
  const Cell here = now_->penguin.cell();
  if (now_->tick < next_ambush_tick_) return std::nullopt;
  for (const Cell direction : kDirections) {
    const Cell ice = here + direction;
    if (!now_->board.contains(ice) || now_->board[ice].ground != Ground::ice) continue;
    const int length = std::min(distance(ice, slide_end(now_->board, ice, direction)), kAmbushCells);
    for (const Mover& flame : now_->flames) {
      for (int cells = 1; cells <= length; ++cells) {
        if (flame.cell() == ice + direction * cells) return std::pair(direction, &flame);
      }
    }
  }
  return std::nullopt;
}

// It turns to the ice while the planner picks the moment to push.
std::optional<Key> Agent::ambush() {
  if (!ambush_) {
    const auto [direction, flame] = find_target().value();
    if (!danger_->allows(Key::none, 1)) return std::nullopt;
    ambush_ = {now_->penguin.cell(), direction, now_->tick};
    kick_planner_.start([task = to_kick_task(*now_, direction, *flame)](
                            const std::stop_token& stop) -> std::optional<double> {
      const solver::Result result = solver::solve(task, kShortestPlan, Budget({kPlanTimeout}, stop));
      return result.plan.steps.empty() ? std::nullopt : std::optional(result.plan.steps.front().time);
    });
    return arrow_for(direction);
  }
  if (const auto planned = kick_planner_.take(); planned && *planned)
    ambush_->push_at = ambush_->planned_at + std::lround(std::ceil(**planned - 1e-3));
  const bool is_pending = ambush_->push_at || kick_planner_.is_busy();
  const bool is_due = ambush_->push_at && now_->tick >= *ambush_->push_at;
  const bool is_in_place =
      ambush_->stand == now_->penguin.cell() && ambush_->direction == now_->penguin.facing;
  if (is_in_place && is_pending && !is_due && danger_->allows(Key::none, 1)) return Key::none;
  const bool pushes = is_in_place && is_due && now_->tick <= *ambush_->push_at + 1;
  ambush_.reset();
  kick_planner_.cancel();
  next_ambush_tick_ = now_->tick + 4;
  return pushes ? std::optional(Key::push) : std::nullopt;
}

std::vector<Cell> Agent::planned_path(const Situation& now) const {
  Board board = now.board;
  std::vector<Cell> path{now.penguin.cell()};
  for (const Step& step : executive_.rest()) {
    if (!board[step.stand].is_open()) board[step.stand] = {};
    for (const Leg& leg : find_route(board, {path.back(), step.stand, false}).value_or(Route{}).legs)
      path.push_back(leg.to);
    if (step.kind != Kind::move) board[step.ice] = {};
    if (step.kind == Kind::extract) path.push_back(step.ice);
  }
  return path;
}

pddl::Task first_task(const Situation& now) {
  const std::vector<loop::Stage> stages = stages_for(now, choose_coin(now), true);
  const std::optional<loop::StagedPlan> found = loop::plan_in_stages(stages).found;
  return found ? found->task : stages.back().make_task();
}

Json play_headless(Game& game, const std::stop_token& stop) {
  Agent agent(loop::Pace::lockstep);
  const Situation& now = game.situation();
  while (!game.is_over() && now.tick < kLongestGameTicks) {
    throw_if_requested(stop);
    game.tick(agent.choose_key(now));
  }
  const std::vector<double>& times = agent.tally().plan_seconds;
  return {{"won", game.is_won()},         {"score", now.score},
          {"coins", now.coins},           {"lives_lost", now.lives_lost},
          {"plans", agent.tally().plans}, {"max_plan_seconds", times.empty() ? 0 : std::ranges::max(times)},
          {"plan_seconds", times},        {"ticks", now.tick},
          {"rules", now.rules->name}};
}

}  // namespace skua::iceblox
