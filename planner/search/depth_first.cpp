#include "planner/search/drivers.h"

namespace skua::search {
namespace {

class DepthFirst final : public Driver {
 public:
  explicit DepthFirst(SearchSpace& space) : space_(space) {}

  Progress step() override {
    const StateId top = stack_.back();
    stack_.pop_back();
    const auto known = static_cast<std::ptrdiff_t>(stack_.size());
    const Next outcome = space_.expand({&top, 1}, [&](const SearchSpace::Successor& successor) {
      const auto [id, is_new] = space_.insert(successor);
      if (is_new) stack_.push_back(id);
      return space_.offer_if_goal(successor);
    });
    if (outcome == Next::stop) return Progress::stopped;
    std::reverse(stack_.begin() + known, stack_.end());  // Actions go before waiting, which may never end.
    return stack_.empty() ? Progress::exhausted : Progress::going_on;
  }
  std::size_t bytes() const override { return stack_.size() * sizeof(StateId); }

 private:
  SearchSpace& space_;
  std::vector<StateId> stack_{kInitialState};
};

}  // namespace

std::unique_ptr<Driver> depth_first(SearchSpace& space) {
  return std::make_unique<DepthFirst>(space);
}

}  // namespace skua::search
