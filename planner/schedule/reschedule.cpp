#include "planner/schedule/reschedule.h"

#include <algorithm>
#include <deque>

#include "planner/ground/plan_actions.h"
#include "planner/ground/touches.h"
#include "planner/schedule/schedule.h"

namespace skua::schedule {
namespace {

using ground::Operator;
using ground::Timing;

class Rescheduler {
 public:
  Rescheduler(const ground::Task& task, const pddl::Plan& plan) : task_(task), finder_(task) {
    for (const ground::TimedOperator& timed : task.timed) {
      Timing& timing = timings_.emplace_back(Timing{.part = Timing::Part::timed});
      for (const ground::Effect& effect : timed.effects) finder_.add(effect, timing.at_start);
      if (timed.time <= plan.end_time) happenings_.push_back({timed.time, 0, &timed, &timing, {}});
    }
    const ground::PlanActions actions(task, plan);
    for (std::size_t i = 0; i < plan.steps.size(); ++i) add(plan.steps[i], actions.steps[i]);
    std::ranges::stable_sort(happenings_, {},
                             [](const Snap& each) { return std::pair(each.time, each.rank); });
  }

  std::optional<pddl::Plan> run(double epsilon) {
    ground::Touches goal;
    finder_.add(task_.goal, ground::Touch::Mode::needs_true, goal);
    std::vector<ground::Touches*> lists{&goal};
    for (Timing& timing : timings_) lists.insert(lists.end(), {&timing.at_start, &timing.at_end});
    Schedule schedule(task_, ground::number_touches(lists), epsilon, std::nullopt);
    for (std::size_t i = 0; i < task_.timed.size(); ++i)
      schedule.expect(task_.timed[i], timings_[i], task_.timed[i].time);
    for (const Snap& happening : happenings_) {
      if (!schedule.add(*happening.op, *happening.timing, happening.bounds)) return std::nullopt;
    }
    return schedule.finish(goal) ? std::optional(schedule.plan()) : std::nullopt;
  }

 private:
  struct Snap {
    double time;
    int rank;  ///< Within an instant: timed effects, then ends, then the rest.
    const Operator* op;
    const Timing* timing;
    DurationBounds bounds;
  };

  void add(const pddl::PlanStep& step, const ground::PlanActions::Step& actions) {
    const Operator* start = &task_.actions[actions.starts.back()];
    const Operator* end = actions.ends.empty() ? nullptr : &task_.actions[actions.ends.back()];
    const Ticks duration = ticks_of(step.duration.value_or(0));
    Timing& timing = timings_.emplace_back(Timing{.at_start = finder_.of(*start)});
    happenings_.push_back({step.time, 2, start, &timing, {duration, duration}});
    if (end == nullptr) return;
    timing.part = duration > 0 ? Timing::Part::start : Timing::Part::whole;
    timing.activity = static_cast<std::uint32_t>(timings_.size());
    timing.at_end = finder_.of(*end);
    timing.end_footprint = end->footprint;
    const ground::Activity& activity = task_.activities[start->activity];
    finder_.add(activity.invariant, ground::Touch::Mode::holds_true, timing.at_start);
    finder_.add(activity.invariant, ground::Touch::Mode::releases_true, timing.at_end);
    add_flows(activity, timing);
    if (duration == 0) return;
    const Timing& ending =
        timings_.emplace_back(Timing{.part = Timing::Part::end, .activity = timing.activity});
    happenings_.push_back({pddl::round_time(step.time + time_of(duration)), 1, end, &ending, {}});
  }

  /// A continuous effect counts as an increase at each end, so that what reads it stays on the same side.
  void add_flows(const ground::Activity& activity, Timing& timing) const {
    for (const ground::Process& process : task_.processes) {
      bool is_own = false;
      task_.formulas.for_each_leaf(
          process.condition, [&](ground::ConditionId /*id*/, const ground::Condition& leaf) {
            is_own |= leaf.kind == ground::Condition::Kind::literal && leaf.fact == activity.running;
          });
      for (const auto& [target, value] :
           is_own ? std::span(process.rates) : std::span<const ground::Rate>()) {
        for (ground::Touches* touches : {&timing.at_start, &timing.at_end})
          finder_.add({.updates = {{target, pddl::Update::increase, value}}}, *touches);
      }
    }
  }

  const ground::Task& task_;
  ground::TouchFinder finder_;
  std::deque<Timing> timings_;  ///< Those of the timed effects come first.
  std::vector<Snap> happenings_;
};

}  // namespace

std::optional<pddl::Plan> reschedule(const ground::Task& task, const pddl::Plan& plan, double epsilon) {
  std::optional<pddl::Plan> sooner = Rescheduler(task, plan).run(epsilon);
  return sooner && sooner->end_time < plan.end_time ? sooner : std::nullopt;
}

}  // namespace skua::schedule
