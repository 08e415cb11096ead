#include "planner/dynamics/course.h"

#include <algorithm>
#include <map>

#include "planner/dynamics/replay.h"
#include "planner/ground/plan_actions.h"

namespace skua::dynamics {
namespace {

using Role = ground::Operator::Role;

bool reach(Simulator& simulator, double time) {
  return !simulator.task().source.has_time || time <= simulator.time() + pddl::kTimeTolerance ||
         simulator.wait_until(time, Watch::nothing);
}

/// Finds the ground actions behind the steps of a plan, by replaying it.
class CourseReader {
 public:
  CourseReader(Simulator& simulator, const pddl::Plan& plan)
      : simulator_(simulator), task_(simulator.task().source), actions_(task_, plan) {}

  std::optional<Course> read(const pddl::Plan& plan) {
    if (!simulator_.reset() || !add_steps(plan) || !end_until(std::numeric_limits<double>::infinity()) ||
        !reach(simulator_, plan.end_time.value_or(0)) ||
        (actions_.finish && !record({simulator_.time(), *actions_.finish})) || !simulator_.is_goal())
      return std::nullopt;
    course_.end_time = task_.has_time ? simulator_.time() : static_cast<double>(course_.steps.size());
    course_.cost = cost_so_far(simulator_, course_.steps.size());
    return course_;
  }

  std::optional<Course> read_so_far(const pddl::Plan& plan) {
    const double now = plan.end_time.value_or(0);
    if (!add_steps(plan) || !end_until(now + pddl::kTimeTolerance) || !reach(simulator_, now))
      return std::nullopt;
    return course_;
  }

 private:
  bool add_steps(const pddl::Plan& plan) {
    for (std::size_t i = 0; i < plan.steps.size(); ++i) {
      if (!add(plan.steps[i], actions_.steps[i].starts)) return false;
    }
    return true;
  }

  bool add(const pddl::PlanStep& step, const std::vector<ActionId>& starts) {
    // The grounder has dropped what cannot bear on the goal.
    if (starts.empty()) return true;
    if (!end_until(step.time) || !reach(simulator_, step.time)) return false;
    std::optional<ActionId> chosen;
    for (const ActionId id : starts) {
      if (const std::optional<double> sample = chosen_duration(task_, id);
          sample && std::abs(*sample - step.duration.value_or(0)) > pddl::kTimeTolerance)
        continue;
      if (simulator_.is_applicable(id) && (!chosen || lasts(id, step.duration))) chosen = id;
    }
    if (!chosen || !record({step.time, *chosen})) return false;
    if (const double duration = step.duration.value_or(0); duration > 0) {
      const ActionId end = simulator_.task().activities[index(task_.actions[*chosen].activity)].end;
      ends_.emplace(pddl::round_time(step.time + duration), end);
    }
    return true;
  }

  bool lasts(ActionId id, std::optional<double> duration) const {
    if (task_.actions[id].role != Role::start) return false;
    const std::optional<ground::ExpressionId> longest = task_.activities[task_.actions[id].activity].longest;
    return longest && task_.formulas.constant_value(*longest) == duration;
  }

  bool end_until(double time) {
    for (; !ends_.empty() && ends_.begin()->first <= time; ends_.erase(ends_.begin())) {
      if (!record({ends_.begin()->first, ends_.begin()->second})) return false;
    }
    return true;
  }

  bool record(const Step& step) {
    if (!take(simulator_, step)) return false;
    const double time = task_.has_time ? simulator_.time() : static_cast<double>(course_.steps.size() + 1);
    course_.steps.push_back({time, step.action});
    const auto is_due = [&](ActionId id) { return simulator_.is_applicable(id); };
    const auto noting = std::ranges::find_if(actions_.noting, is_due);
    return noting == actions_.noting.end() || record({time, *noting});
  }

  Simulator& simulator_;
  const ground::Task& task_;
  ground::PlanActions actions_;
  std::multimap<double, ActionId> ends_;
  Course course_;
};

}  // namespace

pddl::Plan plan_of(const ground::Task& task, const Course& course) {
  pddl::Plan plan{.steps = {}, .end_time = course.end_time};
  std::map<ground::ActivityId, std::size_t> started;
  for (const auto& [time, action] : course.steps) {
    const ground::Operator& op = task.actions[action];
    if (op.role == Role::end) {
      pddl::PlanStep& start = plan.steps[started[op.activity]];
      start.duration = pddl::round_time(pddl::time_between(start.time, time));
      continue;
    }
    // A durative action that takes no time has no end among the steps, and keeps the duration 0.
    const bool is_start = op.role == Role::start;
    if (is_start) started[op.activity] = plan.steps.size();
    plan.steps.push_back({time, op.name, op.arguments, is_start ? std::optional(0.0) : std::nullopt});
  }
  return plan;
}

std::optional<Course> course_of(Simulator& simulator, const pddl::Plan& plan) {
  return CourseReader(simulator, plan).read(plan);
}

std::optional<Course> replay_so_far(Simulator& simulator, const pddl::Plan& plan) {
  return CourseReader(simulator, plan).read_so_far(plan);
}

std::optional<double> chosen_duration(const ground::Task& task, ActionId start) {
  if (task.actions[start].role != Role::start) return std::nullopt;
  for (const ground::Effect& effect : task.actions[start].effects) {
    for (const ground::NumericEffect& update : effect.updates) {
      if (task.fluents[update.target].name.starts_with("chosen duration "))
        return task.formulas.constant_value(update.value);
    }
  }
  return std::nullopt;
}

bool take(Simulator& simulator, const Step& step) {
  return reach(simulator, step.time) && simulator.is_applicable(step.action) &&
         simulator.make(move_of(step.action));
}

double cost_so_far(Simulator& simulator, std::size_t steps) {
  if (const std::optional<double> metric = simulator.cost(); metric && !std::isnan(*metric)) return *metric;
  return simulator.task().source.has_time ? simulator.time() : static_cast<double>(steps);
}

}  // namespace skua::dynamics
