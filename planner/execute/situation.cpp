#include "planner/execute/situation.h"

#include <algorithm>
#include <cassert>
#include <deque>

#include "planner/execute/situation_instance.h"
#include "planner/library/task_data.h"
#include "planner/lower/formulas.h"
#include "support/ranges.h"

namespace skua::execution {

using validation::Execution;
using validation::Snap;

Situation::Situation(pddl::Task task, const pddl::TimeModel& time, const Budget& budget)
    : task_(std::move(task)),
      time_(time),
      has_time_(task_.has_time()),
      goals_{std::exchange(task_.problem.goal, {})},
      constraints_(std::exchange(task_.domain.constraints, {})),
      of_trajectories_(static_cast<pddl::PreferenceId>(task_.preference_count())),
      of_states_(static_cast<pddl::PreferenceId>(task_.preference_count() + 1)),
      violated_by_steps_(task_.preference_count() + 2) {
  task_.mistyped_facts.clear();
  append(task_.problem.preferences, std::vector<std::string>{"trajectory constraint", "state constraint"});
  append(constraints_, std::exchange(task_.problem.constraints, {}));
  std::vector<pddl::Demand>& demands = task_.problem.demands;
  append(demands, std::exchange(task_.domain.demands, {}));
  for (pddl::Demand& demand : demands) demand.preference = demand.preference.value_or(of_trajectories_);
  for (const pddl::Constraint& each : constraints_)
    demands.push_back({of_states_, each.parameters, {{pddl::Modality::always, {}, {}, {each.condition}}}});
  std::ranges::stable_sort(task_.problem.timed_effects, {}, &pddl::TimedEffect::time);
  advance(0, budget);
}

std::optional<Situation::Breach> Situation::advance(double until, const Budget& budget, Watch watch) {
  assert(until >= now_);
  const double span = pddl::round_time(pddl::time_between(now_, until));
  std::optional<Breach> breach;
  change(budget, [&](Instance& instance) {
    for (const Running& running : running_) instance.add_activity(running, watch);
    std::deque<Snap> snaps;
    std::vector<Snap*> due;
    for (const pddl::TimedEffect& timed : task_.problem.timed_effects) {
      if (timed.time > span + validation::kSameHappening) break;
      due.push_back(&snaps.emplace_back(validation::snap_of(instance.world, timed)));
    }
    Execution& execution = instance.begin();
    validation::Timeline& timeline = instance.timeline.value();
    try {
      timeline.begin();
      timeline.run(due);
      timeline.pass(span);
    } catch (const validation::Failure& failure) {
      if (!failure.step) throw;
      breach = {static_cast<StepId>(*failure.step), failure.reason};
      // The restatement drops the timed facts of this instant, which may not have happened yet.
      for (const Snap& snap : snaps) {
        const bool is_repeatable = std::ranges::all_of(
            snap.change.numeric,
            [](const validation::NumericChange& each) { return each.update == pddl::Update::assign; });
        if (is_repeatable && std::abs(snap.time - execution.time) <= validation::kSameHappening)
          jump(execution, snap.change);
      }
    }
  });
  if (!breach) now_ = until;
  return breach;
}

Running& Situation::running_step(StepId id) {
  const auto found = std::ranges::find(running_, id, &Running::id);
  assert(found != running_.end());
  return *found;
}

Running Situation::take_running(StepId id) {
  Running taken = running_step(id);
  std::erase_if(running_, [&](const Running& each) { return each.id == id; });
  return taken;
}

void Situation::end(StepId id, const Budget& budget) {
  const Running running = take_running(id);
  const double duration = pddl::time_between(running.step.time, now_);
  change(budget, [&](Instance& instance) {
    const validation::Change effect = instance.change(running.action.end_effect, duration);
    std::vector<std::pair<pddl::PreferenceId, validation::Test>> preferences;
    validation::World::Context context{.duration = duration};
    for (const pddl::StepPreference& each : running.action.end_preferences)
      instance.world.for_each_binding(each.variables, context, [&] {
        preferences.emplace_back(each.id, instance.world.test(each.condition, context));
      });
    Execution& execution = instance.begin();
    for (const auto& [kind, test] : preferences)
      execution.violated_by_steps[kind] += execution.judge().holds(test) ? 0 : 1;
    jump(execution, effect);
  });
}

void Situation::abort(StepId id, const Budget& budget) {
  apply(take_running(id).undo, budget);
}

void Situation::apply(const pddl::Effect& effect, const Budget& budget) {
  change(budget, [&](Instance& instance) {
    const validation::Change jumped = instance.change(effect);
    jump(instance.begin(), jumped);
  });
}

void Situation::extend(const News& news, const Budget& budget) {
  task_.problem.objects = news.names.data().task.problem.objects;
  std::vector<pddl::Condition> wanted;
  collect_goals(task_, lower::all_of(news.goals), wanted);
  std::erase_if(cancelled_,
                [&](const pddl::Condition& goal) { return std::ranges::count(wanted, goal) > 0; });
  append(goals_, news.goals);
  for (const pddl::Condition& goal : news.cancelled_goals) {
    std::erase(goals_, goal);
    collect_goals(task_, goal, cancelled_);
  }
  std::vector<pddl::TimedEffect>& timed = task_.problem.timed_effects;
  for (const pddl::TimedEffect& cancelled : news.cancelled_timed) {
    std::erase_if(timed, [&](const pddl::TimedEffect& each) {
      return std::abs(now_ + each.time - cancelled.time) < pddl::kTimeTolerance &&
             each.effect == cancelled.effect;
    });
  }
  if (news.timed.empty()) return;
  for (const auto& [time, effect] : news.timed)
    timed.push_back({std::max(0.0, pddl::round_time(pddl::time_between(now_, time))), effect});
  std::ranges::stable_sort(timed, {}, &pddl::TimedEffect::time);
  has_time_ = true;
  advance(now_, budget);
}

}  // namespace skua::execution
