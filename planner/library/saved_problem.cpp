// A simulator's state as a problem file, whose plans are those that go on from the state, with the same
// metric.

#include <fmt/format.h>

#include "planner/library/simulator_course.h"
#include "planner/validate/lifted.h"
#include "planner/validate/needs.h"

namespace skua {
namespace {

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

class ProblemSaver {
 public:
  ProblemSaver(const validation::Execution& execution, const pddl::TimeModel& time)
      : execution_(execution),
        world_(execution.world),
        original_(world_.task()),
        task_(original_),
        now_(pddl::round_time(execution.time)) {
    write_state();
    std::vector<pddl::TimedEffect>& timed = task_.problem.timed_effects;
    std::erase_if(
        timed, [&](const pddl::TimedEffect& each) { return each.time <= now_ + validation::kSameHappening; });
    for (pddl::TimedEffect& each : timed) each.time = time_until(each.time);
    if (time.is_discrete()) check_discrete_state(time.delta);
    carry_demands_over();
  }

  /// Its end becomes timed facts, and its invariant a constraint.
  void add_running(const validation::Snap& end, const pddl::PlanStep& step, const validation::Test& goal) {
    const validation::Activity& activity = *end.activity;
    const double left = time_until(end.time);
    const auto require = [&](bool holds, std::string_view what) {
      if (!holds)
        refuse(fmt::format("{} runs until {}, and a problem file cannot state {}; save when it has ended",
                           activity.name, plain_decimal(end.time), what));
    };
    const auto always_holds = [&](const validation::Test& test) {
      return validation::is_fixed(world_, test) && execution_.judge().holds(test);
    };
    require(activity.flow.numeric.empty() && activity.flow.conditional.empty(), "its continuous effects");
    require(always_holds(end.condition) && always_holds(end.duration) && end.preferences.empty(),
            "its condition at the end");
    require(add_timed_effects(end.change, left), "its numeric or conditional end effects");
    require(!could_spoil(end, goal), "that a plan must wait for its end");
    last_end_ = std::max(last_end_, left);
    if (always_holds(activity.invariant)) return;
    const auto action =
        std::ranges::find(original_.domain.durative_actions, step.action, &pddl::Schema::name);
    require(!validation::reads_duration(action->over_all), "an invariant that reads its duration");
    task_.problem.demands.push_back({std::nullopt,
                                     {},
                                     {{pddl::Modality::hold_during,
                                       {},
                                       {0, left},
                                       {validation::with_objects(action->over_all, step.arguments)}}}});
  }

  SavedProblem finish() && {
    std::ranges::stable_sort(task_.problem.timed_effects, {}, &pddl::TimedEffect::time);
    if (task_.problem.metric) count_the_past(task_.problem.metric->value);
    return {fmt::format("; The state at time {}, which is time 0 here.\n{}", plain_decimal(now_),
                        pddl::write_problem(task_))};
  }

 private:
  [[noreturn]] void refuse(std::string_view why) const {
    throw Error(
        fmt::format("the state at time {} cannot be saved as a problem: {}", plain_decimal(now_), why));
  }

  double time_until(double time) const {
    return std::max(0.0, pddl::round_time(pddl::time_between(now_, time)));
  }

  void write_state() {
    pddl::Problem& problem = task_.problem;
    problem.facts.clear();
    problem.values.clear();
    for (const validation::FactSlot fact : execution_.facts().ids()) {
      if (execution_.facts()[fact] && !world_.usage().predicates[world_.atom(fact).symbol].derived)
        problem.facts.push_back(world_.atom(fact));
    }
    const validation::Values values = execution_.shown_values();
    for (const validation::FluentSlot fluent : values.ids()) {
      const bool has_value = world_.is_object_fluent(fluent) ? values[fluent] != validation::kNoObject
                                                             : !std::isnan(values[fluent]);
      if (has_value) problem.values.push_back({world_.fluent(fluent), without_noise(values[fluent])});
    }
  }

