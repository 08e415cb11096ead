#include "planner/model/grounding.h"

#include "planner/heuristics/cost_model.h"
#include "planner/search/simulated_system.h"
#include "planner/search/temporal_system.h"

namespace skua::model {
namespace {

struct FoundSymmetries {
  FoundSymmetries(const Grounding& grounding, const Budget& budget)
      : all(ground::find_symmetries(*grounding.lifted, grounding.ground, budget)) {}
  ground::Symmetries all;
};

}  // namespace

void Grounding::compile(const Budget& budget) {
  // A schedule keeps to the horizon by itself. Without time, the number of steps would multiply the states,
  // so it tells them apart only where every plan must be seen.
  const bool has_horizon = horizon && ground.timings.empty() && (ground.has_time || form.ranks_plans);
  compiled = std::make_unique<dynamics::CompiledTask>(ground, time.is_discrete(), has_horizon, budget);
}

void Grounding::forget_tables() {
  tables = std::make_shared<TypeCache>();
  if (!has_varying_costs) return;
  const heuristics::CostModel costs(ground);
  cost_never_falls = costs.never_falls();
  has_varying_costs = costs.has_varying_changes();
}

std::unique_ptr<search::TransitionSystem> Grounding::make_system(double delta, Symmetries symmetries,
                                                                 const Budget& budget) const {
  const ground::Symmetries& pruned = symmetries == Symmetries::pruned && !is_reused
                                         ? tables->get<FoundSymmetries>(*this, budget)->all
                                         : *tables->get<ground::Symmetries>();
  return form.encoding == ground::Encoding::clocks
             ? search::make_simulated_system(*compiled, pruned, {time.kind, delta, time.epsilon}, horizon)
             : search::make_temporal_system(*compiled, pruned, time.epsilon, horizon);
}

}  // namespace skua::model
