#include "planner/timeline/dynamics.h"

#include <algorithm>

#include <boost/numeric/odeint/stepper/runge_kutta_cash_karp54_classic.hpp>

namespace skua::timeline {
namespace {

using ConditionKind = ground::Condition::Kind;

/// A guard's comparison is on its boundary within this share of its bound.
constexpr double kBoundaryWidth = 1e-11;
/// A strict comparison keeps this many times its tolerance from the boundary.
constexpr double kStrictness = 100;

double width_at(const ground::Condition& leaf) {
  return kBoundaryWidth * std::max(1.0, std::abs(leaf.bound));
}

}  // namespace

struct Dynamics::Integrator
    : boost::numeric::odeint::runge_kutta_cash_karp54_classic<
          Vector, double, Vector, double, boost::numeric::odeint::range_algebra,
          boost::numeric::odeint::default_operations, boost::numeric::odeint::always_resizer> {};

Dynamics::Dynamics(const Task& task)
    : task_(task),
      values_(task.initial),
      flipped_at_(values_.size(), pddl::kUndefined),
      integrator_(std::make_unique<Integrator>()) {}
Dynamics::~Dynamics() = default;

void Dynamics::begin(const Subsystem& subsystem) {
  subsystem_ = &subsystem;
  time_ = 0;
  for (const Variable variable : subsystem.variables) values_[variable] = task_.initial[variable];
  for (const Variable fact : subsystem.event_facts) flipped_at_[fact] = pddl::kUndefined;
  settle();
}

void Dynamics::load(const Subsystem& subsystem, const double* state, double time) {
  subsystem_ = &subsystem;
  time_ = time;
  for (const Variable variable : subsystem.variables) values_[variable] = *state++;
  for (const Variable fact : subsystem.event_facts) flipped_at_[fact] = *state++;
  work += 2 + subsystem.variables.size() / 4;
}

void Dynamics::store(double* state) const {
  for (const Variable variable : subsystem_->variables) *state++ = values_[variable];
  for (const Variable fact : subsystem_->event_facts) *state++ = flipped_at_[fact];
}

void Dynamics::bind(const Step& step) {
  values_[task_.duration] = step.duration;
  for (std::size_t i = 0; i < step.controls.size(); ++i) values_[task_.controls[i]] = step.controls[i];
}

double Dynamics::margin_of_literal(const ground::Condition& leaf, Asker asker) const {
  const Variable fact = ground::variable_of(leaf.fact);
  const bool is_met = (values_[fact] != 0) == leaf.positive;
  if (asker == Asker::event || (is_met && asker == Asker::invariant)) return is_met ? kFar : -kFar;
  // What relies on an event must come clearly after it, and what an event rules out clearly before.
  const double age = time_ - flipped_at_[fact];
  if (is_met) return std::isnan(age) ? kFar : age - task_.epsilon;
  const std::vector<ConditionId>& triggers = task_.literals[literal_of(fact, leaf.positive)].triggers;
  double nearest = std::isnan(age) ? -kFar : -age - task_.epsilon;
  for (const ConditionId trigger : triggers)
    nearest = std::max(nearest, std::min(0.0, margin(trigger, Asker::event)) - task_.epsilon);
  return nearest;
}

double Dynamics::margin(ConditionId id, Asker asker) const {
  const ground::Condition& condition = task_.formulas[id];
  if (condition.kind == ConditionKind::comparison) {
    const double above = value(condition.term) - condition.bound;
    if (!std::isfinite(above)) return -kFar;
    if (condition.comparison == ground::Comparison::equal) return -std::abs(above);
    const double gap =
        pddl::closure(condition.comparison) == condition.comparison ? 0 : kStrictness * condition.tolerance;
    return (condition.comparison > ground::Comparison::equal ? above : -above) - gap;
  }
  if (condition.kind == ConditionKind::literal) return margin_of_literal(condition, asker);
  if (condition.kind == ConditionKind::defined)
    return std::isnan(value(condition.term)) != condition.positive ? kFar : -kFar;
  double least = kFar;
  double most = condition.children.empty() ? -kFar : -HUGE_VAL;
  double lacking = 0;
  for (const ConditionId child : condition.children) {
    const double each = margin(child, asker);
    least = std::min(least, each);
    most = std::max(most, each);
    lacking += std::min(each, 0.0);
  }
  if (condition.kind == ConditionKind::any) return most;
  return least < 0 ? lacking : least;
}

double Dynamics::distance(ConditionId boundary) const {
  const ground::Condition& leaf = task_.formulas[boundary];
  return value(leaf.term) - leaf.bound;
}

bool Dynamics::holds(ConditionId id) const {
  const ground::Condition& condition = task_.formulas[id];
  const auto holds_too = [&](ConditionId child) { return holds(child); };
  switch (condition.kind) {
    case ConditionKind::all:
      return std::ranges::all_of(condition.children, holds_too);
    case ConditionKind::any:
      return std::ranges::any_of(condition.children, holds_too);
    case ConditionKind::literal:
      return (values_[ground::variable_of(condition.fact)] != 0) == condition.positive;
    case ConditionKind::defined:
      return std::isnan(value(condition.term)) != condition.positive;
    case ConditionKind::comparison:
      break;
  }
  // A crossing lands a little beyond the boundary, where an equation must still hold.
  return pddl::satisfies(condition.comparison, distance(id),
                         width_at(condition) * (condition.comparison == ground::Comparison::equal ? 10 : 1));
}

void Dynamics::change(const std::vector<Change>& changes, bool is_event) {
  operands_.clear();
  for (const Change& each : changes) {
    if (each.condition == ground::kTrue || holds(each.condition))
      operands_.emplace_back(&each, value(each.value));
  }
  for (const auto& [each, operand] : operands_) {
    double& target = values_[each->target];
    if (is_fact(each->target) && (!is_event || target != operand))
      flipped_at_[each->target] = is_event ? time_ : pddl::kUndefined;
    target = pddl::apply(each->update, target, operand);
  }
  work += changes.size();
}

/// Returns whether any event has fired.
bool Dynamics::settle() {
  constexpr int kMostRounds = 20;
  bool has_fired = !subsystem_->events.empty();
  int round = 0;
  for (; round < kMostRounds && std::exchange(has_fired, false); ++round) {
    for (const Event& event : subsystem_->events) {
      if (is_barred(event.guard) || !holds(event.guard.condition)) continue;
      change(event.changes, true);
      has_fired = true;
    }
    work += 2 * subsystem_->events.size();
  }
  return round > 1;
}

void Dynamics::apply(const std::vector<Change>& changes) {
  if (changes.empty()) return;
  change(changes, false);
  settle();
}

void Dynamics::choose_rates(std::span<const Span> spans) {
  rates_.clear();
  boundaries_.clear();
  degree_ = 0;
  const auto watch = [&](const Guard& guard) {
    work += 2;
    for (const ConditionId boundary : guard.boundaries)
      boundaries_.emplace_back(boundary, distance(boundary));
  };
  const auto add = [&](const Flow& flow, const Step* step) {
    ++work;
    if (is_barred(flow.guard)) return;
    watch(flow.guard);
    if (!holds(flow.guard.condition)) return;
    for (const Rate& rate : flow.rates) {
      const auto place = static_cast<std::size_t>(std::ranges::find(subsystem_->flowing, rate.target) -
                                                  subsystem_->flowing.begin());
      rates_.push_back({&rate, step, place, value(rate.value)});
      degree_ = std::max(degree_, rate.degree);
    }
  };
  for (const Flow& process : subsystem_->processes) add(process, nullptr);
  for (const Event& event : subsystem_->events) {
    if (!is_barred(event.guard)) watch(event.guard);
  }
  for (const Span& span : spans) {
    bind(*span.step);
    for (const Flow& flow : span.part->flows) add(flow, span.step);
  }
}

void Dynamics::find_rates(const Vector& at, Vector& rates) {
  for (std::size_t i = 0; i < at.size(); ++i) values_[subsystem_->flowing[i]] = at[i];
  std::ranges::fill(rates, 0);
  for (const ActiveRate& each : rates_) {
    if (each.step != nullptr && each.rate->degree > 0) bind(*each.step);
    rates[each.place] += each.rate->degree == 0 ? each.first_value : value(each.rate->value);
  }
  work += 3 + 3 * rates_.size();
}

void Dynamics::find_slopes() {
  to_ = from_;
  to_[0] += 1;
  slopes_.resize(2);
  find_rates(to_, slopes_);
  for (const ActiveRate& each : rates_) slopes_[each.place] -= each.first_value;
}

double Dynamics::advance(double length) {
  constexpr double kAllowedError = 1e-8;
  double error = 0;
  to_ = from_;
  if (has_closed_form()) {
    for (const ActiveRate& each : rates_) to_[each.place] += length * each.first_value;
    if (degree_ == 1) {
      // The one fluent closes on its equilibrium, or leaves it, exponentially. The cost follows its integral.
      const double power = slopes_[0] * length;
      const double bend =
          std::abs(power) < 1e-4 ? 0.5 + power / 6 : (std::expm1(power) - power) / (power * power);
      const double integral = (to_[0] - from_[0]) * length * bend;
      for (const std::size_t i : {0, 1}) to_[i] += slopes_[i] * integral;
    }
    work += 4 + rates_.size();
  } else {
    error_.resize(from_.size());
    integrator_->do_step([this](const Vector& at, Vector& rates, double /*time*/) { find_rates(at, rates); },
                         to_, 0.0, length, error_);
    for (std::size_t i = 0; i < to_.size(); ++i)
      error = std::fmax(error, std::abs(error_[i]) /
                                   (kAllowedError * (1 + std::min(std::abs(from_[i]), std::abs(to_[i])))));
  }
  for (std::size_t i = 0; i < to_.size(); ++i) values_[subsystem_->flowing[i]] = to_[i];
  return error;
}

/// By false position, in the Illinois form. The state is left at the root.
double Dynamics::find_root(ConditionId boundary, double target, double at_first, double length) {
  constexpr int kMostRounds = 40;
  const double width = width_at(task_.formulas[boundary]);
  double early = 0;
  double early_miss = at_first - target;
  double late = length;
  double late_miss = distance(boundary) - target;
  for (int round = 0; round < kMostRounds && std::abs(late_miss) > width / 2; ++round) {
    const double middle = late - late_miss * (late - early) / (late_miss - early_miss);
    advance(middle);
    const double miss = distance(boundary) - target;
    if ((miss > 0) != (late_miss > 0)) {
      early = late;
      early_miss = late_miss;
    } else {
      early_miss /= 2;
    }
    late = middle;
    late_miss = miss;
  }
  return late;
}

/// Cuts the step short at it.
std::optional<ConditionId> Dynamics::first_crossing(double& length) {
  std::optional<ConditionId> first;
  for (const auto& [boundary, before] : boundaries_) {
    const double now = distance(boundary);
    const double target = std::copysign(2 * width_at(task_.formulas[boundary]), now - before);
    // Once it is clear of the boundary on the side that it moves to, it has nothing to cross.
    if ((now - target) * target <= 0 || before / target >= 0.5) continue;
    length = find_root(boundary, target, before, length);
    first = boundary;
  }
  return first;
}

/// If the rates drive the state back over the boundary that it has just crossed, they share the time with
/// those from before so that it stays there.
bool Dynamics::slide_along(ConditionId boundary) {
  constexpr double kMoment = 1e-4;
  const double here = distance(boundary);
  const auto speed_under = [&](const std::vector<ActiveRate>& rates) {
    for (const ActiveRate& each : rates)
      values_[subsystem_->flowing[each.place]] += kMoment * each.first_value;
    const double speed = distance(boundary) - here;
    for (std::size_t i = 0; i < from_.size(); ++i) values_[subsystem_->flowing[i]] = from_[i];
    return speed;
  };
  const double back = speed_under(rates_);
  if (back * here >= 0) return false;
  const double forth = speed_under(earlier_rates_);
  if (forth * here <= 0) return false;
  const double share = forth / (forth - back);
  for (ActiveRate& each : rates_) each.first_value *= share;
  for (const ActiveRate& each : earlier_rates_) rates_.emplace_back(each).first_value *= 1 - share;
  degree_ = 0;
  std::erase_if(boundaries_, [&](const auto& each) {
    const ground::Condition& one = task_.formulas[each.first];
    return one.term == task_.formulas[boundary].term && one.bound == task_.formulas[boundary].bound;
  });
  return true;
}

void Dynamics::find_margins(std::span<const Span> spans, Vector& margins) {
  margins.clear();
  for (const Span& span : spans) {
    bind(*span.step);
    for (const ConditionId invariant : span.part->invariants)
      margins.push_back(margin(invariant, Asker::invariant));
  }
  for (const ConditionId constraint : subsystem_->constraints)
    margins.push_back(margin(constraint, Asker::invariant));
  work += 2 * margins.size();
}

/// Shortens the step until its error is small, unless it is forced. Returns that error.
double Dynamics::advance_accurately(double& length, bool is_forced) {
  double error = advance(length);
  while (error > 1 && !is_forced && length > kTimeNoise)
    error = advance(length *= std::max(0.1, 0.8 * std::pow(error, -0.2)));
  // A step that could not be made accurate says nothing.
  if (error > kUselessError)
    std::ranges::for_each(subsystem_->flowing, [&](Variable each) { values_[each] = pddl::kUndefined; });
  return error;
}

void Dynamics::pass(double until, std::span<const Span> spans, Vector& lowest) {
  // A state that switches without end is followed in even steps instead.
  constexpr int kMostCrossings = 200;
  constexpr int kMostSteps = 400;
  constexpr int kFewestCoupledSteps = 4;
  const double longest = std::abs(until - time_) / (!lowest.empty() && may_turn() ? kFewestCoupledSteps : 1);
  double proposed = longest;
  ConditionId crossed = ground::kTrue;
  const auto note_margins = [&] {
    find_margins(spans, margins_);
    std::transform(lowest.begin(), lowest.end(), margins_.begin(), lowest.begin(), std::ranges::min);
  };
  for (int steps = 0; time_ != until; ++steps) {
    choose_rates(spans);
    if (rates_.empty()) break;
    from_.resize(subsystem_->flowing.size());
    std::ranges::transform(subsystem_->flowing, from_.begin(), [&](Variable each) { return values_[each]; });
    const bool is_curved = degree_ > 0;
    const bool slides = crossed != ground::kTrue && slide_along(crossed);
    if (degree_ == 1 && has_closed_form()) find_slopes();
    const double left = until - time_;
    const bool is_forced = steps >= kMostCrossings || left < 0;
    double length = has_closed_form() ? left : std::min(proposed, left);
    if (slides && is_curved) length = std::min(left, longest / kFewestCoupledSteps);
    if (steps >= kMostCrossings) length = left / (kMostSteps - steps);
    const double error = advance_accurately(length, is_forced);
    if (!has_closed_form())
      proposed = std::min(longest, length * std::min(5.0, 0.8 * std::pow(error + 1e-9, -0.2)));
    crossed = is_forced ? ground::kTrue : first_crossing(length).value_or(ground::kTrue);
    if (crossed != ground::kTrue) earlier_rates_ = rates_;
    time_ = length == left ? until : time_ + length;
    if (time_ == until || error > kUselessError) break;
    note_margins();
    if (settle()) crossed = ground::kTrue;
  }
  time_ = until;
  note_margins();
  settle();
}

}  // namespace skua::timeline
