#include "planner/validate/validator.h"

#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include "planner/pddl/writer.h"
#include "planner/validate/explain.h"
#include "planner/validate/interference.h"
#include "planner/validate/passage.h"
#include "planner/validate/rounding.h"
#include "support/text.h"

namespace skua::validate {
namespace {

using Cause = Trace::Cause;

constexpr double kSameHappening = 2e-9;

/// An action, one end of a durative action, or a timed effect.
struct Snap {
  double time = 0;
  Cause cause = Cause::action;
  std::string name;
  Test condition{};
  Change change{};
  /// Comparisons of the duration, on the left, with its bounds.
  Test duration{};
  std::string defect{};  ///< Why it can never be applied, if so.
  Activity* activity = nullptr;
  Snap* end = nullptr;
  bool is_instant = false;  ///< The end of an action that takes no time, which follows straight on its start.

  std::string title() const {
    if (cause == Cause::start) return "the start of " + name;
    if (cause == Cause::end) return "the end of " + name;
    return cause == Cause::timed ? "the timed effect " + name : name;
  }
  /// Within an instant: what the problem schedules, then ends, then the rest as written.
  int rank() const {
    if (cause == Cause::timed) return 0;
    return cause == Cause::end ? 1 : 2;
  }
};

class PlanCheck {
 public:
  PlanCheck(const pddl::Task& task, const pddl::TimeModel& model, const Budget& budget)
      : task_(task), model_(model), budget_(budget), world_(task, budget) {}

  Verdict run(const pddl::Plan& plan, Trace* trace) {
    double last_action = 0;
    BudgetPoller poller(budget_);
    for (const pddl::PlanStep& step : plan.steps) {
      poller.tick();
      last_action = std::max(last_action, add_step(step));
    }
    const double end = std::max(last_action, plan.end_time.value_or(0));
    add_timed_effects(end);
    world_.instantiate_rules();
    World::Context context{.total_time = task_.has_time() ? end : static_cast<double>(plan.steps.size())};
    const Test goal = world_.test(task_.problem.goal, context);
    const Number metric = task_.problem.metric ? world_.number(task_.problem.metric->value, context)
                                               : Number{.value = pddl::kUndefined};

    Execution execution(world_, model_.is_discrete(), trace, budget_);
    Verdict verdict;
    try {
      execute(execution, end);
      if (plan.end_time && *plan.end_time < last_action - kSameHappening) {
        throw Failure(fmt::format("the plan says that it ends at {}, before its last action does",
                                  plain_decimal(*plan.end_time)));
      }
      if (!execution.judge().holds(goal))
        throw Failure("the goal does not hold: " +
                      explain(world_, goal, execution.judge(), execution.shown_values()));
      verdict.valid = true;
      if (const double value = metric.in(execution.values()); std::isfinite(value))
        verdict.metric = unless_noise(value, error_of(metric, execution.values(), &execution.errors()));
    } catch (const Failure& failure) {
      verdict.reason = failure.reason;
      if (failure.faulty_schema != nullptr)
        verdict.model_error.emplace(Severity::error, task_.domain_file(), failure.faulty_schema->position,
                                    failure.reason);
      if (trace != nullptr) trace->failure_time = execution.time;
    }
    verdict.time = pddl::round_time(execution.time);
    if (verdict.valid) verdict.undone_at = find_undoing(execution, goal);
    return verdict;
  }

 private:
  std::optional<double> find_undoing(Execution& execution, const Test& goal) {
    std::ranges::stable_sort(later_effects_, {}, &Snap::time);
    execution.stop_tracing();
    std::optional<double> undone_at;
    try {
      for (auto first = later_effects_.begin(); first != later_effects_.end();) {
        const double time = first->time;
        std::vector<const Change*> changes;
        for (; first != later_effects_.end() && first->time == time; ++first)
          changes.push_back(&first->change);
        execution.apply(changes);
        execution.settle();
        undone_at = execution.judge().holds(goal) ? std::nullopt : std::optional(undone_at.value_or(time));
      }
    } catch (const Failure&) {
      return std::nullopt;  // A fault of the model after the end says nothing about the goal.
    }
    return undone_at;
  }

  template <class Schema>
  const Schema* find_schema(const std::vector<Schema>& schemas, const pddl::PlanStep& step) const {
    const auto found = std::ranges::find(schemas, step.action, &Schema::name);
    return found != schemas.end() && world_.universe().admits(found->parameters, step.arguments) ? &*found
                                                                                                 : nullptr;
  }

  /// Returns when the step ends.
  double add_step(const pddl::PlanStep& step) {
    Snap& start = snaps_.emplace_back(Snap{step.time, Cause::action, pddl::write_step(task_, step)});
    World::Context context{step.arguments, step.duration.value_or(0)};
    if (const pddl::Operator* action = find_schema(task_.domain.actions, step)) {
      start.condition = world_.test(action->precondition, context);
      start.change = world_.change(action->effect, context);
      return step.time;
    }
    const pddl::DurativeAction* action = find_schema(task_.domain.durative_actions, step);
    if (action == nullptr || !step.duration || context.duration < 0) {
      start.defect =
          action == nullptr ? "does not fit the types of any action" : "must have a duration of 0 or more";
      return step.time;
    }
    Snap& end =
        snaps_.emplace_back(Snap{pddl::round_time(step.time + context.duration), Cause::end, start.name});
    end.is_instant = end.time <= step.time + kSameHappening;
    if (end.is_instant) end.time = step.time;
    start.cause = Cause::start;
    start.end = &end;
    start.activity = end.activity =
        &activities_.emplace_back(Activity{start.name, step.time, world_.test(action->over_all, context),
                                           world_.change(action->continuous_effect, context)});
    start.condition = world_.test(action->at_start, context);
    start.change = world_.change(action->start_effect, context);
    end.condition = world_.test(action->at_end, context);
    end.change = world_.change(action->end_effect, context);
    for (const pddl::DurationBound& bound : action->duration) {
      (bound.read_at == pddl::Endpoint::start ? start : end)
          .duration.children.push_back(
              {.kind = Test::Kind::comparison,
               .comparison = bound.comparison,
               .sides = {{.value = context.duration}, world_.number(bound.value, context)}});
    }
    return end.time;
  }

