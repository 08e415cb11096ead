#include "planner/search/algorithms.h"

namespace skua::search {

// Ids are given out in the order of generation, so the store itself is the queue.
Next breadth_first(SearchSpace& space, std::size_t max_expansions) {
  // A batch's successors should stay in the cache.
  constexpr std::size_t kBatchWords = 4096;
  const std::size_t largest_batch = std::max<std::size_t>(16, kBatchWords / space.task.layout.words);
  std::vector<StateId> batch;
  for (std::uint32_t next = 0; next < std::min(space.store.size(), max_expansions);) {
    space.checkpoint();
    batch.clear();
    // Early batches are small, so that a goal near the root is not found late.
    const std::size_t size = std::min<std::size_t>(largest_batch, 1 + next / 4);
    while (next < space.store.size() && batch.size() < size) batch.push_back(StateId{next++});
    const Next outcome = space.expand(batch, [&](const SearchSpace::Successor& successor) {
      space.insert(successor);
      return space.offer_if_goal(successor);
    });
    if (outcome == Next::stop) return outcome;
  }
  return Next::go_on;
}

Next depth_first(SearchSpace& space) {
  for (std::vector<StateId> stack{kInitialState}; !stack.empty();) {
    space.checkpoint(stack.size() * sizeof(StateId));
    const StateId top = stack.back();
    stack.pop_back();
    const auto known = static_cast<std::ptrdiff_t>(stack.size());
    const Next outcome = space.expand({&top, 1}, [&](const SearchSpace::Successor& successor) {
      const auto [id, is_new] = space.insert(successor);
      if (is_new) stack.push_back(id);
      return space.offer_if_goal(successor);
    });
    if (outcome == Next::stop) return outcome;
    std::reverse(stack.begin() + known, stack.end());  // Actions before waiting, which may never end.
  }
  return Next::go_on;
}

}  // namespace skua::search
