#include "planner/search/drivers.h"

#include <map>

namespace skua::search {

Search::Search(std::unique_ptr<TransitionSystem> searched, const heuristics::Context& context, Stage planned,
               Statistics& statistics, Client client)
    : system(std::move(searched)),
      stage(std::move(planned)),
      space(*system, context, stage, statistics, std::move(client)) {}

Progress Search::begin() {
  static const std::map<std::string_view, std::unique_ptr<Driver> (*)(SearchSpace&)> kDrivers = {
      {"breadth-first", breadth_first},
      {"depth-first", depth_first},
      {"eager-greedy", eager_greedy},
      {"lazy-greedy", lazy_greedy},
      {"astar", astar},
      {"lookahead", lookahead},
  };
  if (!space.start()) return Progress::exhausted;
  if (space.cursor().is_goal() && space.offer(kInitialState) == Next::stop) return Progress::stopped;
  driver_ = kDrivers.at(stage.driver)(space);
  return Progress::going_on;
}

Progress Search::step() {
  space.context.budget.check();
  const Progress progress = driver_ ? driver_->step() : begin();
  space.count_states(driver_ ? driver_->bytes() : 0);
  return progress == Progress::going_on && space.is_spent() ? Progress::gave_up : progress;
}

Progress Search::run() {
  Progress progress = Progress::going_on;
  while (progress == Progress::going_on) progress = step();
  return progress;
}

}  // namespace skua::search
