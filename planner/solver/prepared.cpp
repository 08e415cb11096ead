#include "planner/solver/prepared.h"

#include "planner/dynamics/compiled_task.h"
#include "planner/heuristics/cost_model.h"

namespace skua::solver {

Prepared::Prepared(ground::Task grounded, const Options& options, const Budget& budget)
    : ground(std::move(grounded)) {
  compile(options, budget);
}

Prepared::~Prepared() = default;

void Prepared::compile(const Options& options, const Budget& budget) {
  const bool has_horizon = options.horizon && ground.timings.empty();  // A schedule keeps to it by itself.
  compiled =
      std::make_unique<dynamics::CompiledTask>(ground, options.time.is_discrete(), has_horizon, budget);
  const heuristics::CostModel costs(ground);
  cost_never_falls_ = costs.has_varying_changes() ? std::nullopt : std::optional(costs.never_falls());
}

bool Prepared::cost_never_falls() const {
  return cost_never_falls_ ? *cost_never_falls_ : heuristics::CostModel(ground).never_falls();
}

}  // namespace skua::solver
