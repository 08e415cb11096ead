#include "agent/iceblox/agent.h"

#include <algorithm>
#include <cmath>
#include <utility>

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
/// Some levels cannot be cleared without a risk, so it takes more the longer that it has had no coin.
constexpr double kTicksToDoubleDaring = 350;
constexpr int kAmbushCells = 5;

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
  if (!now.takes_keys() || now.tick < rests_until_) return Key::none;
  now_ = &now;
  danger_.emplace(now);
  walk_.reset();
  if (now.coins != coins_ || now.tick < progress_at_) {
    coins_ = now.coins;
    progress_at_ = now.tick;
    plans_since_progress_ = 0;
  }
  const std::size_t dropped = tally().dropped;
  const Key key = executive_.tick();
  // What `holds` has not ended was finished, or dropped by a reaction.
  const Ending by_reaction = activity_ == Activity::evading ? Ending::flame_too_close : Ending::new_guard;
  if (executive_.rest().empty()) end_plan(tally().dropped == dropped ? Ending::done : by_reaction);
  if (key == Key::none && activity_ == Activity::evading && danger_->is_safe(key))
    rests_until_ = now.tick + kPauseTicks;
  return key;
}

void Agent::reset() {
  end_plan(Ending::interrupted);
  activity_ = Activity::planning;
  executive_.reset();
  kick_planner_.cancel();
  ambush_.reset();
  next_ambush_tick_ = rests_until_ = 0;
}

double Agent::daring() const {
  return std::exp2(static_cast<double>(now_->tick - progress_at_) / kTicksToDoubleDaring);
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

Ending Agent::ending_for(std::span<const Step> rest) const {
  const Step& step = rest.front();
  if (now_->tick - planned_at_ > kLongestPlanTicks) return Ending::too_old;
  if (!now_->blocks.empty()) return Ending::none;
  const auto kick = std::ranges::find(rest, Kind::kick, &Step::kind);
  if (kick != rest.end() && now_->board[kick->ice].is_ice() && guard_for(*kick) == nullptr)
    return Ending::guard_gone;
  return step.stand == now_->penguin.cell() || walk_to(step.stand) ? Ending::none : Ending::way_blocked;
}

void Agent::end_plan(Ending ending) {
  if (plan_ && plan_->ending == Ending::none) plan_->ending = ending;
}

bool Agent::holds(std::span<const Step> rest) {
  if (std::exchange(plans_noted_, tally().plans) != tally().plans)
    plan_ = std::make_shared<CoinPlan>(CoinPlan{{rest.begin(), rest.end()}});
  end_plan(ending_for(rest));
  return plan_->ending == Ending::none;
}

std::vector<Emergency> Agent::emergencies(const Step& step) {
  std::vector<Emergency> found;
  const std::optional<Key> key = next_key(step);
  if (!key) return found;
  if (ambush_ || find_target()) found.push_back(Emergency::flame_in_lane);
  if (!danger_->allows(*key, daring())) found.push_back(Emergency::flame_too_close);
  const auto is_new = [&](const Mover* flame) { return std::ranges::count(known_flames_, flame->id) == 0; };
  if (std::ranges::any_of(guards_of(*now_, executive_.rest().back().stand), is_new))
    found.push_back(Emergency::new_guard);
  return found;
}

std::optional<Key> Agent::perform(const Step& step) {
  if (step.kind == Kind::ambush) return ambush();
  activity_ = step.kind == Kind::evade ? Activity::evading : Activity::following;
  return step.kind == Kind::evade ? danger_->escape() : next_key(step);
}

Key Agent::wait() {
  if (const std::optional<Key> key = ambush_ || find_target() ? ambush() : std::nullopt) return *key;
  activity_ = danger_->allows(Key::none, 1) ? Activity::planning : Activity::evading;
  return activity_ == Activity::planning ? Key::none : danger_->escape();
}

std::optional<Key> Agent::walk_to(Cell cell) const {
  if (walk_ && walk_->to == cell) return walk_->key;
  const Grid<int> tolls = tolls_in(*now_);
  const std::optional<Route> route =
      now_->board[cell].is_open()
          ? find_route(now_->board, {now_->penguin.cell(), cell, false, std::nullopt, &tolls})
          : std::nullopt;
  walk_ = {cell};
  if (route && !route->legs.empty())
    walk_->key = arrow_for(route->legs.front().to - route->legs.front().from);
  return walk_->key;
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
  activity_ = Activity::ambushing;
  if (!ambush_) {
    const auto [direction, flame] = find_target().value();
    if (!danger_->allows(arrow_for(direction), daring())) return std::nullopt;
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
  if (is_in_place && is_pending && !is_due && danger_->allows(Key::none, daring())) return Key::none;
  const bool pushes =
      is_in_place && is_due && now_->tick <= *ambush_->push_at + 1 && danger_->allows(Key::push, daring());
  ambush_.reset();
  kick_planner_.cancel();
  next_ambush_tick_ = now_->tick + 4;
  return pushes ? std::optional(Key::push) : std::nullopt;
}

pddl::Task first_task(const Situation& now) {
  const std::vector<loop::Stage> stages = stages_for(now, choose_coin(now), true);
  const std::optional<loop::StagedPlan> found = loop::plan_in_stages(stages).found;
  return found ? found->task : stages.back().make_task();
}

}  // namespace skua::iceblox
