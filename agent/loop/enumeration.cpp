#include "agent/loop/enumeration.h"

#include <algorithm>

#include "planner/model/model.h"
#include "planner/search/drivers.h"
#include "planner/validate/validator.h"

namespace skua::loop {

solver::Result enumerate_plans(const pddl::Task& task, std::size_t count, const Shortlist& shortlist,
                               unsigned threads, const Budget& budget) {
  const solver::Ranking ranking{task.problem.metric ? std::optional(task.problem.metric->direction)
                                                    : std::nullopt};
  const double sign = ranking.direction == pddl::Metric::Direction::maximize ? -1 : 1;
  model::Model model(task, {}, std::nullopt);
  solver::Result result;
  std::vector<solver::Solution> all;
  try {
    const model::Grounding& source = model.grounding({}, budget);
    const auto take = [&](const pddl::Plan& plan, std::span<const search::Edge> /*path*/,
                          std::optional<double> cost) {
      all.push_back({source.raise(plan), cost ? std::optional(sign * *cost) : std::nullopt});
      return search::Next::go_on;
    };
    const double bound = heuristics::kDeadEnd;
    search::Search(source.make_system(model.time.delta, model::Symmetries::kept, budget),
                   source.context(model.time.delta, budget), {"breadth-first"}, result.statistics,
                   {[](auto /*cost*/) { return true; }, take, bound, threads, search::Keys::rounded})
        .run();
    std::ranges::stable_sort(all, {}, [&](const solver::Solution& each) { return ranking.cost_of(each); });
    for (const std::size_t place : shortlist(all)) {
      if (result.status == solver::Status::solved) {
        if (result.alternatives.size() + 1 < count) result.alternatives.push_back(std::move(all.at(place)));
        continue;
      }
      const validation::Verdict verdict =
          validation::validate(task, all.at(place).plan, model.time, nullptr, budget);
      if (!verdict.valid) continue;
      static_cast<solver::Solution&>(result) = {all[place].plan, verdict.metric};
      result.status = solver::Status::solved;
    }
  } catch (const Stopped& stopped) {
    result.status = solver::status_of(stopped.reason());
  }
  return result;
}

}  // namespace skua::loop
