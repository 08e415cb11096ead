#include "planner/improve/replayer.h"

#include <algorithm>

#include "planner/heuristics/cost_model.h"

namespace skua::improve {

using dynamics::Watch;
using ground::ActionId;

Replayer::Replayer(const dynamics::CompiledTask& task, const pddl::TimeModel& time,
                   std::optional<double> horizon, const Budget& budget)
    : task_(task),
      time_(time),
      simulator_(task, time, horizon, budget),
      poller_(budget),
      cost_never_falls_(heuristics::CostModel(task.source).never_falls()) {}

bool Replayer::adopt(const Course& course) {
  if (!simulator_.reset()) return false;
  first_cost_ = cost_so_far(simulator_, 0);
  std::vector<WantedStep> skeleton;
  std::vector<dynamics::Word> states;
  const auto keep_state = [&] {
    states.insert(states.end(), simulator_.state().words(), simulator_.state().words() + task_.layout.words);
  };
  keep_state();
  const double moment = time_.is_discrete() ? time_.delta : 3 * time_.epsilon;
  for (const dynamics::Step& step : course.steps) {
    poller_.tick();
    const bool has_waited =
        task_.source.has_time && step.time - moment >= simulator_.time() - pddl::kTimeTolerance;
    if (has_waited && step.time - moment > simulator_.time() + pddl::kTimeTolerance &&
        !simulator_.wait_until(step.time - moment, Watch::nothing))
      return false;
    skeleton.push_back({step, !has_waited || !simulator_.is_applicable(step.action)});
    if (!dynamics::take(simulator_, step)) return false;
    keep_state();
  }
  work_ += states.size() / 4;
  course_ = course;
  skeleton_ = std::move(skeleton);
  states_ = std::move(states);
  return true;
}

std::vector<ActionId> Replayer::applicable_at(double time) {
  simulator_.load(state_after(static_cast<std::size_t>(
      std::ranges::lower_bound(skeleton_, time, {}, &WantedStep::time) - skeleton_.begin())));
  std::vector<ActionId> actions;
  work_ += 20 + task_.actions.size() / 4;
  if (!task_.source.has_time || time <= simulator_.time() || simulator_.wait_until(time, Watch::nothing))
    simulator_.find_applicable(actions);
  return actions;
}

bool Replayer::have_one_subject(ActionId a, ActionId b) const {
  const pddl::Binding& first = task_.source.actions[a].arguments;
  const pddl::Binding& second = task_.source.actions[b].arguments;
  return first.empty() || second.empty() ? first == second : first.front() == second.front();
}

std::optional<std::size_t> Replayer::likeness(ActionId a, ActionId b) const {
  const ground::Operator& first = task_.source.actions[a];
  const ground::Operator& second = task_.source.actions[b];
  if (first.role != second.role || first.name != second.name) return std::nullopt;
  std::size_t shared = 0;
  for (std::size_t i = 0; i < first.arguments.size(); ++i)
    shared += first.arguments[i] == second.arguments[i] ? 1 : 0;
  return shared;
}

double Replayer::price_of_step() const {
  constexpr double kShareOfCost = 4e-5;
  return task_.source.has_time ? kShareOfCost * std::abs(course_.cost) : 0;
}

double Replayer::bound() const {
  return course_.cost + task_.source.cost_tolerance + 2 * price_of_step();
}

bool Replayer::is_due(const WantedStep& wanted) const {
  return !task_.source.has_time || wanted.time <= simulator_.time() + pddl::kTimeTolerance;
}

std::optional<ActionId> Replayer::action_for(const WantedStep& wanted) {
  work_ += 2;
  if (simulator_.is_applicable(wanted.action)) return wanted.action;
  if (!repairs_.varies || !is_due(wanted)) return std::nullopt;
  simulator_.find_applicable(applicable_);
  work_ += applicable_.size() + task_.actions.size() / 8;
  std::optional<ActionId> likest;
  std::size_t most = 0;
  for (const ActionId other : applicable_) {
    const std::size_t shared = likeness(wanted.action, other).value_or(0);
    // An action on another subject would more likely take the place of another step.
    const bool may_stand_in = have_one_subject(wanted.action, other) || !repairs_.waits;
    if (shared <= most || !may_stand_in) continue;
    most = shared;
    likest = other;
  }
  return likest;
}

bool Replayer::take(ActionId action) {
  work_ += 4;
  if (!simulator_.make(dynamics::move_of(action))) return false;
  steps_.push_back(
      {task_.source.has_time ? simulator_.time() : static_cast<double>(steps_.size() + 1), action});
  return true;
}

void Replayer::slide(const WantedStep& followed) {
  const double delay = simulator_.time() - followed.time;
  if (!repairs_.slides || !task_.source.has_time || std::abs(delay) <= pddl::kTimeTolerance) return;
  for (WantedStep& wanted : pending_) {
    if (wanted.time >= followed.time && have_one_subject(wanted.action, followed.action))
      wanted.time = pddl::round_time(wanted.time + delay);
  }
  std::ranges::stable_sort(pending_, std::greater<>(), &WantedStep::time);
  work_ += 2 * pending_.size();
}

std::optional<bool> Replayer::follow_due_step() {
  is_blocked_ = false;
  const std::optional<dynamics::Step> forced = simulator_.next_forced_end();
  if (forced && is_due({*forced}) && simulator_.is_applicable(forced->action)) {
    const auto own = std::find_if(pending_.rbegin(), pending_.rend(),
                                  [&](const WantedStep& wanted) { return wanted.action == forced->action; });
    if (own != pending_.rend()) pending_.erase(own.base() - 1);
    return take(forced->action) ? std::optional(true) : std::nullopt;
  }
  for (std::size_t place = pending_.size(); place-- > 0;) {
    const WantedStep wanted = pending_[place];
    if (!is_due(wanted) && !(repairs_.hurries && wanted.is_prompt)) break;
    const std::optional<ActionId> action = action_for(wanted);
    if (action || (is_due(wanted) && !repairs_.waits))
      pending_.erase(pending_.begin() + static_cast<std::ptrdiff_t>(place));
    if (action) {
      if (!take(*action)) return std::nullopt;
      slide(wanted);
      return true;
    }
    is_blocked_ |= repairs_.waits || !is_due(wanted);
    if (!is_due(wanted)) break;
  }
  return false;
}

bool Replayer::wait(double end_time) {
  if (!task_.source.has_time) return false;
  const auto next = std::find_if(pending_.rbegin(), pending_.rend(),
                                 [&](const WantedStep& wanted) { return !is_due(wanted); });
  const bool is_last = next == pending_.rend();
  // A plan whose cost is not its length may well take longer than the one that it comes from.
  double until = is_last ? time_.delta * std::ceil(2 * course_.end_time / time_.delta + 8) : next->time;
  if (!cost_never_falls_ && end_time > simulator_.time() + pddl::kTimeTolerance)
    until = std::min(until, end_time);
  if (const std::optional<dynamics::Step> forced = simulator_.next_forced_end())
    until = std::min(until, forced->time);
  // Up to the old end first, where the bound on the cost may already end the replay.
  if (course_.end_time > simulator_.time() + pddl::kTimeTolerance) until = std::min(until, course_.end_time);
  return simulator_.wait_until(until, is_blocked_ || is_last ? Watch::decisions : Watch::nothing);
}

void Replayer::note_goal(std::optional<Course>& best) {
  if (!simulator_.is_goal()) return;
  const double cost = cost_so_far(simulator_, steps_.size());
  if (best ? cost >= best->cost - task_.source.cost_tolerance : cost > bound()) return;
  best = {steps_, task_.source.has_time ? simulator_.time() : static_cast<double>(steps_.size()), cost};
}

std::optional<Course> Replayer::play(std::vector<WantedStep> skeleton, Repairs repairs, double end_time) {
  std::ranges::stable_sort(skeleton, {}, &WantedStep::time);
  const auto same = static_cast<std::size_t>(
      std::ranges::mismatch(skeleton, skeleton_, std::equal_to<dynamics::Step>()).in1 - skeleton.begin());
  repairs_ = repairs;
  pending_.assign(skeleton.rbegin(), skeleton.rend() - static_cast<std::ptrdiff_t>(same));
  steps_.assign(course_.steps.begin(), course_.steps.begin() + static_cast<std::ptrdiff_t>(same));
  simulator_.load(state_after(same));
  work_ += 50 + 2 * skeleton.size();
  std::optional<Course> best;
  while (true) {
    poller_.tick();
    note_goal(best);
    if (cost_never_falls_ && (best || cost_so_far(simulator_, steps_.size()) > bound())) break;
    const std::optional<bool> has_stepped = follow_due_step();
    if (!has_stepped) break;
    if (*has_stepped) continue;
    const bool is_over = best && pending_.empty() && simulator_.time() >= end_time;
    if (is_over || !wait(end_time)) break;
  }
  return best;
}

}  // namespace skua::improve
