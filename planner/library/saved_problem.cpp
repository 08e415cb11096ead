// A simulator's state as a problem file, whose plans are those that go on from the state, with the same
// metric.

#include <fmt/format.h>

#include "planner/library/restatement.h"
#include "planner/library/simulator_course.h"
#include "planner/validate/lifted.h"
#include "planner/validate/needs.h"

namespace skua {
namespace {

class ProblemSaver {
 public:
  ProblemSaver(const validation::Execution& execution, const pddl::TimeModel& time)
      : execution_(execution),
        world_(execution.world),
        original_(world_.task()),
        task_(library::restate(execution)),
        now_(pddl::round_time(execution.time)) {
    if (time.is_discrete()) {
      if (const std::optional<std::string> mismatch = library::discrete_mismatch(execution, time.delta))
        refuse(*mismatch);
    }
    for (const pddl::Demand& demand : original_.domain.demands) {
      if (execution.monitors.rest_of(demand, now_))
        refuse(fmt::format("the domain's {} would start afresh; move it to the problem",
                           pddl::write_demand(original_, demand)));
    }
  }

  /// Its end becomes timed facts, and its invariant a constraint.
  void add_running(const validation::Snap& end, const pddl::PlanStep& step, const validation::Test& goal) {
    const validation::Activity& activity = *end.activity;
    const double left = library::time_until(execution_, end.time);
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
    task_.problem.demands.push_back(
        {std::nullopt,
         {},
         {{pddl::Modality::hold_during, {}, {0, left}, {library::instance_of(action->over_all, step)}}}});
  }

  SavedProblem finish(double elapsed) && {
    std::ranges::stable_sort(task_.problem.timed_effects, {}, &pddl::TimedEffect::time);
    library::count_the_past(task_, execution_.violated_by_steps, elapsed, last_end_);
    return {fmt::format("; The state at time {}, which is time 0 here.\n{}", plain_decimal(now_),
                        pddl::write_problem(task_))};
  }

 private:
  [[noreturn]] void refuse(std::string_view why) const {
    throw Error(
        fmt::format("the state at time {} cannot be saved as a problem: {}", plain_decimal(now_), why));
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
  return std::move(saver).finish(course_->elapsed());
}

}  // namespace skua
