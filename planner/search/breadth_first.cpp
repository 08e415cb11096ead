#include "planner/search/drivers.h"

namespace skua::search {
namespace {

/// Ids are given out in the order of generation, so the store itself is the queue.
class BreadthFirst final : public Driver {
 public:
  explicit BreadthFirst(SearchSpace& space) : space_(space) {}

  Progress step() override {
    // A batch's successors should stay in the cache.
    constexpr std::size_t kBatchWords = 4096;
    const std::size_t largest_batch = std::max<std::size_t>(16, kBatchWords / space_.task.layout.words);
    // Early batches are small, so that a goal near the root is not found late.
    const std::size_t size = std::min<std::size_t>(largest_batch, 1 + next_ / 4);
    batch_.clear();
    while (next_ < space_.store.size() && batch_.size() < size) batch_.push_back(StateId{next_++});
    const Next outcome = space_.expand(batch_, [&](const SearchSpace::Successor& successor) {
      space_.insert(successor);
      return space_.offer_if_goal(successor);
    });
    if (outcome == Next::stop) return Progress::stopped;
    return next_ < space_.store.size() ? Progress::going_on : Progress::exhausted;
  }

 private:
  SearchSpace& space_;
  std::uint32_t next_ = 0;
  std::vector<StateId> batch_;
};

}  // namespace

std::unique_ptr<Driver> breadth_first(SearchSpace& space) {
  return std::make_unique<BreadthFirst>(space);
}

}  // namespace skua::search
