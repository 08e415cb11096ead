#include "planner/dynamics/crossings.h"

namespace skua::dynamics {

using ground::Condition;

bool Crossings::may_hold(const Guard& guard) {
  return machine_.facts_allow(guard) &&
         std::ranges::all_of(guard.ranges.in(code_.ranges), [&](const Range& range) {
           const Interval extent = flow_.extent(range.term);
           return extent.high >= range.low && extent.low <= range.high;
         });
}

template <class Difference>
bool Crossings::holds(ConditionId condition, const Difference& difference) {
  return evaluate_condition(code_.formulas(), condition, [&](ConditionId id, const Condition& leaf) {
    if (leaf.kind == Condition::Kind::literal) return machine_.holds(leaf.fact) == leaf.positive;
    const Polynomial path = flow_.path(code_.range_of(id).term);
    if (leaf.kind == Condition::Kind::defined) return !std::isnan(path.coefficients[0]);
    return pddl::satisfies(leaf.comparison, difference(path, leaf.bound));
  });
}

bool Crossings::holds_at(ConditionId condition, double time) {
  return holds(condition, [&](const Polynomial& path, double bound) { return path(time) - bound; });
}

bool Crossings::holds_after(ConditionId condition, double time) {
  return holds(condition, [&](const Polynomial& path, double bound) {
    const double difference = path(time) - bound;
    return std::abs(difference) <= pddl::kTolerance ? path.departure(time) : difference;
  });
}

bool Crossings::is_leaving_boundary(ConditionId condition) {
  bool leaving = false;
  code_.formulas().for_each_leaf(condition, [&](ConditionId id, const Condition& leaf) {
    if (leaf.kind != Condition::Kind::comparison) return;
    const Polynomial path = flow_.path(code_.range_of(id).term);
    leaving |= std::abs(path(0) - leaf.bound) <= pddl::kTolerance && path.departure(0) != 0;
  });
  return leaving;
}

void Crossings::collect_times(ConditionId condition) {
  times_.assign(1, 0.0);
  code_.formulas().for_each_leaf(condition, [&](ConditionId id, const Condition& leaf) {
    if (leaf.kind != Condition::Kind::comparison) return;
    const Polynomial path = flow_.path(code_.range_of(id).term);
    path.append_meetings(leaf.bound, flow_.span(), times_);
  });
  if (times_.size() > 2) std::ranges::sort(times_);
}

}  // namespace skua::dynamics
