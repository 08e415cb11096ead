#include "planner/structure/route.h"

namespace skua::structure {

bool Driver::holds(ConditionId id) const {
  using Kind = ground::Condition::Kind;
  const ground::Condition& condition = fleet_.task.formulas[id];
  const auto holds_too = [&](ConditionId child) { return holds(child); };
  switch (condition.kind) {
    case Kind::all:
      return std::ranges::all_of(condition.children, holds_too);
    case Kind::any:
      return std::ranges::any_of(condition.children, holds_too);
    case Kind::literal:
      return (values_[ground::variable_of(condition.fact)] != 0) == condition.positive;
    case Kind::defined:
      return std::isnan(value(condition.term)) != condition.positive;
    case Kind::comparison:
      break;
  }
  return pddl::satisfies(condition.comparison, value(condition.term) - condition.bound, condition.tolerance);
}

bool Driver::holds(const Operation::Half& half) const {
  return std::ranges::all_of(half.needs,
                             [&](Literal need) {
                               return (values_[timeline::fact_of(need)] != 0) == timeline::truth_of(need);
                             }) &&
         std::ranges::all_of(half.checks, [&](ConditionId check) { return holds(check); });
}

void Driver::set(Variable variable, double value) {
  undoing_.emplace_back(variable, std::exchange(values_[variable], value));
}

void Driver::apply(const Operation::Half& half) {
  operands_.clear();
  for (const Change& change : half.changes) {
    if (change.condition == ground::kTrue || holds(change.condition))
      operands_.emplace_back(&change, value(change.value));
  }
  for (const Literal given : half.gives) set(timeline::fact_of(given), timeline::truth_of(given) ? 1 : 0);
  for (const auto& [change, operand] : operands_)
    set(change->target, pddl::apply(change->update, values_[change->target], operand));
  work += 1 + half.changes.size() + half.checks.size();
}

/// A rate is taken to stay as it is at the start.
bool Driver::carry_out(const Operation::Details& details, double duration) {
  values_[fleet_.task.duration] = duration;
  if (!holds(details.at[kStart])) return false;
  apply(details.at[kStart]);
  if (!holds(details.over_all)) return false;
  for (const timeline::Rate& rate : details.rates)
    set(rate.target, values_[rate.target] + duration * value(rate.value));
  if ((!details.rates.empty() && !holds(details.over_all)) || !holds(details.at[kEnd])) return false;
  apply(details.at[kEnd]);
  return true;
}

bool Driver::take(ActionId action) {
  const Operation& operation = fleet_.operations[action];
  double duration = operation.duration;
  const double start = earliest_in(operation.windows, totals_.end);
  is_late_ = std::isinf(start);
  work += 2;
  if (is_late_) return false;
  if (operation.details) {
    if (const auto shortest = fleet_.task.actions[action].bounds.shortest)
      duration = std::max(duration, value(*shortest));
    if (!carry_out(*operation.details, duration)) return false;
  }
  totals_.end = start + duration + fleet_.task.epsilon;
  totals_.busy += duration;
  totals_.effort += operation.effort;
  totals_.cost += operation.cost;
  if (steps_ != nullptr) steps_->push_back({.action = action, .duration = duration, .start = start});
  return true;
}

bool Driver::go_to(const Carrier& carrier, Place place) {
  is_late_ = std::isinf(carrier.distances->between(place_, place));
  while (place_ != place && !is_late_) {
    const Place next = carrier.distances->towards(place_, place);
    if (!take(carrier.roads[std::exchange(place_, next) * carrier.places + next])) return false;
  }
  return !is_late_;
}

bool Driver::make(const Carrier& carrier, const Stop& stop) {
  if (stop.arrivals.empty()) return go_to(carrier, stop.place) && take(stop.action);
  while (stop.arrivals[place_] == kNoAction) {
    is_late_ = place_ == stop.place || std::isinf(carrier.distances->between(place_, stop.place));
    if (is_late_ || !go_to(carrier, carrier.distances->towards(place_, stop.place))) return false;
  }
  return take(stop.arrivals[std::exchange(place_, stop.place)]);
}

std::optional<Driver::Failure> Driver::drive(VehicleId vehicle, Route& route) {
  const Carrier& carrier = fleet_.carriers[vehicle];
  for (; !undoing_.empty(); undoing_.pop_back()) values_[undoing_.back().first] = undoing_.back().second;
  place_ = carrier.start;
  totals_ = {};
  work += 5;
  for (std::size_t i = 0; i < route.visits.size(); ++i) {
    if (!make(carrier, fleet_.stops[route.visits[i].stop])) return Failure{i, is_late_};
    route.visits[i].leaves = totals_.end;
  }
  if (!go_to(carrier, carrier.finish.value_or(place_)) || !holds(carrier.goal))
    return Failure{route.visits.size(), is_late_};
  route.cost = totals_.cost + values_[fleet_.task.cost];
  route.end = totals_.end;
  route.busy = totals_.busy;
  route.effort = totals_.effort;
  return std::isnan(route.cost) ? std::optional(Failure{route.visits.size(), true}) : std::nullopt;
}

double Driver::time_between(const Carrier& carrier, Place from, Place to) const {
  if (std::isinf(carrier.distances->between(from, to))) return HUGE_VAL;
  double time = 0;
  while (from != to) {
    const Place next = carrier.distances->towards(from, to);
    time += fleet_.operations[carrier.roads[std::exchange(from, next) * carrier.places + next]].duration;
  }
  return time;
}

void Driver::find_latest_times(VehicleId vehicle, Route& route) const {
  double latest = HUGE_VAL;
  const Stop* next = nullptr;
  for (std::size_t i = route.visits.size(); i-- > 0;) {
    const Stop& stop = fleet_.stops[route.visits[i].stop];
    const Operation& operation = fleet_.operations[stop.action];
    if (!stop.arrivals.empty()) {
      latest = HUGE_VAL;
    } else if (next != nullptr && latest < HUGE_VAL) {
      latest = std::min(
          operation.windows.back().closes,
          latest - time_between(fleet_.carriers[vehicle], stop.place, next->place) - operation.duration);
    } else {
      latest = operation.windows.back().closes;
    }
    route.visits[i].latest = latest;
    next = &stop;
  }
}

timeline::Steps Driver::steps_of(VehicleId vehicle, Route route) {
  timeline::Steps steps;
  steps_ = &steps;
  drive(vehicle, route);
  steps_ = nullptr;
  return steps;
}

}  // namespace skua::structure
