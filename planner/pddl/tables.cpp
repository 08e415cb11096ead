#include "planner/pddl/tables.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>

#include <fmt/format.h>

#include "planner/pddl/clocks.h"
#include "planner/pddl/rewriting.h"
#include "planner/pddl/table_forms.h"
#include "planner/pddl/times.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/writer.h"
#include "support/ranges.h"

namespace skua::pddl {
namespace {

/// The cases or the segments that one formula may have, where the argument is no clock.
constexpr std::size_t kMaxTableCases = 10'000;
/// The values of such a table, once all its objects have all the breakpoints.
constexpr std::size_t kMaxTableLevels = 1'000'000;

Expression given(double number) {
  return {.number = number};
}

Expression operation_on(Operation operation, Expression left, Expression right) {
  Expression result{.kind = Expression::Kind::operation, .operation = operation};
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  return result;
}

/// A balanced tree, since a chain of thousands would be too deep for the parts that recurse.
Expression operation_on_all(Operation operation, std::span<Expression> operands) {
  if (operands.size() == 1) return std::move(operands.front());
  const std::size_t half = operands.size() / 2;
  return operation_on(operation, operation_on_all(operation, operands.first(half)),
                      operation_on_all(operation, operands.subspan(half)));
}

Expression clamped(Expression least, Expression most, Expression value) {
  return operation_on(Operation::max, std::move(least),
                      operation_on(Operation::min, std::move(most), std::move(value)));
}

/// `factor * (value - origin) + offset`, with the value as the last operand throughout.
Expression scaled_from(Expression offset, Expression factor, Expression negated_origin, Expression value) {
  return operation_on(
      Operation::add, std::move(offset),
      operation_on(Operation::multiply, std::move(factor),
                   operation_on(Operation::add, std::move(negated_origin), std::move(value))));
}

double slope_between(const TablePoint& from, const TablePoint& to) {
  return (to.value - from.value) / (to.argument - from.argument);
}

double value_at(const std::vector<TablePoint>& points, bool is_linear, double argument) {
  const auto next = std::ranges::upper_bound(points, argument, {}, &TablePoint::argument);
  if (next == points.begin()) return next->value;
  const TablePoint& last = *(next - 1);
  if (!is_linear || next == points.end()) return last.value;
  return last.value + slope_between(last, *next) * (argument - last.argument);
}

bool is_table_use(const Expression& expression) {
  return expression.kind == Expression::Kind::fluent && !expression.operands.empty();
}

const Expression* innermost_use(const Expression& expression) {
  for (const Expression& operand : expression.operands) {
    if (const Expression* use = innermost_use(operand)) return use;
  }
  return is_table_use(expression) ? &expression : nullptr;
}

Expression marked_as(const Expression& use, Expression arithmetic) {
  arithmetic.fluent = use.fluent;
  for (const Expression* node = &arithmetic.operands.back();; node = &node->operands.back()) {
    ++arithmetic.number;
    if (*node == use.operands.front()) return arithmetic;
  }
}

/// A table with the same breakpoints for all its objects, of which there are two at least.
struct Levels {
  std::vector<double> arguments;
  /// Numbers, or for a table with objects helper functions, which `for_objects` applies.
  std::vector<Expression> values;
  std::vector<Expression> slopes;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
};

Expression for_objects(Expression level, const Expression& use) {
  if (level.kind == Expression::Kind::fluent) level.fluent.arguments = use.fluent.arguments;
  return level;
}

/// The sum of the parts of the argument that lie in each segment, times their slopes.
Expression by_lines(const Levels& levels, const Expression& use) {
  std::vector<Expression> terms{for_objects(levels.values.front(), use)};
  for (std::size_t i = 0; i < levels.slopes.size(); ++i) {
    const double from = levels.arguments[i];
    terms.push_back(operation_on(
        Operation::multiply, for_objects(levels.slopes[i], use),
        operation_on(Operation::add, given(-from),
                     clamped(given(from), given(levels.arguments[i + 1]), use.operands.front()))));
  }
  // Intervals would otherwise add up all the rises.
  return clamped(given(levels.least), given(levels.most), operation_on_all(Operation::add, terms));
}

/// For a duration or the metric, which cannot be split into cases. Each value is capped by gates that are far
/// above it within its step and far below it outside, so the greatest is exactly the value of the step.
Expression by_gates(const Levels& levels, const Expression& use) {
  const double height = std::pow(10, std::ceil(std::log10(std::max({1.0, -levels.least, levels.most}))));
  double least_gap = 1e-3;
  for (std::size_t i = 1; i < levels.arguments.size(); ++i)
    least_gap = std::min(least_gap, levels.arguments[i] - levels.arguments[i - 1]);
  // A step begins half a tolerance before its breakpoint, so that rounding cannot put an argument below it.
  const double steepness = height * std::pow(10, 9 - std::floor(std::log10(least_gap)));
  const double lead = height * 5e5;
  std::vector<Expression> steps;
  for (std::size_t i = 0; i < levels.values.size(); ++i) {
    Expression step = for_objects(levels.values[i], use);
    const auto cap = [&](double breakpoint, double sign) {
      step = operation_on(Operation::min, std::move(step),
                          scaled_from(given(height + sign * lead), given(sign * steepness),
                                      given(-breakpoint), use.operands.front()));
    };
    if (i > 0) cap(levels.arguments[i], 1);
    if (i + 1 < levels.values.size()) cap(levels.arguments[i + 1], -1);
    steps.push_back(std::move(step));
  }
  return operation_on(Operation::max, given(levels.least), operation_on_all(Operation::max, steps));
}

Condition within_step(const Levels& levels, std::size_t step, const Expression& argument) {
  Condition within;
  const auto require = [&](Comparison comparison, double breakpoint) {
    within.children.push_back({.kind = Condition::Kind::comparison,
                               .comparison = comparison,
                               .sides = {argument, given(breakpoint)}});
  };
  if (step > 0) require(Comparison::greater_equal, levels.arguments[step]);
  if (step + 1 < levels.arguments.size()) require(Comparison::less, levels.arguments[step + 1]);
  return within;
}

template <class Node>
Node with_step(Node node, const Levels& levels, std::size_t step, const Expression& use) {
  rewrite(node, [&](Expression& part) {
    if (is_table_use(part) && part == use) part = for_objects(levels.values[step], use);
  });
  return node;
}

class TableExpander {
 public:
  TableExpander(Task& task, std::span<const Table> tables, const Budget& budget)
      : task_(task), tables_(tables), clocks_(task), poller_(budget) {}

