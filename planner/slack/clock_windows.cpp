#include "planner/slack/clock_windows.h"

#include <algorithm>

#include "planner/pddl/times.h"

namespace skua::slack {

std::optional<ClockWindows::Line> ClockWindows::line_of(const validation::Number& number) const {
  using pddl::Operation;
  if (!reads_any(number, [&](validation::FluentSlot fluent) { return !world_.is_static(fluent); }))
    return Line{number.in(world_.initial_values)};
  if (number.kind == validation::Number::Kind::fluent) {
    const std::optional<pddl::ClockReading> clock =
        clocks_.reading_of({.kind = pddl::Expression::Kind::fluent, .fluent = world_.fluent(number.fluent)});
    if (!clock || clock->stop_time < HUGE_VAL) return std::nullopt;
    return Line{clock->at_start, clock->speed};
  }
  const Operation operation = number.operation;
  if (operation > Operation::divide) return std::nullopt;
  std::optional<Line> line = line_of(number.operands.front());
  for (std::size_t i = 1; line && i < number.operands.size(); ++i) {
    std::optional<Line> next = line_of(number.operands[i]);
    if (next && operation == Operation::multiply && line->slope == 0) std::swap(line, next);
    const bool scales = operation >= Operation::multiply;
    if (!line || !next || (scales && next->slope != 0)) return std::nullopt;
    line = Line{pddl::apply(operation, line->at_zero, next->at_zero),
                pddl::apply(operation, line->slope, scales ? next->at_zero : next->slope)};
  }
  return line;
}

void ClockWindows::extract(validation::Test& test, double from, double to, TimeWindow& window) const {
  if (test.kind == validation::Test::Kind::all) {
    for (validation::Test& child : test.children) extract(child, from, to, window);
  }
  if (test.kind != validation::Test::Kind::comparison) return;
  const std::optional<pddl::Comparison> comparison =
      test.positive ? test.comparison : pddl::opposite(test.comparison);
  const std::optional<Line> left = line_of(test.sides[0]);
  const std::optional<Line> right = left ? line_of(test.sides[1]) : std::nullopt;
  if (!comparison || !left || !right || left->slope == right->slope) return;
  const Line difference{left->at_zero - right->at_zero, left->slope - right->slope};
  const double crossing = -difference.at_zero / difference.slope;
  const double tolerance = test.tolerance.at(left->at_zero + left->slope * crossing);
  const auto holds_at = [&](double time) {
    return pddl::satisfies(*comparison, difference.at_zero + difference.slope * time, tolerance);
  };
  if (!std::isfinite(crossing) || !holds_at(from) || !holds_at(to)) return;
  const bool is_strict = pddl::closure(*comparison) != *comparison;
  const double margin = is_strict ? std::max(epsilon_, 2 * tolerance / std::abs(difference.slope)) : 0;
  const pddl::Comparison of_time = difference.slope > 0 ? *comparison : pddl::mirrored(*comparison);
  if (of_time >= pddl::Comparison::equal)
    window.earliest = std::max(window.earliest, std::min(from, pddl::round_time(crossing + margin)));
  if (of_time <= pddl::Comparison::equal)
    window.latest = std::min(window.latest, std::max(to, pddl::round_time(crossing - margin)));
  test = {};
}

}  // namespace skua::slack
