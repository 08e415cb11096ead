#include "planner/lower/trajectories.h"

#include <algorithm>
#include <cmath>

#include "planner/pddl/times.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/universe.h"

namespace skua::lower {

using pddl::Comparison;
using pddl::literal;
using pddl::Modality;

Expression Trajectories::now(Monitor& monitor, double matters_until) {
  if (!clock_) {
    clock_ = new_number(task_, "now");
    task_.problem.values.push_back({*clock_, 0});
  }
  clock_matters_until_ = std::max(clock_matters_until_, matters_until);
  monitor.watched.push_back(compared(value_of(*clock_), Comparison::equal, 0));
  return value_of(*clock_);
}

void Trajectories::start_clock() {
  if (!clock_) return;
  // A clock that ran on would make an endless space of a finite one.
  const Condition runs = std::isinf(clock_matters_until_)
                             ? Condition{}
                             : compared(value_of(*clock_), Comparison::less, clock_matters_until_ + 1);
  Effect tick = counting(*clock_);
  if (has_time_) {
    tick.kind = Effect::Kind::flow;
    task_.domain.processes.push_back({{"time passes", {}, {}}, runs, tick});
  } else {
    for (pddl::Operator& action : task_.domain.actions) conjoin(action.effect, when(runs, tick));
  }
}

pddl::Fluent Trajectories::new_stamp(const pddl::Variables& variables, double first) {
  const pddl::Fluent stamp = new_number(task_, "time noted", variables);
  pddl::Binding binding;
  pddl::Universe(task_).for_each_binding(variables, binding, [&] {
    pddl::Fluent instance{stamp.symbol, {}};
    for (const pddl::ObjectId object : binding) instance.arguments.push_back(pddl::Term::of(object));
    task_.problem.values.push_back({std::move(instance), first});
  });
  return stamp;
}

bool Trajectories::flows(const Condition& condition) const {
  bool found = false;
  pddl::for_each_part(condition, [&](const Condition& part) {
    found |= part.kind == Condition::Kind::atom && usage_.predicates[part.atom.symbol].flows;
  });
  pddl::for_each_expression(condition, [&](const Expression& part) {
    found |= part.kind == Expression::Kind::fluent && usage_.functions[part.fluent.symbol].flows;
  });
  return found;
}

// At a crossing, a comparison holds on one side at the instant and on the other just after it. An event that
// has fired for what comes after must not be answered by another for the instant, which is then past.
void Trajectories::fire_once_an_instant(Monitor& monitor) {
  const pddl::Fluent fired = new_stamp(monitor.variables, -1);
  const Expression time = now(monitor, HUGE_VAL);
  for (auto& [condition, effect] : monitor.rules) {
    conjoin(condition, compared(difference(time, value_of(fired)), Comparison::greater, 0));
    conjoin(effect, assigning(fired, time));
  }
}

Trajectories::Outcome Trajectories::watch_deadline(double time, Monitor& monitor) {
  const Condition wanted = monitor.watched.front();
  const pddl::Atom seen = new_flag(task_, "seen in time", monitor.variables);
  if (!has_windows()) {
    const Condition is_in_time = compared(now(monitor, time), Comparison::less_equal, time);
    monitor.raise_when(all_of({wanted, is_in_time}), seen);
    return {.at_end = any_of({literal(seen), all_of({wanted, is_in_time})})};
  }
  // As a time window on an action, a deadline reaches the heuristics and the scheduler. That action comes
  // epsilon after what it notes, and epsilon before the window closes.
  const pddl::Atom window = new_flag(task_, "before deadline");
  task_.problem.facts.push_back(window);
  task_.problem.timed_effects.push_back({pddl::round_time(time + 2 * epsilon_), removing(window)});
  task_.domain.actions.push_back({{task_.domain.predicates[seen.symbol].name, monitor.variables, {}},
                                  all_of({wanted, literal(window), literal(seen, false)}),
                                  adding(seen)});
  return {.at_end = literal(seen)};
}

Trajectories::Outcome Trajectories::watch_debt(const pddl::Trajectory& trajectory, Monitor& monitor) {
  const Condition& cause = trajectory.conditions.front();
  const Condition& answer = trajectory.conditions.back();
  const pddl::Atom owed = new_flag(task_, "owed", monitor.variables);
  monitor.raise_when(all_of({cause, fails(answer)}), owed);
  monitor.rules.push_back({all_of({literal(owed), answer}), removing(owed)});
  Outcome outcome{.at_end = any_of({answer, all_of({literal(owed, false), fails(cause)})})};
  // Windows cannot move, so there only the order is watched, and the validator prices the rest.
  if (trajectory.modality == Modality::sometime_after || has_windows()) return outcome;

  const double limit = trajectory.times.front();
  if (!has_time_) {
    // The age of the debt has few values, where the step at which it began has no end of them.
    const pddl::Fluent age = new_stamp(monitor.variables, 0);
    now(monitor, 0);
    conjoin(monitor.rules.back().effect, assigning(age, {}));
    monitor.rules.push_back({all_of({any_of({literal(owed), cause}), fails(answer),
                                     compared(value_of(age), Comparison::less_equal, limit)}),
                             counting(age)});
    outcome.breach = all_of({literal(owed), compared(value_of(age), Comparison::greater, limit)});
    return outcome;
  }
  const pddl::Fluent since = new_stamp(monitor.variables, 0);
  const Expression time = now(monitor, HUGE_VAL);
  conjoin(monitor.rules.front().effect, assigning(since, time));
  conjoin(monitor.rules.back().effect, assigning(since, {}));
  outcome.breach =
      all_of({literal(owed), compared(difference(time, value_of(since)), Comparison::greater, limit)});
  return outcome;
}

Trajectories::Outcome Trajectories::watch_hold(const pddl::Trajectory& trajectory, Monitor& monitor) {
  const Condition& wanted = trajectory.conditions.front();
  const Expression time = now(monitor, std::ranges::max(trajectory.times));
  // Without time, a state lasts until the next step.
  const double from = trajectory.times.front() - (has_time_ ? 0 : 1);
  Condition breach = all_of({fails(wanted), compared(time, Comparison::greater, from)});
  if (trajectory.modality == Modality::hold_after) return {breach, wanted};
  const double until = trajectory.times.back();
  conjoin(breach, compared(time, Comparison::less, until));
  return {trajectory.times.front() < until ? std::optional(breach) : std::nullopt,
          any_of({wanted, compared(time, Comparison::greater_equal, until)})};
}

Trajectories::Outcome Trajectories::watch(const pddl::Trajectory& trajectory, Monitor& monitor) {
  const Condition& first = trajectory.conditions.front();
  const auto flag_for = [&](Condition condition) {
    const pddl::Atom flag = new_flag(task_, "seen", monitor.variables);
    monitor.raise_when(std::move(condition), flag);
    return literal(flag);
  };
  switch (trajectory.modality) {
    case Modality::at_end:
      break;
    case Modality::always:
      return {fails(first)};
    case Modality::sometime:
      return {.at_end = any_of({flag_for(first), first})};
    case Modality::within:
      return watch_deadline(trajectory.times.front(), monitor);
    case Modality::at_most_once:
      return {all_of({first, flag_for(all_of({flag_for(first), fails(first)}))})};
    case Modality::sometime_before:
      return {all_of({first, fails(flag_for(all_of({trajectory.conditions.back(), fails(first)})))})};
    case Modality::sometime_after:
    case Modality::always_within:
      return watch_debt(trajectory, monitor);
    case Modality::hold_during:
    case Modality::hold_after:
      return watch_hold(trajectory, monitor);
  }
  return {.at_end = first};
}

Condition Trajectories::add(const pddl::Variables& parameters, const pddl::Trajectory& trajectory,
                            bool is_hard) {
  Monitor monitor{joined(parameters, trajectory.variables), trajectory.conditions};
  auto [breach, kept] = watch(trajectory, monitor);
  const bool by_actions = watching_ == Watching::by_actions;
  if (breach && is_hard && (by_actions || trajectory.modality == Modality::always))
    task_.problem.constraints.push_back({{"a trajectory constraint", monitor.variables, {}}, fails(*breach)});
  if (breach && !(is_hard && by_actions)) {
    const pddl::Atom broken = new_flag(task_, "broken", monitor.variables);
    monitor.raise_when(*breach, broken);
    kept = all_of({literal(broken, false), fails(*breach), kept});
  }
  const bool has_phases = trajectory.modality == Modality::at_most_once ||
                          trajectory.modality == Modality::sometime_after ||
                          trajectory.modality == Modality::always_within;
  if (has_phases &&
      std::ranges::any_of(trajectory.conditions, [&](const Condition& each) { return flows(each); }))
    fire_once_an_instant(monitor);
  if (!monitor.rules.empty()) monitors.push_back(std::move(monitor));
  return for_all(trajectory.variables, std::move(kept));
}

}  // namespace skua::lower
