#include "planner/validate/validator.h"

#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include "planner/validate/explain.h"
#include "planner/validate/happenings.h"
#include "planner/validate/rounding.h"
#include "support/text.h"

namespace skua::validation {
namespace {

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
    const auto instantiate_metric = [&] {
      return task_.problem.metric ? world_.number(task_.problem.metric->value, context)
                                  : Number{.value = pddl::kUndefined};
    };
    instantiate_metric();  // So that its fluents have slots.

    Timeline timeline(world_, model_, trace, budget_);
    Execution& execution = timeline.execution;
    Verdict verdict;
    try {
      execute(timeline, end);
      if (plan.end_time && *plan.end_time < last_action - kSameHappening) {
        throw Failure(fmt::format("the plan says that it ends at {}, before its last action does",
                                  plain_decimal(*plan.end_time)));
      }
      if (!execution.judge().holds(goal))
        throw Failure("the goal does not hold: " +
                      explain(world_, goal, execution.judge(), execution.shown_values()));
      if (const auto failure = execution.monitors.failure_at_end(execution.judge(), execution.time))
        throw Failure(*failure);
      verdict.valid = true;
      const Violations violations = execution.violations();
      for (const pddl::PreferenceId id : violations.ids()) {
        if (violations[id] > 0) verdict.violated[task_.name_of(id)] = violations[id];
      }
      context.violations = &violations;
      const Number metric = instantiate_metric();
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

  /// Returns when the step ends.
  double add_step(const pddl::PlanStep& step) {
    const Snap& start = snaps_.emplace_back(snap_of(world_, step));
    return start.end ? start.end->time : start.time;
  }

  void add_timed_effects(double end) {
    for (const pddl::TimedEffect& timed : task_.problem.timed_effects)
      (timed.time > end + kSameHappening ? later_effects_ : snaps_).push_back(snap_of(world_, timed));
  }

  void execute(Timeline& timeline, double end) {
    std::vector<Snap*> order;
    for (Snap& snap : snaps_) {
      order.push_back(&snap);
      if (snap.end && !snap.end->is_instant) order.push_back(snap.end.get());
    }
    std::ranges::stable_sort(order, {}, &Snap::rank);
    timeline.begin();
    timeline.run(order);
    timeline.pass(end);
  }

  const pddl::Task& task_;
  const pddl::TimeModel& model_;
  const Budget& budget_;
  World world_;
  std::deque<Snap> snaps_;
  std::deque<Snap> later_effects_;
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

}  // namespace skua::validation
