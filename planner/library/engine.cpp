#include "planner/library/engine.h"

#include <algorithm>

#include "planner/library/callers_heuristic.h"
#include "planner/lower/formulas.h"
#include "planner/lower/lower.h"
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

/// The least valuable wish outweighs a plan of this length.
constexpr double kWishWeight = 1e9;

std::string name_of_wish(std::size_t number) {
  return "wish " + std::to_string(number);
}

/// Adds each wish to the task as a preference, and returns the price of those that are not met.
pddl::Expression prefer_wishes(const std::vector<Wish>& wishes, double price_of_worth, pddl::Task& task) {
  using Kind = pddl::Expression::Kind;
  pddl::Expression price{.kind = Kind::operation, .operands = {{}}};
  for (std::size_t i = 0; i < wishes.size(); ++i) {
    const auto id = static_cast<pddl::PreferenceId>(task.preference_count());
    task.problem.preferences.push_back(name_of_wish(i));
    task.problem.demands.push_back({id, {}, {{.conditions = {pddl::literal(wishes[i].atom)}}}});
    price.operands.push_back({.kind = Kind::operation,
                              .operation = pddl::Operation::multiply,
                              .operands = {{.number = price_of_worth * wishes[i].worth},
                                           {.kind = Kind::violations, .preference = id}}});
  }
  return price;
}

/// A result for the lowered task as a plan for the world, with the wishes that it meets.
Plan with_wishes_met(solver::Result result, const lower::Lowered& lowered, const pddl::Task& judged,
                     const Snapshot& snapshot, const pddl::TimeModel& time) {
  if (result.status != solver::Status::solved) return translate(result, snapshot);
  result.plan = lowered.raise(std::move(result.plan));
  const validation::Verdict verdict = validation::validate(judged, result.plan, time);
  result.metric = verdict.metric;
  Plan plan = translate(result, snapshot);
  for (std::size_t i = 0; i < snapshot.wishes.size(); ++i) {
    if (verdict.violated.contains(name_of_wish(i))) continue;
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
    return (!wants_best || has_metric) && solution.metric < kWishWeight / 2;
  };
  pddl::Task judged = snapshot.task;
  const double price_of_worth = kWishWeight / std::ranges::min(snapshot.wishes, {}, &Wish::worth).worth;
  const pddl::Expression price = prefer_wishes(snapshot.wishes, price_of_worth, judged);
  // The task is lowered here, so that the replanner can keep its grounding from one call to the next.
  const auto plan_for = [&](const pddl::Task& task, solver::Replanner& replanner) {
    const lower::Lowered lowered(task, {options.time, true});
    return with_wishes_met(solve(replanner, lowered.task, options, budget), lowered, judged, snapshot,
                           options.time);
  };
  pddl::Task task = judged;
  task.problem.metric = {pddl::Metric::Direction::minimize,
                         {.kind = pddl::Expression::Kind::operation,
                          .operands = {price, {.kind = pddl::Expression::Kind::total_time}}}};
  Plan plan = plan_for(task, *selector_);
  if (!plan || !wants_best || !has_metric) return plan;

  double forgone = -plan.worth;
  for (const Wish& wish : snapshot.wishes) forgone += wish.worth;
  options.aim = solver::Aim::optimal;
  options.is_good_enough = nullptr;
  solver::Replanner refiner = replanner_.blank_copy();
  task = judged;
  lower::conjoin(task.problem.goal,
                 lower::compared(price, pddl::Comparison::less, price_of_worth * forgone + 1));
  Plan best = plan_for(task, refiner);
  return best ? best : plan;
}

}  // namespace skua::library