  void add_timed_effects(double end) {
    World::Context context;
    for (const pddl::TimedEffect& timed : task_.problem.timed_effects) {
      (timed.time > end + kSameHappening ? later_effects_ : snaps_)
          .push_back({pddl::round_time(timed.time),
                      Cause::timed,
                      pddl::Writer(task_).write(timed.effect),
                      {},
                      world_.change(timed.effect, context)});
    }
  }

  void execute(Execution& execution, double end) {
    InterferenceCheck interference(world_, model_.is_discrete() ? 0 : model_.epsilon);
    std::vector<Snap*> order;
    for (Snap& snap : snaps_) {
      if (!snap.is_instant) order.push_back(&snap);
    }
    std::ranges::stable_sort(order, {}, [](const Snap* snap) { return std::pair(snap->time, snap->rank()); });
    execution.settle();
    execution.check_constraints(execution.judge());
    for (auto first = order.begin(); first != order.end();) {
      execution.poller.tick();
      // The discrete model takes the actions of an instant one after another.
      const auto last = std::find_if(first + 1, order.end(), [&](const Snap* snap) {
        return snap->time > (*first)->time + kSameHappening ||
               (model_.is_discrete() && snap->cause != Cause::timed);
      });
      pass(execution, (*first)->time);
      happen(execution, {first, last}, interference);
      first = last;
    }
    pass(execution, end);
  }

  void pass(Execution& execution, double until) const {
    if (!task_.has_time()) {
      execution.move_to(until, execution.values());
    } else if (model_.is_discrete()) {
      pass_in_steps(execution, until, model_.delta);
    } else {
      pass_continuously(execution, until);
    }
  }

  void check_duration(const Snap& snap, const Execution& execution) const {
    const Judge judge = execution.judge();
    for (const Test& bound : snap.duration.children) {
      // Other planners print durations to a few places, so they may miss a bound by less than epsilon.
      const bool is_near = pddl::closure(bound.comparison) == bound.comparison &&
                           std::abs(bound.difference(judge.values())) < model_.epsilon - pddl::kTimeTolerance;
      if (!is_near && !judge.holds(bound))
        throw Failure(fmt::format("the duration of {} is out of bounds: {}", snap.name,
                                  explain(world_, bound, judge, execution.shown_values())));
    }
  }

  void check(const Snap& snap, const Execution& execution, InterferenceCheck& interference) const {
    const Judge judge = execution.judge();
    if (!snap.defect.empty()) throw Failure(snap.name + ' ' + snap.defect);
    interference.add(
        snap.title(), snap.time, snap.cause == Cause::timed,
        snap.duration.children.empty() ? snap.condition : Test{.children = {snap.condition, snap.duration}},
        snap.change, judge, snap.is_instant ? "the start of " + snap.name : "");
    if (!judge.holds(snap.condition))
      throw Failure(fmt::format("the condition of {} fails: {}", snap.title(),
                                explain(world_, snap.condition, judge, execution.shown_values())));
    check_duration(snap, execution);
    if (const NumericChange* undefined = find_undefined(snap.change, judge)) {
      throw Failure(fmt::format("an effect of {} has no value: {}", snap.title(),
                                explain(world_, *undefined, execution.shown_values())));
    }
  }

  void happen(Execution& execution, std::span<Snap* const> snaps, InterferenceCheck& interference) const {
    std::vector<const Change*> changes;
    std::vector<Snap*> instant_ends;
    for (Snap* snap : snaps) {
      check(*snap, execution, interference);
      changes.push_back(&snap->change);
      if (snap->cause == Cause::end) std::erase(execution.running, snap->activity);
      if (snap->cause != Cause::start) continue;
      fix_at_start(snap->activity->flow, execution.judge());
      fix_at_start(snap->end->change, execution.judge());
      execution.running.push_back(snap->activity);
      if (snap->end->is_instant) instant_ends.push_back(snap->end);
    }
    execution.apply(changes);
    for (const Snap* snap : snaps) execution.record(snap->cause, snap->name);
    execution.settle();
    execution.check_constraints(execution.judge());
    if (!instant_ends.empty()) happen(execution, instant_ends, interference);
  }

  const pddl::Task& task_;
  const pddl::TimeModel& model_;
  const Budget& budget_;
  World world_;
  std::deque<Snap> snaps_;
  std::deque<Snap> later_effects_;
  std::deque<Activity> activities_;
};

}  // namespace

std::string undone_goal_message(double time) {
  return fmt::format(
      "the timed effect at {} undoes the goal after the plan has ended; VAL and unified-planning apply it "
      "before they test the goal, so they would refuse this plan",
      plain_decimal(time));
}

Verdict validate(const pddl::Task& task, const pddl::Plan& plan, const pddl::TimeModel& model, Trace* trace,
                 const Budget& budget) {
  return PlanCheck(task, model, budget).run(plan, trace);
}

}  // namespace skua::validate
