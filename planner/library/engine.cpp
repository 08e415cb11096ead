#include "planner/library/engine.h"

#include <algorithm>

#include "planner/library/callers_heuristic.h"
#include "planner/library/forfeits.h"
#include "planner/validate/validator.h"

namespace skua::library {
namespace {

solver::Options translate(const PlanOptions& options, const pddl::Task& task) {
  solver::Options result = to_inner(SolveOptions{.search = options.search,
                                                 .aim = options.optimal ? Aim::optimal : Aim::first,
                                                 .time = {.delta = options.time_step},
                                                 .threads = options.threads});
  if (options.heuristic) result.heuristic = callers_heuristic(task, options.heuristic);
  return result;
}

Plan translate(const solver::Result& result, const Snapshot& snapshot) {
  Plan plan{.outcome = to_public(result.status),
            .metric = result.metric,
            .states_expanded = result.statistics.expanded};
  plan.end_time = result.plan.end_time.value_or(0);
  for (const pddl::PlanStep& step : result.plan.steps) {
    plan.steps.push_back({step.action, {}, step.time, step.duration.value_or(0)});
    for (const pddl::ObjectId id : step.arguments)
      plan.steps.back().arguments.push_back(snapshot.objects[index(id)]);
  }
  return plan;
}

/// With the wishes that it meets.
Plan without_forfeits(solver::Result result, const Snapshot& snapshot, const pddl::TimeModel& time) {
  if (result.status != solver::Status::solved) return translate(result, snapshot);
  drop_forfeits(result.plan, snapshot.task);
  pddl::Task task = snapshot.task;
  result.metric = validation::validate(task, result.plan, time).metric;
  Plan plan = translate(result, snapshot);
  for (std::size_t i = 0; i < snapshot.wishes.size(); ++i) {
    task.problem.goal = pddl::literal(snapshot.wishes[i].atom);
    if (!validation::validate(task, result.plan, time).valid) continue;
    plan.wishes_met.push_back(i);
    plan.worth += snapshot.wishes[i].worth;
  }
  return plan;
}

}  // namespace

Engine::Engine(solver::Replanner replanner, std::shared_ptr<std::atomic<std::size_t>> groundings)
    : replanner_(std::move(replanner)), groundings_(std::move(groundings)) {}

solver::Result Engine::solve(solver::Replanner& replanner, const pddl::Task& task,
                             const solver::Options& options, const Budget& budget) {
  const std::size_t before = replanner.groundings();
  solver::Result result = with_plain_errors([&] { return replanner.solve(task, options, budget); });
  *groundings_ += replanner.groundings() - before;
  return result;
}

Plan Engine::plan(const Snapshot& snapshot, const PlanOptions& options, const Budget& budget) {
  const solver::Options search_options = translate(options, snapshot.task);
  if (!snapshot.wishes.empty()) return select_wishes(snapshot, search_options, budget);
  return translate(solve(replanner_, snapshot.task, search_options, budget), snapshot);
}

Plan Engine::select_wishes(const Snapshot& snapshot, solver::Options options, const Budget& budget) {
  if (!selector_ || selected_from_ != snapshot.wishes) selector_ = replanner_.blank_copy();
  selected_from_ = snapshot.wishes;
  const bool wants_best = options.aim == solver::Aim::optimal;
  const bool has_metric = snapshot.task.problem.metric.has_value();
  options.aim = solver::Aim::anytime;
  options.is_good_enough = [&](const solver::Solution& solution) {
    return (!wants_best || has_metric) && solution.metric < kWishWeight;
  };
  Plan plan = without_forfeits(solve(*selector_, with_forfeits(snapshot, std::nullopt), options, budget),
                               snapshot, options.time);
  if (!plan || !wants_best || !has_metric) return plan;

  double forgone = -plan.worth;
  for (const Wish& wish : snapshot.wishes) forgone += wish.worth;
  options.aim = solver::Aim::optimal;
  options.is_good_enough = nullptr;
  solver::Replanner refiner = replanner_.blank_copy();
  Plan best = without_forfeits(solve(refiner, with_forfeits(snapshot, forgone), options, budget), snapshot,
                               options.time);
  return best ? best : plan;
}

}  // namespace skua::library
