#include "planner/library/start.h"

#include "planner/library/restatement.h"
#include "planner/library/simulator_course.h"
#include "planner/lower/formulas.h"

namespace skua {
namespace library {
namespace {

/// A semicolon begins a comment, so no action of a file has such a name.
constexpr std::string_view kResumptionPrefix = "rest;";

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
  count_the_past(restated_, execution, elapsed_);

  const bool has_lost_time = original_.has_time() && !restated_.has_time();
  if (execution.running.empty() && !has_lost_time) return;
  // The timed fact holds the resumptions at time 0. It also keeps time in a task whose last one has passed.
  const pddl::Atom is_at_start = lower::new_flag(restated_, "at the start");
  restated_.problem.facts.push_back(is_at_start);
  std::vector<pddl::TimedEffect>& timed = restated_.problem.timed_effects;
  timed.push_back({time_.discrete ? time_.delta : time_.epsilon, lower::removing(is_at_start)});
  std::ranges::stable_sort(timed, {}, &pddl::TimedEffect::time);
  for (const std::shared_ptr<validation::Snap>& snap : course.agenda()) {
    if (snap->cause != validation::Snap::Cause::end) continue;
    pddl::PlanStep step = course.steps[snap->step.value()];
    step.duration = pddl::time_between(step.time, snap->time);
    resume(step, time_until(execution, snap->time), is_at_start);
  }
}

void Start::resume(const pddl::PlanStep& running, double left, const pddl::Atom& is_at_start) {
  const std::vector<pddl::DurativeAction>& actions = original_.data().task.domain.durative_actions;
  const pddl::DurativeAction& action = *std::ranges::find(actions, running.action, &pddl::Schema::name);
  const pddl::Atom is_pending = lower::new_flag(restated_, fmt::format("pending {}", resumptions_.size()));
  restated_.problem.facts.push_back(is_pending);
  lower::conjoin(restated_.problem.goal, pddl::literal(is_pending, false));

  pddl::DurativeAction rest;
  rest.name = fmt::format("{}{};{}", kResumptionPrefix, resumptions_.size(), action.name);
  rest.position = action.position;
  rest.parameters.assign(action.parameters.begin() + std::ssize(running.arguments), action.parameters.end());
  rest.hidden_parameters = rest.parameters.size();
  rest.duration = {{.value = {.number = left}}};
  rest.at_start = lower::all_of({pddl::literal(is_pending), pddl::literal(is_at_start)});
  rest.over_all = instance_of(action.over_all, running);
  rest.at_end = instance_of(action.at_end, running);
  rest.start_effect = lower::removing(is_pending);
  rest.continuous_effect = instance_of(action.continuous_effect, running);
  rest.end_effect = instance_of(action.end_effect, running);
  for (const auto& [id, variables, condition] : action.end_preferences)
    rest.end_preferences.push_back({id, variables, instance_of(condition, running)});
  if (reads_the_past(rest.continuous_effect) || reads_the_past(rest.end_effect) ||
      !rest.end_preferences.empty())
    losses_.report(ground::Loss::restated_past);
  resumptions_.push_back({0, rest.name, {}, left});
  restated_.domain.durative_actions.push_back(std::move(rest));
}

pddl::Plan Start::rest_of(const pddl::Plan& restated) const {
  pddl::Plan rest = restated;
  std::erase_if(rest.steps,
                [](const pddl::PlanStep& step) { return step.action.starts_with(kResumptionPrefix); });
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
