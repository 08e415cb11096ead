#include "planner/search/drivers.h"

namespace skua::search {

// Ids are given out in the order of generation, so the store itself is the queue.
Ending breadth_first(SearchSpace& space) {
  // A batch's successors should stay in the cache.
  constexpr std::size_t kBatchWords = 4096;
  const std::size_t largest_batch = std::max<std::size_t>(16, kBatchWords / space.task.layout.words);
  std::vector<StateId> batch;
  for (std::uint32_t next = 0; next < space.store.size();) {
    if (!space.checkpoint()) return Ending::gave_up;
    batch.clear();
    // Early batches are small, so that a goal near the root is not found late.
    const std::size_t size = std::min<std::size_t>(largest_batch, 1 + next / 4);
    while (next < space.store.size() && batch.size() < size) batch.push_back(StateId{next++});
    const Next outcome = space.expand(batch, [&](const SearchSpace::Successor& successor) {
      space.insert(successor);
      return space.offer_if_goal(successor);
    });
    if (outcome == Next::stop) return Ending::stopped;
  }
  return Ending::exhausted;
}

}  // namespace skua::search
