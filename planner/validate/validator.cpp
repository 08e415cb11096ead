#include "planner/validate/validator.h"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "planner/pddl/table_forms.h"
#include "planner/pddl/writer.h"
#include "planner/validate/causes.h"
#include "planner/validate/happenings.h"
#include "planner/validate/rounding.h"
#include "support/text.h"

namespace skua::validation {

/// What the checks of one set of steps share.
struct Checker::Setting {
  Setting(const pddl::Task& given, const pddl::TimeModel& time, const Budget& limits)
      : task(given), model(time), budget(limits), world(given, limits) {}

  const pddl::Task& task;
  pddl::TimeModel model;
  const Budget& budget;
  World world;
  bool has_rules = false;
  Test goal;
};

/// One check of one plan.
class Checker::Run {
 public:
  Run(Setting& setting, const pddl::Plan& plan, const Request& request)
      : setting_(setting), task_(setting.task), world_(setting.world), plan_(plan), request_(request) {
    BudgetPoller poller(setting.budget);
    for (const pddl::PlanStep& step : plan.steps) {
      poller.tick();
      const Snap& start = snaps_.emplace_back(snap_of(world_, step, snaps_.size()));
      last_action_ = std::max(last_action_, start.end ? start.end->time : start.time);
    }
    end_ = request.until.value_or(std::max(last_action_, plan.end_time.value_or(0)));
    for (const pddl::TimedEffect& timed : task_.problem.timed_effects) {
      const bool is_later = timed.time > end_ + kSameHappening;
      if (!is_later || !pddl::is_breakpoint(task_, timed))
        (is_later ? later_effects_ : snaps_).push_back(snap_of(world_, timed));
    }
    if (std::exchange(setting.has_rules, true)) return;
    world_.instantiate_rules();
    World::Context context;
    setting.goal = world_.test(task_.problem.goal, context);
    metric(nullptr);  // So that its fluents have slots.
  }

  Verdict judge() {
    Timeline timeline(world_, setting_.model, request_.trace, setting_.budget, request_.slack);
    timeline.interference.log = request_.dependencies;
    Execution& execution = timeline.execution;
    Verdict verdict;
    try {
      execute(timeline);
      if (!request_.until) check_end(execution, verdict);
      verdict.valid = true;
    } catch (const Failure& failure) {
      account_for(failure, execution, verdict);
    }
    verdict.time = pddl::round_time(execution.time);
    if (verdict.valid && !request_.until) verdict.undone_at = find_undoing(execution, setting_.goal);
    return verdict;
  }

 private:
  Number metric(const Violations* violations) {
    if (!task_.problem.metric) return {.value = pddl::kUndefined};
    return world_.number(task_.problem.metric->value,
                         {.total_time = task_.has_time() ? end_ : static_cast<double>(plan_.steps.size()),
                          .violations = violations});
  }

  void check_end(const Execution& execution, Verdict& verdict) {
    if (plan_.end_time && *plan_.end_time < last_action_ - kSameHappening) {
      throw Failure(fmt::format("the plan says that it ends at {}, before its last action does",
                                plain_decimal(*plan_.end_time)));
    }
    const Judge judge = execution.judge();
    verdict.unreached_goals.emplace();
    if (!judge.holds(setting_.goal)) {
      list_unreached(task_.problem.goal, setting_.goal, judge, *verdict.unreached_goals);
      throw execution.failure_of("the goal does not hold", setting_.goal, judge);
    }
    if (const auto failure = execution.monitors.failure_at_end(judge, execution.time))
      throw Failure(*failure);
    const Violations violations = execution.violations();
    for (const pddl::PreferenceId id : violations.ids()) {
      if (violations[id] > 0) verdict.violated[task_.name_of(id)] = violations[id];
    }
    const Number cost = metric(&violations);
    if (const double value = cost.in(execution.values()); std::isfinite(value))
      verdict.metric = unless_noise(value, error_of(cost, execution.values(), &execution.errors()));
  }

  void list_unreached(const pddl::Condition& goal, const Test& test, const Judge& judge,
                      std::vector<std::string>& parts) const {
    if (judge.holds(test)) return;
    if (goal.kind != pddl::Condition::Kind::conjunction)
      return parts.push_back(pddl::Writer(task_).write(goal));
    for (std::size_t i = 0; i < goal.children.size(); ++i)
      list_unreached(goal.children[i], test.children[i], judge, parts);
  }

  void account_for(const Failure& failure, const Execution& execution, Verdict& verdict) {
    verdict.reason = failure.reason;
    verdict.failed_step = failure.step;
    if (failure.faulty_schema != nullptr)
      verdict.model_error.emplace(Severity::error, task_.domain_file(), failure.faulty_schema->position,
                                  failure.reason);
    const auto again = [this](Inquiry& inquiry, const auto& at_end) {
      Run(setting_, plan_, request_).replay(inquiry, at_end);
    };
    try {
      if (request_.blames_hardest && verdict.unreached_goals) {
        verdict.causes = find_hardest_causes(world_, setting_.goal, execution, again);
      } else if (request_.finds_causes && failure.test) {
        verdict.causes = find_causes(world_, *failure.test, execution, again);
      }
    } catch (const Stopped&) {
      verdict.causes = {};  // The verdict stands without them.
    }
    if (request_.trace == nullptr) return;
    request_.trace->failure_time = execution.time;
    request_.trace->failure_notes = {verdict.reason, verdict.causes.story};
    request_.trace->causes = verdict.causes.links;
  }

  void replay(Inquiry& inquiry, const std::function<void(Execution&)>& at_end) {
    Timeline timeline(world_, setting_.model, nullptr, setting_.budget);
    timeline.execution.inquiry = &inquiry;
    try {
      execute(timeline);
    } catch (const Failure&) {
      return at_end(timeline.execution);
    }
    at_end(timeline.execution);
  }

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

  void execute(Timeline& timeline) {
    std::vector<Snap*> order;
    for (Snap& snap : snaps_) {
      order.push_back(&snap);
      if (snap.end && !snap.end->is_instant) order.push_back(snap.end.get());
    }
    std::erase_if(order,
                  [&](const Snap* snap) { return request_.until && snap->time > end_ + kSameHappening; });
    std::ranges::stable_sort(order, {}, &Snap::rank);
    timeline.execution.allow_coasting(end_);
    try {
      timeline.begin();
      timeline.run(order);
      timeline.pass(end_);
    } catch (const Failure&) {
      timeline.execution.catch_up();
      throw;
    }
    timeline.execution.catch_up();
  }

  Setting& setting_;
  const pddl::Task& task_;
  World& world_;
  const pddl::Plan& plan_;
  const Request& request_;
  double last_action_ = 0;
  double end_ = 0;
  std::deque<Snap> snaps_;
  std::deque<Snap> later_effects_;
};

Checker::Checker(const pddl::Task& task, const pddl::TimeModel& model, const Budget& budget)
    : setting_(std::make_unique<Setting>(task, model, budget)) {}

Checker::~Checker() = default;

Verdict Checker::check(const pddl::Plan& plan, const Request& request) {
  return Run(*setting_, plan, request).judge();
}

std::string undone_goal_message(double time) {
  return fmt::format(
      "the timed effect at {} undoes the goal after the plan has ended; VAL and unified-planning apply it "
      "before they test the goal, so they would refuse this plan",
      plain_decimal(time));
}

Verdict validate(const pddl::Task& task, const pddl::Plan& plan, const pddl::TimeModel& model, Trace* trace,
                 const Budget& budget) {
  return Checker(task, model, budget).check(plan, {.trace = trace});
}

}  // namespace skua::validation
