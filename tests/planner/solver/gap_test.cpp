#include <fmt/format.h>
#include <skua/task.h>

#include "planner/solver/pool.h"
#include "tests/catch.h"

using namespace skua;

namespace {

/// Its best plan costs 200, and a search sees that only bit by bit.
Task long_walk(const std::string& metric) {
  return Task::from_text(
      "(define (domain d) (:functions (x) (y) (cost))"
      " (:action east :precondition (< (x) 40) :effect (and (increase (x) 1) (increase (cost) 2)))"
      " (:action north :precondition (< (y) 40) :effect (and (increase (y) 1) (increase (cost) 3))))",
      fmt::format("(define (problem p) (:domain d) (:init (= (x) 0) (= (y) 0) (= (cost) 0))"
                  " (:goal (and (>= (x) 40) (>= (y) 40))) (:metric {}))",
                  metric));
}

void merge_into(solver::Pool& pool, solver::Report report) {
  pool.merge(std::array{&report});
}

solver::Report report_of_plan(double metric) {
  return {.plans = {{{{}, metric}}}};
}

}  // namespace

TEST_CASE("The gap is a share of the metric", "[solver]") {
  CHECK(gap_between(200, 150) == 0.25);
  CHECK(gap_between(-200, -250) == 0.25);
  CHECK(gap_between(0, 0) == 0);
  CHECK_FALSE(gap_between(0, -1));
  CHECK_FALSE(gap_between(3, std::nullopt));
}

TEST_CASE("A run stops at the gap, with the bound on the right side of the metric", "[solver]") {
  const bool maximises = GENERATE(false, true);
  const Task task = long_walk(maximises ? "maximize (- 1000 (cost))" : "minimize (cost)");
  const Result best = solve(task, {.gap = 0});
  CHECK((best.is_optimal && best.gap == 0 && best.bound == (maximises ? 800 : 200)));
  CHECK_THAT(write_plan(task, best), contains("; Gap: 0%\n"));

  const Result near_best = solve(task, {.aim = Aim::optimal, .gap = 0.5});
  REQUIRE(near_best);
  CHECK(near_best.gap.value() <= 0.5);
  CHECK((maximises ? near_best.bound >= 800 : near_best.bound <= 200));
  CHECK_THROWS_WITH(solve(task, {.gap = -1}), contains("gap"));
  CHECK_THROWS_WITH(solve(task, {.aim = Aim::first, .gap = 0.1}), contains("gap"));
}

TEST_CASE("A bound that came before the plan proves it the best, at the step too", "[solver]") {
  solver::Pool pool({pddl::Metric::Direction::minimize}, 1, 1);
  merge_into(pool, {.bound = solver::Bound{8}});
  merge_into(pool, {.bound = solver::Bound{5}});
  CHECK(pool.snapshot().bound == 8);
  merge_into(pool, report_of_plan(10));
  CHECK(pool.gap() == near(0.2));
  merge_into(pool, report_of_plan(8));
  CHECK((pool.is_optimal() && pool.is_optimal_at_step() && pool.gap() == 0));
}

#ifdef NDEBUG
TEST_CASE("No bound is trusted once a valid plan has passed one", "[solver]") {
  solver::Pool pool({pddl::Metric::Direction::minimize}, 1, 1);
  for (const double cost : {12.0, 10.0}) merge_into(pool, {.bound = solver::Bound{cost}});
  merge_into(pool, report_of_plan(10));
  CHECK(pool.bound() == -HUGE_VAL);
  CHECK_FALSE(pool.is_optimal_at_step());
}
#endif
