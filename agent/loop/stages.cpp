#include "agent/loop/stages.h"

#include "planner/pddl/reader.h"
#include "support/platform/memory.h"

namespace skua::loop {

pddl::Task read_built_in_domain(const std::string& path, std::string_view text) {
  Diagnostics diagnostics;
  return pddl::read_domain(make_source(path, text), diagnostics);
}

Deliberation plan_in_stages(std::span<const Stage> stages, const std::stop_token& stop) {
  Deliberation deliberation;
  for (const Stage& stage : stages) {
    const Budget budget({stage.timeout, default_memory_limit_bytes()}, stop);
    pddl::Task task = stage.make_task();
    solver::Result result = stage.solve(task, budget);
    if (result.status == solver::Status::interrupted) throw Stopped(StopReason::interrupted);
    deliberation.attempts.push_back({stage.name, result.status, budget.elapsed()});
    if (result.status == solver::Status::solved) {
      deliberation.found = StagedPlan{stage.name, std::move(task), std::move(result.plan), result.metric,
                                      std::move(result.alternatives)};
      break;
    }
  }
  return deliberation;
}

}  // namespace skua::loop
