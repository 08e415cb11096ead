#include <cmath>

#include "planner/subsolvers/searching.h"
#include "planner/subsolvers/subsolvers.h"

namespace skua::solver {
namespace {

class TemporalSearching final : public Searching {
 public:
  TemporalSearching(const Setting& setting, TemporalSearch plan)
      : Searching(setting), plan_(std::move(plan)) {}

 private:
  void go_on_after(std::optional<search::Progress> last) override {
    constexpr double kLeastExpansions = 12;
    constexpr double kOverheadInActions = 300;
    constexpr double kMostExpansions = 1e15;
    const std::size_t round = tries_ / plan_.tries.size();
    if (last == search::Progress::exhausted || !report.plans.empty() || (round > 0 && plan_.growth == 0))
      return finish();
    auto [stage, effort] = plan_.tries[tries_++ % plan_.tries.size()];
    const model::Grounding& source = grounding(plan_.encoding, pool().delta);
    const double share = effort * std::pow(plan_.growth, round) /
                         (static_cast<double>(source.ground.actions.size()) + kOverheadInActions);
    stage.patience = static_cast<std::size_t>(std::min(kLeastExpansions + share, kMostExpansions));
    begin(source, std::move(stage), pool().delta, model::Symmetries::pruned);
  }

  TemporalSearch plan_;
  std::size_t tries_ = 0;
};

}  // namespace

Made make_temporal_search(const Setting& setting, TemporalSearch search) {
  return std::make_unique<TemporalSearching>(setting, std::move(search));
}

}  // namespace skua::solver
