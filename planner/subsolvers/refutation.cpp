#include "planner/heuristics/interval_relaxation.h"
#include "planner/subsolvers/subsolvers.h"

namespace skua::solver {
namespace {

class Refutation final : public Subsolver {
 public:
  using Subsolver::Subsolver;

 private:
  void step() override {
    finish();
    const model::Grounding& source = grounding(ground::Encoding::clocks, pool().delta);
    // A finer step would bring other durations. Without numbers a search ends by itself, and in a world that
    // plans often, that is quicker.
    if (source.ground.depends_on_delta || (source.is_reused && source.ground.fluents.empty())) return;
    std::vector<dynamics::Word> state(source.compiled->layout.words);
    source.compiled->write_initial_values(state.data());
    heuristics::IntervalRelaxation relaxation(source.context(pool().delta, setting().budget));
    if (relaxation.can_reach_goal({source.compiled->layout, state.data()})) return;
    // With a plan in the pool, the goal that is refuted is a stricter one than the task's.
    if (pool().plans.empty()) report.bound = {HUGE_VAL, source.ground.losses};
    report.is_conclusive = true;
    std::vector<bool>& reachable = report.reachable_goals.emplace();
    for (const ground::ConditionId part : source.ground.goal_parts)
      reachable.push_back(relaxation.could_hold(part));
  }
};

}  // namespace

Made make_refutation(const Setting& setting) {
  return std::make_unique<Refutation>(setting);
}

}  // namespace skua::solver
