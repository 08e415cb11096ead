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

const ground::Symmetries& symmetries_of(const Grounding& source, Symmetries symmetries,
                                        const Budget& budget) {
  return symmetries == Symmetries::pruned && !source.is_reused
             ? source.tables->get<FoundSymmetries>(source, budget)->all
             : *source.tables->get<ground::Symmetries>();
}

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
  const ground::Symmetries& pruned = symmetries_of(*this, symmetries, budget);
  return form.encoding == ground::Encoding::clocks
             ? search::make_simulated_system(*compiled, pruned, {time.kind, delta, time.epsilon}, horizon)
             : search::make_temporal_system(*compiled, pruned, time.epsilon, horizon);
}

std::unique_ptr<search::TransitionSystem> Grounding::make_unscheduled_system(const Budget& budget) const {
  return search::make_simulated_system(*compiled, symmetries_of(*this, Symmetries::pruned, budget), time,
                                       std::nullopt);
}

}  // namespace skua::model
