#include <algorithm>

#include "planner/improve/method.h"
#include "planner/subsolvers/subsolvers.h"

namespace skua::solver {
namespace {

class BeamSearch final : public Subsolver {
 public:
  using Subsolver::Subsolver;

  /// A task that suits the beam mostly falls to its first sweeps. After those, its share grows the nearer it
  /// has come to the goal.
  double urgency() const override {
    constexpr double kNear = 0.1;  // With this share of the way left, it has its plain share.
    if (statistics.work < kWorkPerSecond / 2) return 4;
    const double by_age = statistics.work < 3 * kWorkPerSecond / 2 ? 1 : 0.4;
    return std::max(by_age, kNear / std::max(share_left_, kNear * kNear));
  }

 private:
  void step() override {
    if (!incumbent_) {
      source_ = &grounding(ground::Encoding::clocks, pool().delta);
      incumbent_.emplace(source_->context(pool().delta, setting().budget),
                         pddl::TimeModel{source_->time.kind, pool().delta, source_->time.epsilon},
                         source_->horizon);
    }
    search::BeamTuner& tuner = incumbent_->tuner();
    if (!tuner.is_sweeping()) {
      begun_at_ = incumbent_->work();
      incumbent_->other_work += kWorkOfBeginning;
      tuner.find();
    }
    if (!tuner.step() && tuner.result()) offer_tidied(*incumbent_, *tuner.result());
    share_left_ = tuner.least_share_left();
    statistics.work = incumbent_->work();
  }

  /// A sweep takes any action that gains a little, and many prove needless.
  void offer_tidied(improve::Incumbent& incumbent, const dynamics::Course& course) {
    const pddl::Plan plan = plan_of(source_->ground, course);
    const Work most_work = (incumbent.work() - begun_at_) / 4;
    std::optional<FoundPlan> found;
    if (const auto read = incumbent.replayer.read(plan); read && incumbent.replayer.adopt(*read)) {
      improve::drop_needless_steps(incumbent, incumbent.work() + most_work);
      if (incumbent.best().steps.size() < read->steps.size())
        found = validate(*source_, plan_of(source_->ground, incumbent.best()));
    }
    if (!found) found = validate(*source_, plan);
    if (!found) return;
    found->is_rough = true;
    offer(std::move(*found));
  }

  static constexpr Work kWorkOfBeginning = 100;

  const model::Grounding* source_ = nullptr;
  std::optional<improve::Incumbent> incumbent_;
  Work begun_at_ = 0;
  double share_left_ = 1;
};

}  // namespace

Made make_beam_search(const Setting& setting) {
  return std::make_unique<BeamSearch>(setting);
}

}  // namespace skua::solver
