#include "planner/library/engine.h"

#include <algorithm>
#include <array>

#include "planner/library/callers_heuristic.h"
#include "planner/library/forfeits.h"
#include "planner/validate/validator.h"

namespace skua::library {
namespace {

search::Options translate(const PlanOptions& options, const pddl::Task& task) {
  using search::Algorithm;
  constexpr std::array kAlgorithms = {Algorithm::automatic, Algorithm::breadth_first, Algorithm::depth_first,
                                      Algorithm::greedy, Algorithm::astar};
  search::Options result{.algorithm = kAlgorithms.at(index(options.search)),
                         .time = {.delta = options.time_step},
                         .threads = options.threads,
                         .aim = options.optimal ? search::Aim::optimal : search::Aim::first};
  if (options.heuristic) {
    result.heuristic = [&](const heuristics::Context& context) {
      return make_callers_heuristic(task, context.ground, options.heuristic);
    };
  }
  return result;
}

Plan translate(const search::Result& result, const Snapshot& snapshot) {
  constexpr std::array kOutcomes = {Outcome::solved,  Outcome::unsolvable, Outcome::exhausted,
                                    Outcome::timeout, Outcome::memory,     Outcome::cancelled};
  Plan plan{.outcome = kOutcomes.at(index(result.status)),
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
Plan without_forfeits(search::Result result, const Snapshot& snapshot, const pddl::TimeModel& time) {
  if (result.status != search::Status::solved) return translate(result, snapshot);
  drop_forfeits(result.plan, snapshot.task);
  pddl::Task task = snapshot.task;
  result.metric = validate::validate(task, result.plan, time).metric;
  Plan plan = translate(result, snapshot);
  for (std::size_t i = 0; i < snapshot.wishes.size(); ++i) {
    task.problem.goal = pddl::literal(snapshot.wishes[i].atom);
    if (!validate::validate(task, result.plan, time).valid) continue;
    plan.wishes_met.push_back(i);
    plan.worth += snapshot.wishes[i].worth;
  }
  return plan;
}

}  // namespace

Engine::Engine(search::Replanner replanner, std::shared_ptr<std::atomic<std::size_t>> groundings)
    : replanner_(std::move(replanner)), groundings_(std::move(groundings)) {}

search::Result Engine::solve(search::Replanner& replanner, const pddl::Task& task,
                             const search::Options& options, const Budget& budget) {
  const std::size_t before = replanner.groundings();
  search::Result result = with_plain_errors([&] { return replanner.solve(task, options, budget); });
  *groundings_ += replanner.groundings() - before;
  return result;
}

Plan Engine::plan(const Snapshot& snapshot, const PlanOptions& options, const Budget& budget) {
  const search::Options search_options = translate(options, snapshot.task);
  if (!snapshot.wishes.empty()) return select_wishes(snapshot, search_options, budget);
  return translate(solve(replanner_, snapshot.task, search_options, budget), snapshot);
}

Plan Engine::select_wishes(const Snapshot& snapshot, search::Options options, const Budget& budget) {
  if (!selector_ || selected_from_ != snapshot.wishes) selector_ = replanner_.blank_copy();
  selected_from_ = snapshot.wishes;
  const bool wants_best = options.aim == search::Aim::optimal;
  const bool has_metric = snapshot.task.problem.metric.has_value();
  options.aim = search::Aim::anytime;
  options.is_good_enough = [&](const search::Solution& solution) {
    return (!wants_best || has_metric) && solution.metric < kWishWeight;
  };
  Plan plan = without_forfeits(solve(*selector_, with_forfeits(snapshot, std::nullopt), options, budget),
                               snapshot, options.time);
  if (!plan || !wants_best || !has_metric) return plan;

  double forgone = -plan.worth;
  for (const Wish& wish : snapshot.wishes) forgone += wish.worth;
  options.aim = search::Aim::optimal;
  options.is_good_enough = nullptr;
  search::Replanner refiner = replanner_.blank_copy();
  Plan best = without_forfeits(solve(refiner, with_forfeits(snapshot, forgone), options, budget), snapshot,
                               options.time);
  return best ? best : plan;
}

}  // namespace skua::library