  void run() {
    Domain& domain = task_.domain;
    for (auto* operators : {&domain.actions, &domain.events, &domain.processes}) {
      for (Operator& op : *operators) {
        expand(op.precondition);
        expand(op.effect);
        for (StepPreference& preference : op.preferences) expand(preference.condition);
      }
    }
    for (DurativeAction& action : domain.durative_actions) expand(action);
    for (Axiom& axiom : domain.axioms) expand(axiom.body);
    expand(domain.constraints, domain.demands);
    Problem& problem = task_.problem;
    expand(problem.constraints, problem.demands);
    expand(problem.goal);
    for (TimedEffect& timed : problem.timed_effects) expand(timed.effect);
    if (problem.metric) expand(problem.metric->value, Steps::by_gates);
    std::ranges::stable_sort(breakpoints_, {}, &TimedEffect::time);
    skua::append(problem.timed_effects, breakpoints_);
  }

 private:
  enum class Steps : std::uint8_t { by_gates, left_to_cases };

  void expand(DurativeAction& action) {
    for (DurationBound& bound : action.duration) expand(bound.value, Steps::by_gates);
    for (Condition* condition : {&action.at_start, &action.over_all, &action.at_end}) expand(*condition);
    for (Effect* effect : {&action.start_effect, &action.continuous_effect, &action.end_effect})
      expand(*effect);
    for (auto* preferences : {&action.start_preferences, &action.end_preferences}) {
      for (StepPreference& preference : *preferences) expand(preference.condition);
    }
  }

  void expand(std::vector<Constraint>& constraints, std::vector<Demand>& demands) {
    for (Constraint& constraint : constraints) expand(constraint.condition);
    for (Demand& demand : demands) {
      for (Trajectory& part : demand.parts) {
        for (Condition& condition : part.conditions) expand(condition);
      }
    }
  }

  void expand(Condition& condition) {
    for (Condition& child : condition.children) expand(child);
    std::vector<Expression> written = condition.sides;
    for (Expression& side : condition.sides) expand(side, Steps::left_to_cases);
    if (condition.kind != Condition::Kind::comparison || !split(condition, 1)) return;
    condition.sides = std::move(written);
  }

