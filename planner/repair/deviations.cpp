#include "planner/repair/deviations.h"

#include <algorithm>

#include "planner/ground/plan_actions.h"
#include "planner/lower/formulas.h"
#include "support/hash.h"
#include "support/ranges.h"

namespace skua::repair {
namespace {

constexpr Work kWorkOfMove = 60;
constexpr float kPriceOfOldMove = 0.1F;

ground::ActionId action_in(dynamics::Move move) {
  return dynamics::action_of(move).value();
}

}  // namespace

Deviations::Deviations(const model::Grounding& source, const pddl::Plan& old, std::uint64_t seed,
                       const Budget& budget)
    : source_(source),
      system_(source.make_system(source.form.delta, model::Symmetries::kept, budget)),
      store_(*source.compiled, search::Keys::rounded, budget),
      cursor_(system_->make_cursor(store_, budget)),
      graph_(source.tables->get<heuristics::SubgoalGraph>(*source.compiled, budget)),
      relaxation_(*graph_, heuristics::Subgoaling::Mode::additive, source.form.delta),
      walk_(*graph_),
      random_(seed),
      prices_(task_.actions.size(), 1) {
  for (const ground::Operator& action : task_.actions) {
    using Part = ground::Timing::Part;
    const Part part = action.timing ? task_.timing_of(action).part : Part::instant;
    is_step_.add(part != Part::end && part != Part::timed && !lower::is_added(action.name));
  }
  read(old);
  if (!cursor_->go_to_start()) return;
  begin_route(store_.add_waypoint(cursor_->state(), search::kInitialState, Move::wait),
              {std::vector(old_.size(), Use::due), 0, old.steps.size()});
  end_route(0);
}

void Deviations::read(const pddl::Plan& old) {
  const ground::PlanActions actions(task_, old);
  // Timed effects and ends go first in an instant.
  for (const ground::ActionId timed : actions.timed) {
    const std::optional<ground::ExpressionId> time = task_.timing_of(task_.actions[timed]).shortest;
    const double at = time ? task_.formulas.constant_value(*time).value_or(0) : 0;
    if (at <= old.end_time.value_or(pddl::last_end_of(old))) old_.push_back({{timed}, at, false});
  }
  for (std::size_t i = 0; i < old.steps.size(); ++i)
    old_.push_back({actions.steps[i].ends,
                    pddl::round_time(old.steps[i].time + old.steps[i].duration.value_or(0)), false});
  for (std::size_t i = 0; i < old.steps.size(); ++i)
    old_.push_back({actions.steps[i].starts, old.steps[i].time, true});
  std::erase_if(old_, [](const OldMove& move) { return move.forms.empty(); });
  std::ranges::stable_sort(old_, {}, &OldMove::time);
  for (std::size_t place = 0; place < old_.size(); ++place) {
    for (const ground::ActionId form : old_[place].forms) places_[form].push_back(place);
  }
}

void Deviations::count(ground::ActionId action, Tally& tally) const {
  if (const auto known = places_.find(action); known != places_.end()) {
    for (const Use use : {Use::due, Use::passed_over}) {
      const auto place =
          std::ranges::find(known->second, use, [&](std::size_t each) { return tally.uses[each]; });
      if (place == known->second.end()) continue;
      tally.uses[*place] = Use::made;
      tally.unmade -= old_[*place].is_step ? 1 : 0;
      return;
    }
  }
  tally.added += is_step_[action] ? 1 : 0;
}

bool Deviations::take(ground::ActionId action) {
  work_ += 3;
  if (!cursor_->step(dynamics::move_of(action))) return false;
  work_ += kWorkOfMove;
  route_.moves.push_back(dynamics::move_of(action));
  count(action, tally_);
  if (tally_.added + tally_.unmade < fewest_ && cursor_->is_goal()) {
    fewest_ = tally_.added + tally_.unmade;
    found_ = route_;
  }
  return true;
}

/// From the state at the cursor. Unless it is infinite, the relaxed plan has been traced.
double Deviations::estimate(heuristics::NodeId subgoal) {
  for (const auto& [action, places] : places_) {
    const bool is_left =
        std::ranges::any_of(places, [&](std::size_t place) { return tally_.uses[place] != Use::made; });
    prices_[action] = is_left ? kPriceOfOldMove : 1;
  }
  relaxation_.weigh(prices_, 0);
  work_ += graph_->nodes.size() + graph_->achievers.size() + 5 * old_.size();
  const heuristics::Path* path = task_.windows.empty() ? nullptr : cursor_->path();
  return relaxation_.estimate(subgoal, state(), path) < heuristics::kDeadEnd ? relaxation_.trace_plan(subgoal)
                                                                             : HUGE_VAL;
}

void Deviations::begin_route(search::StateId from, const Tally& tally) {
  cursor_->go_to(from, std::nullopt);
  route_ = {from, tally};
  tally_ = tally;
  work_ += 200 + 3 * old_.size();
}

/// Always with the first old move that can be made.
void Deviations::follow_old_plan() {
  std::size_t first = 0;
  std::size_t furthest = 0;
  for (std::size_t place = 0; place < old_.size(); ++place) {
    if (tally_.uses[place] != Use::due) {
      first += place == first ? 1 : 0;
    } else if (std::ranges::any_of(old_[place].forms, [&](ground::ActionId form) { return take(form); })) {
      work_ += (place - first) / 4;
      place = first - 1;
    } else if (place >= furthest) {
      furthest = place + 1;
      if (route_.blocks.empty() || route_.blocks.back() != route_.moves.size())
        route_.blocks.push_back(route_.moves.size());
    }
  }
}

void Deviations::end_route(double rank_before) {
  constexpr double kWeightOfEstimate = 2;
  constexpr double kPenaltyOfDeadEnd = 3;
  route_.own_moves = route_.moves.size();
  follow_old_plan();
  if (tally_.added >= fewest_) return;
  const std::uint64_t key = mix_hash(store_.hash(cursor_->state()), tally_.unmade);
  const auto [known, is_new] = fewest_added_.try_emplace(key, tally_.added);
  if (!is_new && known->second <= tally_.added) return;
  known->second = tally_.added;
  const double left = estimate(graph_->goal);
  route_.rank = std::isfinite(left)
                    ? static_cast<double>(tally_.added + tally_.unmade) + kWeightOfEstimate * left
                    : rank_before + kPenaltyOfDeadEnd;
  queue_.push({route_.rank, routes_.size()});
  routes_.push_back(std::move(route_));
}

/// Its end and its first block are the likeliest places to leave it.
void Deviations::open(std::size_t number) {
  Route& route = routes_[number];
  route.states = {route.from};
  cursor_->go_to(route.from, std::nullopt);
  for (const Move move : route.moves) {
    cursor_->step(move);
    route.states.push_back(store_.add_waypoint(cursor_->state(), route.states.back(), move));
  }
  work_ += 2 * kWorkOfMove * route.moves.size();
  for (std::size_t place = std::min<std::size_t>(route.own_moves, 1); place <= route.moves.size(); ++place) {
    const auto block = std::ranges::find(route.blocks, place);
    const bool is_likely = place == route.moves.size() || (place > 0 && place == route.own_moves) ||
                           (block != route.blocks.end() && block == route.blocks.begin());
    const double penalty = block != route.blocks.end() ? random_.between(0, 1) : random_.between(0.5, 3);
    queue_.push({route.rank + (is_likely ? 0 : penalty), number, place});
  }
}

void Deviations::leave(const Entry& entry) {
  constexpr double kPenaltyOfUnsuggested = 4;
  const Route& route = routes_[entry.route];
  const std::size_t place = entry.place.value();
  const search::StateId from = route.states[place];
  Tally tally = route.tally;
  for (const Move move : std::span(route.moves).first(place)) count(action_in(move), tally);
  if (tally.added >= fewest_) return;
  std::optional<Move> next;
  if (place < route.moves.size()) next = route.moves[place];

  begin_route(from, tally);
  std::vector<Move> moves;
  cursor_->list_moves(search::Waits::short_only, moves);
  std::erase(moves, next);
  // It may head for the goal, or for the first old move that is still due.
  std::vector<heuristics::NodeId> subgoals{graph_->goal};
  const auto due = std::ranges::find(tally.uses, Use::due);
  if (due != tally.uses.end() && std::ranges::count(route.blocks, place) > 0) {
    const ground::ActionId blocked = old_[static_cast<std::size_t>(due - tally.uses.begin())].forms.front();
    const std::vector<heuristics::AchieverId>& parts =
        graph_->sources[static_cast<heuristics::SourceId>(blocked)].achievers;
    if (!parts.empty()) subgoals.push_back(graph_->achievers[parts.front()].condition);
  }
  std::vector<Move> chosen = entry.tries_all ? moves : std::vector<Move>();
  for (const heuristics::NodeId subgoal : std::span(subgoals).first(entry.tries_all ? 0 : subgoals.size())) {
    begin_route(from, tally);
    if (!std::isfinite(estimate(subgoal))) continue;
    std::ranges::copy_if(moves, std::back_inserter(chosen),
                         [&](Move move) { return relaxation_.is_helpful(action_in(move)); });
    if (next && subgoal == graph_->goal) continue;
    walk_.run(relaxation_, *this);
    if (route_.moves.size() > 1) end_route(entry.rank);
  }
  sort_unique(chosen);
  for (const Move move : chosen) {
    begin_route(from, tally);
    if (take(action_in(move))) end_route(entry.rank);
  }
  if (entry.tries_all) return;
  queue_.push({entry.rank + kPenaltyOfUnsuggested, entry.route, place, true});
  if (!next || place < route.own_moves) return;
  const std::vector<std::size_t>& places = places_.at(action_in(*next));
  const auto own = std::ranges::find(places, Use::due, [&](std::size_t each) { return tally.uses[each]; });
  if (own == places.end() || !old_[*own].is_step) return;
  tally.uses[*own] = Use::passed_over;
  begin_route(from, tally);
  end_route(entry.rank);
}

bool Deviations::step() {
  if (queue_.empty()) return false;
  const Entry entry = queue_.top();
  queue_.pop();
  work_ += 50;
  entry.place ? leave(entry) : open(entry.route);
  return true;
}

std::optional<pddl::Plan> Deviations::take_plan() {
  if (!found_) return std::nullopt;
  const Route route = *std::exchange(found_, std::nullopt);
  search::StateId end = route.from;
  cursor_->go_to(end, std::nullopt);
  for (const Move move : route.moves) {
    cursor_->step(move);
    end = store_.add_waypoint(cursor_->state(), end, move);
  }
  std::vector<search::Edge> path;
  store_.path_to(end, path);
  return source_.raise(cursor_->plan_along(path));
}

}  // namespace skua::repair
