#include "planner/improve/method.h"
#include "planner/subsolvers/subsolvers.h"

namespace skua::solver {
namespace {

class BeamSearch final : public Subsolver {
 public:
  using Subsolver::Subsolver;

  /// A task that suits the beam mostly falls to its first sweeps.
  double urgency() const override {
    if (statistics.work < kWorkPerSecond / 2) return 4;
    if (is_long_) return kUrgencyIfLong;
    return statistics.work < 3 * kWorkPerSecond / 2 ? 1 : 0.4;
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
    if (!tuner.step()) {
      is_long_ |= source_->time.is_discrete() && source_->ground.processes.size() >= kManyProcesses &&
                  tuner.expected_end() >= kManySteps * pool().delta;
      if (tuner.result()) offer_tidied(*incumbent_, *tuner.result());
    }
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
  /// In the discrete model each step is simulated, so only long strides get through a plan of so many. With
  /// few processes a step is cheap, and best-first search gets there sooner.
  static constexpr double kManySteps = 2000;
  static constexpr std::size_t kManyProcesses = 50;
  static constexpr double kUrgencyIfLong = 10;

  const model::Grounding* source_ = nullptr;
  std::optional<improve::Incumbent> incumbent_;
  Work begun_at_ = 0;
  bool is_long_ = false;
};

}  // namespace

Made make_beam_search(const Setting& setting) {
  return std::make_unique<BeamSearch>(setting);
}

}  // namespace skua::solver