  void expand(Effect& effect) {
    for (Effect& child : effect.children) expand(child);
    expand(effect.condition);
    Expression written = effect.value;
    expand(effect.value, Steps::left_to_cases);
    if (split(effect, 1)) effect.value = std::move(written);
  }

  void expand(Expression& expression, Steps steps) {
    rewrite(expression, [&](Expression& part) {
      if (!is_table_use(part)) return;
      if (const std::optional<ClockReading> clock = clocks_.reading_of(part.operands.front())) {
        part = over_clock(part, *clock);
      } else if (const bool is_linear = table_of(part).is_linear; is_linear || steps == Steps::by_gates) {
        // Each segment has a copy of the argument, in which there may be another table.
        constexpr std::size_t kUsualParts = 20;
        std::size_t parts = 0;
        for_each_part(part.operands.front(), [&](const Expression& /*inner*/) { ++parts; });
        const Levels& levels = levels_of(part, 1 + parts / kUsualParts);
        part = marked_as(part, is_linear ? by_lines(levels, part) : by_gates(levels, part));
      }
    });
  }

  /// `copies` is how many cases other tables have already made of the formula.
  bool split(Condition& comparison, std::size_t copies) {
    const Expression* use = innermost_use(comparison.sides[0]);
    if (use == nullptr) use = innermost_use(comparison.sides[1]);
    if (use == nullptr) return false;
    const Levels& levels = levels_of(*use, copies);
    Condition cases{.kind = Condition::Kind::disjunction, .comparison = comparison.comparison};
    for (std::size_t i = 0; i < levels.values.size(); ++i) {
      poller_.tick();
      Condition& each = cases.children.emplace_back(within_step(levels, i, use->operands.front()));
      split(each.children.emplace_back(with_step(comparison, levels, i, *use)),
            copies * levels.values.size());
    }
    comparison = std::move(cases);
    return true;
  }

  bool split(Effect& change, std::size_t copies) {
    const Expression* const use = innermost_use(change.value);
    if (use == nullptr) return false;
    const Levels& levels = levels_of(*use, copies);
    const Expression& argument = use->operands.front();
    Effect cases;
    const auto add_case = [&](Condition condition, Effect effect) {
      cases.children.push_back(
          {.kind = Effect::Kind::when, .children = {std::move(effect)}, .condition = std::move(condition)});
    };
    for (std::size_t i = 0; i < levels.values.size(); ++i) {
      poller_.tick();
      Effect each = with_step(change, levels, i, *use);
      split(each, copies * levels.values.size());
      add_case(within_step(levels, i, argument), std::move(each));
    }
    // An argument without a value must block the operator, and would otherwise only match no case.
    Effect blocked = change;
    blocked.value = argument;
    add_case(negation_of({.kind = Condition::Kind::has_value, .sides = {argument}}), std::move(blocked));
    change = std::move(cases);
    return true;
  }

  const Table& table_of(const Expression& use) const {
    return *std::ranges::find(tables_, use.fluent.symbol, &Table::function);
  }

  Expression add_helper(const Table& table, std::string_view role) {
    Signature helper = task_.domain.functions[table.function];
    helper.name = fmt::format("{} {}", helper.name, role);
    helper.parameters.pop_back();
    return {.kind = Expression::Kind::fluent, .fluent = {task_.domain.functions.add(std::move(helper)), {}}};
  }

  Expression level(const Table& table, std::string_view role, const std::vector<double>& of_each_curve) {
    if (table.curves.front().objects.empty()) return given(of_each_curve.front());
    Expression helper = add_helper(table, role);
    for (std::size_t i = 0; i < table.curves.size(); ++i)
      task_.problem.values.push_back({{helper.fluent.symbol, table.curves[i].objects}, of_each_curve[i]});
    return helper;
  }

  const Levels& levels_of(const Expression& use, std::size_t copies) {
    const Table& table = table_of(use);
    const auto [known, is_new] = levels_.try_emplace(table.function);
    Levels& levels = known->second;
    std::vector<double>& arguments = levels.arguments;
    if (is_new) {
      for (const Curve& curve : table.curves) {
        for (const TablePoint& point : curve.points) arguments.push_back(point.argument);
      }
      sort_unique(arguments);
      if (arguments.size() == 1) arguments.push_back(2 * std::abs(arguments.front()) + 1);
    }
    if (arguments.size() * copies > kMaxTableCases ||
        arguments.size() * table.curves.size() > kMaxTableLevels) {
      const Signature& signature = task_.domain.functions[table.function];
      throw InputError(
          task_.domain_file(), signature.position,
          fmt::format("the table '{}' is too large for an argument that is no clock: the limits are "
                      "{} breakpoints in one formula, multiplied over its tables, and {} values",
                      signature.name, kMaxTableCases, kMaxTableLevels));
    }
    if (is_new) add_levels(table, levels);
    return levels;
  }

