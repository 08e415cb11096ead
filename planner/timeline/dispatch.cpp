#include "planner/timeline/dispatch.h"

#include <algorithm>
#include <map>

namespace skua::timeline {
namespace {

/// A deadline that a step puts off comes back, but two goals may also undo each other without end.
constexpr int kMostTimesTaken = 30;

}  // namespace

Dispatch::Dispatch(Builder& builder, Random& random)
    : builder_(builder),
      schedule_(builder.schedule),
      task_(schedule_.task),
      random_(random),
      standings_(task_.goals.size()) {
  for (const GoalId goal : task_.goals.ids()) standings_[goal].holds_at_first = !is_open(goal);
}

void Dispatch::begin(const Policy& policy) {
  policy_ = policy;
  builder_.weights = policy.weights;
  supply_.further_tries = policy.further_tries;
  given_up_.reset();
  for (Standing& standing : standings_) standing.times_taken = 0;
}

std::size_t Dispatch::count_open() {
  // The goals that come last are undone by progress on the others, so they count only after those.
  std::size_t count = 0;
  std::size_t parking = 0;
  for (const GoalId goal : task_.goals.ids())
    (standings_[goal].holds_at_first ? parking : count) += is_open(goal) ? 1 : 0;
  return count > 0 ? count + task_.goals.size() : parking;
}

void Dispatch::hasten(GoalId goal) {
  for (Standing& standing : standings_) standing.head_start *= 0.9;
  standings_[goal].head_start += task_.usual_duration * random_.between(0, 2);
}

Step Dispatch::probe_of(GoalId goal) const {
  return {.action = task_.goals[goal].probe, .goal = goal};
}

bool Dispatch::is_open(GoalId goal) {
  const Action& probe = task_.actions[task_.goals[goal].probe];
  Standing& standing = standings_[goal];
  schedule_.dynamics.work += 2;
  if (standing.times_taken >= kMostTimesTaken) return false;
  const auto version = [&] {
    std::size_t sum = 0;
    for (const Part& part : probe.parts) sum += schedule_.track(part.subsystem).version();
    return sum;
  };
  Step step = probe_of(goal);
  step.start = schedule_.horizon();
  if (!probe.parts.empty() &&
      (version() != standing.version || (!standing.violation && standing.horizon < step.start))) {
    for (const Part& part : probe.parts)
      step.start = std::max(step.start, schedule_.track(part.subsystem).last_time());
    schedule_.put(step);
    const std::vector<Margin> violations = schedule_.violations();
    standing.violation = violations.empty() ? std::nullopt : std::optional(violations.front());
    const bool flows = std::ranges::any_of(
        probe.parts, [&](const Part& part) { return task_.subsystems[part.subsystem].minds_time(); });
    schedule_.truncate(schedule_.steps().size() - 1);
    standing.version = version();
    standing.horizon = flows ? step.start : HUGE_VAL;
  }
  return standing.violation ||
         std::ranges::any_of(task_.rules[rule_of(step.action)].needs, [&](Literal need) {
           return !task_.literals[need].emerges_in && !schedule_.provides(need);
         });
}

/// What held at first is undone by the work on other goals, so it comes last unless it must hold all the
/// while.
bool Dispatch::can_wait(GoalId goal) const {
  const Standing& standing = standings_[goal];
  return task_.goals[goal].is_parking ||
         (standing.holds_at_first && standing.violation && !standing.violation->is_invariant);
}

std::pair<double, double> Dispatch::estimate(GoalId goal) {
  const Relaxation::Label label = builder_.relaxation.label_of(rule_of(task_.goals[goal].probe));
  const std::optional<Margin>& violation = standings_[goal].violation;
  if (!violation || label.price == HUGE_VAL || label.cost > 0)
    return {label.price - builder_.weights.bulk * task_.usual_price * label.bulk, label.deadline};
  // Only a condition that must always hold has a time of its own.
  const double deadline = violation->is_invariant ? violation->time : HUGE_VAL;
  Relaxation::Label best;
  for (const auto& [rule, remoteness] : builder_.suppliers.of(violation->condition)) {
    const Relaxation::Label each = builder_.relaxation.label_of(rule, best.price);
    if (each.price < best.price && (remoteness == 0 || best.price == HUGE_VAL)) best = each;
  }
  return {best.price == HUGE_VAL ? label.price : best.price, std::min(deadline, best.deadline)};
}

GoalId Dispatch::choose_from(const std::vector<GoalId>& open) {
  GoalId chosen = open.front();
  std::vector<RuleId> targets;
  for (const GoalId goal : open) {
    targets.push_back(rule_of(task_.goals[goal].probe));
    if (!standings_[goal].violation) continue;
    for (const Supplier& each : builder_.suppliers.of(standings_[goal].violation->condition))
      targets.push_back(each.rule);
  }
  builder_.relaxation.explore(targets, builder_.weights);
  std::vector<std::pair<double, double>> estimates;
  double last_deadline = schedule_.horizon();
  for (const GoalId goal : open) {
    const double deadline = estimates.emplace_back(estimate(goal)).second;
    if (deadline < HUGE_VAL) last_deadline = std::max(last_deadline, deadline);
  }
  double least = HUGE_VAL;
  for (std::size_t i = 0; i < open.size(); ++i) {
    const auto [price, deadline] = estimates[i];
    const double rank = price + task_.usual_price * (policy_.urgency * std::min(deadline, last_deadline) -
                                                     (policy_.urgency + policy_.weights.time) *
                                                         standings_[open[i]].head_start);
    if (price == HUGE_VAL && random_.chance(0.5)) std::tie(least, chosen) = std::pair(-HUGE_VAL, open[i]);
    if (rank < least) std::tie(least, chosen) = std::pair(rank, open[i]);
  }
  return chosen;
}

std::optional<GoalId> Dispatch::take_next(bool takes_parking) {
  std::vector<GoalId> open;
  for (const bool is_parking : {false, true}) {
    if (!open.empty() || (is_parking && !takes_parking)) break;
    for (const GoalId goal : task_.goals.ids()) {
      if ((is_parking || !task_.goals[goal].is_parking) && is_open(goal) && is_parking == can_wait(goal))
        open.push_back(goal);
    }
  }
  if (open.empty()) return std::nullopt;
  const GoalId chosen = open.size() > 1 && !can_wait(open.front()) ? choose_from(open) : open.front();
  if (!take(chosen)) given_up_ = chosen;
  return chosen;
}

std::optional<pddl::ObjectId> Dispatch::agent_of(std::span<const Step> steps, std::optional<GoalId> goal) {
  std::map<pddl::ObjectId, double> counts;
  for (const Step& step : steps) {
    double weight = 1;
    // An agent is mostly the first argument.
    for (const pddl::ObjectId object : task_.actions[step.action].arguments)
      counts[object] += std::exchange(weight, 0.6) * random_.between(0.5, 1);
  }
  for (const pddl::ObjectId object : builder_.weights.shunned) counts.erase(object);
  if (goal) {
    for (const pddl::ObjectId object : task_.goals[*goal].objects) counts.erase(object);
  }
  if (counts.empty()) return std::nullopt;
  return std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })->first;
}

