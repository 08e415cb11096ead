#include "planner/search/drivers.h"
#include "planner/search/stored_plan.h"

namespace skua::search {
namespace {

class Lookahead final : public Driver {
 public:
  explicit Lookahead(SearchSpace& space) : space_(space), run_(space), plan_(space, run_) {
    run_.begin({.patience = space.stage.patience, .max_lookahead = space.stage.looks_ahead ? SIZE_MAX : 0});
  }

  Progress step() override {
    if (const std::optional<StateId> goal = run_.step()) {
      plan_.keep(*goal);
      plan_.drop_needless_moves(kWorkForElimination);
      if (space_.offer(plan_.goal()) == Next::stop) return Progress::stopped;
    }
    if (!run_.is_over()) return Progress::going_on;
    return run_.is_exhausted() ? Progress::exhausted : Progress::gave_up;
  }
  std::size_t bytes() const override { return run_.bytes(); }

 private:
  SearchSpace& space_;
  GreedyRun run_;
  StoredPlan plan_;
};

}  // namespace

std::unique_ptr<Driver> lookahead(SearchSpace& space) {
  return std::make_unique<Lookahead>(space);
}

}  // namespace skua::search
