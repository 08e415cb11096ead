#include "planner/validate/passage.h"

namespace skua::validate {

void pass_in_steps(Execution& execution, double until, double delta) {
  while (execution.time < until) {
    execution.poller.tick();
    const Judge judge = execution.judge();
    const double grid_point =
        pddl::round_time((std::floor((execution.time + 2 * pddl::kTimeTolerance) / delta) + 1) * delta);
    const double next =
        grid_point > execution.time && grid_point < until - pddl::kTimeTolerance ? grid_point : until;
    const double span = pddl::round_time(next - execution.time);

    Values values = execution.values();
    const auto add_rates = [&](const Change& part) {
      for (const NumericChange& rate : part.numeric) {
        values[rate.target] =
            pddl::apply(rate.update, values[rate.target], span * rate.value.in(execution.values()));
      }
    };
    for (const Activity* activity : execution.running) {
      execution.check_invariant(*activity,
                                activity->start == execution.time ? judge.with_boundaries() : judge);
      for_each_applying(activity->flow, judge, add_rates);
    }
    for (const Rule& process : execution.world.processes) {
      if (Execution::is_enabled(process, judge)) for_each_applying(process.change, judge, add_rates);
    }
    execution.move_to(next, values);
    for (const Activity* activity : execution.running)
      execution.check_invariant(*activity, execution.judge().with_boundaries());
    execution.settle();
    execution.check_constraints(execution.judge());
  }
}

}  // namespace skua::validate
