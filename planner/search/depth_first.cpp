#include "planner/search/drivers.h"

namespace skua::search {

Ending depth_first(SearchSpace& space) {
  for (std::vector<StateId> stack{kInitialState}; !stack.empty();) {
    if (!space.checkpoint(stack.size() * sizeof(StateId))) return Ending::gave_up;
    const StateId top = stack.back();
    stack.pop_back();
    const auto known = static_cast<std::ptrdiff_t>(stack.size());
    const Next outcome = space.expand({&top, 1}, [&](const SearchSpace::Successor& successor) {
      const auto [id, is_new] = space.insert(successor);
      if (is_new) stack.push_back(id);
      return space.offer_if_goal(successor);
    });
    if (outcome == Next::stop) return Ending::stopped;
    std::reverse(stack.begin() + known, stack.end());  // Actions go before waiting, which may never end.
  }
  return Ending::exhausted;
}

}  // namespace skua::search