  /// A problem starts at a whole step, and with a round of events.
  void check_discrete_state(double delta) const {
    if (pddl::changes_by_itself(original_) && std::abs(std::remainder(now_, delta)) > pddl::kTimeTolerance)
      refuse(fmt::format("under --discrete its steps would fall elsewhere; save at a multiple of {}",
                         plain_decimal(delta)));
    const validation::Judge judge = execution_.judge();
    for (const validation::Rule& event : world_.events) {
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
        refuse(fmt::format("the event {} is still enabled, so it would fire once more", world_.name(event)));
    }
  }

  void carry_demands_over() {
    task_.problem.demands.clear();
    for (const pddl::Demand& demand : original_.problem.demands) {
      const std::optional<std::vector<pddl::Demand>> rest = execution_.monitors.rest_of(demand, now_);
      std::ranges::copy(rest.value_or(std::vector{demand}), std::back_inserter(task_.problem.demands));
    }
    for (const pddl::Demand& demand : original_.domain.demands) {
      if (execution_.monitors.rest_of(demand, now_))
        refuse(fmt::format("the domain's {} would start afresh; move it to the problem",
                           pddl::write_demand(task_, demand)));
    }
  }

  void count_the_past(pddl::Expression& expression) const {
    using pddl::Operation;
    for (pddl::Expression& operand : expression.operands) count_the_past(operand);
    double past = 0;
    if (expression.kind == pddl::Expression::Kind::violations)
      past = static_cast<double>(execution_.violated_by_steps[expression.preference]);
    if (expression.kind == pddl::Expression::Kind::total_time) {
      past = now_;
      if (last_end_ > 0) expression = with_number(Operation::max, expression, last_end_);
    }
    if (past > 0) expression = with_number(Operation::add, expression, past);
  }

  /// A plan of the saved problem may stop before the end, so nothing that happens up to then may matter to
  /// it.
  bool could_spoil(const validation::Snap& end, const validation::Test& goal) const {
    const auto is_sooner = [&](const pddl::TimedEffect& timed) {
      return timed.time > now_ + validation::kSameHappening && timed.time <= end.time;
    };
    bool spoils = pddl::changes_by_itself(original_) || !world_.promises.empty() ||
                  !world_.constraints.empty() || !world_.derivations.empty() ||
                  std::ranges::any_of(original_.problem.timed_effects, is_sooner);
    goal.for_each_leaf([&](const validation::Test& leaf) {
      spoils |= leaf.kind == validation::Test::Kind::fact &&
                validation::makes(end.change, leaf.fact, !leaf.positive);
    });
    return spoils;
  }

  /// False if a timed fact cannot say some effect.
  bool add_timed_effects(const validation::Change& change, double time) {
    using Kind = pddl::Effect::Kind;
    std::vector<pddl::TimedEffect>& timed = task_.problem.timed_effects;
    for (const validation::FactSlot fact : change.adds)
      timed.push_back({time, {.kind = Kind::add, .atom = world_.atom(fact)}});
    for (const validation::FactSlot fact : change.removes) {
      if (validation::makes(change, fact, false))
        timed.push_back({time, {.kind = Kind::remove, .atom = world_.atom(fact)}});
    }
    return change.conditional.empty() && change.numeric.empty();
  }

  const validation::Execution& execution_;
  const validation::World& world_;
  const pddl::Task& original_;
  pddl::Task task_;
  double now_;
  double last_end_ = 0;  ///< Of the running actions, from now.
};

}  // namespace

SavedProblem Simulator::to_problem() const {
  ProblemSaver saver(course_->timeline->execution, course_->model->time);
  for (const std::shared_ptr<validation::Snap>& snap : course_->agenda()) {
    if (snap->cause == validation::Snap::Cause::end)
      saver.add_running(*snap, course_->steps[snap->step.value()], course_->model->goal);
  }
  return std::move(saver).finish();
}

}  // namespace skua
