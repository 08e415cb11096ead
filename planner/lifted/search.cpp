#include "planner/lifted/search.h"

#include <algorithm>
#include <numeric>

namespace skua::lifted {
namespace {

constexpr std::int64_t kBoost = 200;
constexpr double kFirstMatches = 2000;
constexpr double kWorkPerMatch = 500;

}  // namespace

Search::Search(World& world, Relaxation& relaxation, const Round& round, Tally& tally)
    : world_(world),
      relaxation_(relaxation),
      round_(round),
      tally_(tally),
      space_(world, round.rival.has_value()) {
  if (round.seed) random_.emplace(*round.seed);
  if (round.rival && round.rival->first > space_[kRoot].cost)
    price_ = static_cast<double>(round.rival->second) / (round.rival->first - space_[kRoot].cost);
  tally_.gained_at = world_.tables.work;
  push(kRoot, 0, Width::one);
}

// With time, the cost of a sequence is not that of its schedule.
bool Search::is_pruned(const Summary& state) const {
  if (world_.task.source->has_time()) return false;
  return state.time > round_.horizon.value_or(HUGE_VAL) ||
         (price_ > 0 && round_.rival && state.cost >= round_.rival->first - pddl::kTolerance);
}

void Search::push(NodeId node, float estimate, Width width, std::optional<double> merit) {
  constexpr double kDigit = 1e6;
  if (index(node) >= visits_.size()) {
    tally_.stored += space_.size() - visits_.size();
    visits_.resize(space_.size());
  }
  Visit& visit = visits_[index(node)];
  const Summary& state = space_[node];
  if (is_pruned(state) || visit.scans == kClosed) return;
  visit.estimate = estimate;
  if (state.unmet_goals == 0 && visit.scans == 0 && (!found_ || space_.depth(node) < space_.depth(*found_)))
    found_ = node;
  const auto add = [&](QueueKind kind, double key) {
    queues_[kind].entries.push({key, pushed_++, node, visit.scans});
    world_.tables.work += 6;
  };
  const int rescans = std::max(0, visit.scans - 1);
  if (round_.is_guided) {
    const double past =
        price_ > 0 && !spreads_work() ? price_ * (state.cost - space_[kRoot].cost) / round_.weight : 0;
    const double key = static_cast<double>(estimate) + rescans + (std::isfinite(past) ? past : 0);
    add(by_estimate, key);
    if (merit) add(preferred_by_estimate, key - *merit / 8);
  }
  if (round_.rival) return;
  const double last =
      std::min<double>(round_.is_guided ? estimate : static_cast<float>(space_.depth(node)), kDigit - 1);
  const double breadth = static_cast<double>(width) + rescans;
  const double key = (breadth * kDigit + state.unmet_goals) * kDigit + last;
  add(by_width, key);
  if (merit) add(preferred_by_width, key);
  if (!round_.is_guided) add(by_estimate, (3.0 * state.unmet_goals + breadth) * kDigit + last);
}

std::optional<NodeId> Search::pop() {
  while (true) {
    Queue* next = nullptr;
    for (Queue& queue : queues_) {
      if (!queue.entries.empty() && (next == nullptr || queue.turns < next->turns)) next = &queue;
    }
    if (next == nullptr) return std::nullopt;
    const Entry entry = next->entries.top();
    next->entries.pop();
    world_.tables.work += 20;
    if (entry.scans != visits_[index(entry.node)].scans) continue;
    ++next->turns;
    return entry.node;
  }
}

void Search::note_progress(NodeId node) {
  const float estimate = visits_[index(node)].estimate;
  if (estimate >= least_estimate_ && space_[node].unmet_goals >= least_unmet_) return;
  least_estimate_ = std::min(least_estimate_, estimate);
  least_unmet_ = std::min(least_unmet_, space_[node].unmet_goals);
  tally_.gained_at = world_.tables.work;
  const std::int64_t turns = std::min(queues_[by_estimate].turns, queues_[by_width].turns) - kBoost;
  for (const QueueKind kind : {preferred_by_estimate, preferred_by_width})
    queues_[kind].turns = std::min(queues_[kind].turns, turns);
}

void Search::mark_first_plan() {
  for (const Subgoal& subgoal : plan_.subgoals) {
    if (subgoal.role == Symbol::Role::fact && subgoal.cost > 0)
      space_.mark(world_.tables.intern(subgoal.relation, subgoal.objects));
  }
}

void Search::order_goals() {
  agenda_.resize(world_.task.goals.size());
  std::iota(agenda_.begin(), agenda_.end(), 0);
  for (std::size_t i = 1; random_ && i < agenda_.size(); ++i)
    std::swap(agenda_[i], agenda_[random_->below(i + 1)]);
  if (round_.walk == Walk::at_random) return;
  std::ranges::stable_sort(agenda_, {}, [&](std::size_t goal) { return plan_.subgoals[goal].cost; });
  if (round_.walk == Walk::dearest_first) std::ranges::reverse(agenda_);
}

void Search::follow_plan(NodeId node) {
  constexpr std::size_t kMostPreferred = 200;
  constexpr double kMeritOfWalk = 16;
  const float estimate = visits_[index(node)].estimate;
  Pursuit pursuit(space_, plan_, price_, random_ ? &*random_ : nullptr);
  const std::size_t most = space_.size() + kMostPreferred;
  for (const Subgoal& subgoal : plan_.subgoals) {
    if (subgoal.cost == 0 || space_.size() >= most) continue;
    for (const auto [step, merit] : pursuit.find_achievers(subgoal)) {
      space_.preview(pursuit.steps[step]);
      const std::optional<NodeId> known = space_.find_next();
      if (known && visits_[index(*known)].scans > 0) continue;
      const Width width = novelty_.note_next();
      push(known ? *known : space_.add_next(pursuit.steps[step]), estimate, width, merit);
    }
  }
  if (round_.walk == Walk::none || found_) return;
  const std::size_t first = space_.size();
  if (node == kRoot || round_.walk != Walk::dearest_first) order_goals();
  std::span<const std::size_t> goals = agenda_;
  // Who is free changes with each goal.
  if (spreads_work()) {
    const auto unmet =
        std::ranges::find_if(goals, [&](std::size_t goal) { return !world_.holds(world_.task.goals[goal]); });
    goals = {unmet, unmet != goals.end() ? 1U : 0U};
  }
  const NodeId end = pursuit.walk(goals, round_.walk == Walk::dearest_first);
  for (std::size_t passed = first; passed < space_.size(); ++passed)
    push(NodeId(passed), estimate, Width::more);
  // Each step of the walk is taken for one less to go.
  const double steps = static_cast<double>(space_.depth(end)) - space_.depth(node);
  if (visits_[index(end)].scans == 0)
    push(end, static_cast<float>(std::max(0.0, estimate - std::max(0.0, steps))), Width::one, kMeritOfWalk);
  space_.go_to(node);
}

/// Returns whether it has stored all of the action's successors.
bool Search::scan(NodeId node, const Schema& action) {
  const Visit visit = visits_[index(node)];
  const double most = kFirstMatches * std::pow(4, std::max(0, visit.scans - 1));
  const double deadline = static_cast<double>(world_.tables.work) + most * kWorkPerMatch;
  matches_.clear();
  const auto on_match = [&] {
    matches_.add(action, world_.join.binding);
    return static_cast<double>(matches_.size()) < most;
  };
  bool is_whole = world_.join.for_each(
      action, action.precondition, 0, action.decisive, on_match,
      deadline < static_cast<double>(kNoDeadline) ? static_cast<Work>(deadline) : kNoDeadline);
  for (std::size_t i = 0; i < matches_.size(); ++i) {
    if (!space_.preview(matches_[i]) || is_pruned(space_.next) || space_.find_next()) continue;
    const Width width = novelty_.note_next();
    const bool is_due =
        width != Width::more || visit.scans > 0 || space_.next.unmet_goals < space_[node].unmet_goals;
    if (is_due) push(space_.add_next(matches_[i]), visit.estimate, width);
    is_whole &= is_due;
  }
  return is_whole;
}

void Search::expand(NodeId node) {
  space_.go_to(node);
  if (visits_[index(node)].scans == 0) {
    ++tally_.expanded;
    if (round_.is_guided || node == kRoot) {
      const Bias bias{random_ ? &*random_ : nullptr,
                      spreads_work() ? space_.find_delays() : std::vector<double>()};
      if (!relaxation_.find_plan(plan_, bias)) {
        visits_[index(node)].scans = kClosed;
        is_root_dead_end_ = node == kRoot;
        return;
      }
      // The relaxation does not see every goal.
      visits_[index(node)].estimate =
          static_cast<float>(std::max<double>(plan_.length, space_[node].unmet_goals));
    }
    if (node == kRoot) mark_first_plan();
    note_progress(node);
    if (round_.is_guided) follow_plan(node);
  }
  if (!round_.is_guided) novelty_.choose_partners();
  bool is_whole = !found_;
  for (const Schema& action : world_.task.actions) is_whole &= !found_ && scan(node, action);
  Visit& visit = visits_[index(node)];
  visit.scans = is_whole ? kClosed : static_cast<std::uint8_t>(visit.scans + 1);
  push(node, visit.estimate, Width::more);
}

Progress Search::step() {
  if (!found_) {
    const std::optional<NodeId> node = pop();
    if (!node) return Progress::exhausted;
    expand(*node);
  }
  tally_.bytes = std::max(tally_.bytes, space_.bytes());
  return found_ ? Progress::found : Progress::searching;
}

StepList Search::take_path() {
  return_to_root();
  return space_.path_to(std::exchange(found_, std::nullopt).value_or(kRoot));
}

}  // namespace skua::lifted
