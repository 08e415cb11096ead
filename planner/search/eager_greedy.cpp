#include "planner/search/drivers.h"

namespace skua::search {

Ending eager_greedy(SearchSpace& space) {
  const std::unique_ptr<OpenList> open = make_open_list(space.stage.open_list);
  const std::vector<bool> differs(space.stage.evaluators.size());
  std::vector<float> keys(differs.size());
  std::vector<bool> is_taken;
  std::vector<StateId> batch;
  for (std::vector<StateId> fresh{kInitialState};;) {
    is_taken.resize(space.store.size());
    space.evaluate(fresh, [&](StateId id, std::span<const double> estimates) {
      std::ranges::transform(estimates, keys.begin(), narrowed);
      const auto item = static_cast<std::uint32_t>(id);
      open->push({item, item + 1, false, keys, differs});
    });
    if (!space.checkpoint(open->bytes())) return Ending::gave_up;
    fresh.clear();
    batch.clear();
    while (batch.size() < space.batch_size()) {
      const std::optional<std::uint32_t> item = open->pop(is_taken);
      if (!item) break;
      is_taken[*item] = true;
      batch.push_back(StateId{*item});
    }
    if (batch.empty()) return Ending::exhausted;
    const Next outcome = space.expand(batch, [&](const SearchSpace::Successor& successor) {
      const auto [id, is_new] = space.insert(successor);
      if (is_new) fresh.push_back(id);
      return space.offer_if_goal(successor);
    });
    if (outcome == Next::stop) return Ending::stopped;
  }
}

}  // namespace skua::search
