#include "planner/slack/course.h"

#include <map>

namespace skua::slack {

void Course::load(const pddl::Plan& plan) {
  plan_ = plan;
  snaps.clear();
  for (const pddl::PlanStep& step : plan.steps) snaps.push_back(snap_of(world, step, snaps.size()));
  for (const pddl::TimedEffect& timed : world.task().problem.timed_effects)
    snaps.push_back(snap_of(world, timed));
  end = std::max(pddl::last_end_of(plan), plan.end_time.value_or(0));
  if (std::exchange(has_rules_, true)) return;
  world.instantiate_rules();
  validation::World::Context context;
  goal = world.test(world.task().problem.goal, context);
}

void Course::choose_duration(validation::Snap& start, validation::Execution& execution, const Looks& looks) {
  execution.catch_up(start.duration);
  for (const validation::Test& written : start.duration.children) {
    const validation::Test* const bound = present_bound(written, execution.judge());
    if (bound == nullptr || bound->comparison != pddl::Comparison::equal) continue;
    const double fixed = bound->sides.back().in(execution.values());
    if (!(fixed >= 0 && std::isfinite(fixed))) return;
    const std::size_t place = start.step.value();
    plan_.steps[place].duration = looks.duration(place, fixed);
    start = snap_of(world, plan_.steps[place], place);
    start.duration = start.end->duration = {};
    return;
  }
}

bool Course::run(const Looks& looks) {
  validation::Timeline timeline(world, time_, nullptr, budget_);
  validation::Execution& execution = timeline.execution;
  execution.on_event = looks.event;
  execution.allow_coasting(end);
  std::multimap<std::pair<double, int>, validation::Snap*> due;
  for (validation::Snap& snap : snaps) due.emplace(snap.rank(), &snap);
  const auto is_due_by = [&](double time) {
    return !due.empty() && due.begin()->first.first <= time + validation::kSameHappening;
  };
  const auto show = [&](const Look& look, Instant instant) { look ? look(execution, instant) : void(); };
  try {
    timeline.begin();
    show(looks.after, {});
    while (is_due_by(end)) {
      const double now = due.begin()->first.first;
      timeline.pass(now);
      std::vector<validation::Snap*> instant;
      const bool has_breakpoints = is_breakpoint(*due.begin()->second);
      while (is_due_by(now) && is_breakpoint(*due.begin()->second) == has_breakpoints) {
        validation::Snap& snap = *instant.emplace_back(due.extract(due.begin()).mapped());
        if (snap.end && looks.duration) choose_duration(snap, execution, looks);
        if (snap.end && !snap.end->is_instant) due.emplace(snap.end->rank(), snap.end.get());
      }
      show(looks.before, instant);
      timeline.run(instant);
      show(looks.after, instant);
    }
    timeline.pass(end);
    execution.catch_up();
    show(looks.before, {});
  } catch (const validation::Failure&) {
    return false;
  }
  return true;
}

}  // namespace skua::slack