  void add_levels(const Table& table, Levels& levels) {
    std::vector<double> before;
    for (std::size_t i = 0; i < levels.arguments.size(); ++i) {
      poller_.tick();
      std::vector<double> values;
      for (const Curve& curve : table.curves)
        values.push_back(value_at(curve.points, table.is_linear, levels.arguments[i]));
      levels.least = std::min(levels.least, std::ranges::min(values));
      levels.most = std::max(levels.most, std::ranges::max(values));
      levels.values.push_back(level(table, fmt::format("(point {}) value", i), values));
      if (table.is_linear && i > 0) {
        for (std::size_t k = 0; k < values.size(); ++k)
          before[k] = slope_between({levels.arguments[i - 1], before[k]}, {levels.arguments[i], values[k]});
        levels.slopes.push_back(level(table, fmt::format("(point {}) slope", i), before));
      }
      before = std::move(values);
    }
  }

  /// The helpers of a table by lines, in the order of `segment_after`. One by steps has only the first.
  static constexpr std::array kRoles = {" start", " slope", " origin", " least", " most"};
  using Segment = std::array<double, kRoles.size()>;

  static Segment segment_after(const TablePoint& point, const TablePoint* next) {
    const double end = next != nullptr ? next->value : point.value;
    return {point.value, next != nullptr ? slope_between(point, *next) : 0, -point.argument,
            std::min(point.value, end), std::max(point.value, end)};
  }

  void schedule(const Curve& curve, const ClockReading& clock, const std::vector<Expression>& helpers) {
    const std::vector<TablePoint>& points = curve.points;
    const auto target = [&](std::size_t role) { return Fluent{helpers[role].fluent.symbol, curve.objects}; };
    Segment first = segment_after(points.front(), nullptr);
    Segment present = first;
    for (std::size_t i = 0; i < points.size(); ++i) {
      poller_.tick();
      const double time = round_time((points[i].argument - clock.at_start) / clock.speed);
      if (time > clock.stop_time + kTimeTolerance) break;
      const Segment next = segment_after(points[i], i + 1 < points.size() ? &points[i + 1] : nullptr);
      for (std::size_t role = 0; time > kTimeTolerance && role < helpers.size(); ++role) {
        if (next[role] != present[role])
          breakpoints_.push_back(
              {time, {.kind = Effect::Kind::update, .target = target(role), .value = given(next[role])}});
      }
      present = next;
      if (time <= kTimeTolerance) first = next;
    }
    for (std::size_t role = 0; role < helpers.size(); ++role)
      task_.problem.values.push_back({target(role), first[role]});
  }

  Expression over_clock(const Expression& use, const ClockReading& clock) {
    const Table& table = table_of(use);
    const std::string argument = Writer(task_).write(use.operands.front());
    std::vector<Expression>& helpers = clock_helpers_[{table.function, argument}];
    if (helpers.empty()) {
      for (std::size_t role = 0; role < (table.is_linear ? kRoles.size() : 1); ++role)
        helpers.push_back(add_helper(table, table.is_linear ? argument + kRoles[role] : argument));
      for (const Curve& curve : table.curves) schedule(curve, clock, helpers);
    }
    const auto helper = [&](std::size_t role) { return for_objects(helpers[role], use); };
    if (!table.is_linear) return helper(0);
    // The clamp changes no value, but gives the bounds each segment's own range.
    return marked_as(use, clamped(helper(3), helper(4),
                                  scaled_from(helper(0), helper(1), helper(2), use.operands.front())));
  }

  Task& task_;
  std::span<const Table> tables_;
  Clocks clocks_;
  BudgetPoller poller_;
  std::map<FunctionId, Levels> levels_;
  std::map<std::pair<FunctionId, std::string>, std::vector<Expression>> clock_helpers_;
  std::vector<TimedEffect> breakpoints_;
};

}  // namespace

void expand_tables(Task& task, std::span<const Table> tables, const Budget& budget) {
  if (!tables.empty()) TableExpander(task, tables, budget).run();
}

}  // namespace skua::pddl
