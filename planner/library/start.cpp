#include "planner/library/start.h"

#include "planner/library/restatement.h"
#include "planner/library/simulator_course.h"

namespace skua {
namespace library {
namespace {

/// The state once epsilon has passed since its last happening, so that no next action can interfere with
/// that.
Simulator clear_of_the_past(Simulator state) {
  const Simulator::Course& course = state.course();
  const pddl::TimeModel& time = course.model->time;
  if (time.is_discrete() || !course.model->lifted().has_time() || state.goal_reached()) return state;
  double last = course.timeline->last_cascade.value_or(-HUGE_VAL);
  const auto note = [&](double then) {
    if (then <= course.now() + validation::kSameHappening) last = std::max(last, then);
  };
  for (const pddl::PlanStep& step : course.steps) {
    note(step.time);
    note(step.time + step.duration.value_or(0));
  }
  for (const pddl::TimedEffect& timed : course.model->lifted().problem.timed_effects) note(timed.time);
  const double wait = last + time.epsilon - course.now();
  try {
    if (wait > pddl::kTimeTolerance) state.wait(wait);
  } catch (const Error&) {
    // Only an action at this very instant can save the run, so the search must be free to try one.
    return state;
  }
  return state;
}

void require_no_step_before(const pddl::Task& task, const pddl::Plan& plan, double now) {
  for (const pddl::PlanStep& step : plan.steps) {
    if (step.time < now - pddl::kTimeTolerance)
      throw Error(fmt::format("{} at {} lies before the state's time, {}", pddl::write_step(task, step),
                              plain_decimal(step.time), plain_decimal(now)));
  }
}

/// A plan with no end of its own lasts at least until the state.
pddl::Plan after_steps(const std::vector<pddl::PlanStep>& past, double now, pddl::Plan rest) {
  rest.steps.insert(rest.steps.begin(), past.begin(), past.end());
  rest.end_time = std::max({now, rest.end_time.value_or(0), pddl::last_end_of(rest)});
  return rest;
}

}  // namespace

Start::Start(const Simulator& state)
    : original_(state.task()), time_(state.time_options()), past_(state.course().steps), now_(state.time()) {
  const Simulator cleared = clear_of_the_past(state);
  const Simulator::Course& course = cleared.course();
  const validation::Execution& execution = course.timeline->execution;
  origin_ = course.now();
  elapsed_ = course.elapsed();
  if (origin_ > now_) losses_.report(ground::Loss::time_grid);
  if (time_.discrete && discrete_mismatch(execution, time_.delta))
    losses_.report(ground::Loss::restated_past);
  restated_ = library::restate(execution);
  count_the_past(restated_, execution.violated_by_steps, elapsed_);

  std::vector<Remainder> remainders;
  for (const std::shared_ptr<validation::Snap>& snap : course.agenda()) {
    if (snap->cause != validation::Snap::Cause::end) continue;
    pddl::PlanStep step = course.steps[snap->step.value()];
    step.duration = pddl::time_between(step.time, snap->time);
    const double left = time_until(execution, snap->time);
    const pddl::DurativeAction action =
        instance_of(*durative_action(original_.data().task, step.action), step);
    if (reads_the_past(action.continuous_effect) || reads_the_past(action.end_effect) ||
        !action.end_preferences.empty())
      losses_.report(ground::Loss::restated_past);
    remainders.push_back({action, *step.duration - left, left, left, left});
  }
  const bool has_lost_time = original_.has_time() && !restated_.has_time();
  if (!remainders.empty() || has_lost_time)
    resumptions_ =
        add_resumptions(restated_, std::move(remainders), time_.discrete ? time_.delta : time_.epsilon);
}

pddl::Plan Start::rest_of(const pddl::Plan& restated) const {
  pddl::Plan rest = restated;
  std::erase_if(rest.steps, is_resumption);
  for (pddl::PlanStep& step : rest.steps) step.time = pddl::round_time(origin_ + step.time);
  rest.end_time = pddl::round_time(origin_ + restated.end_time.value_or(pddl::last_end_of(restated)));
  return rest;
}

pddl::Plan Start::whole_of(const pddl::Plan& restated) const {
  return after_steps(past_, now_, rest_of(restated));
}

pddl::Plan Start::restate(const pddl::Plan& rest) const {
  require_no_step_before(restated_, rest, now_);
  pddl::Plan restated = rest;
  for (pddl::PlanStep& step : restated.steps) step.time = pddl::round_time(step.time - origin_);
  if (rest.end_time) restated.end_time = pddl::round_time(*rest.end_time - origin_);
  restated.steps.insert(restated.steps.begin(), resumptions_.begin(), resumptions_.end());
  return restated;
}

}  // namespace library

Verdict validate(const Simulator& start, const TimedPlan& plan, const ValidateOptions& options) {
  const Task& task = start.task();
  const pddl::Plan rest = library::to_inner(task, plan);
  library::require_no_step_before(task.data().task, rest, start.time());
  return library::verdict_on(task, library::after_steps(start.course().steps, start.time(), rest),
                             std::nullopt, {start.time_options(), options.records_trace, options.limits});
}

}  // namespace skua
