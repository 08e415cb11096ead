#include "planner/pddl/clocks.h"

#include <algorithm>

#include "planner/pddl/table_forms.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/usage.h"

namespace skua::pddl {
namespace {

class ClockFinder {
 public:
  explicit ClockFinder(const Task& task) : task_(task), usage_(task), writers_(task.domain.functions.size()) {
    for_each_effect(task, [&](const Effect& effect) {
      if (effect.kind == Effect::Kind::update || effect.kind == Effect::Kind::flow)
        ++writers_[effect.target.symbol];
    });
  }

  void find_in(const Operator& process, const Effect& effect,
               std::map<FunctionId, ClockReading>& clocks) const {
    if (effect.kind == Effect::Kind::conjunction) {
      for (const Effect& child : effect.children) find_in(process, child, clocks);
      return;
    }
    const Fluent& clock = effect.target;
    if (effect.kind != Effect::Kind::flow || effect.update != Update::increase || !clock.arguments.empty() ||
        effect.value.kind != Expression::Kind::number || effect.value.number <= 0 ||
        writers_[clock.symbol] > 1 || !process.parameters.empty() || !always_has_values(process.effect))
      return;
    ClockReading reading{initial_value(clock), effect.value.number};
    for (const Condition* part : conjuncts_of(process.precondition)) {
      const double limit = limit_in(*part, clock);
      if (std::isnan(limit)) return;
      reading.stop_time = std::clamp((limit - reading.at_start) / reading.speed, 0.0, reading.stop_time);
    }
    clocks.emplace(clock.symbol, reading);
  }

 private:
  double initial_value(const Fluent& fluent) const {
    const auto found = std::ranges::find(task_.problem.values, fluent, &InitialValue::fluent);
    if (found != task_.problem.values.end()) return found->value;
    return usage_.functions[fluent.symbol].starts_at_zero() ? 0 : kUndefined;
  }

  /// A rate without a value would stop the whole process.
  bool always_has_values(const Effect& effect) const {
    bool has = true;
    for_each_part(effect, [&](const Effect& part) {
      has &= part.kind != Effect::Kind::flow || !std::isnan(initial_value(part.target));
    });
    for_each_expression(effect, [&](const Expression& part) {
      if (part.kind == Expression::Kind::operation)
        has &= is_total(part.operation) ||
               (part.operation == Operation::divide && part.operands.back().number != 0);
      if (part.kind != Expression::Kind::fluent) return;
      has &= is_table(task_.domain.functions[part.fluent.symbol]) ? part.fluent.arguments.empty()
                                                                  : !std::isnan(initial_value(part.fluent));
    });
    return has;
  }

  /// The condition holds for as long as the clock is below this. Undefined if it depends on anything else.
  double limit_in(const Condition& condition, const Fluent& clock) const {
    if (condition.kind == Condition::Kind::atom) {
      const bool lasts = !usage_.predicates[condition.atom.symbol].removed &&
                         std::ranges::count(task_.problem.facts, condition.atom) > 0;
      return lasts ? HUGE_VAL : kUndefined;
    }
    if (condition.kind != Condition::Kind::comparison || condition.comparison >= Comparison::equal ||
        condition.sides[0] != Expression{.kind = Expression::Kind::fluent, .fluent = clock})
      return kUndefined;
    return evaluate(condition.sides[1], [&](const Expression& leaf) {
      return leaf.kind == Expression::Kind::fluent && usage_.functions[leaf.fluent.symbol].is_static()
                 ? initial_value(leaf.fluent)
                 : kUndefined;
    });
  }

  const Task& task_;
  Usage usage_;
  IdVector<FunctionId, std::size_t> writers_;
};

std::optional<ClockReading> combined_reading(Operation operation, const ClockReading& left,
                                             const ClockReading& right) {
  if (left.speed != 0 && right.speed != 0) return std::nullopt;
  ClockReading result{apply(operation, left.at_start, right.at_start), kUndefined,
                      std::min(left.stop_time, right.stop_time)};
  if (operation == Operation::add || operation == Operation::subtract)
    result.speed = apply(operation, left.speed, right.speed);
  if (operation == Operation::multiply)
    result.speed = left.speed * right.at_start + right.speed * left.at_start;
  if (operation == Operation::divide && right.speed == 0)
    result.speed = apply(operation, left.speed, right.at_start);
  return std::isfinite(result.speed) && std::isfinite(result.at_start) ? std::optional(result) : std::nullopt;
}

}  // namespace

Clocks::Clocks(const Task& task) {
  const ClockFinder finder(task);
  for (const Operator& process : task.domain.processes) finder.find_in(process, process.effect, clocks_);
}

std::optional<ClockReading> Clocks::reading_of(const Expression& expression) const {
  const std::optional<ClockReading> line = line_of(expression);
  return line && line->speed > 0 ? line : std::nullopt;
}

std::optional<ClockReading> Clocks::line_of(const Expression& expression) const {
  if (expression.kind == Expression::Kind::number) return ClockReading{expression.number};
  if (expression.kind == Expression::Kind::fluent) {
    const auto clock = clocks_.find(expression.fluent.symbol);
    return clock == clocks_.end() ? std::nullopt : std::optional(clock->second);
  }
  if (expression.kind != Expression::Kind::operation || is_unary(expression.operation)) return std::nullopt;
  std::optional<ClockReading> line = line_of(expression.operands.front());
  for (std::size_t i = 1; line && i < expression.operands.size(); ++i) {
    const std::optional<ClockReading> next = line_of(expression.operands[i]);
    line = next ? combined_reading(expression.operation, *line, *next) : std::nullopt;
  }
  return line;
}

}  // namespace skua::pddl
