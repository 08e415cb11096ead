#include "planner/library/restatement.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/lower/formulas.h"
#include "planner/pddl/traversal.h"
#include "planner/validate/happenings.h"
#include "planner/validate/needs.h"
#include "support/text.h"

namespace skua::library {
namespace {

/// A semicolon begins a comment, so no action of a file has such a name.
constexpr std::string_view kResumptionPrefix = "rest;";

/// Without what rounding has left in the last digits.
double without_noise(double value) {
  const double shorter = parse_number(fmt::format("{:.11g}", value)).value_or(value);
  return std::abs(shorter - value) <= 1e-13 * std::abs(value) ? shorter : value;
}

pddl::Expression with_number(pddl::Operation operation, pddl::Expression expression, double number) {
  return {.kind = pddl::Expression::Kind::operation,
          .operation = operation,
          .operands = {std::move(expression), {.number = number}}};
}

void write_state(pddl::Problem& problem, const validation::Execution& execution) {
  const validation::World& world = execution.world;
  problem.facts.clear();
  problem.values.clear();
  for (const validation::FactSlot fact : execution.facts().ids()) {
    if (execution.facts()[fact] && !world.usage().predicates[world.atom(fact).symbol].derived)
      problem.facts.push_back(world.atom(fact));
  }
  const validation::Values values = execution.shown_values();
  for (const validation::FluentSlot fluent : values.ids()) {
    const bool has_value = world.is_object_fluent(fluent) ? values[fluent] != validation::kNoObject
                                                          : !std::isnan(values[fluent]);
    if (has_value) problem.values.push_back({world.fluent(fluent), without_noise(values[fluent])});
  }
}

void add_the_past(pddl::Expression& expression, const validation::Violations& by_steps, double elapsed,
                  double earliest_end) {
  using pddl::Operation;
  for (pddl::Expression& operand : expression.operands)
    add_the_past(operand, by_steps, elapsed, earliest_end);
  double past = 0;
  if (expression.kind == pddl::Expression::Kind::violations)
    past = static_cast<double>(by_steps[expression.preference]);
  if (expression.kind == pddl::Expression::Kind::total_time) {
    past = elapsed;
    if (earliest_end > 0) expression = with_number(Operation::max, expression, earliest_end);
  }
  if (past > 0) expression = with_number(Operation::add, expression, past);
}

/// The action with the duration of its remainder, and with `?duration` still meaning that of the whole.
pddl::DurativeAction shortened(Remainder remainder) {
  pddl::DurativeAction& rest = remainder.action;
  const bool is_fixed = remainder.shortest == remainder.longest;
  const pddl::Expression planned{.number = pddl::round_time(remainder.elapsed + remainder.left)};
  const auto put_in = [](auto& node, const pddl::Expression& whole) {
    pddl::rewrite(node, [&](pddl::Expression& part) {
      if (part.kind == pddl::Expression::Kind::duration) part = whole;
    });
  };
  // The rates have been running at what was planned.
  put_in(rest.continuous_effect, planned);
  put_in(rest, is_fixed ? planned
                        : with_number(pddl::Operation::add, {.kind = pddl::Expression::Kind::duration},
                                      remainder.elapsed));
  rest.duration = {
      {is_fixed ? pddl::Comparison::equal : pddl::Comparison::greater_equal, {.number = remainder.shortest}}};
  if (!is_fixed && std::isfinite(remainder.longest))
    rest.duration.push_back({pddl::Comparison::less_equal, {.number = remainder.longest}});
  rest.parameters.erase(rest.parameters.begin(),
                        rest.parameters.end() - static_cast<std::ptrdiff_t>(rest.hidden_parameters));
  rest.controls.clear();
  rest.start_preferences.clear();
  return std::move(rest);
}

}  // namespace

pddl::Task restate(const validation::Execution& execution) {
  const pddl::Task& original = execution.world.task();
  const double now = pddl::round_time(execution.time);
  pddl::Task task = original;
  write_state(task.problem, execution);

  std::vector<pddl::TimedEffect>& timed = task.problem.timed_effects;
  std::erase_if(timed,
                [&](const pddl::TimedEffect& each) { return each.time <= now + validation::kSameHappening; });
  for (pddl::TimedEffect& each : timed) each.time = time_until(execution, each.time);

  task.domain.demands.clear();
  task.problem.demands.clear();
  for (const auto* demands : {&original.domain.demands, &original.problem.demands}) {
    for (const pddl::Demand& demand : *demands) {
      const std::optional<std::vector<pddl::Demand>> rest = execution.monitors.rest_of(demand, now);
      auto& home = !rest && demands == &original.domain.demands ? task.domain.demands : task.problem.demands;
      std::ranges::copy(rest.value_or(std::vector{demand}), std::back_inserter(home));
    }
  }
  return task;
}

void count_the_past(pddl::Task& task, const validation::Violations& by_steps, double elapsed,
                    double earliest_end) {
  if (task.problem.metric) add_the_past(task.problem.metric->value, by_steps, elapsed, earliest_end);
}

std::vector<pddl::PlanStep> add_resumptions(pddl::Task& task, std::vector<Remainder> remainders,
                                            double window) {
  const pddl::Atom is_at_start = lower::new_flag(task, "at the start");
  task.problem.facts.push_back(is_at_start);
  task.problem.timed_effects.push_back({window, lower::removing(is_at_start)});
  std::ranges::stable_sort(task.problem.timed_effects, {}, &pddl::TimedEffect::time);
  std::vector<pddl::PlanStep> steps;
  for (Remainder& remainder : remainders) {
    const pddl::Atom is_pending = lower::new_flag(task, fmt::format("pending {}", steps.size()));
    task.problem.facts.push_back(is_pending);
    lower::conjoin(task.problem.goal, pddl::literal(is_pending, false));
    const double left = remainder.left;
    pddl::DurativeAction rest = shortened(std::move(remainder));
    rest.name = resumption_name(steps.size(), rest.name);
    rest.at_start = lower::all_of({pddl::literal(is_pending), pddl::literal(is_at_start)});
    rest.start_effect = lower::removing(is_pending);
    steps.push_back({0, rest.name, {}, left});
    task.domain.durative_actions.push_back(std::move(rest));
  }
  return steps;
}

std::string resumption_name(std::size_t place, std::string_view action) {
  return fmt::format("{}{};{}", kResumptionPrefix, place, action);
}

bool is_resumption(const pddl::PlanStep& step) {
  return step.action.starts_with(kResumptionPrefix);
}

bool reads_the_past(const pddl::Effect& effect) {
  using Kind = pddl::Condition::Kind;
  bool reads = false;
  pddl::for_each_part(effect, [&](const pddl::Effect& part) {
    pddl::for_each_part(part.condition, [&](const pddl::Condition& condition) {
      reads |= condition.kind == Kind::at_start || condition.kind == Kind::over_all;
    });
  });
  return reads;
}

std::optional<std::string> discrete_mismatch(const validation::Execution& execution, double delta) {
  const validation::World& world = execution.world;
  // A problem starts at a whole step, and with a round of events.
  if (pddl::changes_by_itself(world.task()) &&
      std::abs(std::remainder(pddl::round_time(execution.time), delta)) > pddl::kTimeTolerance)
    return fmt::format("under --discrete its steps would fall elsewhere; save at a multiple of {}",
                       plain_decimal(delta));
  const validation::Judge judge = execution.judge();
  for (const validation::Rule& event : world.events) {
    if (!validation::Execution::is_enabled(event, judge)) continue;
    bool changes = false;
    validation::for_each_applying(event.change, judge, [&](const validation::Change& part) {
      for (const validation::FactSlot fact : part.adds) changes |= !judge.facts()[fact];
      for (const validation::FactSlot fact : part.removes)
        changes |= judge.facts()[fact] && validation::makes(part, fact, false);
      for (const auto& [target, update, value] : part.numeric)
        changes |=
            pddl::apply(update, judge.values()[target], value.in(judge.values())) != judge.values()[target];
    });
    if (changes)
      return fmt::format("the event {} is still enabled, so it would fire once more", world.name(event));
  }
  return std::nullopt;
}

double time_until(const validation::Execution& execution, double time) {
  return std::max(0.0, pddl::round_time(pddl::time_between(pddl::round_time(execution.time), time)));
}

}  // namespace skua::library