bool Dispatch::settle() {
  return supply_.settle(patience, has_finished_ ? 2 : 6);
}

/// Also makes sure, under such a policy, that what it has undone can be put right afterwards. The steps that
/// would do so are dropped again, since the next goal may have other use for their agents.
bool Dispatch::reach(GoalId goal) {
  const std::size_t count = schedule_.steps().size();
  if (!builder_.perform(probe_of(goal))) return false;
  builder_.close_gaps(count);
  if (!settle()) return false;
  if (!policy_.keeps_way_back || task_.goals[goal].is_parking) return true;
  for (const GoalId other : task_.goals.ids()) {
    if (!standings_[other].holds_at_first || !task_.goals[other].is_parking || !is_open(other)) continue;
    const auto is_concerned = [&](const Step& step) {
      return step.goal == goal &&
             std::ranges::find_first_of(task_.actions[step.action].arguments, task_.goals[other].objects) !=
                 task_.actions[step.action].arguments.end();
    };
    if (std::ranges::any_of(schedule_.steps(), is_concerned) &&
        !(builder_.perform(probe_of(other)) && settle()))
      return false;
  }
  std::size_t kept = schedule_.steps().size();
  while (kept > 0 && schedule_.steps()[kept - 1].action != task_.goals[goal].probe) --kept;
  schedule_.truncate(kept);
  return settle();
}

/// After a failure, an object of the first violation. Otherwise the one that did the work.
std::optional<pddl::ObjectId> Dispatch::choose_to_shun(GoalId goal, std::size_t front) {
  const std::vector<Margin> violations = schedule_.violations();
  std::vector<Variable> lacking;
  if (!violations.empty() && random_.chance(0.7))
    add_variables(task_.formulas, violations.front().condition, lacking);
  for (const Variable variable : lacking) {
    for (const pddl::ObjectId object : task_.names[variable].arguments) {
      if (std::ranges::count(task_.goals[goal].objects, object) +
              std::ranges::count(builder_.weights.shunned, object) ==
          0)
        return object;
    }
  }
  Steps own;
  std::ranges::copy_if(Group(schedule_.steps()).subspan(front), std::back_inserter(own),
                       [&](const Step& step) { return step.goal == goal; });
  return agent_of(own, goal);
}

bool Dispatch::take(GoalId goal) {
  constexpr int kMostAttempts = 4;
  ++standings_[goal].times_taken;
  const Steps before = schedule_.steps();
  schedule_.dynamics.work += 2 * before.size();
  const Weights weights = builder_.weights;
  const Work began_at = schedule_.dynamics.work;
  std::optional<Steps> best;
  double best_price = HUGE_VAL;
  for (int attempt = 0, left = policy_.alternatives; attempt < kMostAttempts + policy_.alternatives;
       ++attempt) {
    if (const double price = reach(goal) ? builder_.price() : HUGE_VAL; price < best_price)
      std::tie(best_price, best) = std::pair(price, schedule_.steps());
    const std::size_t front = common_front(schedule_.steps(), before);
    if ((best && left-- == 0) || front == schedule_.steps().size()) break;
    if (attempt > 0 && schedule_.dynamics.work - began_at > 4 * patience) break;
    const std::optional<pddl::ObjectId> shunned = choose_to_shun(goal, front);
    schedule_.restore(before, front);
    if (!shunned && (best || attempt > 1)) break;
    // Without one, chance decides between like objects, and may take another for each step.
    if (shunned && (best || attempt % 3 != 2)) builder_.weights.shunned.push_back(*shunned);
    if (best) continue;
    if (attempt % 3 == 2) builder_.weights.shunned = weights.shunned;
    builder_.weights.noise = std::max(weights.noise, 0.1 * attempt + (shunned && attempt % 3 != 2 ? 0 : 1));
    builder_.weights.seed = random_.below(SIZE_MAX);
  }
  builder_.weights = weights;
  const Steps& outcome = best ? *best : before;
  schedule_.restore(outcome, common_front(schedule_.steps(), outcome));
  return best.has_value();
}

bool Dispatch::finish() {
  const bool is_whole = builder_.perform({.action = task_.end}) && settle();
  has_finished_ |= is_whole;
  return is_whole;
}

}  // namespace skua::timeline
