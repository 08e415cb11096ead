#include "planner/search/drivers.h"

#include <map>

namespace skua::search {

Ending run_stage(SearchSpace& space) {
  static const std::map<std::string_view, Ending (*)(SearchSpace&)> kDrivers = {
      {"breadth-first", breadth_first},
      {"depth-first", depth_first},
      {"eager-greedy", eager_greedy},
      {"lazy-greedy", lazy_greedy},
      {"astar", astar},
      {"restarts", restarts},
  };
  if (!space.start()) return Ending::exhausted;
  if (space.cursor().is_goal() && space.offer(kInitialState) == Next::stop) return Ending::stopped;
  return kDrivers.at(space.stage.driver)(space);
}

}  // namespace skua::search
