#include "planner/dynamics/crossings.h"

namespace skua::dynamics {

using ground::Condition;

namespace {

/// A steep path may be further from its boundary than the tolerance, and still cross it at this instant.
bool is_on_boundary(const Polynomial& path, const Condition& comparison, double time) {
  const double distance = std::abs(path(time) - comparison.bound);
  return distance <= comparison.tolerance || distance <= std::abs(path.slope(time)) * pddl::kSameInstant;
}

double difference_after(const Polynomial& path, const Condition& comparison, double time) {
  if (!is_on_boundary(path, comparison, time)) return path(time) - comparison.bound;
  return path.departure(time, comparison.tolerance) * std::numeric_limits<double>::max();
}

}  // namespace

bool Crossings::may_hold(const Guard& guard) {
  if (!machine_.facts_allow(guard)) return false;
  const std::span<const Range> ranges = guard.ranges.in(code_.ranges);
  const auto are_reached = [&](bool plain) {
    return std::ranges::all_of(ranges, [&](const Range& range) {
      if ((range.term.program.count == 0) != plain) return true;
      const Interval extent = flow_.extent(range.term);
      return extent.high >= range.low && extent.low <= range.high;
    });
  };
  // Plain fluents go first, since expanding a formula with no closed form shortens the segment.
  return are_reached(true) && (ranges.size() < 3 || may_hold_together(ranges)) && are_reached(false);
}

// A flight passes the columns and the rows of many boxes, but few of them at the same time. Terms that move
// at a steady rate give a window of time, and parabolas are then tested within it.
bool Crossings::may_hold_together(std::span<const Range> ranges) {
  constexpr double kMargin = 2 * pddl::kTolerance;
  Interval window{0, flow_.span()};
  for (const Range& range : ranges) {
    if (range.term.program.count > 0) continue;
    const Polynomial path = flow_.path(range.term);
    if (path.degree != 1 || path.coefficients[1] == 0) continue;
    const double enters = (range.low - kMargin - path.coefficients[0]) / path.coefficients[1];
    const double leaves = (range.high + kMargin - path.coefficients[0]) / path.coefficients[1];
    window = {std::max(window.low, std::min(enters, leaves)),
              std::min(window.high, std::max(enters, leaves))};
  }
  return window.low <= window.high && std::ranges::all_of(ranges, [&](const Range& range) {
           if (range.term.program.count > 0) return true;
           const Polynomial path = flow_.path(range.term);
           if (path.degree != 2 || path.coefficients[2] == 0) return true;
           const double turn =
               std::clamp(-path.coefficients[1] / (2 * path.coefficients[2]), window.low, window.high);
           const auto [low, high] = std::minmax({path(window.low), path(turn), path(window.high)});
           return high + kMargin >= range.low && low - kMargin <= range.high;
         });
}

template <class Difference>
bool Crossings::holds(ConditionId condition, const Difference& difference) {
  return evaluate_condition(code_.formulas(), condition, [&](ConditionId id, const Condition& leaf) {
    if (leaf.kind == Condition::Kind::literal) return machine_.holds(leaf.fact) == leaf.positive;
    const Polynomial path = flow_.path(code_.range_of(id).term);
    if (leaf.kind == Condition::Kind::defined) return std::isnan(path.coefficients[0]) != leaf.positive;
    return pddl::satisfies(leaf.comparison, difference(path, leaf), leaf.tolerance);
  });
}

bool Crossings::holds_at(ConditionId condition, double time) {
  return holds(condition,
               [&](const Polynomial& path, const Condition& leaf) { return path(time) - leaf.bound; });
}

bool Crossings::holds_after(ConditionId condition, double time) {
  return holds(condition, [&](const Polynomial& path, const Condition& leaf) {
    return difference_after(path, leaf, time);
  });
}

bool Crossings::holds_after(ConditionId condition, double time,
                            const std::function<int(const Condition&)>& side_of) {
  return holds(condition, [&](const Polynomial& path, const Condition& leaf) {
    const int side = side_of(leaf);
    return side != 0 ? side * std::numeric_limits<double>::max() : difference_after(path, leaf, time);
  });
}

bool Crossings::starts_on_boundary(ConditionId comparison) {
  return is_on_boundary(flow_.path(code_.range_of(comparison).term), code_.formulas()[comparison], 0);
}

std::optional<double> Crossings::first_holding(const Guard& guard) {
  if (!may_hold(guard)) return std::nullopt;
  needed_.clear();
  if (const Condition& whole = code_.formulas()[guard.source]; whole.kind == Condition::Kind::all) {
    for (const ConditionId id : whole.children) {
      const Condition& part = code_.formulas()[id];
      if (part.kind == Condition::Kind::comparison)
        needed_.emplace_back(flow_.path(code_.range_of(id).term), &part);
    }
  }
  return first(guard.source, [&](double time) {
    // At most of the times one comparison fails clearly, which is quicker to see than the whole condition.
    for (const auto& [path, part] : needed_) {
      if (!pddl::satisfies(part->comparison, path(time) - part->bound, part->tolerance) &&
          !is_on_boundary(path, *part, time))
        return false;
    }
    return holds_at(guard.source, time) || holds_after(guard.source, time);
  });
}

bool Crossings::is_leaving_boundary(ConditionId condition) {
  bool leaving = false;
  code_.formulas().for_each_leaf(condition, [&](ConditionId id, const Condition& leaf) {
    if (leaf.kind != Condition::Kind::comparison) return;
    const Polynomial path = flow_.path(code_.range_of(id).term);
    leaving |= is_on_boundary(path, leaf, 0) && path.departure(0, leaf.tolerance) != 0;
  });
  return leaving;
}

void Crossings::collect_times(ConditionId condition) {
  times_.assign(1, 0.0);
  code_.formulas().for_each_leaf(condition, [&](ConditionId id, const Condition& leaf) {
    if (leaf.kind != Condition::Kind::comparison) return;
    const Polynomial path = flow_.path(code_.range_of(id).term);
    path.append_meetings(leaf.bound, leaf.tolerance, flow_.span(), times_);
  });
  if (times_.size() > 2) std::ranges::sort(times_);
}

}  // namespace skua::dynamics
