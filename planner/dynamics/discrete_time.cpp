#include "planner/dynamics/discrete_time.h"

namespace skua::dynamics {

bool DiscreteTime::begin() {
  const std::vector<ground::TimedOperator>& timed = task_.source.timed;
  return executor_.settle(task_.event_index) &&
         (timed.empty() || timed.front().time > 0 || executor_.perform(task_.timed.front()));
}

bool DiscreteTime::act_among_activities(ActionId id) {
  const bool is_end = task_.source.actions[id].role == ground::Operator::Role::end;
  if (is_end && machine_.holds(*task_.has_acted)) return false;
  machine_.set(*task_.has_acted, !is_end);
  const std::optional<ActionId> end = task_.instant_end(id, machine_);
  return perform(id) && (!end || (machine_.holds(task_.actions[*end].guard) && perform(*end)));
}

bool DiscreteTime::is_idle() const {
  return rates_.size() == 1 && !task_.source.timed.empty() &&
         machine_[clock_] < task_.source.timed.back().time &&
         !(task_.unsettled && machine_.holds(*task_.unsettled));
}

bool DiscreteTime::activities_allow(double& until) {
  for (const CompiledActivity& activity : task_.activities) {
    if (!machine_.holds(activity.running)) continue;
    const double elapsed = machine_[activity.elapsed];
    if (elapsed == 0 ? !machine_.closure_holds(activity.invariant.source)
                     : !machine_.holds(activity.invariant))
      return false;
    if (activity.longest)
      until = std::min(until,
                       pddl::round_time(machine_[clock_] + machine_.evaluate(*activity.longest) - elapsed));
  }
  return true;
}

bool DiscreteTime::invariants_survived() {
  return std::ranges::all_of(task_.activities, [&](const CompiledActivity& activity) {
    return !machine_.holds(activity.running) || machine_.closure_holds(activity.invariant.source);
  });
}

bool DiscreteTime::step(double until) {
  const double now = machine_[clock_];
  const std::vector<ground::TimedOperator>& timed = task_.source.timed;
  const auto next_timed = std::ranges::upper_bound(timed, now, {}, &ground::TimedOperator::time);
  if (next_timed != timed.end()) until = std::min(until, next_timed->time);
  if (!activities_allow(until) || until <= now + pddl::kTimeTolerance) return false;

  rates_.clear();
  task_.process_index.any_holding(machine_, [&](std::uint32_t id) {
    const CompiledProcess& process = task_.processes[ProcessId{id}];
    machine_.run(process.program);
    for (const CompiledRate& rate : process.rates.in(task_.rates))
      rates_.emplace_back(rate.target, machine_[rate.rate]);
    return false;
  });
  executor_.work += 8 + 2 * rates_.size() + task_.processes.size() * 3 / 4;
  if (rates_.empty() && !(task_.unsettled && machine_.holds(*task_.unsettled))) return false;

  const double span = pddl::round_time(pddl::time_between(now, until));
  bool finite = true;
  for (const auto& [target, rate] : rates_) {
    machine_.set(target, machine_[target] + span * rate);
    finite &= std::isfinite(machine_[target]);
  }
  machine_.set(clock_, until);
  if (task_.has_acted) machine_.set(*task_.has_acted, false);
  if (!finite || !invariants_survived() || !executor_.settle(task_.flowing_event_index) ||
      !machine_.holds(task_.constraint))
    return false;
  if (next_timed == timed.end() || next_timed->time != until) return true;
  return executor_.perform(task_.timed[static_cast<std::size_t>(next_timed - timed.begin())]) &&
         machine_.holds(task_.constraint);
}

}  // namespace skua::dynamics
