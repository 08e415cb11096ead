#include "planner/solver/turns.h"

#include <algorithm>

#include "planner/improve/improver.h"
#include "planner/search/sweeper.h"

namespace skua::solver {
namespace {

improve::Improver make_improver(const Stand& stand) {
  return {stand.context, stand.options.time, stand.options.horizon,
          [&stand](const pddl::Plan& plan) { return stand.plans.add_variant(plan); }, stand.on_progress};
}

}  // namespace

SweepTurns::SweepTurns(Stand stand) : stand_(std::move(stand)) {}
SweepTurns::~SweepTurns() = default;

Work SweepTurns::work() const {
  return sweeper_ ? sweeper_->work() : 0;
}

bool SweepTurns::take_turn() {
  // Most tasks are solved before the beam is even made.
  constexpr Work kHeadStart = kWorkPerSecond / 25;
  // If the first sweeps have failed, the task is less likely to suit the beam.
  constexpr Work kWorkOnEqualTerms = kWorkPerSecond;
  if (stand_.statistics.work < kHeadStart + work() + std::max(work(), kWorkOnEqualTerms) - kWorkOnEqualTerms)
    return false;
  if (!sweeper_)
    sweeper_ = std::make_unique<search::Sweeper>(stand_.context, stand_.options.time, stand_.options.horizon);
  const Work before = work();
  const std::optional<dynamics::Course> course = sweeper_->find();
  if (!course) return false;
  // A sweep takes any action that gains a little, and many prove needless.
  pddl::Plan plan = plan_of(stand_.context.ground, *course);
  const pddl::Plan tidied = improve::without_needless_steps(
      stand_.context, stand_.options.time, stand_.options.horizon, plan, (work() - before) / 4);
  has_found_plan_ = stand_.plans.add_variant(tidied) || (tidied != plan && stand_.plans.add_variant(plan));
  return has_found_plan_;
}

void improve_in_rounds(const Stand& stand, const Strategy& strategy, Work spell,
                       const std::function<search::Ending(const Phase&)>& run_phase) {
  constexpr Work kLongestSpell = 1000 * kWorkPerSecond;
  improve::Improver improver = make_improver(stand);
  const auto take_turn = [&](Work work, bool may_give_up) {
    if (improver.adopt(stand.plans.best().plan)) improver.run(work, may_give_up);
  };
  // Where values flow, the searches seldom get far.
  const Work searches_part = strategy.improving.empty() ? 0 : (stand.context.ground.has_time ? 1 : 5);
  for (bool is_first = true; !stand.plans.is_good_enough(); is_first = false) {
    const double cost = stand.plans.bound();
    take_turn(spell / 8 * (8 - searches_part), is_first);
    const double improved = stand.plans.bound();
    for (Phase phase : strategy.improving) {
      // If the improver has gained nothing, the plan may be the best, which only a search can show.
      const Work share =
          spell / 8 * (improved < cost || is_first ? searches_part : 4) / strategy.improving.size();
      phase.stage.max_work = phase.stage.improvement_work = share;
      phase.stage.seed = spell;
      if (improver.adopt(stand.plans.best().plan)) phase.stage.incumbent = improver.moves();
      if (run_phase(phase) == search::Ending::exhausted) return;
    }
    if (stand.plans.bound() < improved) take_turn(spell / 8, true);
    if (!strategy.has_endless_rounds) return;
    spell = std::min(2 * spell, kLongestSpell);
  }
}

}  // namespace skua::solver
