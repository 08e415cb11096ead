#include "planner/validate/passage.h"

namespace skua::validation {

void pass_in_steps(Execution& execution, double until, double delta) {
  // After a step in which nothing flowed or fired, all the others are alike.
  for (bool is_idle = false; execution.time < until;) {
    execution.poller.tick();
    const Judge judge = execution.judge();
    const double grid_point =
        pddl::round_time((std::floor(pddl::just_after(execution.time) / delta) + 1) * delta);
    const bool is_inside = grid_point > execution.time && grid_point < until - pddl::kTimeTolerance;
    const double next = is_inside && !is_idle ? grid_point : until;
    const double span = pddl::round_time(pddl::time_between(execution.time, next));

    Moves moves;
    const auto add_rates = [&](const Change& part) {
      for (const NumericChange& rate : part.numeric) {
        auto move = std::ranges::lower_bound(moves, rate.target, {}, &Moves::value_type::first);
        if (move == moves.end() || move->first != rate.target)
          move = moves.emplace(move, rate.target, execution.values()[rate.target]);
        move->second = pddl::apply(rate.update, move->second, span * rate.value.in(execution.values()));
      }
    };
    for (const Activity* activity : execution.running) {
      execution.check_invariant(*activity,
                                activity->start == execution.time ? judge.with_boundaries() : judge);
      for_each_applying(activity->flow, judge, add_rates);
    }
    for (const Watcher source : execution.sources()) {
      if (execution.watchlist().role(source) == Role::process)
        for_each_applying(*execution.watchlist().flow(source), judge, add_rates);
    }
    is_idle = moves.empty();
    execution.move_to({next}, moves);
    for (const Activity* activity : execution.running)
      execution.check_invariant(*activity, execution.judge().with_boundaries());
    if (execution.settle()) is_idle = false;
    execution.check_constraints(execution.judge());
  }
}

}  // namespace skua::validation
