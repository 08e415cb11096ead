#include "planner/search/drivers.h"

namespace skua::search {
namespace {

class EagerGreedy final : public Driver {
 public:
  explicit EagerGreedy(SearchSpace& space) : space_(space) {}

  Progress step() override {
    is_taken_.resize(space_.store.size());
    space_.evaluate(fresh_, [&](StateId id, std::span<const double> estimates) {
      std::ranges::transform(estimates, keys_.begin(), narrowed);
      const auto item = static_cast<std::uint32_t>(id);
      open_->push({item, item + 1, false, keys_, differs_});
    });
    fresh_.clear();
    batch_.clear();
    while (batch_.size() < space_.batch_size()) {
      const std::optional<std::uint32_t> item = open_->pop(is_taken_);
      if (!item) break;
      is_taken_[*item] = true;
      batch_.push_back(StateId{*item});
    }
    if (batch_.empty()) return Progress::exhausted;
    const Next outcome = space_.expand(batch_, [&](const SearchSpace::Successor& successor) {
      const auto [id, is_new] = space_.insert(successor);
      if (is_new) fresh_.push_back(id);
      return space_.offer_if_goal(successor);
    });
    return outcome == Next::stop ? Progress::stopped : Progress::going_on;
  }
  std::size_t bytes() const override { return open_->bytes(); }

 private:
  SearchSpace& space_;
  std::unique_ptr<OpenList> open_ = make_open_list(space_.stage.open_list);
  std::vector<bool> differs_ = std::vector<bool>(space_.stage.evaluators.size());
  std::vector<float> keys_ = std::vector<float>(differs_.size());
  std::vector<bool> is_taken_;
  std::vector<StateId> batch_;
  std::vector<StateId> fresh_{kInitialState};
};

}  // namespace

std::unique_ptr<Driver> eager_greedy(SearchSpace& space) {
  return std::make_unique<EagerGreedy>(space);
}

}  // namespace skua::search
